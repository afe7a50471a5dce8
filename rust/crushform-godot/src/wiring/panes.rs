//! A body's panes of glass, and the cracks that their materials draw.

use std::collections::HashMap;

use crushform_core::glass::{Fracture, Pane, pane_id};
use crushform_core::roles::Role;
use godot::classes::GeometryInstance3D;
use godot::prelude::*;

use super::copies::Copies;
use super::part::Part;

/// A pane where it rests, in the body's frame.
pub struct Glazed {
    pub id: u32,
    pub node: Gd<GeometryInstance3D>,
    pub pane: Pane,
    /// From the node's space to the body's frame, at rest.
    pub pose: Transform3D,
}

#[derive(Default)]
pub struct Panes {
    /// Those of one node are together.
    pub all: Vec<Glazed>,
    /// Of each pane that is not whole.
    pub fractures: HashMap<u32, Fracture>,
}

impl Panes {
    pub fn find(&mut self, parts: &[Part]) {
        let mut places: HashMap<u32, usize> = HashMap::new();
        self.all.clear();
        for part in parts
            .iter()
            .filter(|part| part.roles.contains(&Role::Glass))
        {
            let Some(shape) = part.drawn_shape() else {
                continue;
            };
            let surfaces = 0..part.setup.materials.len();
            let glass: Vec<_> = surfaces
                .filter(|&at| part.roles[at] == Role::Glass)
                .collect();
            let place = places.entry(pane_id(&part.found.path, 0)).or_default();
            for pane in shape.known.panes(&glass, shape.placement()) {
                self.all.push(Glazed {
                    id: pane_id(&part.found.path, *place),
                    node: part.found.node.clone(),
                    pane,
                    pose: shape.pose(),
                });
                *place += 1;
            }
        }
    }

    pub fn fracture(&self, id: u32) -> Fracture {
        self.fractures.get(&id).copied().unwrap_or_default()
    }

    pub fn show(&self, copies: &mut Copies) {
        let owner = |glazed: &Glazed| glazed.node.instance_id_unchecked();
        for own in self.all.chunk_by(|a, b| owner(a) == owner(b)) {
            let is_cracked = own.iter().any(|glazed| self.fracture(glazed.id).stage > 0);
            let count = if is_cracked { own.len() as i32 } else { 0 };
            copies.set_own(owner(&own[0]), "cf_pane_count", &count.to_variant());
            if is_cracked {
                let rows: PackedVector4Array = own
                    .iter()
                    .flat_map(|glazed| glazed.pane.for_shader(glazed.id, self.fracture(glazed.id)))
                    .map(|row| Vector4::new(row.x, row.y, row.z, row.w))
                    .collect();
                copies.set_own(owner(&own[0]), "cf_panes", &rows.to_variant());
            }
        }
    }
}

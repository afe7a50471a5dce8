//! Finds a model's panes of glass.

use std::collections::HashMap;
use std::rc::Rc;

use crushform_core::glass::{Pane, pane_id};
use crushform_core::roles::Role;
use glam::Affine3A;
use godot::classes::GeometryInstance3D;
use godot::prelude::*;

use super::mesh::ModelMesh;

/// A pane where it rests, in the body's frame.
#[derive(Clone)]
pub struct ModelPane {
    pub id: u32,
    pub node: Gd<GeometryInstance3D>,
    pub pane: Pane,
    /// From the node's space to the body's frame, at rest.
    pub pose: Affine3A,
}

/// Those of one node are together.
pub fn find(meshes: &[Rc<ModelMesh>]) -> Vec<ModelPane> {
    let (mut panes, mut places) = (Vec::new(), HashMap::<u32, usize>::new());
    for mesh in meshes.iter().filter(|it| it.roles.contains(&Role::Glass)) {
        let Some((rest, known)) = mesh.at_rest().zip(mesh.known.as_ref()) else {
            continue;
        };
        let surfaces = 0..mesh.setup.materials.len();
        let glass: Vec<_> = surfaces
            .filter(|&at| mesh.roles[at] == Role::Glass)
            .collect();
        let place = places.entry(pane_id(&mesh.found.path, 0)).or_default();
        for pane in known.panes(&glass, rest.placement()) {
            panes.push(ModelPane {
                id: pane_id(&mesh.found.path, *place),
                node: mesh.found.node.clone(),
                pane,
                pose: rest.pose(),
            });
            *place += 1;
        }
    }
    panes
}

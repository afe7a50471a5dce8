//! Moves and turns the wheels on screen with their arches, and hides those that have gone.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crushform_core::roles::{Role, wheels_among};
use crushform_core::shading::DrawnWheel;
use crushform_core::wreck::{Displacement, Wheel, WheelDamage};
use crushform_core::{Bounds, Lattice};
use glam::{Mat3, Vec3};
use godot::prelude::*;

use super::copies::Copies;
use super::slots::CopyPlan;
use crate::engine::convert::ToCore;
use crate::engine::transforms::turn_of;
use crate::model::{Model, ModelMesh};

#[derive(Default)]
pub struct Wheels {
    all: Vec<ShownWheel>,
    /// The VehicleWheel3Ds that move and lean with their arches themselves.
    pub moved_carriers: HashSet<InstanceId>,
    /// The hubs of the wheels that have gone, at rest.
    lost: Vec<Vec3>,
    /// What the materials were last told. `None` if they are due.
    drawn: Option<Vec<DrawnWheel>>,
}

/// A wheel, as every car of a model has it.
#[derive(Clone, Copy)]
pub struct WheelPlan {
    wheel: Wheel,
    /// The number of the mesh that stands for it, unless it shares its mesh with others or with the body.
    tyre: Option<usize>,
}

struct ShownWheel {
    wheel: Wheel,
    /// With that mesh's number.
    tyre: Option<(usize, Rc<ModelMesh>)>,
    /// Once the dents have eased in, and now.
    target: WheelDamage,
    damage: WheelDamage,
}

pub fn find(meshes: &[Rc<ModelMesh>]) -> Vec<WheelPlan> {
    let mut islands = Vec::new();
    for mesh in (meshes.iter()).filter(|it| it.wheel.is_none() && !it.found.is_attached) {
        let surfaces = (0..mesh.roles.len()).filter(|&at| mesh.roles[at] == Role::Wheel);
        if let Some((rest, known)) = mesh.at_rest().zip(mesh.known.as_ref()) {
            islands.extend(surfaces.flat_map(|at| rest.islands(at, || known.islands(at))));
        }
    }
    let sharing = wheels_among(islands.into_iter()).into_iter();
    let tyres = (meshes.iter().enumerate()).filter(|(_, it)| it.wheel == Some(it.id()));
    let own = tyres.filter_map(|(number, tyre)| {
        let members = meshes.iter().filter(|it| it.wheel == tyre.wheel);
        let boxes = members.filter_map(|it| Some(it.at_rest()?.bounds()));
        Some((boxes.reduce(Bounds::union)?, Some(number)))
    });
    let plan = |(bounds, tyre)| WheelPlan {
        wheel: Wheel(bounds),
        tyre,
    };
    sharing.map(|it| (it, None)).chain(own).map(plan).collect()
}

impl Wheels {
    /// Each wheel that it had keeps its damage.
    pub fn take_up(&mut self, plans: &[WheelPlan], meshes: &[Rc<ModelMesh>]) {
        let shown = |&WheelPlan { wheel, tyre }: &WheelPlan| {
            let id = tyre.map(|it| meshes[it].id());
            let is_it =
                |it: &&ShownWheel| it.tyre_id() == id && (id.is_some() || it.wheel == wheel);
            let known = self.all.iter().find(is_it);
            let (target, damage) = known.map(|it| (it.target, it.damage)).unwrap_or_default();
            ShownWheel {
                wheel,
                tyre: tyre.map(|it| (it, meshes[it].clone())),
                target,
                damage,
            }
        };
        self.all = plans.iter().map(shown).collect();
    }

    /// Call it when the dents have changed.
    pub fn aim(&mut self, lattice: &Lattice) {
        (self.all.iter_mut()).for_each(|it| it.target = it.wheel.damage(lattice));
    }

    /// Call it when the dents on screen have.
    pub fn follow(&mut self, moved: Displacement) {
        (self.all.iter_mut()).for_each(|it| it.damage = it.target.shown_at(it.wheel.shift(moved)));
    }

    pub fn set_lost(&mut self, hubs: Vec<Vec3>) {
        self.lost = hubs;
    }

    /// How far a vertex of the mesh may be drawn from where its node is, in metres.
    pub fn shift_of(&self, mesh: &ModelMesh) -> f32 {
        let is_in_mesh = |it: &&ShownWheel| match it.tyre {
            Some(_) => it.tyre_id() == mesh.wheel,
            None => mesh.roles.contains(&Role::Wheel),
        };
        let reach = |it: &ShownWheel| {
            let angle = it.damage.turn.length() + it.damage.lean.length() + it.damage.wobble;
            it.damage.shift.length() + angle * it.wheel.0.size().length()
        };
        self.all
            .iter()
            .filter(is_in_mesh)
            .map(reach)
            .fold(0.0, f32::max)
    }

    pub fn have_moved(&self) -> bool {
        self.all.iter().any(ShownWheel::has_moved)
    }

    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    /// The offsets are in world space, so they must turn with the body.
    pub fn show(&mut self, model: &Model, plans: &[CopyPlan], copies: &mut Copies) {
        let is_plain = !self.have_moved() && self.lost.is_empty();
        if is_plain && self.drawn.as_ref().is_some_and(Vec::is_empty) {
            return;
        }
        let to_world = turn_of(&model.body).core();
        let changed = || {
            self.all
                .iter()
                .filter(|it| it.has_moved() || self.is_lost(it))
        };
        let drawn: Vec<_> = changed()
            .map(|it| self.drawn_as(it, model, to_world))
            .collect();
        if self.drawn.as_ref() == Some(&drawn) {
            return;
        }
        let (mut own, mut sharing) = (HashMap::new(), Vec::new());
        for (it, &drawn) in changed().zip(&drawn) {
            match it.tyre {
                Some((tyre, _)) => _ = own.insert(tyre as i64, drawn),
                None => sharing.push(drawn),
            }
        }
        copies.show_slots(plans, Role::Wheel, |table| {
            table.with_wheels(&own, &sharing)
        });
        self.drawn = Some(drawn);
    }

    fn is_lost(&self, it: &ShownWheel) -> bool {
        self.lost.iter().any(|&hub| it.wheel.0.contains(hub))
    }

    /// It leaves out what the wheel's node does already.
    fn drawn_as(&self, it: &ShownWheel, model: &Model, to_world: Mat3) -> DrawnWheel {
        let (tyre, damage) = (it.tyre.as_ref().map(|it| &it.1), it.damage);
        let (shift, turn) = match tyre.map(|tyre| (tyre, tyre.found.carrier)) {
            Some((_, Some(by))) if self.moved_carriers.contains(&by) => (Vec3::ZERO, damage.turn),
            Some((tyre, _)) if it.is_moved_by_script(tyre, model) => (Vec3::ZERO, Vec3::ZERO),
            _ => (damage.shift, damage.rotation().to_scaled_axis()),
        };
        DrawnWheel {
            bounds: it.wheel.0,
            offset: to_world * shift,
            turn: to_world * turn * to_world.determinant().signum(),
            wobble: damage.wobble,
            is_gone: self.is_lost(it),
        }
    }
}

impl ShownWheel {
    fn tyre_id(&self) -> Option<InstanceId> {
        self.tyre.as_ref().map(|it| it.1.id())
    }

    fn has_moved(&self) -> bool {
        self.damage != WheelDamage::default()
    }

    fn is_moved_by_script(&self, tyre: &ModelMesh, model: &Model) -> bool {
        let (node, hub) = (&tyre.found.node, self.wheel.hub());
        let rest = tyre
            .at_rest()
            .filter(|_| node.is_instance_valid() && node.is_inside_tree());
        rest.is_some_and(|rest| {
            let now = model.to_world().inverse() * node.get_global_transform().core();
            let moved = (now * rest.pose().inverse()).transform_point3(hub) - hub;
            self.damage.is_followed_by(moved)
        })
    }
}

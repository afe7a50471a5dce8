//! Moves the wheels on screen with their arches.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crushform_core::Bounds;
use crushform_core::roles::{Role, wheel_shift, wheels_among};
use glam::Vec3;
use godot::prelude::*;

use super::copies::Copies;
use crate::engine::convert::ToCore;
use crate::engine::transforms::turn_of;
use crate::model::ModelMesh;

#[derive(Default)]
pub struct Wheels {
    /// Of each wheel that has moved, in the body's frame.
    shifts: HashMap<i64, Vec3>,
    /// The box and the shift of each wheel that shares its mesh with others or with the body.
    sharing: Vec<(Bounds, Vec3)>,
    /// The VehicleWheel3Ds that move with their arches themselves.
    pub moved_carriers: HashSet<InstanceId>,
    /// How the body was turned when the materials were last told. `None` if they are due.
    shown_turn: Option<Basis>,
}

impl Wheels {
    /// Finds the wheels that have no mesh of their own.
    pub fn find(&mut self, meshes: &[Rc<ModelMesh>]) {
        let mut islands = Vec::new();
        for mesh in (meshes.iter()).filter(|it| it.wheel.is_none() && !it.found.is_attached) {
            let surfaces = (0..mesh.roles.len()).filter(|&at| mesh.roles[at] == Role::Wheel);
            if let Some((rest, known)) = mesh.at_rest().zip(mesh.known.as_ref()) {
                islands.extend(surfaces.flat_map(|at| rest.islands(at, || known.islands(at))));
            }
        }
        let found = wheels_among(islands.into_iter());
        if !found
            .iter()
            .eq(self.sharing.iter().map(|(bounds, _)| bounds))
        {
            self.sharing = found.into_iter().map(|it| (it, Vec3::ZERO)).collect();
        }
    }

    pub fn follow(&mut self, meshes: &[Rc<ModelMesh>], displacement_at: &dyn Fn(Vec3) -> Vec3) {
        let shift = |wheel: InstanceId| {
            let members = meshes.iter().filter(|mesh| mesh.wheel == Some(wheel));
            let bounds = members.filter_map(|mesh| Some(mesh.at_rest()?.bounds()));
            let shift = wheel_shift(bounds.reduce(Bounds::union)?, displacement_at);
            (shift != Vec3::ZERO).then_some((wheel.to_i64(), shift))
        };
        let wheels = meshes
            .iter()
            .filter(|mesh| {
                mesh.found
                    .carrier
                    .is_none_or(|by| !self.moved_carriers.contains(&by))
            })
            .map(|mesh| mesh.wheel.filter(|wheel| *wheel == mesh.id()));
        self.shifts = wheels.filter_map(|wheel| shift(wheel?)).collect();
        for (bounds, shift) in &mut self.sharing {
            *shift = wheel_shift(*bounds, displacement_at);
        }
        self.invalidate();
    }

    /// In metres.
    pub fn shift_of(&self, mesh: &ModelMesh) -> f32 {
        let own = mesh
            .wheel
            .and_then(|wheel| self.shifts.get(&wheel.to_i64()));
        let shared = self
            .sharing
            .iter()
            .filter(|_| mesh.roles.contains(&Role::Wheel));
        let shifts = shared.map(|(_, shift)| shift).chain(own);
        shifts.map(|shift| shift.length()).fold(0.0, f32::max)
    }

    pub fn have_moved(&self) -> bool {
        !self.shifts.is_empty() || self.sharing.iter().any(|(_, shift)| *shift != Vec3::ZERO)
    }

    pub fn invalidate(&mut self) {
        self.shown_turn = None;
    }

    /// The offsets are in world space, so they must turn with the body.
    pub fn show(&mut self, body: &Gd<Node3D>, copies: &mut Copies) {
        if !self.have_moved() && self.shown_turn.is_some() {
            return;
        }
        let turn = turn_of(body);
        if self.shown_turn.replace(turn) != Some(turn) {
            let turned = |shift: &Vec3| turn.core() * *shift;
            let offset_of = |wheel| self.shifts.get(&wheel).map_or(Vec3::ZERO, turned);
            copies.show_slots(Role::Wheel, |table| {
                let mut uniforms = table.uniforms(offset_of, |_| Vec::new());
                uniforms.add_wheels(self.sharing.iter().map(|(it, shift)| (*it, turned(shift))));
                uniforms
            });
        }
    }
}

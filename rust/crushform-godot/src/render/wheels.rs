//! Moves the wheels on screen with their arches.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crushform_core::Bounds;
use crushform_core::roles::wheel_shift;
use glam::Vec3;
use godot::prelude::*;

use super::copies::Copies;
use crate::engine::convert::ToEngine;
use crate::engine::transforms::turn_of;
use crate::model::ModelMesh;

#[derive(Default)]
pub struct Wheels {
    /// Of each wheel that has moved, in the body's frame.
    shifts: HashMap<InstanceId, Vector3>,
    /// The VehicleWheel3Ds that move with their arches themselves.
    pub moved_carriers: HashSet<InstanceId>,
    /// How the body was turned when the materials were last told. `None` if they are due.
    shown_turn: Option<Basis>,
}

impl Wheels {
    pub fn follow(&mut self, meshes: &[Rc<ModelMesh>], displacement_at: &dyn Fn(Vec3) -> Vec3) {
        let shift = |wheel: InstanceId| {
            let members = meshes.iter().filter(|mesh| mesh.wheel == Some(wheel));
            let bounds = members.filter_map(|mesh| Some(mesh.at_rest()?.bounds()));
            let shift = wheel_shift(bounds.reduce(Bounds::union)?, displacement_at).engine();
            (shift != Vector3::ZERO).then_some((wheel, shift))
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
        self.invalidate();
    }

    /// In metres.
    pub fn shift_of(&self, mesh: &ModelMesh) -> f32 {
        let shift = mesh.wheel.and_then(|wheel| self.shifts.get(&wheel));
        shift.map_or(0.0, |shift| shift.length())
    }

    pub fn have_moved(&self) -> bool {
        !self.shifts.is_empty()
    }

    pub fn invalidate(&mut self) {
        self.shown_turn = None;
    }

    /// The offsets are in world space, so they must turn with the body.
    pub fn show(&mut self, body: &Gd<Node3D>, copies: &mut Copies) {
        if self.shifts.is_empty() && self.shown_turn.is_some() {
            return;
        }
        let turn = turn_of(body);
        if self.shown_turn.replace(turn) != Some(turn) {
            copies.move_wheels(|wheel| {
                self.shifts
                    .get(&wheel)
                    .map_or(Vector3::ZERO, |shift| turn * *shift)
            });
        }
    }
}

//! Moves the wheels on screen with their arches.

use std::collections::HashMap;

use crushform_core::Bounds;
use crushform_core::roles::wheel_shift;
use godot::prelude::*;

use super::copies::Copies;
use super::part::Part;
use super::search::turn_of;
use crate::convert::{ToCore, ToEngine};

#[derive(Default)]
pub struct Wheels {
    /// Of each wheel that has moved, in the body's frame.
    shifts: HashMap<InstanceId, Vector3>,
    /// How the body was turned when the materials were last told. `None` if they are due.
    shown_turn: Option<Basis>,
}

impl Wheels {
    pub fn follow(&mut self, parts: &[Part], displacement_at: &dyn Fn(Vector3) -> Vector3) {
        let displacement_at = |point: glam::Vec3| displacement_at(point.engine()).core();
        let shift = |wheel: InstanceId| {
            let members = parts.iter().filter(|part| part.wheel == Some(wheel));
            let bounds = members.filter_map(|part| Some(part.drawn_shape()?.bounds()));
            let shift = wheel_shift(bounds.reduce(Bounds::union)?, &displacement_at).engine();
            (shift != Vector3::ZERO).then_some((wheel, shift))
        };
        let wheels = parts
            .iter()
            .map(|part| part.wheel.filter(|wheel| *wheel == part.id()));
        self.shifts = wheels.filter_map(|wheel| shift(wheel?)).collect();
        self.invalidate();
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

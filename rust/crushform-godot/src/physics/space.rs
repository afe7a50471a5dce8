//! What all the cars of one world share in a physics tick.

use std::collections::HashMap;

use crushform_core::contact::{Motion, Squeeze};
use glam::Vec4;
use godot::prelude::*;

/// What a car's neighbours must know of it.
#[derive(Clone, Copy)]
pub struct CarBody {
    pub car: InstanceId,
    pub dents: bool,
    /// In kilograms, if its body has no mass of its own.
    pub mass: f32,
    /// How it really moved before the last step, if that is known.
    pub real: Option<Motion>,
}

#[derive(Default)]
pub struct Space {
    /// The number of this tick, and its length in seconds.
    pub tick: u64,
    pub dt: f32,
    /// By the physics body that takes each one's contacts.
    pub cars: HashMap<InstanceId, CarBody>,
    /// The bodies that are in a press.
    pub(super) pressed: HashMap<InstanceId, Squeeze>,
    /// How often a physics body has entered or left the tree.
    pub body_changes: u64,
    /// The last ground that was read in this tick, with its dirt. Most wheels are on the same.
    pub(super) last_ground: Option<(InstanceId, Vec4)>,
}

impl Space {
    pub fn forget(&mut self, car: InstanceId) {
        self.cars.retain(|_, body| body.car != car);
        self.pressed.retain(|body, _| self.cars.contains_key(body));
    }

    pub fn begin_tick(&mut self, tick: u64, dt: f32) {
        (self.tick, self.dt, self.last_ground) = (tick, dt, None);
    }
}

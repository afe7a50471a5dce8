//! What all the cars of one world share in a physics tick.

use std::collections::HashMap;

use crushform_core::contact::{Squeeze, Strike};
use godot::prelude::*;

use super::contacts::{CarBody, Touched};
use super::ground::Grounds;

#[derive(Default)]
pub struct Space {
    /// The number of this tick, and its length in seconds.
    pub tick: u64,
    pub dt: f32,
    /// By the physics body that takes each one's contacts.
    pub cars: HashMap<InstanceId, CarBody>,
    /// The bodies that are in a press.
    pub(super) pressed: HashMap<InstanceId, Squeeze>,
    /// This tick's strikes, each with the other body, by the body that takes it.
    pub strikes: HashMap<InstanceId, Vec<(Strike, Touched)>>,
    /// The colliders that were read in this tick. In a pile-up, several cars touch each.
    colliders: HashMap<Rid, Option<Touched>>,
    /// How often a physics body has entered or left the tree.
    pub body_changes: u64,
    pub(super) grounds: Grounds,
}

impl Space {
    pub fn forget(&mut self, car: InstanceId) {
        self.cars.retain(|_, body| body.car != car);
        self.pressed.retain(|body, _| self.cars.contains_key(body));
    }

    pub fn begin_tick(&mut self, tick: u64, dt: f32) {
        (self.tick, self.dt) = (tick, dt);
        self.grounds.begin_tick();
        self.strikes.clear();
        self.colliders.clear();
    }

    /// `None` if it has been freed since the step.
    pub(super) fn collider(&mut self, rid: Rid, object_id: u64) -> Option<Touched> {
        let id = InstanceId::try_from_i64(object_id as i64);
        let read = || {
            let plate = id.and_then(|id| Some(self.pressed.get(&id)?.plate));
            Touched::read(
                rid,
                object_id,
                self.dt,
                id.and_then(|id| self.cars.get(&id)),
                plate,
            )
        };
        self.colliders.entry(rid).or_insert_with(read).clone()
    }
}

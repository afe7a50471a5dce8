//! Lets a car that sleeps on its wheels sleep on while its shapes change.
//!
//! The engines wake a body whose shapes or mass change, and a vehicle's springs may then keep it awake
//! for good. A body that lies on its shapes is left to wake, so that it settles on the new ones.

use godot::classes::{CollisionObject3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

/// The engine may wake it up to this many ticks after a change.
const TICKS: u8 = 3;
/// A body that is faster than this, in metres or radians a second, has been pushed meanwhile.
const STILL: f32 = 0.5;

/// For how many more ticks the body is kept asleep.
#[derive(Default)]
pub struct Slumber(u8);

impl Slumber {
    /// Call it just before a change.
    pub fn note(&mut self, body: &Gd<CollisionObject3D>) {
        let state = PhysicsServer3D::singleton().body_get_direct_state(body.get_rid());
        if state.is_some_and(|it| (self.0 > 0 || it.is_sleeping()) && it.get_contact_count() == 0) {
            self.0 = TICKS;
        }
    }

    pub fn is_over(&self) -> bool {
        self.0 == 0
    }

    /// Call it at the end of every tick. A crash ends it.
    pub fn keep(&mut self, body: &Gd<CollisionObject3D>, is_crashing: bool) {
        let Some(left) = self.0.checked_sub(1) else {
            return;
        };
        let is_still = |it: &Gd<RigidBody3D>| {
            let speeds = [it.get_linear_velocity(), it.get_angular_velocity()];
            !is_crashing && !it.is_freeze_enabled() && speeds.iter().all(|it| it.length() < STILL)
        };
        let rigid = body.clone().try_cast().ok().filter(is_still);
        self.0 = rigid.map_or(0, |mut it| {
            it.set_sleeping(true);
            left
        });
    }
}

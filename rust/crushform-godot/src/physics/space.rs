//! What all the cars of one world share in a physics tick.

use std::collections::HashSet;

use glam::Vec4;
use godot::prelude::*;

#[derive(Default)]
pub struct Space {
    /// The number of this tick, and its length in seconds.
    pub tick: u64,
    pub dt: f32,
    /// The bodies that contacts dent.
    pub denting: HashSet<InstanceId>,
    /// How often a physics body has entered or left the tree.
    pub body_changes: u64,
    /// The last ground that was read in this tick, with its dirt. Most wheels are on the same.
    pub(super) last_ground: Option<(InstanceId, Vec4)>,
}

impl Space {
    pub fn begin_tick(&mut self, tick: u64, dt: f32) {
        (self.tick, self.dt, self.last_ground) = (tick, dt, None);
    }
}

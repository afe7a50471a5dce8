//! The crash pulses of one world: finding them, following them, and pushing the bodies.

mod crashes;
mod looking;
mod scene;
mod starting;
mod sweeping;

use std::collections::BTreeMap;

use godot::prelude::*;

use super::handle::CarHandle;
use crate::physics::pulse::{Entering, Sweeper};
use crashes::Crashes;
use looking::Looking;
pub use scene::Scene;
use sweeping::Sweeping;

#[derive(Default)]
pub struct Pulses {
    crashes: Crashes,
    sweeper: Sweeper,
    /// The bodies' own contact signals that are due.
    pub signals: Vec<Entering>,
    /// The engine takes a step after this tick.
    is_stepping: bool,
}

impl Pulses {
    /// Follows the crashes that are under way, and begins those of the coming step. The cars are
    /// given the blows to dent themselves with.
    pub fn look_ahead(&mut self, awake: &[CarHandle], scene: &mut Scene, is_paused: bool) {
        self.is_stepping = !is_paused && scene.space.dt > 0.0;
        if self.is_stepping {
            self.crashes
                .follow(scene, &mut self.sweeper, &mut self.signals);
            let sweeping = Sweeping {
                crashes: &mut self.crashes,
                sweeper: &mut self.sweeper,
                signals: &mut self.signals,
                scene,
            };
            Looking::new(sweeping, awake).look();
            self.crashes.feed(scene);
        }
    }

    /// Call it once the dents are made. It slows the bodies, and tells the cars how to give way.
    pub fn push(&mut self, cars: &BTreeMap<InstanceId, CarHandle>, dt: f32) {
        if self.is_stepping {
            self.crashes.push(cars, dt, &mut self.signals);
        }
        self.crashes.tell(cars, dt);
    }

    /// The cars that are in a crash.
    pub fn cars(&self) -> impl Iterator<Item = InstanceId> {
        self.crashes.cars()
    }
}

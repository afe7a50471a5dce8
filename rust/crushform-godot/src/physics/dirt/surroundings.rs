//! Gathers the dirt of a body's wheels and of the weather into events.

use crushform_core::dirt::{Spray, Stride, Weather, Wheel};
use crushform_core::{Bounds, DirtSettings, Lattice, Soiling};
use glam::{Affine3A, Vec3};
use godot::prelude::*;

use super::search::VolumeSearch;
use super::volumes;
use super::wheels::Wheels;
use crate::physics::space::Space;

/// One body's sources of dirt, and what they have given that is not yet an event.
#[derive(Default)]
pub struct Surroundings {
    pub wheels: Wheels,
    volumes: VolumeSearch,
    pub spray: Spray,
    weather: Weather,
    /// The pose in the last tick.
    last: Option<Affine3A>,
}

impl Surroundings {
    /// Drops the dirt that has yet to land, so that a washed body stays clean.
    pub fn forget(&mut self) {
        (self.spray, self.weather) = Default::default();
        self.wheels.drop_readings();
    }

    /// Call it when ticks were missed. The body may have been put anywhere since.
    pub fn resume(&mut self) {
        self.last = None;
        self.wheels.drop_reports();
        self.volumes.seconds_left = 0.0;
    }

    /// Whether nothing is landing on the body or drying off it.
    pub fn is_idle(&self) -> bool {
        self.spray.is_idle() && self.weather.is_idle()
    }

    /// It asks for the body only to search for volumes, since a handle takes time to copy.
    pub fn tick(
        &mut self,
        body: impl FnOnce() -> Gd<Node3D>,
        to_world: Affine3A,
        lattice: &Lattice,
        rates: &DirtSettings,
        space: &mut Space,
    ) -> Vec<Soiling> {
        let (before, dt) = (self.last.replace(to_world).unwrap_or(to_world), space.dt);
        if !rates.enabled || dt <= 0.0 || !to_world.is_finite() {
            self.wheels.drop_reports();
            self.forget();
            return Vec::new();
        }
        let step = Stride {
            to_world,
            before,
            dt,
        };
        let skin = lattice.layout().skin();
        let mut wheels = Vec::new();
        if volumes::any_exist() || self.wheels.may_throw(space) {
            wheels = self.wheels.touching(&step, space);
        } else {
            self.wheels.drop_readings();
        }
        let contact = |wheel: &Wheel| Bounds::centered(wheel.contact, Vec3::ZERO);
        let reach = wheels.iter().map(contact).fold(skin, Bounds::union);
        let exposure = self.volumes.around(body, reach, &step);
        if !exposure.puddles.is_empty() {
            // A few centimetres decide whether a tyre is in the water, so no reading may grow old.
            self.wheels.drop_readings();
            if wheels.is_empty() {
                wheels.extend(Wheel::under(skin, |point| step.velocity_at(point)));
            }
        }
        let mut soilings = self.spray.tick(&wheels, &exposure.puddles, rates, dt);
        soilings.extend(self.weather.tick(&exposure, lattice, rates, dt));
        soilings
    }
}

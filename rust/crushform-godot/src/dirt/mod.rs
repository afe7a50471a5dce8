//! Reads what a body drives on and stands in.

mod ground;
mod search;
mod tyre;
mod volume;
mod wheels;

use crushform_core::dirt::{Spray, Weather, Wheel};
use crushform_core::{Bounds, DirtSettings, Lattice, Soiling};
use glam::{Affine3A, Vec3};
use godot::prelude::*;

use crate::clock::Tick;
use search::VolumeSearch;
use volume::CrushformVolume;
use wheels::Wheels;

/// One body's sources of dirt, and what they have given that is not yet an event.
#[derive(Default)]
pub struct Surroundings {
    pub wheels: Wheels,
    volumes: VolumeSearch,
    spray: Spray,
    weather: Weather,
    /// The last tick, and the pose in it.
    last: Option<(u64, Affine3A)>,
}

/// How the body moved in the last tick. Poses, unlike velocities, are true of every kind of body.
#[derive(Clone, Copy)]
struct Step {
    to_world: Affine3A,
    before: Affine3A,
    dt: f32,
    tick: u64,
}

impl Step {
    /// In the body's frame.
    fn velocity_at(&self, point: Vec3) -> Vec3 {
        let moved = self.to_world.transform_point3(point) - self.before.transform_point3(point);
        self.turned_to_frame(moved / self.dt)
    }

    fn turned_to_frame(&self, vector: Vec3) -> Vec3 {
        self.to_world.matrix3.transpose() * vector
    }
}

impl Surroundings {
    /// Drops the dirt that has yet to land, so that a washed body stays clean.
    pub fn forget(&mut self) {
        (self.spray, self.weather) = Default::default();
    }

    pub fn tick(
        &mut self,
        body: &Gd<Node3D>,
        to_world: Affine3A,
        lattice: &Lattice,
        rates: &DirtSettings,
        Tick { number: tick, dt }: Tick,
    ) -> Vec<Soiling> {
        // A body that has missed a tick may have been put anywhere since.
        let before = self
            .last
            .replace((tick, to_world))
            .filter(|last| last.0 + 1 == tick)
            .map_or(to_world, |last| last.1);
        if !rates.enabled || dt <= 0.0 || !to_world.is_finite() {
            self.wheels.drop_reports();
            return Vec::new();
        }
        let step = Step {
            to_world,
            before,
            dt,
            tick,
        };
        let skin = lattice.layout().skin();
        let mut wheels = Vec::new();
        if CrushformVolume::any_exist() || self.wheels.may_throw(&step) {
            wheels = self.wheels.touching(&step);
        }
        let reach = wheels
            .iter()
            .map(|wheel| Bounds::centered(wheel.contact, Vec3::ZERO))
            .fold(skin, Bounds::union);
        let exposure = self.volumes.around(body, reach, &step);
        if wheels.is_empty() && !exposure.puddles.is_empty() {
            wheels.extend(Wheel::under(skin, |point| step.velocity_at(point)));
        }
        let mut soilings = self.spray.tick(&wheels, &exposure.puddles, rates, dt);
        soilings.extend(self.weather.tick(&exposure, lattice, rates, dt));
        soilings
    }
}

//! Turns a body's contacts into events.

mod boxes;
mod build;
mod collider;
mod panels;
mod rays;
mod reading;
mod sensor;
mod work;

use crushform_core::contact::{Crashes, Report, Rub, Slides, Target};
use crushform_core::{Bounds, Event, Lattice, Settings};
use glam::Affine3A;
use godot::prelude::*;

use crate::clock::Tick;
use crate::wiring::Wiring;
use panels::Detours;
pub use sensor::Sensed;
use sensor::Sensor;
pub use work::{Solved, Work};

#[derive(Default)]
pub struct Contacts {
    sensor: Option<Sensor>,
    crashes: Crashes,
    slides: Slides,
    detours: Detours,
}

/// What one step's contacts did, in the body's frame.
#[derive(Default)]
pub struct Outcome {
    /// In the order in which they were applied.
    pub applied: Vec<Event>,
    pub reports: Vec<Report>,
    pub rubs: Vec<Rub>,
}

impl Contacts {
    /// Begins to sense, if the node is a physics body.
    pub fn start(&mut self, body: &Gd<Node3D>) {
        if self.sensor.is_none() {
            self.sensor = body.clone().try_cast().ok().map(Sensor::new);
        }
    }

    /// Ends the crashes and slides that the body is in, unannounced.
    pub fn forget(&mut self) {
        self.sensor.iter_mut().for_each(Sensor::forget);
        self.crashes = Crashes::default();
        self.slides = Slides::default();
    }

    /// Call it late in every physics tick, with the transform from the body's frame to the world.
    pub fn sense(&mut self, hull: &[Bounds], to_world: Affine3A, tick: Tick) -> Sensed {
        let sense = |sensor: &mut Sensor| sensor.tick(hull, to_world, tick);
        self.sensor.as_mut().map(sense).unwrap_or_default()
    }

    /// Probes what hit the body, and makes the events.
    pub fn plan(
        &mut self,
        mut sensed: Sensed,
        lattice: &Lattice,
        settings: &Settings,
        hull: &[Bounds],
        wiring: &mut Wiring,
        dt: f32,
    ) -> Work {
        let mut dents = Vec::new();
        for mut hit in sensed.hits.into_iter().filter(|_| settings.dents.enabled) {
            let panel = wiring.moved_panel_at(lattice, hit.blow.point);
            let panel = self.detours.take_hit(&mut hit, panel);
            let hull = panel.as_ref().map_or(hull, |panel| panel);
            let cast = &mut |from, to| hit.rays.cast(from, to);
            let mut target = Target {
                hull,
                overlap: hit.overlap,
                cast,
            };
            dents.extend((self.crashes).absorb(&hit.blow, &mut target, lattice.layout(), settings));
        }
        (sensed.rubs).retain(|rub| rub.velocity.length() > settings.paint.min_scrape_speed);
        for rub in &mut sensed.rubs {
            let panel = wiring.moved_panel_at(lattice, rub.patch.center());
            self.detours.take_rub(rub, panel);
        }
        sensed.crushes.retain(|_| settings.dents.enabled);
        Work {
            soilings: sensed.soilings,
            crushes: sensed.crushes,
            dents,
            scrapes: self.slides.tick(&sensed.rubs, dt, settings),
            dt,
        }
    }

    /// Ends the tick.
    pub fn conclude(&mut self, solved: Solved, settings: &Settings) -> Outcome {
        for (dent, depth) in solved.work.dents.iter().zip(solved.depths) {
            self.crashes.record(dent, depth, settings);
        }
        let mut outcome = Outcome {
            applied: solved.applied,
            reports: self.crashes.end_tick(solved.work.dt),
            rubs: solved.work.scrapes.iter().map(|(_, rub)| *rub).collect(),
        };
        self.detours.bring_back(&mut outcome);
        outcome
    }
}

/// The node behind a collider's id, if it has one and it still exists.
pub fn node_of(collider: u64) -> Option<Gd<Node>> {
    collider::object_of(collider)?.try_cast().ok()
}

//! Turns a body's contacts into events, and applies them.

mod collider;
mod panels;
mod rays;
mod reading;
mod sensor;

use crushform_core::contact::{Crashes, Report, Rub, Slides, Target};
use crushform_core::{Bounds, Damage, Event, Settings};
use glam::Affine3A;
use godot::prelude::*;

use crate::wiring::Wiring;
use panels::Detours;
use sensor::Sensor;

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
    pub fn tick(
        &mut self,
        damage: &mut Damage,
        settings: &Settings,
        hull: &[Bounds],
        wiring: &mut Wiring,
        to_world: Affine3A,
        dt: f32,
    ) -> Outcome {
        let mut sensed = self
            .sensor
            .as_mut()
            .map(|sensor| sensor.tick(hull, to_world, dt))
            .unwrap_or_default();
        let mut outcome = Outcome::default();
        for crush in sensed
            .crushes
            .into_iter()
            .filter(|_| settings.dents.enabled)
        {
            let event = Event::Crush(crush);
            damage.apply(settings, &event);
            outcome.applied.push(event);
        }
        for mut hit in sensed.hits.into_iter().filter(|_| settings.dents.enabled) {
            let panel = wiring.moved_panel_at(damage.lattice(), hit.blow.point);
            let panel = self.detours.take_hit(&mut hit, panel);
            let hull = panel.as_ref().map_or(hull, |panel| panel);
            let cast = &mut |from, to| hit.rays.cast(from, to);
            let mut target = Target {
                hull,
                overlap: hit.overlap,
                cast,
            };
            outcome.applied.extend(
                self.crashes
                    .absorb(&hit.blow, &mut target, damage, settings),
            );
        }
        for rub in &mut sensed.rubs {
            let panel = wiring.moved_panel_at(damage.lattice(), rub.patch.center());
            self.detours.take_rub(rub, panel);
        }
        for (scrape, rub) in self.slides.tick(&sensed.rubs, dt, settings) {
            let event = Event::Scrape(scrape.on_rest_skin(damage.lattice(), rub.normal));
            damage.apply(settings, &event);
            outcome.applied.push(event);
            outcome.rubs.push(rub);
        }
        outcome.reports = self.crashes.end_tick(dt);
        self.detours.bring_back(&mut outcome);
        outcome
    }
}

/// The node behind a collider's id, if it has one and it still exists.
pub fn node_of(collider: u64) -> Option<Gd<Node>> {
    collider::object_of(collider)?.try_cast().ok()
}

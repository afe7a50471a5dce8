//! Sums what a body senses into crashes and slides, and makes their events.

use crushform_core::contact::{Crashes, Outcome, PanelContacts, Slides, Solved, Target, Work};
use crushform_core::{Lattice, Settings};
use godot::prelude::*;

use super::sensor::{Sensed, Sensor};
use crate::model::Model;

#[derive(Default)]
pub struct Contacts {
    pub sensor: Option<Sensor>,
    crashes: Crashes,
    slides: Slides,
    on_panels: PanelContacts,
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

    /// Probes what hit the body, and makes the events.
    pub fn plan(
        &mut self,
        mut sensed: Sensed,
        lattice: &Lattice,
        settings: &Settings,
        model: &mut Model,
        dt: f32,
    ) -> Work {
        let mut dents = Vec::new();
        for mut hit in sensed.hits.into_iter().filter(|_| settings.dents.enabled) {
            let panel = model.moved_panel_at(lattice, hit.blow.point);
            self.on_panels.take_blow(&mut hit.blow, panel);
            panel.inspect(|panel| hit.rays.change_frame(panel.to_rest));
            // A moved panel's box stands in for the body's shapes.
            let hull =
                (panel.as_ref()).map_or(&model.hull[..], |it| std::slice::from_ref(&it.rest));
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
            let panel = model.moved_panel_at(lattice, rub.patch.center());
            self.on_panels.take_rub(rub, panel);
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
        self.on_panels.bring_back(&mut outcome);
        outcome
    }
}

//! The dent that a crash will leave, on a peer that simulates the car and does not decide its damage.

use crate::contact::{Blow, Crashes, Report, Target};
use crate::{Damage, Event, Settings};

/// It dents a copy of the damage, so that the car feels the same pulse on every peer.
pub struct Rehearsal {
    damage: Damage,
    crashes: Crashes,
}

impl Rehearsal {
    pub fn new(damage: Damage) -> Self {
        Self {
            damage,
            crashes: Crashes::default(),
        }
    }

    /// Takes a pulse's blow, and returns the depth that it adds.
    pub fn absorb(&mut self, blow: &Blow, settings: &Settings) -> Option<Report> {
        let mut target = Target {
            hull: &[],
            overlap: 0.0,
            cast: &mut |_, _| None,
        };
        let layout = self.damage.lattice().layout();
        let deepening = self.crashes.absorb(blow, &mut target, layout, settings)?;
        let event = Event::Crash(deepening.crash.clone());
        Some(deepening.report(self.damage.apply(settings, &event)))
    }
}

//! The part of a tick that changes the lattice. It needs no engine, so any thread may do it.

use super::{Deepening, Report, Reports, Rub};
use crate::{Crush, Damage, Event, Scrape, Settings, Soiling, Stripe};

pub struct Work {
    pub soilings: Vec<Soiling>,
    pub crushes: Vec<Crush>,
    pub dents: Vec<Deepening>,
    pub scrapes: Vec<(Scrape, Rub)>,
    pub dt: f32,
}

pub struct Solved {
    pub work: Work,
    /// In the order in which they were applied.
    pub applied: Vec<Event>,
    /// What each of the work's dents added.
    pub depths: Vec<f32>,
}

/// What one step's contacts did, in the body's frame.
#[derive(Default)]
pub struct Outcome {
    /// In the order in which they were applied.
    pub applied: Vec<Event>,
    pub reports: Reports,
    /// What each dent added.
    pub deepened: Vec<Report>,
    pub rubs: Vec<Rub>,
}

impl Work {
    pub fn event_count(&self) -> usize {
        self.soilings.len() + self.crushes.len() + self.dents.len() + self.scrapes.len()
    }

    /// Ends a tick that has no events.
    pub fn skip(self) -> Solved {
        Solved {
            work: self,
            applied: Vec::new(),
            depths: Vec::new(),
        }
    }

    pub fn solve(mut self, damage: &mut Damage, settings: &Settings) -> Solved {
        let (mut applied, mut depths) = (Vec::new(), Vec::new());
        let mut apply = |damage: &mut Damage, event: Event| {
            let depth = damage.apply(settings, &event);
            applied.push(event);
            depth
        };
        for soiling in self.soilings.drain(..) {
            apply(damage, Event::Dirt(soiling));
        }
        for crush in self.crushes.drain(..) {
            apply(damage, Event::Crush(crush));
        }
        for dent in &self.dents {
            depths.push(apply(damage, Event::Crash(dent.crash.clone())));
        }
        for (scrape, rub) in &self.scrapes {
            let scrape = scrape.clone().on_rest_skin(damage.lattice(), rub.normal);
            apply(damage, Event::Stripe(Stripe::new(scrape, rub.normal)));
        }
        Solved {
            work: self,
            applied,
            depths,
        }
    }
}

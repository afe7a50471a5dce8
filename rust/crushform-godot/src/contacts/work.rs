//! The part of a tick that changes the lattice. It needs no engine, so any thread may do it.

use crushform_core::contact::{Deepening, Rub};
use crushform_core::{Crush, Damage, Event, Scrape, Settings, Soiling};

use crate::monitors;

pub struct Work {
    pub(super) soilings: Vec<Soiling>,
    pub(super) crushes: Vec<Crush>,
    pub(super) dents: Vec<Deepening>,
    pub(super) scrapes: Vec<(Scrape, Rub)>,
    pub(super) dt: f32,
}

pub struct Solved {
    pub(super) work: Work,
    /// In the order in which they were applied.
    pub(super) applied: Vec<Event>,
    /// What each of the work's dents added.
    pub(super) depths: Vec<f32>,
}

impl Work {
    pub fn event_count(&self) -> usize {
        self.soilings.len() + self.crushes.len() + self.dents.len() + self.scrapes.len()
    }

    pub fn solve(mut self, damage: &mut Damage, settings: &Settings) -> Solved {
        let (mut applied, mut depths) = (Vec::new(), Vec::new());
        let mut apply = |damage: &mut Damage, event: Event| {
            let depth = monitors::solving(|| damage.apply(settings, &event));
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
            depths.push(apply(damage, Event::Impact(dent.impact.clone())));
        }
        for (scrape, rub) in &self.scrapes {
            let scrape = scrape.clone().on_rest_skin(damage.lattice(), rub.normal);
            apply(damage, Event::Scrape(scrape));
        }
        Solved {
            work: self,
            applied,
            depths,
        }
    }
}

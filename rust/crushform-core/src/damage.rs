//! A body's damage, and the one door through which it changes.

use crate::dirt::DirtLayer;
use crate::{Event, Lattice, Layout, Settings, dent};

#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    lattice: Lattice,
}

impl Damage {
    pub fn new(layout: Layout) -> Self {
        Self {
            lattice: Lattice::new(layout),
        }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// Applies an event, and returns the depth that it added at its contact.
    ///
    /// The same events give the same bits on any CPU: the rules use only arithmetic and square
    /// roots, which IEEE 754 defines exactly, in a fixed order.
    pub fn apply(&mut self, settings: &Settings, event: &Event) -> f32 {
        let lattice = &mut self.lattice;
        match event {
            Event::Impact(impact) => return dent::press(lattice, settings, impact),
            Event::Scrape(scrape) => scrape.apply(lattice, settings),
            Event::Dirt(soiling) => soiling.apply(lattice, settings),
            Event::Repair => {
                let old = std::mem::replace(lattice, Lattice::new(*lattice.layout()));
                lattice.dirt = old.dirt;
            }
            Event::Wash => lattice.dirt = DirtLayer::clean(lattice.layout().node_count()),
        }
        0.0
    }

    /// The same damage, as nearly as another lattice can hold it.
    pub fn resampled(&self, layout: Layout) -> Self {
        Self {
            lattice: self.lattice.resampled(layout),
        }
    }
}

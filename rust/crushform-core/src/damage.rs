//! A body's damage, and the one door through which it changes.

use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::codec::append;
use crate::dirt_layer::DirtLayer;
use crate::{Event, Lattice, Layout, Marks, Settings, bending};

#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    pub(crate) lattice: Lattice,
    pub(crate) marks: Marks,
}

impl Damage {
    pub fn new(layout: Layout) -> Self {
        Self {
            lattice: Lattice::new(layout),
            marks: Marks::default(),
        }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Equal for equal damage, marks and dirt, on every platform.
    pub fn hash(&self) -> u64 {
        self.marks.iter().fold(self.lattice.hash(), |hash, mark| {
            xxh3_64_with_seed(&append(mark, Vec::new()), hash)
        })
    }

    /// As [`Self::hash`], but it also tells one layout from another.
    pub fn exact_hash(&self) -> u64 {
        xxh3_64_with_seed(&append(self.lattice.layout(), Vec::new()), self.hash())
    }

    /// Whether it has a dent, a cracked pane or a loose part.
    pub fn is_damaged(&self) -> bool {
        self.lattice.is_dented() || self.marks.iter().len() > 0
    }

    /// Whether it is undamaged and clean.
    pub fn is_blank(&self) -> bool {
        *self == Self::new(*self.lattice.layout())
    }

    /// Whether an event is sure to change nothing that is drawn.
    pub fn would_hide(&self, event: &Event) -> bool {
        matches!(event, Event::Dirt(soiling) if soiling.is_faint(&self.lattice))
    }

    /// Applies an event, and returns the depth that it added at its contact.
    ///
    /// The same events give the same bits on any CPU: the rules use only arithmetic and square
    /// roots, which IEEE 754 defines exactly, in a fixed order.
    pub fn apply(&mut self, settings: &Settings, event: &Event) -> f32 {
        let lattice = &mut self.lattice;
        match event {
            Event::Impact(impact) => return bending::impact(lattice, settings, impact),
            Event::Crash(crash) => return bending::crash(lattice, settings, crash),
            Event::Crush(crush) => return bending::crush(lattice, settings, crush),
            Event::Scrape(scrape) => scrape.apply(lattice, settings),
            Event::Stripe(stripe) => stripe.apply(lattice, settings),
            Event::Dirt(soiling) => soiling.apply(lattice, settings),
            Event::Mark(mark) => self.marks.add(*mark),
            Event::Refit(layout) if layout == lattice.layout() => {}
            Event::Refit(layout) => *lattice = lattice.resampled(*layout, Vec3::ZERO),
            Event::Repair => {
                let old = std::mem::replace(lattice, Lattice::new(*lattice.layout()));
                lattice.dirt = old.dirt;
                self.marks = Marks::default();
            }
            Event::Wash => lattice.dirt = DirtLayer::clean(lattice.layout().node_count()),
        }
        0.0
    }

    /// The same damage, as nearly as another lattice can hold it.
    pub fn resampled(&self, layout: Layout) -> Self {
        Self {
            lattice: self.lattice.resampled(layout, Vec3::ZERO),
            marks: self.marks.clone(),
        }
    }
}

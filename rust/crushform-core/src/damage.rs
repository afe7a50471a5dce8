//! A body's damage, and the one door through which it changes.

use crate::dent::{self, Limits};
use crate::{Event, Lattice, Layout, Settings};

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
        match event {
            Event::Impact(impact) => dent::press(&mut self.lattice, settings, impact),
            Event::Repair => {
                *self = Self::new(*self.lattice.layout());
                0.0
            }
        }
    }

    /// The same damage, as nearly as another lattice can hold it.
    pub fn resampled(&self, layout: Layout) -> Self {
        let mut lattice = Lattice::new(layout);
        let limits = Limits::new(&layout, f32::INFINITY);
        let mut moves = Vec::with_capacity(layout.node_count());
        for node in 0..layout.node_count() {
            let position = layout.position(node);
            moves.push(self.lattice.displacement_at(position));
            lattice.add_wear(node, self.lattice.wear_at(position), 1.0);
        }
        lattice.offsets = dent::settle(&lattice, &limits, &moves);
        Self { lattice }
    }
}

//! The changes that a body can undergo: small, made of whole numbers, and serialisable.

use serde::{Deserialize, Serialize};

use crate::{Crash, Crush, Impact, Layout, Mark, Scrape, Soiling, Stripe};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Impact(Impact),
    Scrape(Scrape),
    Dirt(Soiling),
    Repair,
    Wash,
    Crush(Crush),
    Mark(Mark),
    /// The body has a new lattice, and its damage is resampled.
    Refit(Layout),
    Crash(Crash),
    Stripe(Stripe),
}

/// A part of a lattice that the shader reads as one texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Displacement and wear.
    Dents,
    Scratches,
    Dirt,
}

impl Layer {
    pub const ALL: [Self; 3] = [Self::Dents, Self::Scratches, Self::Dirt];
}

impl Event {
    /// Whether it may move metal or change a mark.
    pub fn reshapes(&self) -> bool {
        matches!(
            self,
            Self::Impact(_) | Self::Crash(_) | Self::Crush(_) | Self::Mark(_) | Self::Repair
        )
    }

    /// The layers that it may change.
    pub fn layers(&self) -> &'static [Layer] {
        match self {
            Self::Impact(_) | Self::Crash(_) | Self::Crush(_) => &[Layer::Dents],
            Self::Mark(_) => &[],
            Self::Scrape(_) | Self::Stripe(_) | Self::Refit(_) => &Layer::ALL,
            Self::Dirt(_) | Self::Wash => &[Layer::Dirt],
            Self::Repair => &[Layer::Dents, Layer::Scratches],
        }
    }
}

//! Dust, mud, snow and wet.

mod layer;

use serde::{Deserialize, Serialize};

use crate::{Lattice, Settings};
pub(crate) use layer::DirtLayer;

/// In the order of the texture's channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DirtKind {
    Dust,
    Mud,
    Snow,
    Wet,
}

impl DirtKind {
    pub const ALL: [Self; 4] = [Self::Dust, Self::Mud, Self::Snow, Self::Wet];
}

/// A change to a body's dirt. Amounts are thousandths, and negative ones remove dirt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Soiling {
    /// So much of each kind, over the whole body.
    Coat([i16; 4]),
}

impl Soiling {
    pub(crate) fn apply(&self, lattice: &mut Lattice, settings: &Settings) {
        if !settings.dirt.enabled {
            return;
        }
        match self {
            Self::Coat(amounts) => {
                (0..lattice.layout().node_count())
                    .for_each(|node| lattice.dirt.add(node, *amounts));
            }
        }
    }
}

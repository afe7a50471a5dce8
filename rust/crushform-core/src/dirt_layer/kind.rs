//! The four kinds of dirt.

use serde::{Deserialize, Serialize};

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

    /// The word that marks ground as this kind.
    pub fn name(self) -> &'static str {
        ["dust", "mud", "snow", "wet"][self as usize]
    }
}

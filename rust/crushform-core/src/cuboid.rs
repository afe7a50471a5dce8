//! A box as its author wrote it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Bounds;

/// A corner and a size, as Godot keeps a box. Its two corners would not give the same size back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cuboid {
    #[serde(with = "triple")]
    pub position: Vec3,
    #[serde(with = "triple")]
    pub size: Vec3,
}

impl Cuboid {
    pub fn get(self) -> Bounds {
        Bounds {
            min: self.position,
            max: self.position + self.size,
        }
    }
}

impl From<Bounds> for Cuboid {
    fn from(bounds: Bounds) -> Self {
        Self {
            position: bounds.min,
            size: bounds.size(),
        }
    }
}

/// A vector as a plain tuple, so that no message names a type that the author never sees.
mod triple {
    use super::*;

    pub fn serialize<S: serde::Serializer>(vector: &Vec3, to: S) -> Result<S::Ok, S::Error> {
        vector.to_array().serialize(to)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
        <[f32; 3]>::deserialize(from).map(Vec3::from_array)
    }
}

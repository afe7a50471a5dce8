//! The changes that a body can undergo: small, made of whole numbers, and serialisable.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Imprint;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Impact(Impact),
    Repair,
}

/// A length in tenths of a millimetre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length(i32);

impl Length {
    const PER_METRE: f32 = 10_000.0;

    /// Saturates at about 200 km; NaN is 0.
    pub fn new(metres: f32) -> Self {
        Self((metres * Self::PER_METRE).round() as i32)
    }

    pub fn metres(self) -> f32 {
        self.0 as f32 / Self::PER_METRE
    }
}

/// The shape of what pushes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footprint {
    Round { radius: Length },
    Imprint(Imprint),
}

impl Footprint {
    pub fn round(radius: f32) -> Self {
        Self::Round {
            radius: Length::new(radius),
        }
    }
}

/// One push into the body, in the body's frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Impact {
    point: [Length; 3],
    direction: [i16; 3],
    depth: Length,
    pub(crate) footprint: Footprint,
}

impl Impact {
    /// `depth` is what the push leaves in undamaged metal.
    pub fn new(point: Vec3, direction: Vec3, depth: f32, footprint: Footprint) -> Self {
        Self {
            point: point.to_array().map(Length::new),
            direction: (direction.normalize_or_zero() * f32::from(i16::MAX))
                .to_array()
                .map(|part| part.round() as i16),
            depth: Length::new(depth),
            footprint,
        }
    }

    pub fn point(&self) -> Vec3 {
        Vec3::from_array(self.point.map(Length::metres))
    }

    /// A unit vector, or zero for an impact that does nothing.
    pub fn direction(&self) -> Vec3 {
        Vec3::from_array(self.direction.map(f32::from)).normalize_or_zero()
    }

    pub fn depth(&self) -> f32 {
        self.depth.metres()
    }
}

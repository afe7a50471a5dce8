//! Lengths, points and directions as whole numbers, the same on every machine.

use glam::Vec3;
use serde::{Deserialize, Serialize};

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

/// A position or an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point([Length; 3]);

impl Point {
    pub fn new(metres: Vec3) -> Self {
        Self(metres.to_array().map(Length::new))
    }

    pub fn get(self) -> Vec3 {
        Vec3::from_array(self.0.map(Length::metres))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Direction([i16; 3]);

impl Direction {
    /// Takes a vector of any length.
    pub fn new(along: Vec3) -> Self {
        let scaled = along.as_dvec3().normalize_or_zero() * f64::from(i16::MAX);
        Self(scaled.to_array().map(|part| part.round() as i16))
    }

    /// A unit vector, or zero.
    pub fn get(self) -> Vec3 {
        Vec3::from_array(self.0.map(f32::from)).normalize_or_zero()
    }
}

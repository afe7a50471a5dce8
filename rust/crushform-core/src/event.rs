//! The changes that a body can undergo: small, made of whole numbers, and serialisable.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Crush, Imprint, Layout, Mark, Scrape, Soiling};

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
            Self::Impact(_) | Self::Crush(_) | Self::Mark(_) | Self::Repair
        )
    }

    /// The layers that it may change.
    pub fn layers(&self) -> &'static [Layer] {
        match self {
            Self::Impact(_) | Self::Crush(_) => &[Layer::Dents],
            Self::Mark(_) => &[],
            Self::Scrape(_) | Self::Refit(_) => &Layer::ALL,
            Self::Dirt(_) | Self::Wash => &[Layer::Dirt],
            Self::Repair => &[Layer::Dents, Layer::Scratches],
        }
    }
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
    point: Point,
    direction: Direction,
    depth: Length,
    pub(crate) footprint: Footprint,
}

impl Impact {
    /// `depth` is what the push leaves in undamaged metal.
    pub fn new(point: Vec3, direction: Vec3, depth: f32, footprint: Footprint) -> Self {
        Self {
            point: Point::new(point),
            direction: Direction::new(direction),
            depth: Length::new(depth),
            footprint,
        }
    }

    pub fn point(&self) -> Vec3 {
        self.point.get()
    }

    /// A unit vector, or zero for an impact that does nothing.
    pub fn direction(&self) -> Vec3 {
        self.direction.get()
    }

    pub fn depth(&self) -> f32 {
        self.depth.metres()
    }
}

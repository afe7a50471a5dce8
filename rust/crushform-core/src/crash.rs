//! An impact that is part of a crash, and so loads the whole body.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{DentSettings, Impact};

/// Hundredths of a metre a second.
const PER_SPEED: f32 = 100.0;

/// What a crash adds to a body's damage. One crash may be told in several of these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    pub impact: Impact,
    speeds: [u16; 2],
}

impl Crash {
    /// `speeds` are the whole crash's barrier speed before this event and after it, with no factor
    /// for a narrow object.
    pub fn new(impact: Impact, speeds: [f32; 2]) -> Self {
        Self {
            impact,
            speeds: speeds.map(|speed| (speed * PER_SPEED).round() as u16),
        }
    }

    /// A whole crash with a round dent, as [`Impact::round`] makes one.
    pub fn round(
        dents: &DentSettings,
        point: Vec3,
        direction: Vec3,
        speed: f32,
        radius: f32,
    ) -> Self {
        Self::new(
            Impact::round(dents, point, direction, speed, radius),
            [0.0, speed],
        )
    }

    pub fn speeds(&self) -> [f32; 2] {
        self.speeds.map(|speed| f32::from(speed) / PER_SPEED)
    }
}

//! An impact that is part of a crash, and so loads the whole body.

use serde::{Deserialize, Serialize};

use crate::Impact;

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

    pub fn speeds(&self) -> [f32; 2] {
        self.speeds.map(|speed| f32::from(speed) / PER_SPEED)
    }
}

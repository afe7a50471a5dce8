//! The part of a frame that never gives.

use serde::{Deserialize, Serialize};

use super::beam::{Beam, SLICES};
use crate::Bounds;

/// A bit for each slice that stays as it is. The rest of the body bends around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cage(u32);

impl Cage {
    /// The slices that any of these boxes reaches into.
    pub fn around(boxes: &[Bounds], beam: &Beam) -> Self {
        let slices = |point| beam.share_along(point - beam.center) * SLICES as f32;
        let is_held = |slice: &usize| {
            let (low, high) = (*slice as f32, (slice + 1) as f32);
            (boxes.iter()).any(|it| slices(it.max) > low && slices(it.min) < high)
        };
        Self((0..SLICES).filter(is_held).map(|slice| 1 << slice).sum())
    }

    pub fn holds(self, slice: usize) -> bool {
        self.0 >> slice & 1 == 1
    }

    /// The cuts at the ends of its slices, or every cut if it has none.
    pub fn stations(self) -> impl Iterator<Item = usize> + Clone {
        let slices = self.0 & ((1 << SLICES) - 1);
        (0..=SLICES).filter(move |at| slices == 0 || (slices | slices << 1) >> at & 1 == 1)
    }
}

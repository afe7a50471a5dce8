//! Keeps many small additions true, though a node holds whole thousandths.

use serde::{Deserialize, Serialize};

use super::amounts::{Steps, nearest, nearest_of_each};
use crate::lanes::Lanes;

/// Where an event rounds up. It differs from one event to the next, so that the errors cancel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rounding(i8);

impl Rounding {
    /// Steps by the golden ratio, which spreads any run of them evenly.
    pub(crate) fn advance(&mut self) -> Self {
        self.0 = self.0.wrapping_add(97);
        *self
    }

    pub(crate) fn share_of(self, amount: i16, share: f32) -> i16 {
        nearest(f32::from(amount) * share + self.offset())
    }

    #[inline(always)]
    pub(crate) fn shares_of(self, amount: i16, shares: Lanes) -> Steps {
        nearest_of_each(f32::from(amount) * shares + self.offset())
    }

    fn offset(self) -> f32 {
        (f32::from(self.0) + 0.5) / 256.0
    }
}

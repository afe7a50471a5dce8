//! Dirt that scripts add.

use serde::{Deserialize, Serialize};

use super::amounts::{FULL, MOST_AT_ONCE};
use super::{DirtKind, Rounding};

/// Parts of a full coat in a [`Dose`].
const FINE: i32 = 1_000_000;
const PER_STEP: i32 = FINE / FULL as i32;

/// An amount of one kind of dirt, finer than a node can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dose {
    pub(crate) kind: DirtKind,
    amount: i32,
}

impl Dose {
    /// `amount` is a share of a full coat.
    pub(crate) fn new(kind: DirtKind, amount: f32) -> Option<Self> {
        let amount = f64::from(amount.clamp(-MOST_AT_ONCE, MOST_AT_ONCE)) * f64::from(FINE);
        let amount = amount.round() as i32;
        (amount != 0).then_some(Self { kind, amount })
    }

    /// The whole steps in it and in what is owed. The rest stays owed.
    fn pay(self, owed: &mut [i16; 4]) -> i16 {
        let (owed, most) = (&mut owed[self.kind as usize], MOST_AT_ONCE as i32 * FINE);
        let due = self.amount.clamp(-most, most) + i32::from(*owed);
        let steps = (due + PER_STEP / 2).div_euclid(PER_STEP);
        *owed = (due - steps * PER_STEP) as i16;
        steps as i16
    }
}

/// What was too little to store, so that small amounts add up. It is part of a body's state, or
/// a loaded body would answer the same calls differently from the one that was saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Doses {
    coats: [i16; 4],
    splashes: [i16; 4],
    roundings: [Rounding; 4],
}

impl Doses {
    pub fn is_valid(&self) -> bool {
        let mut owed = self.coats.iter().chain(&self.splashes);
        owed.all(|&owed| i32::from(owed).abs() <= PER_STEP / 2)
    }

    /// In thousandths.
    pub(crate) fn coat(&mut self, dose: Dose) -> i16 {
        dose.pay(&mut self.coats)
    }

    /// In thousandths.
    pub(crate) fn splash(&mut self, dose: Dose) -> Option<(i16, Rounding)> {
        let steps = dose.pay(&mut self.splashes);
        (steps != 0).then(|| (steps, self.roundings[dose.kind as usize].advance()))
    }
}

//! Dirt that scripts add.

use glam::Vec3;

use super::{DirtKind, Rounding, Soiling, pay};
use crate::{Length, Point};

/// Keeps what is too little to store, so that small amounts add up.
#[derive(Debug, Default)]
pub struct Doses {
    coats: [f32; 4],
    splashes: [f32; 4],
    roundings: [Rounding; 4],
}

impl Doses {
    /// `amount` is a share of a full coat, and not NaN.
    pub fn coat(&mut self, kind: DirtKind, amount: f32) -> Option<Soiling> {
        let mut coat = [0; 4];
        coat[kind as usize] = dose(&mut self.coats[kind as usize], amount)?;
        Some(Soiling::Coat(coat))
    }

    pub fn splash(
        &mut self,
        kind: DirtKind,
        point: Vec3,
        radius: f32,
        amount: f32,
    ) -> Option<Soiling> {
        Some(Soiling::Splash {
            kind,
            point: Point::new(point),
            radius: Length::new(radius),
            amount: dose(&mut self.splashes[kind as usize], amount)?,
            rounding: self.roundings[kind as usize].advance(),
        })
    }
}

fn dose(owed: &mut f32, amount: f32) -> Option<i16> {
    *owed += amount;
    Some(pay(owed)).filter(|&steps| steps != 0)
}

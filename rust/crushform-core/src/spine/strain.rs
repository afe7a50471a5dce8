//! The ways in which a body's frame can give.

use glam::{Vec2, Vec3};

use super::beam::SLICES;

/// Amounts add up from crash to crash. A [`Warp`](super::Warp) levels them off as they grow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strain {
    pub slices: [Slice; SLICES],
    /// How far the low and the high end have swung sideways, as shares of the width.
    pub sway: Vec2,
    /// How far the roof has leant, as shares of the height: sideways at the low end and at the high
    /// one, and lengthways.
    pub lean: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slice {
    /// How its high face has turned against its low one, in radians about each of the body's axes.
    pub turn: Vec3,
    /// The share of its length that it has lost.
    pub squeeze: f32,
}

impl Strain {
    /// How many numbers it has.
    pub const COUNT: usize = 4 * SLICES + 5;

    /// Their order is part of the file format.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        let slices = self.slices.into_iter();
        let slices = slices.flat_map(|slice| slice.turn.extend(slice.squeeze).to_array());
        slices
            .chain(self.sway.to_array())
            .chain(self.lean.to_array())
    }

    pub fn from_numbers(number: impl Fn(usize) -> f32) -> Self {
        let vector = |first: usize| Vec3::new(number(first), number(first + 1), number(first + 2));
        Self {
            slices: std::array::from_fn(|slice| Slice {
                turn: vector(4 * slice),
                squeeze: number(4 * slice + 3).max(0.0),
            }),
            sway: Vec2::new(number(4 * SLICES), number(4 * SLICES + 1)),
            lean: vector(4 * SLICES + 2),
        }
    }
}

//! A body seen as a beam along its longest axis.

use glam::Vec3;

use crate::Bounds;

/// More slices bend more smoothly, and make a save longer. The number is part of the file format.
pub(crate) const SLICES: usize = 24;
/// A beam counts as at least this share of its length thick, and this many metres long.
const THINNEST: f32 = 0.02;
const SHORTEST: f32 = 0.001;
/// A body that is this many times as long as it is tall has a floor, a roof and two ends.
const LYING: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Beam {
    pub center: Vec3,
    pub size: Vec3,
    /// The longest axis.
    pub along: usize,
    /// The two other axes. The first is level, and the second is upright unless `along` is.
    pub across: [usize; 2],
}

impl Beam {
    pub fn new(skin: Bounds) -> Self {
        let length = skin.size().max_element().max(SHORTEST);
        let along = skin.size().max_position();
        Self {
            center: skin.center(),
            size: skin.size().max(Vec3::splat(length * THINNEST)),
            along,
            across: [[2, 1], [0, 2], [0, 1]][along],
        }
    }

    pub fn length(&self) -> f32 {
        self.size[self.along]
    }

    pub fn slice_length(&self) -> f32 {
        self.length() / SLICES as f32
    }

    pub fn axis(&self) -> Vec3 {
        Vec3::AXES[self.along]
    }

    /// Whether it lies as a vehicle does, unlike a drum or a crate.
    pub fn is_lying(&self) -> bool {
        self.length() > LYING * self.size.y
    }

    /// From 0 at the low end to 1 at the high one, for a point that is given from the centre.
    pub fn share_along(&self, point: Vec3) -> f32 {
        point[self.along] / self.length() + 0.5
    }

    /// The point of the axis that is some slices from the low end, from the centre.
    pub fn station(&self, slices: f32) -> Vec3 {
        self.axis() * (slices - SLICES as f32 / 2.0) * self.slice_length()
    }
}

/// Straight from 0 at `from` to 1 at `to`.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

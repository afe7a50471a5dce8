//! The scratch lines at each node.

use glam::Vec3;
use xxhash_rust::xxh3::Xxh3Default;

use crate::share::Share;

/// Slides whose axes agree to this cosine lengthen the same lines.
const SAME_AXIS: f32 = 0.995;
/// Neighbours draw one pattern only if their axes are equal, so the texture rounds each axis to
/// this many steps across a cube's half face. Fewer would turn lines by more than 5°.
const DRAWN_STEPS: f32 = 8.0;

/// One node's lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Scratch {
    pub cover: Share,
    /// The length of the largest slide, in centimetres.
    longest: u16,
    /// The axis of that slide. Its sign means nothing.
    axis: [i8; 3],
}

impl Scratch {
    pub fn from_parts(cover: Share, longest: u16, axis: [i8; 3]) -> Self {
        Self {
            cover,
            longest,
            axis,
        }
    }

    pub fn parts(&self) -> (Share, u16, [i8; 3]) {
        (self.cover, self.longest, self.axis)
    }

    /// A unit vector, or zero where there are no lines.
    pub fn axis(&self) -> Vec3 {
        Vec3::from_array(self.axis.map(f32::from)).normalize_or_zero()
    }

    /// Adds `cover`, up to `cap`, from a slide of `length` metres along a unit `axis`.
    pub fn add(&mut self, cover: f32, cap: f32, axis: Vec3, length: f32) {
        self.cover.add(cover, cap);
        let length = (length * 100.0).ceil() as u16;
        if self.cover.get() > 0.0 && (length > self.longest || self.axis == [0; 3]) {
            self.longest = length;
            if self.axis().dot(axis).abs() < SAME_AXIS {
                self.axis = (axis * 127.0).round().to_array().map(|part| part as i8);
            }
        }
    }

    /// This node's axis with another's cover.
    pub fn with_cover(mut self, cover: f32) -> Self {
        self.cover = Share::default();
        self.cover.add(cover, 1.0);
        if self.cover.get() > 0.0 {
            self
        } else {
            Self::default()
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.cover != Share::default()
    }

    pub fn has_axis_of(&self, other: &Self) -> bool {
        self.axis == other.axis
    }

    /// The axis as the texture holds it, with its largest part 1.
    pub fn drawn_axis(&self) -> Vec3 {
        let axis = self.axis();
        let largest = axis[axis.abs().max_position()];
        if largest == 0.0 {
            axis
        } else {
            (axis / largest * DRAWN_STEPS).round() / DRAWN_STEPS
        }
    }

    pub fn hash_into(&self, hasher: &mut Xxh3Default) {
        hasher.update(
            [self.cover.bits(), self.longest]
                .map(u16::to_le_bytes)
                .as_flattened(),
        );
        hasher.update(&self.axis.map(i8::cast_unsigned));
    }
}

//! Finding which of many boxes hold a point, without a look at each.

use glam::Vec3;

use crate::Bounds;

/// Slices of space along each axis. More tell small boxes apart, and cost time to fill.
const SLICES: usize = 32;
const WORD: usize = u64::BITS as usize;

/// For each slice along each axis, a bit for every box that reaches into it.
pub(crate) struct BoxIndex {
    space: Bounds,
    words: usize,
    bits: Vec<u64>,
}

impl BoxIndex {
    /// The outermost slices of `space` also stand for all that lies beyond them.
    pub fn new(space: Bounds, boxes: impl ExactSizeIterator<Item = Bounds>) -> Self {
        let words = boxes.len().div_ceil(WORD);
        let mut index = Self {
            space,
            words,
            bits: vec![0; 3 * SLICES * words],
        };
        for (place, bounds) in boxes.enumerate() {
            let (first, last) = (index.slices(bounds.min), index.slices(bounds.max));
            for slice in (0..3).flat_map(|axis| first[axis]..=last[axis]) {
                index.bits[slice * words + place / WORD] |= 1 << (place % WORD);
            }
        }
        index
    }

    /// The places of all boxes that hold `point`, and of some that come close, in rising order.
    pub fn near(&self, point: Vec3) -> impl Iterator<Item = usize> {
        let [x, y, z] = self.slices(point).map(|slice| slice * self.words);
        (0..self.words).flat_map(move |word| {
            let mut left = self.bits[x + word] & self.bits[y + word] & self.bits[z + word];
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some(word * WORD + bit)
            })
        })
    }

    fn slices(&self, point: Vec3) -> [usize; 3] {
        let at = (point - self.space.min) / self.space.size() * SLICES as f32;
        std::array::from_fn(|axis| axis * SLICES + (at[axis] as usize).min(SLICES - 1))
    }
}

//! How what is drawn catches up with a dent, whose state has changed at once.

use glam::{Vec3, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::{Lattice, Layout};

/// Seconds that a dent takes on screen: about as long as a real car takes to stop at a wall.
pub const EASE_TIME: f64 = 0.1;

/// The progress of one ease. The default has arrived.
///
/// Each frame, move whatever is shown the share that [`Self::step`] gives of the way to its target.
/// The target may then change at any time, and nothing jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ease {
    /// The share of the time that is left.
    left: f32,
}

impl Ease {
    /// Call it when the target has changed.
    pub fn restart(&mut self) {
        self.left = 1.0;
    }

    pub fn has_arrived(&self) -> bool {
        self.left == 0.0
    }

    /// Lets `dt` seconds pass, and returns the share of the remaining way to move: 1 on arrival.
    ///
    /// The metal slows evenly, as under a constant crushing force. Where no time passes, as at a
    /// time scale of 0, it arrives at once.
    pub fn step(&mut self, dt: f32, ease_time: f32) -> f32 {
        let before = self.left;
        let left = before - dt / ease_time;
        // Rounding must not cost a further frame.
        let is_under_way = left > 1e-3 && left < before;
        self.left = if is_under_way { left } else { 0.0 };
        let kept = if is_under_way { left / before } else { 0.0 };
        1.0 - kept * kept
    }
}

/// A lattice's dents and wear as they are on screen.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    /// `None` while nothing has been shown.
    layout: Option<Layout>,
    /// As [`Lattice::dent_texels`].
    texels: Vec<[f16; 4]>,
}

impl Shown {
    /// Moves `share` of the way to the lattice, and says whether any metal moved.
    pub fn approach(&mut self, lattice: &Lattice, share: f32) -> bool {
        let mut next = lattice.dent_texels();
        if self.layout.replace(*lattice.layout()) != Some(*lattice.layout()) {
            self.texels = vec![[f16::ZERO; 4]; next.len()];
        }
        let metal = |texel: &[f16; 4]| [0, 1, 2].map(|axis| texel[axis].to_bits());
        let has_moved = (next.iter().zip(&self.texels)).any(|(a, b)| metal(a) != metal(b));
        if share < 1.0 {
            hold_back(next.as_flattened_mut(), self.texels.as_flattened(), share);
        }
        self.texels = next;
        has_moved
    }

    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        let around = self.layout.iter().flat_map(|layout| layout.weights(point));
        let at = |node: usize| Vec4::from(self.texels[node].map(f16::to_f32)).truncate();
        around.map(|(node, weight)| at(node) * weight).sum()
    }

    pub fn texels(&self) -> &[[f16; 4]] {
        &self.texels
    }
}

/// Leaves each target only `share` of the way from what is shown.
fn hold_back(targets: &mut [f16], shown: &[f16], share: f32) {
    const CHUNK: usize = 1024;
    let (mut to, mut from) = ([0.0; CHUNK], [0.0; CHUNK]);
    for (targets, shown) in targets.chunks_mut(CHUNK).zip(shown.chunks(CHUNK)) {
        let (to, from) = (&mut to[..shown.len()], &mut from[..shown.len()]);
        targets.convert_to_f32_slice(to);
        shown.convert_to_f32_slice(from);
        for (to, from) in to.iter_mut().zip(from) {
            // In this form a node that has arrived stays exactly where it is.
            *to += (*from - *to) * (1.0 - share);
        }
        targets.convert_from_f32_slice(to);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is shown after each frame of an ease from 0 to 1.
    fn frames(dt: f32, ease_time: f32) -> Vec<f32> {
        let (mut ease, mut shown, mut frames) = (Ease::default(), 0.0, Vec::new());
        ease.restart();
        while !ease.has_arrived() {
            shown += (1.0 - shown) * ease.step(dt, ease_time);
            frames.push(shown);
        }
        frames
    }

    #[test]
    fn the_curve_is_the_same_at_any_frame_rate() {
        for count in [2, 6, 24] {
            let shown = frames(0.1 / count as f32, 0.1);
            assert_eq!(shown.len(), count);
            assert!((shown[count / 2 - 1] - 0.75).abs() < 1e-4, "{shown:?}");
            assert_eq!(shown[count - 1], 1.0);
        }
    }

    #[test]
    fn a_time_that_cannot_pass_arrives_at_once() {
        for time in [0.0, -1.0, f32::NAN, f32::INFINITY] {
            assert_eq!(frames(0.01, time), [1.0]);
            assert_eq!(frames(time, 0.1), [1.0]);
        }
    }
}

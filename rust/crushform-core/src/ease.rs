//! How what is drawn catches up with a dent, whose state has changed at once.

use glam::{Vec3, Vec4};
use half::f16;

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
    /// Displacement and wear at each node.
    nodes: Vec<Vec4>,
}

impl Shown {
    /// Moves `share` of the way to the lattice, and says whether any metal moved.
    pub fn approach(&mut self, lattice: &Lattice, share: f32) -> bool {
        if self.layout.replace(*lattice.layout()) != Some(*lattice.layout()) {
            self.nodes = vec![Vec4::ZERO; lattice.layout().node_count()];
        }
        let mut has_moved = false;
        for (node, shown) in self.nodes.iter_mut().enumerate() {
            let target = lattice.displacement(node).extend(lattice.wear[node].get());
            has_moved |= target.truncate() != shown.truncate();
            // In this form a share of 1, and a node that has arrived, give the target exactly.
            *shown = target + (*shown - target) * (1.0 - share);
        }
        has_moved
    }

    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        let around = self.layout.iter().flat_map(|layout| layout.weights(point));
        around
            .map(|(node, weight)| self.nodes[node].truncate() * weight)
            .sum()
    }

    /// As [`Lattice::dent_texels`].
    pub fn texels(&self) -> Vec<[f16; 4]> {
        let texel = |node: &Vec4| node.to_array().map(f16::from_f32);
        self.nodes.iter().map(texel).collect()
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

//! Standing water.

use glam::{Affine3A, Mat3, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::dirt_layer::{DirtKind, DirtLayer, Rounding, fade, in_steps};
use crate::{Bounds, Layout, Point};

/// One shape of a puddle that a body is in or near.
#[derive(Clone, Copy, Debug)]
pub struct Puddle {
    /// The same for as long as the shape exists.
    pub id: (u64, u32),
    pub pool: Pool,
    pub strength: f32,
}

/// A box, or the upright cylinder inside it, turned any way in the body's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    center: Point,
    half_axes: [Point; 3],
    is_round: bool,
}

impl Pool {
    /// `pose` takes `bounds` to the body's frame.
    pub fn new(bounds: Bounds, pose: Affine3A, is_round: bool) -> Self {
        // A flat shape still needs a direction for its thickness.
        let half = bounds.size().max(Vec3::splat(0.02)) / 2.0;
        Self {
            center: Point::new(pose.transform_point3(bounds.center())),
            half_axes: Vec3::AXES.map(|axis| Point::new(pose.transform_vector3(axis * half))),
            is_round,
        }
    }

    /// Measures how far a point is from the water: 0 inside.
    pub(super) fn gauge(&self) -> impl Fn(Vec3) -> f32 {
        let (center, is_round) = (self.center.get(), self.is_round);
        let [x, y, z] = self.half_axes.map(Point::get);
        let axes = Mat3::from_cols(
            x.normalize_or_zero(),
            y.normalize_or_zero(),
            z.normalize_or_zero(),
        );
        let half = Vec3::new(x.length(), y.length(), z.length());
        move |point| {
            let at = axes.transpose() * (point - center);
            let mut nearest = at.clamp(-half, half);
            let out = (at.xz() / half.xz()).length();
            if is_round && out > 1.0 && out.is_finite() {
                nearest = (at / out).with_y(nearest.y);
            }
            at.distance(nearest)
        }
    }

    pub(super) fn soak(&self, layout: &Layout, dirt: &mut DirtLayer, amount: i16) {
        let distance = self.gauge();
        for node in 0..layout.node_count() {
            // Shallow water may lie between two layers of nodes.
            let share = fade(distance(layout.position(node)), 0.0, layout.cell_size());
            let added = Rounding::default().share_of(amount, share);
            dirt.add_up_to(node, DirtKind::Wet, added, in_steps(share));
        }
    }
}

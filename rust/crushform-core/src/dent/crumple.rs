//! How the metal behind a pushed skin moves: it squeezes up, buckles outward, and racks the body.
//!
//! Sizes here are shares of the push's depth unless they say otherwise.

use glam::{Vec2, Vec3};

use super::noise::kinked;
use crate::frame::Frame;
use crate::{Bounds, Layout};

/// The squeezed length is this many cells plus [`SQUEEZE_PER_DEPTH`] depths.
const SQUEEZE_CELLS: f32 = 3.0;
const SQUEEZE_PER_DEPTH: f32 = 2.0;
/// The least squeezed length. At 2 depths the skin would be crushed to nothing.
const MIN_SQUEEZE_PER_DEPTH: f32 = 2.7;
/// How much the depth varies over a patch.
const UNEVENNESS: f32 = 0.11;
/// How high a bonnet tents.
const TENT: f32 = 0.46;
/// How far the wings bulge.
const BULGE: f32 = 0.2;
/// How far panels wander out of line.
const WARP: f32 = 0.3;
/// How far the lower edge of a crushed face sags.
const SAG: f32 = 0.12;
/// Twist at the far corners of the body.
const RACK: f32 = 0.035;
/// The most that racking moves a point from rest, in metres.
pub(super) const MAX_RACK: f32 = 0.02;

#[derive(Clone, Copy, Default)]
pub(super) struct Moved {
    /// Along the push.
    pub push: f32,
    /// Across it.
    pub buckle: Vec3,
}

pub(super) struct Crumple {
    frame: Frame,
    skin: Bounds,
    cell_size: f32,
    /// 1 for a push that spans the end of the body; less for a narrow one, or one from the side.
    tenting: f32,
}

impl Crumple {
    /// `width` is that of what pushes.
    pub fn new(layout: &Layout, frame: Frame, width: f32) -> Self {
        let size = layout.skin().size().max(Vec3::splat(layout.cell_size()));
        let (long, wide) = (size.dot(frame.inward.abs()), size.dot(frame.across.abs()));
        Self {
            frame,
            skin: Bounds::centered(layout.skin().center(), size),
            cell_size: layout.cell_size(),
            tenting: (0.4 + 0.6 * ramp(width / wide, 0.1, 0.8))
                * (0.45 + 0.55 * ramp(long / wide, 0.6, 1.4)),
        }
    }

    /// A factor on a column's depth: 1 at the contact, and irregular away from it.
    pub fn unevenness(&self, column: Vec2) -> f32 {
        let noise = kinked(self.frame.point(column) / (2.0 * self.cell_size)).x;
        1.0 + UNEVENNESS * (2.0 * noise).clamp(-1.0, 0.7) * self.freedom(column.length())
    }

    /// Where the metal at `position`, `behind` the skin of its column, goes when that skin is
    /// pushed in by `depth`.
    pub fn at(&self, position: Vec3, behind: f32, depth: f32) -> Moved {
        let along = (behind / squeezed_length(depth, self.cell_size)).max(0.0);
        if depth <= 0.0 || along >= 1.0 {
            return Moved::default();
        }
        let push = depth * (1.0 - along) * (1.0 - along);
        // A shallow dent only stretches its panel; a deep one has metal to spare.
        let spare = depth * (depth / (2.0 * self.cell_size)).min(1.0);
        Moved {
            push,
            buckle: self.buckle(position, push, along) * spare,
        }
    }

    /// `along` runs from 0 at the skin to 1 where the squeeze ends.
    fn buckle(&self, position: Vec3, push: f32, along: f32) -> Vec3 {
        let inward = self.frame.inward;
        let place = self.place(position);
        let level = Vec3::Y.cross(inward);
        let side = place.dot(level).clamp(-1.0, 1.0);
        // Noise is read where the metal ends up, so that squeezing does not bunch it into shear.
        let squeezed = position + inward * push;
        let broad = kinked(squeezed / (4.5 * self.cell_size) + 17.3);
        let fine = kinked(squeezed / (1.8 * self.cell_size) + 5.1);

        let ridge = peak(along, 0.52 + 0.2 * broad.x);
        let high = ramp(place.y, -0.55, 0.15);
        // A roof is held by its pillars.
        let free = high - 0.6 * ramp(place.y, 0.45, 0.85);
        let tent =
            TENT * self.tenting * ridge * free * (1.0 - 0.6 * side * side) * (1.0 + 0.3 * broad.y);
        let bulge = BULGE * side * peak(along, 0.35 + 0.25 * broad.z);

        let loose = (1.0 - along) * self.freedom(position.distance(self.frame.origin));
        let sag = SAG * (1.0 - high) * (1.0 - along) * side * side;
        let warp = (broad * 0.95 + fine * 0.5) * WARP - Vec3::Y * sag;
        (Vec3::Y * tent * level.length() + level * bulge + warp * loose)
            .reject_from_normalized(inward)
    }

    /// The twist that the whole body gains when a crash deepens from `old` to `new`.
    pub fn rack(&self, position: Vec3, old: f32, new: f32) -> Vec3 {
        let hard = new.max(self.cell_size) - old.max(self.cell_size);
        let (place, inward) = (self.place(position), self.frame.inward);
        let freedom = self.freedom(position.distance(self.frame.origin));
        inward.cross(place) * (place.dot(inward) * RACK * hard * freedom)
    }

    /// From −1 to 1 across the skin's box on each axis.
    fn place(&self, position: Vec3) -> Vec3 {
        (self.skin.closest_point(position) - self.skin.center()) / self.skin.size() * 2.0
    }

    /// Friction holds the metal at the contact; further off it is free to wander.
    fn freedom(&self, distance: f32) -> f32 {
        ramp(distance, 0.7 * self.cell_size, 3.0 * self.cell_size)
    }
}

/// How far behind the skin a push of `depth` squeezes the metal.
pub(super) fn squeezed_length(depth: f32, cell_size: f32) -> f32 {
    (SQUEEZE_CELLS * cell_size + SQUEEZE_PER_DEPTH * depth).max(MIN_SQUEEZE_PER_DEPTH * depth)
}

fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Straight from 0 up to 1 at `top`, and down to 0 at 1.
fn peak(along: f32, top: f32) -> f32 {
    (along / top).min((1.0 - along) / (1.0 - top))
}

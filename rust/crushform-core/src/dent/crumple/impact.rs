//! The crumple of a plain impact, which is lumpy and irregular. Stored events depend on its bits.
//!
//! Sizes here are shares of the push's depth unless they say otherwise.

use glam::Vec3;

use super::metal::{Moved, Places, freedom};
use crate::Layout;
use crate::dent::noise::kinked;
use crate::frame::Frame;
use crate::lanes::{Lanes, Lanes3, clamp, ramp, splat};

/// The squeezed length is this many [grains](crate::dent::Attempt::grain) plus [`SQUEEZE_PER_DEPTH`] depths.
const SQUEEZE_GRAINS: f32 = 3.0;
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

pub(crate) struct ImpactCrumple {
    frame: Frame,
    places: Places,
    grain: f32,
    /// The level direction across the push. It is short for a push from above.
    level: Vec3,
    /// [`TENT`] for a push that spans the end of the body; less for a narrow one, or one from the side.
    tent: f32,
}

impl ImpactCrumple {
    /// `width` is that of what pushes.
    pub fn new(layout: &Layout, frame: Frame, width: f32, grain: f32) -> Self {
        let size = layout.skin().size().max(Vec3::splat(layout.cell_size()));
        let (long, wide) = (size.dot(frame.inward.abs()), size.dot(frame.across.abs()));
        let ramp = |value: f32, from: f32, to: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let level = Vec3::Y.cross(frame.inward);
        Self {
            frame,
            places: Places::new(layout),
            grain,
            level,
            tent: TENT
                * level.length()
                * (0.4 + 0.6 * ramp(width / wide, 0.1, 0.8))
                * (0.45 + 0.55 * ramp(long / wide, 0.6, 1.4)),
        }
    }

    pub fn unevenness(&self, point: Lanes3) -> Lanes {
        let noise = kinked(point * (0.5 / self.grain)).x;
        1.0 + UNEVENNESS
            * clamp(2.0 * noise, -1.0, 0.7)
            * freedom(point - self.frame.origin, self.grain)
    }

    #[inline(always)]
    pub fn reach(&self, depth: f32) -> f32 {
        (SQUEEZE_GRAINS * self.grain + SQUEEZE_PER_DEPTH * depth).max(MIN_SQUEEZE_PER_DEPTH * depth)
    }

    #[inline(always)]
    pub fn at(&self, position: Lanes3, behind: Lanes, depth: Lanes) -> Moved {
        let length = (SQUEEZE_GRAINS * self.grain + SQUEEZE_PER_DEPTH * depth)
            .fast_max(MIN_SQUEEZE_PER_DEPTH * depth);
        let along = clamp(behind / length, 0.0, 1.0);
        let push = depth * (1.0 - along) * (1.0 - along);
        // A shallow dent only stretches its panel; a deep one has metal to spare.
        let spare = depth * (depth * (0.5 / self.grain)).fast_min(splat(1.0));
        Moved {
            push,
            buckle: self.buckle(position, push, along) * spare,
        }
    }

    /// `along` runs from 0 at the skin to 1 where the squeeze ends.
    #[inline(always)]
    fn buckle(&self, position: Lanes3, push: Lanes, along: Lanes) -> Lanes3 {
        let (inward, place) = (self.frame.inward, self.places.of(position));
        let side = clamp(place.toward(self.level), -1.0, 1.0);
        // Noise is read where the metal ends up, so that squeezing does not bunch it into shear.
        let squeezed = position + Lanes3::along(inward, push);
        let broad = kinked(squeezed * (1.0 / (4.5 * self.grain)) + Vec3::splat(17.3));
        let fine = kinked(squeezed * (1.0 / (1.8 * self.grain)) + Vec3::splat(5.1));

        let ridge = peak(along, 0.52 + 0.2 * broad.x);
        let high = ramp(place.y, -0.55, 0.15);
        // A roof is held by its pillars.
        let free = high - 0.6 * ramp(place.y, 0.45, 0.85);
        let tent = self.tent * ridge * free * (1.0 - 0.6 * side * side) * (1.0 + 0.3 * broad.y);
        let bulge = BULGE * side * peak(along, 0.35 + 0.25 * broad.z);

        let loose = (1.0 - along) * freedom(position - self.frame.origin, self.grain);
        let sag = SAG * (1.0 - high) * (1.0 - along) * side * side;
        let mut buckle = (broad * (0.95 * WARP) + fine * (0.5 * WARP)) * loose
            + Lanes3::along(self.level, bulge);
        buckle.y += tent - sag * loose;
        buckle.across(inward)
    }
}

/// Straight from 0 up to 1 at `top`, and down to 0 at 1.
#[inline(always)]
fn peak(along: Lanes, top: Lanes) -> Lanes {
    let is_rising = along.simd_lt(top);
    is_rising.select(along, 1.0 - along) / is_rising.select(top, 1.0 - top)
}

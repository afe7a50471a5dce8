//! Where a crash presses on a body, and the moments that this puts through its frame.

use glam::{Vec2, Vec3};

use crate::frame::Frame;
use crate::imprint::Patch;
use crate::spine::{Beam, SLICES};
use crate::{Bounds, Footprint};

/// Samples of the contact along each of its sides.
const SAMPLES: usize = 12;
/// A body that is pushed lengthways crumples before it bends, so only this share of such a push counts.
const LENGTHWAYS: f32 = 0.47;
/// A vehicle's rails carry such a push this share of its height below its middle.
const RAILS_BELOW: f32 = 0.2;

/// A force of 1, shared among the points of the contact.
pub(super) struct Loads {
    pub inward: Vec3,
    /// Each point on the crushed metal, from the beam's centre, with its share.
    points: Vec<(Vec3, f32)>,
}

impl Loads {
    /// Each column is pressed as hard as it is deep, when the contact is `depth` deep.
    pub fn new(
        frame: &Frame,
        footprint: &Footprint,
        depth: f32,
        skin: Bounds,
        beam: &Beam,
    ) -> Self {
        let (patch, pressed) = match footprint {
            Footprint::Imprint(imprint) => (imprint.patch(), imprint.pressed(depth)),
            Footprint::Round { radius } => {
                let max = Vec2::splat(radius.metres().abs().max(f32::EPSILON));
                let patch = Patch { min: -max, max };
                let dome = |at: Vec2| depth * (1.0 - (at / max).length_squared()).max(0.0);
                (patch, patch.grid(dome))
            }
        };
        let entry = |column| Some(skin.crossing(frame.point(column), frame.inward)?.0);
        let level = entry(Vec2::ZERO).unwrap_or(0.0);
        let (min, max) = frame.outline(&skin);
        let (min, max) = (patch.closest(min), patch.closest(max));
        let inset = (max - min) / (2 * SAMPLES) as f32;
        let covered = Patch {
            min: min + inset,
            max: max - inset,
        };
        let load = |column: Vec2| {
            let setback = (entry(column)? - level).max(0.0);
            let reach = patch.interpolate(&pressed, column);
            (reach > setback).then(|| (frame.point(column) + frame.inward * reach, reach - setback))
        };
        let contact = (frame.origin + frame.inward * depth, depth);
        let mut points: Vec<_> = covered.columns(SAMPLES).filter_map(load).collect();
        points.push(contact);
        let total: f32 = points.iter().map(|(_, weight)| weight).sum();
        for (point, weight) in &mut points {
            (*point, *weight) = (skin.closest_point(*point) - beam.center, *weight / total);
        }
        Self {
            inward: frame.inward,
            points,
        }
    }

    /// Of some function of where the load is.
    pub fn mean(&self, value: impl Fn(Vec3) -> f32) -> f32 {
        let shares = self.points.iter();
        shares.map(|&(point, share)| value(point) * share).sum()
    }

    /// At the middle of each slice, the way that the high part of the body would turn against the
    /// low part. The body is free, so all that holds it against the load is its own inertia.
    pub fn moments(&self, beam: &Beam) -> [Vec3; SLICES] {
        let lengthways = beam.axis() * self.inward[beam.along];
        let force = self.inward - lengthways * (1.0 - LENGTHWAYS);
        let rails = Vec3::NEG_Y * beam.size.y * RAILS_BELOW * f32::from(beam.is_lying());
        let off_centre = rails.cross(lengthways * LENGTHWAYS);
        // The sum of the load that lies below each cut, and of its places.
        let mut below = [(0.0, Vec3::ZERO); SLICES + 2];
        for &(point, share) in &self.points {
            let at = beam.share_along(point).clamp(0.0, 1.0) * SLICES as f32;
            let (first, past) = (at as usize, at.fract());
            for (cut, share) in [(first, share * (1.0 - past)), (first + 1, share * past)] {
                below[cut] = (below[cut].0 + share, below[cut].1 + point * share);
            }
        }
        for cut in 1..below.len() {
            below[cut] = (
                below[cut].0 + below[cut - 1].0,
                below[cut].1 + below[cut - 1].1,
            );
        }
        let spin = (below[SLICES + 1].1.cross(force) + off_centre) / inertia(beam.size);

        std::array::from_fn(|slice| {
            let (slices, (share, places)) = (slice as f32 + 0.5, below[slice]);
            let (cut, mass) = (beam.station(slices), slices / SLICES as f32);
            let load = (places - cut * share).cross(force) + off_centre * share;
            let (middle, mut size) = (beam.station(slices / 2.0), beam.size);
            size[beam.along] *= mass;
            let needed = (middle - cut).cross(force + spin.cross(middle)) + inertia(size) * spin;
            needed * mass - load
        })
    }
}

/// Of a solid box with a mass of 1.
fn inertia(size: Vec3) -> Vec3 {
    (size.length_squared() - size * size) / 12.0
}

//! How well each part of a body's frame holds.

use glam::Vec3;

use crate::spine::{Beam, Cage, SLICES, ramp};
use crate::zones::ZoneField;
use crate::{Bounds, Layout, Settings};

/// A vehicle's ends have no roof, and are this share as strong as its middle.
const END_STRENGTH: f32 = 0.7;
/// A floor gives this share of the depth that a panel would.
const FLOOR_GIVE: f32 = 0.15;
/// The same for a roof, which holds only about five times the car's weight.
const ROOF_GIVE: f32 = 1.25;

/// Each is 1 for the middle of a body with no zones.
pub(super) struct Strength {
    pub slices: [f32; SLICES],
    /// Where zones have a cap.
    pub cage: Cage,
    /// Of the low end and the high one.
    pub ends: [f32; 2],
    pub roof: f32,
}

impl Strength {
    pub fn new(beam: &Beam, settings: &Settings, layout: &Layout) -> Self {
        let zones = (!settings.zones.is_empty()).then(|| ZoneField::new(settings, layout));
        let [sideways, up] = beam.across.map(|axis| Vec3::AXES[axis] * beam.size / 3.0);
        let row = |slice: usize, height: f32| {
            let middle = beam.center + beam.station(slice as f32 + 0.5) + up * height;
            let at = |point| {
                zones
                    .as_ref()
                    .map_or(1.0, |zones| zones.stiffness_at(point))
            };
            mean([middle - sideways, middle, middle + sideways].map(at))
        };
        let cuts: [f32; SLICES] =
            std::array::from_fn(|slice| mean([-1.0, 0.0, 1.0].map(|height| row(slice, height))));
        let shape = |slice: usize| {
            let out = (beam.station(slice as f32 + 0.5) / beam.length()).length();
            1.0 - (1.0 - END_STRENGTH) * ramp(out, 0.15, 0.35) * f32::from(beam.is_lying())
        };
        let capped = settings
            .zones
            .placed_if(layout, |zone| zone.max_depth > 0.0);
        let cages = capped
            .iter()
            .map(|zone| zone.bounds.intersection(layout.skin()));
        let cages: Vec<Bounds> = cages.filter(|it| it.size().min_element() >= 0.0).collect();
        let is_roof_held = (cages.iter()).any(|it| it.max.y > beam.center.y + up.y / 2.0);
        let end = SLICES / 3;
        Self {
            slices: std::array::from_fn(|slice| cuts[slice] * shape(slice)),
            cage: Cage::around(&cages, beam),
            ends: [&cuts[..end], &cuts[SLICES - end..]].map(|it| mean(it.iter().copied())),
            roof: match is_roof_held {
                true => f32::INFINITY,
                false => mean((end..SLICES - end).map(|slice| row(slice, 1.0))),
            },
        }
    }
}

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}

/// The share of the law's depth that a crash along `inward` leaves. A vehicle's floor is stiff,
/// so that it can land from a jump, and its roof is soft.
pub(super) fn give(beam: &Beam, inward: Vec3) -> f32 {
    let (from_below, from_above) = (ramp(inward.y, 0.25, 0.95), ramp(-inward.y, 0.25, 0.7));
    let change = (FLOOR_GIVE - 1.0) * from_below + (ROOF_GIVE - 1.0) * from_above;
    1.0 + change * f32::from(beam.is_lying())
}

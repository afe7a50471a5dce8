//! What every crumple says of the metal: where it lies, how free it is, and how it moves.

use glam::Vec3;

use crate::Layout;
use crate::lanes::{Lanes, Lanes3, clamp, ramp};

/// This many grains from the contact, friction no longer holds the metal.
pub(crate) const FREE_GRAINS: f32 = 3.0;

#[derive(Clone, Copy)]
pub(crate) struct Moved {
    /// Along the push.
    pub push: Lanes,
    /// Across it.
    pub buckle: Lanes3,
}

/// Where points lie on the body.
pub(crate) struct Places {
    center: Vec3,
    per_metre: Vec3,
}

impl Places {
    pub fn new(layout: &Layout) -> Self {
        Self {
            center: layout.skin().center(),
            per_metre: 2.0 / layout.skin().size().max(Vec3::splat(layout.cell_size())),
        }
    }

    /// From −1 to 1 across the skin's box on each axis.
    #[inline(always)]
    pub fn of(&self, position: Lanes3) -> Lanes3 {
        ((position - self.center) * self.per_metre).map(|place| clamp(place, -1.0, 1.0))
    }
}

/// Friction holds the metal at the contact; further off it is free to wander.
#[inline(always)]
pub(crate) fn freedom(from_contact: Lanes3, grain: f32) -> Lanes {
    ramp(from_contact.length(), 0.7 * grain, FREE_GRAINS * grain)
}

//! How the metal behind a pushed skin moves: it squeezes up, and buckles outward.

mod bonnet;
mod crash;
mod impact;
mod metal;

use crate::Layout;
use crate::frame::Frame;
use crate::lanes::{Lanes, Lanes3, splat};
use crash::CrashCrumple;
use impact::ImpactCrumple;
use metal::Moved;
pub(crate) use metal::{FREE_GRAINS, Places, freedom};

/// The kind of event that pushes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    Impact,
    Crash,
}

pub(super) enum Crumple {
    Impact(ImpactCrumple),
    Crash(CrashCrumple),
}

impl Crumple {
    /// `width` is that of what pushes.
    pub fn new(cause: Cause, layout: &Layout, frame: Frame, width: f32, grain: f32) -> Self {
        match cause {
            Cause::Impact => Self::Impact(ImpactCrumple::new(layout, frame, width, grain)),
            Cause::Crash => Self::Crash(CrashCrumple::new(layout, frame, width, grain)),
        }
    }

    /// A factor on the depth of the column at a point. It is 1 at the contact.
    pub fn unevenness(&self, point: Lanes3) -> Lanes {
        match self {
            Self::Impact(crumple) => crumple.unevenness(point),
            Self::Crash(_) => splat(1.0),
        }
    }

    /// How far behind the skin a push of `depth` moves any metal.
    #[inline(always)]
    pub fn reach(&self, depth: f32) -> f32 {
        match self {
            Self::Impact(crumple) => crumple.reach(depth),
            Self::Crash(crumple) => crumple.reach(depth),
        }
    }

    /// Where the metal at `position`, `behind` the skin of its column, goes when that skin is
    /// pushed in by `depth`.
    #[inline(always)]
    pub fn at(&self, position: Lanes3, behind: Lanes, depth: Lanes) -> Moved {
        match self {
            Self::Impact(crumple) => crumple.at(position, behind, depth),
            Self::Crash(crumple) => crumple.at(position, behind, depth),
        }
    }
}

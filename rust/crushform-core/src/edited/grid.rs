//! Choosing a lattice that holds every node of an older one.

use glam::Vec3;

use crate::{Bounds, LatticeSettings, Layout};

/// An old cell is divided if it is longer than this many of those that the body would get.
const MOST_COARSENESS: f32 = 1.25;
/// A lattice of more than this many times the volume that the body needs is another body's.
const MOST_VOLUME: f32 = 3.0;
/// A lattice grows when it falls short of the body's by more than this, in cells.
const SHORTFALL: f32 = 0.01;

/// A layout for the body that `fitting` suits, with a node wherever `old` has one: it only adds
/// cells round the old ones, and divides those evenly. Any other grid would blur the damage.
///
/// `None` if that would pass the limits of size, or leave the profile's explicit bounds.
pub(super) fn lossless_layout(
    old: &Layout,
    fitting: &Layout,
    settings: &LatticeSettings,
    may_grow: bool,
) -> Option<Layout> {
    let (from, to) = (old.bounds(), fitting.bounds());
    let slack = old.cell() * SHORTFALL;
    let apart = (from.min - to.min).abs().max((from.max - to.max).abs());
    if settings.explicit_bounds.is_some() && apart.cmpgt(slack).any() {
        return None;
    }
    let divisions = (old.cell() / fitting.cell() + (1.0 - MOST_COARSENESS))
        .ceil()
        .max(Vec3::ONE);
    let cell = old.cell() / divisions;
    let [below, above] = [from.min - to.min, to.max - from.max]
        .map(|gap| ((gap - slack) / cell).ceil().max(Vec3::ZERO) * f32::from(may_grow));
    let bounds = Bounds {
        min: from.min - below * cell,
        max: from.max + above * cell,
    };
    let cells = (old.counts() - 1).as_vec3() * divisions + below + above;
    let is_oversized = bounds.size().element_product() > to.size().element_product() * MOST_VOLUME;
    fitting
        .with_grid(bounds, cells + 1.0)
        .filter(|_| !is_oversized)
}

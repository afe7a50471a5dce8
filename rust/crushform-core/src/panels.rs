//! Panels that move on a body: doors, lids and turrets.
//!
//! The lattice holds a panel's dents at the place where the panel rests, whatever its pose now.

use glam::{Affine3A, Vec3};

use crate::{Bounds, Lattice};

/// A panel shorter than this share of the body, such as a track's link, takes no hit of its own.
const SMALLEST: f32 = 0.15;
/// A hit this near a panel's box, as a share of the panel's size, is on the panel.
const REACH: f32 = 0.04;

/// A panel that is not where it rests.
#[derive(Clone, Copy, Debug)]
pub struct Moved {
    /// Its box at rest.
    pub rest: Bounds,
    /// From where it is now to where it rests, in the body's frame.
    pub to_rest: Affine3A,
}

/// The one of these panels that a hit at `point` lands on.
pub fn hit(lattice: &Lattice, panels: &[Moved], point: Vec3) -> Option<Moved> {
    let smallest = SMALLEST * lattice.layout().skin().size().length();
    let miss = |panel: &Moved| {
        let (at, size) = (
            panel.to_rest.transform_point3(point),
            panel.rest.size().length(),
        );
        let off = |at: Vec3| panel.rest.closest_point(at).distance(at);
        // The point may be on the dented metal.
        let miss = off(at).min(off(
            at - lattice.displacement_at(panel.rest.closest_point(at))
        ));
        (size >= smallest && miss <= REACH * size).then_some((miss, *panel))
    };
    let nearest = panels
        .iter()
        .filter_map(miss)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, panel)| panel)
}

/// Whether a panel that has turned from the box `rest` to the box `now` has shut, so that it should
/// rest there. `hull` is the box of the body's main mesh.
pub fn has_shut(rest: Bounds, now: Bounds, hull: Bounds) -> bool {
    let overhang = |panel: Bounds| {
        (hull.min - panel.min)
            .max(panel.max - hull.max)
            .max(Vec3::ZERO)
    };
    // A turret stands clear of the hull however it turns, and so never shuts.
    overhang(now).element_sum() < 0.75 * overhang(rest).element_sum() - 0.001
}

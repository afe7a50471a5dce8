//! Gives coarse meshes enough vertices to show a dent.
//!
//! An edge is cut into equal pieces by a rule that reads only its two positions, so triangles
//! that meet along it agree to the bit, whichever surface they are in. Each new vertex is a blend
//! of one triangle's corners, so any attribute can follow.

mod attributes;
mod cutter;
mod levels;
mod surface;
#[cfg(test)]
mod tests;

use glam::Mat3;

pub use attributes::ByteFormat;
use cutter::Cutter;
pub use levels::subdivide_in_levels;
pub use surface::{Level, Subdivision, Triangles};

/// The most vertices that one mesh gains. Raising it costs memory and loading time.
pub const MAX_ADDED_VERTICES: usize = 200_000;

/// About the most vertices that a body's area may ask for, however fine its lattice.
const BODY_VERTICES: f32 = 150_000.0;

/// The edge length to cut a whole body to: near `wanted`, within the budget, and one of a few
/// fixed steps, so that bodies of nearly one size share their meshes.
pub fn edge_length_for(wanted: f32, body_area: f32) -> f32 {
    const STEP: f32 = 1.2;
    // No round length is a multiple of a step, where rounding could cut two copies of an edge differently.
    const SHORTEST: f32 = 1.013e-6;
    let wanted = wanted.max((2.0 * body_area / BODY_VERTICES).sqrt());
    let steps = std::iter::successors(Some(SHORTEST), |length| Some(length * STEP));
    steps
        .take(256)
        .find(|length| length * STEP.sqrt() >= wanted)
        .unwrap_or(f32::MAX)
}

/// Cuts a mesh's surfaces until no edge of theirs, scaled by `to_body`, is longer than `max_edge`,
/// and no edge inside a triangle is much over twice that. A mesh that would pass
/// [`MAX_ADDED_VERTICES`] gets longer edges. `None` if nothing needs cutting.
pub fn subdivide(surfaces: &[Triangles], to_body: Mat3, max_edge: f32) -> Option<Vec<Subdivision>> {
    if max_edge.is_nan() || max_edge <= 0.0 {
        return None;
    }
    let area: f32 = surfaces.iter().map(|surface| surface.area(to_body)).sum();
    let mut max_edge = max_edge.max((area / MAX_ADDED_VERTICES as f32).sqrt());
    while max_edge.is_normal() {
        let mut budget = MAX_ADDED_VERTICES;
        let cut = |surface| Cutter::cut(surface, to_body, max_edge, &mut budget);
        if let Some(cuts) = surfaces.iter().map(cut).collect::<Option<Vec<_>>>() {
            return (budget < MAX_ADDED_VERTICES).then_some(cuts);
        }
        max_edge *= 1.5;
    }
    None
}

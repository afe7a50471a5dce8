//! Gives coarse meshes enough vertices to show a dent.
//!
//! An edge is cut into equal pieces by a rule that reads only its two positions, so triangles
//! that meet along it agree to the bit, whichever surface they are in. Each new vertex is a blend
//! of one triangle's corners, so any attribute can follow.

mod attributes;
mod cutter;
mod levels;
#[cfg(test)]
mod tests;

use glam::{Mat3, Vec3};

pub use attributes::ByteFormat;
use cutter::Cutter;
pub use levels::{Level, subdivide_in_levels};

/// The most vertices that one mesh gains. Raising it costs memory and loading time.
pub const MAX_ADDED_VERTICES: usize = 200_000;

/// About the most vertices that a body's area may ask for, however fine its lattice.
const BODY_VERTICES: f32 = 150_000.0;

/// One surface's triangles, in the mesh's own space.
#[derive(Clone, Debug, Default)]
pub struct Triangles {
    pub positions: Vec<Vec3>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Triangles {
    /// The area once `to_body` has scaled it.
    pub fn area(&self, to_body: Mat3) -> f32 {
        let area =
            |[a, b, c]: [Vec3; 3]| (to_body * (b - a)).cross(to_body * (c - a)).length() / 2.0;
        self.faces().map(area).filter(|area| area.is_finite()).sum()
    }

    /// The corners of each triangle.
    pub(crate) fn faces(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let triples = self.indices.chunks_exact(3);
        triples.filter_map(|corners| self.corners(corners))
    }

    fn corners(&self, indices: &[u32]) -> Option<[Vec3; 3]> {
        let corner = |which: usize| self.positions.get(indices[which] as usize).copied();
        Some([corner(0)?, corner(1)?, corner(2)?])
    }
}

/// A surface cut finer. The original vertices keep their numbers, and the new ones follow.
#[derive(Clone, Debug, Default)]
pub struct Subdivision {
    /// The pieces of each triangle stand where it stood.
    pub indices: Vec<u32>,
    /// Finest first.
    pub levels: Vec<Level>,
    blends: Vec<Blend>,
}

impl Subdivision {
    pub fn added_vertices(&self) -> usize {
        self.blends.len()
    }
}

/// A new vertex, as a weighted sum of original ones.
#[derive(Clone, Copy, Debug)]
struct Blend {
    corners: [u32; 3],
    weights: [f32; 3],
}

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

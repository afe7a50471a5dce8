//! A surface before and after it is cut.

use glam::{Mat3, Vec3};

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

    pub fn longest_edge(&self) -> f32 {
        let edges = self.faces().flat_map(|[a, b, c]| [b - a, c - b, a - c]);
        edges.map(Vec3::length_squared).fold(0.0, f32::max).sqrt()
    }

    /// The corners of each triangle.
    pub(crate) fn faces(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let triples = self.indices.chunks_exact(3);
        triples.filter_map(|corners| self.corners(corners))
    }

    pub(crate) fn corners(&self, indices: &[u32]) -> Option<[Vec3; 3]> {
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
    pub(super) blends: Vec<Blend>,
}

impl Subdivision {
    pub fn added_vertices(&self) -> usize {
        self.blends.len()
    }

    /// For each new vertex, an original one of the triangle that it lies in.
    pub fn sources(&self) -> impl Iterator<Item = u32> {
        self.blends.iter().map(|blend| blend.corners[0])
    }
}

/// Fewer triangles on the same vertices.
#[derive(Clone, Debug)]
pub struct Level {
    /// How far it strays from the full surface, in the mesh's units.
    pub error: f32,
    pub indices: Vec<u32>,
}

/// A new vertex, as a weighted sum of original ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    pub corners: [u32; 3],
    pub weights: [f32; 3],
}

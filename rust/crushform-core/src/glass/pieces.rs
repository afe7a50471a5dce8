//! Cuts a mesh's glass into pieces that each face one way.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec3, Vec3};

use crate::subdivide::Triangles;

/// Corners this close, in metres, are one.
const WELD: f32 = 0.0005;
/// The cosine of the sharpest bend within a pane: 28°.
const SHARPEST_BEND: f32 = 0.883;
/// A piece that shows less than this share of its area in any one direction wraps around, as a
/// canopy does.
const WRAPS_BELOW: f32 = 0.72;
/// A piece shorter than this, in metres, is one pane whatever its shape, as a lamp's lens is.
const LENS_SIZE: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub area: f32,
}

impl Face {
    pub fn center(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }
}

/// In the order of each piece's first triangle. `scale` turns the mesh's units into metres.
pub fn pieces(surfaces: &[Triangles], scale: Vec3) -> Vec<Vec<Face>> {
    let face = |[a, b, c]: [Vec3; 3]| {
        // Front faces wind clockwise.
        let doubled = (c - a).cross(b - a);
        Some(Face {
            corners: [a, b, c],
            normal: doubled.try_normalize()?,
            area: doubled.length() / 2.0,
        })
    };
    let faces: Vec<Face> = surfaces
        .iter()
        .flat_map(Triangles::faces)
        .filter_map(|corners| face(corners.map(|corner| corner * scale)))
        .collect();
    joined(&faces).into_iter().flat_map(unwrapped).collect()
}

/// Groups the faces that meet along an edge without a sharp bend.
fn joined(faces: &[Face]) -> Vec<Vec<Face>> {
    let mut leaders: Vec<usize> = (0..faces.len()).collect();
    // An edge of thick or two-sided glass has a face on either side of the glass.
    let mut edges: HashMap<[[i32; 3]; 2], Vec<usize>> = HashMap::new();
    for (index, face) in faces.iter().enumerate() {
        let welded = face.corners.map(|at| (at / WELD).round().as_ivec3());
        for from in 0..3 {
            let mut edge = [welded[from], welded[(from + 1) % 3]].map(|end: IVec3| end.to_array());
            edge.sort_unstable();
            let others = edges.entry(edge).or_default();
            for &other in others.iter().rev().take(3) {
                if faces[other].normal.dot(face.normal) > SHARPEST_BEND {
                    let (a, b) = (leader(&mut leaders, other), leader(&mut leaders, index));
                    leaders[a.max(b)] = a.min(b);
                }
            }
            others.push(index);
        }
    }
    grouped(faces, |index| leader(&mut leaders, index))
}

fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}

/// Splits a piece that wraps around by the side that each face looks to.
fn unwrapped(piece: Vec<Face>) -> Vec<Vec<Face>> {
    let area: f32 = piece.iter().map(|face| face.area).sum();
    let shown: Vec3 = piece.iter().map(|face| face.normal * face.area).sum();
    let first = piece[0].corners[0];
    let is_lens = |face: &Face| face.corners.iter().all(|at| at.distance(first) < LENS_SIZE);
    if shown.length() >= WRAPS_BELOW * area || piece.iter().all(is_lens) {
        return vec![piece];
    }
    grouped(&piece, |index| {
        let normal = piece[index].normal;
        let axis = normal.abs().max_position();
        2 * axis + usize::from(normal[axis] < 0.0)
    })
}

fn grouped(faces: &[Face], mut key: impl FnMut(usize) -> usize) -> Vec<Vec<Face>> {
    let mut groups: BTreeMap<usize, Vec<Face>> = BTreeMap::new();
    for (index, face) in faces.iter().enumerate() {
        groups.entry(key(index)).or_default().push(*face);
    }
    groups.into_values().collect()
}

//! The geometry that shows a zone, for the editor's gizmo and the game's debug view alike.
//!
//! Lines are pairs of points and triangles are triples, in the body's frame.

use glam::{BVec3, Vec3};

use crate::Bounds;
use crate::zones::{self, PlacedZone};

/// The dashes along the diagonal of a zone. Its edges get dashes of the same length.
const DASHES: f32 = 40.0;

pub struct ZoneSketch {
    /// Lines along the zone's box.
    pub outline: [Vec3; 24],
    /// Dashed lines along its core, and out to the box's corners. Empty if it has no edge band.
    pub band: Vec<Vec3>,
    /// Triangles over its box.
    pub fill: [Vec3; 36],
    /// sRGB.
    pub colour: Vec3,
    /// The middle of its top face.
    pub label_at: Vec3,
}

pub fn zone(placed: &PlacedZone) -> ZoneSketch {
    let (bounds, core) = (placed.bounds, placed.core);
    let mut band = Vec::new();
    if core != bounds {
        let links = (0..8).flat_map(|i| [corner(bounds, i), corner(core, i)]);
        let lines: Vec<_> = edges(core).into_iter().chain(links).collect();
        band = dashed(&lines, bounds.size().length() / DASHES);
    }
    ZoneSketch {
        outline: edges(bounds),
        band,
        fill: faces(bounds),
        colour: zones::colour(placed.zone.stiffness as f32),
        label_at: bounds.center().with_y(bounds.max.y),
    }
}

pub fn edges(bounds: Bounds) -> [Vec3; 24] {
    const ENDS: [usize; 24] = [
        0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7,
    ];
    ENDS.map(|i| corner(bounds, i))
}

/// Clockwise from outside, which is Godot's front.
pub fn faces(bounds: Bounds) -> [Vec3; 36] {
    const QUADS: [[usize; 4]; 6] = [
        [0, 2, 6, 4],
        [1, 5, 7, 3],
        [0, 4, 5, 1],
        [2, 3, 7, 6],
        [0, 1, 3, 2],
        [4, 6, 7, 5],
    ];
    std::array::from_fn(|i| corner(bounds, QUADS[i / 6][[0, 1, 2, 0, 2, 3][i % 6]]))
}

/// Bits 0, 1 and 2 of `index` pick the high X, Y and Z.
fn corner(bounds: Bounds, index: usize) -> Vec3 {
    let is_high = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
    Vec3::select(is_high, bounds.max, bounds.min)
}

/// Each line begins and ends with a dash.
fn dashed(lines: &[Vec3], period: f32) -> Vec<Vec3> {
    let lines = lines.as_chunks().0.iter().filter(|[from, to]| from != to);
    lines
        .flat_map(|&[from, to]| {
            let dashes = (from.distance(to) / period).round().clamp(1.0, DASHES) as usize;
            let steps = 2 * dashes - 1;
            (0..=steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
        })
        .collect()
}

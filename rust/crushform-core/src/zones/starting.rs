//! The zones that the editor starts a body with.

use glam::Vec3;

use super::{Zone, Zones};
use crate::{Bounds, Layout};

/// The share of the length that the nose takes, and the tail.
const END: f32 = 0.27;
/// The share of the width that each side takes.
const SIDE: f32 = 0.2;
/// The share of the height at which the sides end, and the one at which the cabin begins.
const BELT: f32 = 0.65;
const FLOOR: f32 = 0.2;
const CABIN_STIFFNESS: f64 = 2.0;
/// How far a zone pokes out through the skin, so that it can be seen, in cells.
const OVERHANG: f32 = 0.25;

/// Nose, Cabin, Sides and Tail, for a body whose `front` is along X or Z. Only the cabin is stiffer,
/// because a nose or a door with no zone already gives as a real one does.
pub fn usual(layout: &Layout, front: Vec3) -> Vec<Zone> {
    let (whole, across) = (around(layout), Vec3::new(1.0, 0.0, 1.0) - front.abs());
    // Shares of the width, of the height, and of the length from the tail.
    let corner = |[x, y, z]: [f32; 3]| {
        let offset = across * (x - 0.5) + Vec3::Y * (y - 0.5) + front * (z - 0.5);
        whole.center() + offset * whole.size()
    };
    let zone = |name: &str, from, to| {
        let (from, to) = (corner(from), corner(to));
        let (min, max) = (from.min(to), from.max(to));
        Zone {
            name: name.into(),
            bounds: Bounds { min, max }.into(),
            ..Zone::default()
        }
    };
    let side = |from: f32| zone("Sides", [from, 0.0, END], [from + SIDE, BELT, 1.0 - END]);
    let mut cabin = zone("Cabin", [SIDE, FLOOR, END], [1.0 - SIDE, 1.0, 1.0 - END]);
    cabin.stiffness = CABIN_STIFFNESS;
    let mut sides = vec![side(1.0 - SIDE), side(0.0)];
    if across == Vec3::X && whole.center().x.abs() < 0.01 * layout.cell_size() {
        sides.pop();
        sides[0].mirrored = true;
    }
    let nose = zone("Nose", [0.0, 0.0, 1.0 - END], [1.0; 3]);
    let tail = zone("Tail", [0.0; 3], [1.0, 1.0, END]);
    [vec![nose, cabin], sides, vec![tail]].concat()
}

/// Where a new zone goes: a slice through the whole body, a quarter of its length, in the first
/// place that `zones` have not taken.
pub fn new_bounds(layout: &Layout, zones: &Zones) -> Bounds {
    let whole = around(layout);
    let along = Vec3::AXES[whole.size().max_position()] * whole.size();
    let slice =
        |shift: f32| Bounds::centered(whole.center() + along * shift, whole.size() - along * 0.75);
    let is_free = |slice: &Bounds| {
        let is_there = |zone: &Zone| zone.bounds.get().center().distance(slice.center()) < 0.01;
        !zones.iter().any(is_there)
    };
    let mut slices = [0.0, 0.25, -0.25, 0.125, -0.125].map(slice).into_iter();
    slices.find(is_free).unwrap_or(slice(0.0))
}

/// The skin's box and a little more, as far as the lattice reaches.
fn around(layout: &Layout) -> Bounds {
    let grown = layout.skin().grown(OVERHANG * layout.cell_size());
    let inside = grown.intersection(layout.bounds());
    Some(inside)
        .filter(Bounds::has_volume)
        .unwrap_or(layout.bounds())
}

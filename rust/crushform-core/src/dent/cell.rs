//! Proving that a cell has not turned inside out.

use glam::Vec3;

use crate::lanes::{self, Lanes, Lanes3, splat};
use crate::{Lattice, Layout};

/// The least share of its volume that any part of a cell keeps.
pub(super) const MIN_VOLUME: f32 = 0.03;
/// A cell whose edges all [`bend`] less than this keeps at least 0.4³ of its volume.
pub(super) const SAFE_BEND: f32 = 0.6;

/// From a difference of stored offsets to cells.
pub(super) fn to_cells(layout: &Layout) -> Vec3 {
    layout.step() / layout.cell()
}

/// How far an edge is from its rest, given that in cells.
#[inline(always)]
pub(super) fn bend(change: Lanes3) -> Lanes {
    change.x.abs() + change.y.abs() + change.z.abs()
}

/// A bit for each of eight cells in which some point may keep less than a share of its volume, given the
/// offsets at each corner.
///
/// The volume is quadratic along each axis, so it is no less than the least of its 27 Bernstein
/// coefficients. The eight corners alone would not prove that.
#[inline(always)]
pub(super) fn unsound(at: &[Lanes3; 8], to_cells: Vec3, min_volume: f32) -> u8 {
    let edges = |axis: usize, [a, b, c, d]: [usize; 4]| {
        let edge = |from: usize| (at[from + (1 << axis)] - at[from]) * to_cells + Vec3::AXES[axis];
        [edge(a), edge(b), edge(c), edge(d)]
    };
    // Indexed by the two other axes, the lower first.
    let (xs, ys, zs) = (
        edges(0, [0, 2, 4, 6]),
        edges(1, [0, 1, 4, 5]),
        edges(2, [0, 1, 2, 3]),
    );
    let faces = |x_level: usize, y_level: usize| {
        let face = |x: usize, y: usize| xs[y + 2 * x_level].cross(ys[x + 2 * y_level]);
        [face(0, 0), face(1, 0), face(0, 1), face(1, 1)]
    };
    let (one, other) = (faces(0, 1), faces(1, 0));
    let mean = |face: usize| (one[face] + other[face]) * 0.5;
    let least = least_volume(&faces(0, 0), &zs)
        .fast_min(least_volume(&[mean(0), mean(1), mean(2), mean(3)], &zs))
        .fast_min(least_volume(&faces(1, 1), &zs));
    least.simd_lt(splat(min_volume)).to_bitmask() as u8
}

/// The least of the nine coefficients at one level along Z.
#[inline(always)]
fn least_volume(faces: &[Lanes3; 4], zs: &[Lanes3; 4]) -> Lanes {
    let own = |a: usize| faces[a].dot(zs[a]);
    let pair = |a: usize, b: usize| faces[a].dot(zs[b]) + faces[b].dot(zs[a]);
    let corners = own(0).fast_min(own(1)).fast_min(own(2).fast_min(own(3)));
    let sides = pair(0, 1)
        .fast_min(pair(2, 3))
        .fast_min(pair(0, 2).fast_min(pair(1, 3)));
    corners
        .fast_min(sides * 0.5)
        .fast_min((pair(0, 3) + pair(1, 2)) * 0.25)
}

/// Spelled out, because the compiler does not inline `array::map` over values this large.
#[inline(always)]
pub(super) fn by_corner(at: impl Fn(usize) -> Lanes3) -> [Lanes3; 8] {
    [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)]
}

/// Holds for every lattice that events and resampling can make.
pub(crate) fn is_sound_throughout(lattice: &Lattice) -> bool {
    let (layout, offsets) = (lattice.layout(), &lattice.offsets);
    let is_cell = |node: usize| layout.node(node).cmplt(layout.counts() - 1).all();
    let is_sound_from = |first: usize| {
        let at = layout.corners(first).map(|corner| offsets.load(corner));
        let failing = unsound(&at, to_cells(layout), MIN_VOLUME);
        (0..lanes::WIDTH).all(|lane| failing >> lane & 1 == 0 || !is_cell(first + lane))
    };
    let mut steps = offsets.axes().iter().flatten();
    steps.all(|steps| steps.abs() <= lanes::LARGEST_WHOLE / 2.0)
        && (0..layout.node_count())
            .step_by(lanes::WIDTH)
            .all(is_sound_from)
}

//! Proving that a cell has not turned inside out.

use glam::Vec3;

use crate::lanes::{self, Lanes, Lanes3, splat};
use crate::{Lattice, Layout};

/// The least share of its volume that any part of a cell keeps.
const MIN_VOLUME: f32 = 0.03;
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

/// A bit for each of eight cells in which some point may keep less than [`MIN_VOLUME`], given the
/// offsets at each corner.
///
/// The volume is quadratic along each axis, so it is no less than the least of its 27 Bernstein
/// coefficients. The eight corners alone would not prove that.
#[inline(always)]
pub(super) fn unsound(at: &[Lanes3; 8], to_cells: Vec3) -> u8 {
    let edges = |axis: usize, starts: [usize; 4]| {
        starts.map(|start| (at[start + (1 << axis)] - at[start]) * to_cells + Vec3::AXES[axis])
    };
    // Indexed by the two other axes, the lower first.
    let (xs, ys, zs) = (
        edges(0, [0, 2, 4, 6]),
        edges(1, [0, 1, 4, 5]),
        edges(2, [0, 1, 2, 3]),
    );
    let mut least = splat(f32::MAX);
    for level in 0..3 {
        let face = |x: usize, y: usize| match level {
            0 => xs[y].cross(ys[x]),
            1 => (xs[y].cross(ys[x + 2]) + xs[y + 2].cross(ys[x])) * 0.5,
            _ => xs[y + 2].cross(ys[x + 2]),
        };
        let faces = [face(0, 0), face(1, 0), face(0, 1), face(1, 1)];
        let volume = |face: usize, edge: usize| faces[face].dot(zs[edge]);
        let pair = |a: usize, b: usize| volume(a, b) + volume(b, a);
        let corners = [0, 1, 2, 3].map(|corner| volume(corner, corner));
        let sides = [pair(0, 1), pair(2, 3), pair(0, 2), pair(1, 3)];
        let lowest = |[a, b, c, d]: [Lanes; 4]| a.fast_min(b).fast_min(c.fast_min(d));
        least = lowest([
            least,
            lowest(corners),
            lowest(sides) * 0.5,
            (pair(0, 3) + pair(1, 2)) * 0.25,
        ]);
    }
    least.simd_lt(splat(MIN_VOLUME)).to_bitmask() as u8
}

/// Holds for every lattice that events and resampling can make.
pub(crate) fn is_sound_throughout(lattice: &Lattice) -> bool {
    let (layout, offsets) = (lattice.layout(), &lattice.offsets);
    let is_cell = |node: usize| layout.node(node).cmplt(layout.counts() - 1).all();
    let is_sound_from = |first: usize| {
        let at = layout.corners(first).map(|corner| offsets.load(corner));
        let failing = unsound(&at, to_cells(layout));
        (0..lanes::WIDTH).all(|lane| failing >> lane & 1 == 0 || !is_cell(first + lane))
    };
    let mut steps = offsets.axes().iter().flatten();
    steps.all(|steps| steps.abs() <= lanes::LARGEST_WHOLE / 2.0)
        && (0..layout.node_count())
            .step_by(lanes::WIDTH)
            .all(is_sound_from)
}

//! The limit that outranks all others: no cell turns inside out.

use std::collections::VecDeque;

use glam::{UVec3, Vec3};

use super::Edit;
use super::cell::{SAFE_BEND, bend, by_corner, to_cells, unsound};
use crate::Layout;
use crate::lanes::{self, Lanes, Lanes3, WIDTH, splat};

/// A failing cell goes some of the way back to its own shape, where it now is: by this share across
/// the push, and along it by a share that grows with each failure, since that costs depth. Merely
/// stopping at the limit would leave a wreck in which every cell fails at every hit.
const EASING_ACROSS: f32 = 0.5;
const EASING_ALONG: f32 = 0.1;
/// A cell that still fails after this many easings has no room for its moves.
const MOST_EASINGS: u8 = 8;
/// How often a cell may first pass its squeeze on to the metal behind, which costs no depth.
const MOST_YIELDS: u8 = 64;
const YIELDING: f32 = 0.25;

/// What is done for a failing cell. The first two stop at a cell that has no room, and leave the
/// edit for the caller to undo.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    Easing,
    /// It yields before it eases.
    Yielding,
    /// It yields, eases, and at last gives up its moves.
    GivingUp,
}

/// Returns whether every cell had room for its moves.
pub(super) fn settle(edit: &mut Edit, inward: Vec3, patience: Patience) -> bool {
    let layout = *edit.lattice.layout();
    let (corners, to_cells) = (layout.corners(0), to_cells(&layout));
    let mut failing = Vec::new();
    for_each_failing_cell(edit, |cell| failing.push(cell));
    if failing.is_empty() {
        return true;
    }
    if edit.is_reversed.any() {
        let last = layout.counts() - 1;
        let mirrored = |cell: UVec3| UVec3::select(edit.is_reversed, last - cell.min(last), cell);
        failing.sort_by_cached_key(|&cell| layout.index(mirrored(layout.node(cell))));
    }
    let mut suspects = Suspects::new(&layout);
    failing.into_iter().for_each(|cell| suspects.add(cell));
    let yields = MOST_YIELDS * u8::from(patience != Patience::Easing);
    let mut had_room = true;

    // A cell that keeps failing ends up as it was, and it was sound, so this ends.
    while let Some((cells, count)) = suspects.take() {
        let offsets = &edit.lattice.offsets;
        let at = by_corner(|corner| offsets.gather(&cells.map(|cell| cell + corners[corner])));
        for lane in
            ones(unsound(&at, to_cells, edit.limits.min_volume)).filter(|&lane| lane < count)
        {
            let easings = suspects.count_failure(cells[lane]).saturating_sub(yields);
            had_room &= easings <= MOST_EASINGS;
            if !had_room && patience != Patience::GivingUp {
                return false;
            }
            ease(edit, &mut suspects, cells[lane], inward, easings);
        }
    }
    had_room
}

/// `easings` counts this one, and is 0 while the cell still yields.
fn ease(edit: &mut Edit, suspects: &mut Suspects, cell: usize, inward: Vec3, easings: u8) {
    let nodes = edit.lattice.layout().corners(cell);
    let (old, before) = (edit.old.gather(&nodes), edit.lattice.offsets.gather(&nodes));
    let after = if easings <= MOST_EASINGS {
        suspects.add(cell);
        let to_shape = before.map(|offsets| splat(sum(offsets) / 8.0) - offsets);
        let along = if easings == 0 {
            let depths = before.toward(inward);
            let deepest = depths.to_array().into_iter().fold(f32::MIN, f32::max);
            (deepest - depths) * YIELDING - to_shape.toward(inward) * EASING_ACROSS
        } else {
            to_shape.toward(inward) * (EASING_ALONG * f32::from(easings) - EASING_ACROSS)
        };
        let easing = to_shape * EASING_ACROSS + Lanes3::along(inward, along);
        edit.limits.moved(&nodes, old, before - old + easing)
    } else {
        old
    };
    if after.differs(before) == 0 {
        return;
    }
    edit.lattice.offsets.scatter(&nodes, after);
    edit.include(cell..nodes[7] + 1);
    let (row, slice) = (nodes[2] - cell, nodes[4] - cell);
    let order = |axis: usize, stride: usize| match edit.is_reversed.test(axis) {
        true => [2 * stride, stride, 0],
        false => [0, stride, 2 * stride],
    };
    for z in order(2, slice) {
        for y in order(1, row) {
            let around = order(0, 1)
                .into_iter()
                .filter_map(|x| (cell + x + y + z).checked_sub(1 + row + slice));
            around.for_each(|cell| suspects.add(cell));
        }
    }
}

fn ones(bits: u8) -> impl Iterator<Item = usize> {
    (0..WIDTH).filter(move |lane| bits >> lane & 1 == 1)
}

/// In a fixed order, which a vector's own sum does not promise.
fn sum(lanes: Lanes) -> f32 {
    lanes.to_array().iter().sum()
}

/// Visits each cell that the edit has made unsound, and perhaps some nodes that name no cell.
/// Only a cell with a badly bent edge and a moved node needs the proof.
fn for_each_failing_cell(edit: &Edit, mut visit: impl FnMut(usize)) {
    let (layout, offsets) = (edit.lattice.layout(), &edit.lattice.offsets);
    let (corners, to_cells) = (layout.corners(0), to_cells(layout));
    let start = edit.span.start.saturating_sub(corners[7]);
    let end = (edit.span.end + corners[7]).min(layout.node_count());

    // A bit for each node from `start` on, and then enough zeros for the last cell's corners.
    let batches = end.saturating_sub(start).div_ceil(WIDTH);
    let bits = || vec![0_u8; batches + corners[7] / WIDTH + 2];
    let (mut far, mut bent) = (bits(), bits());
    let at_any_corner = |bits: &[u8], batch: usize| {
        let pair = |corner: usize| {
            let at = batch + corner / WIDTH;
            let row = u16::from_le_bytes([bits[at], bits[at + 1]]) >> (corner % WIDTH);
            (row | row >> 1) as u8
        };
        pair(0) | pair(corners[2]) | pair(corners[4]) | pair(corners[6])
    };
    let over = |limit: f32, bend: Lanes| splat(limit).simd_lt(bend).to_bitmask() as u8;
    // An edge between two nodes that are both near rest is not badly bent.
    for (bits, first) in far.iter_mut().zip((start..end).step_by(WIDTH)) {
        *bits = over(SAFE_BEND / 2.0, bend(offsets.load(first) * to_cells));
    }
    let near_far: Vec<usize> = (0..batches)
        .filter(|&batch| at_any_corner(&far, batch) != 0)
        .collect();
    for &batch in &near_far {
        let (first, here) = (start + batch * WIDTH, offsets.load(start + batch * WIDTH));
        let edge = |corner: usize| bend((offsets.load(first + corners[corner]) - here) * to_cells);
        bent[batch] = over(SAFE_BEND, edge(1).fast_max(edge(2)).fast_max(edge(4)));
    }
    for batch in near_far {
        let (first, doubtful) = (start + batch * WIDTH, at_any_corner(&bent, batch));
        if doubtful == 0 {
            continue;
        }
        let at = by_corner(|corner| offsets.load(first + corners[corner]));
        let moved = |corner: usize| at[corner].differs(edit.old.load(first + corners[corner]));
        if (0..8).any(|corner| doubtful & moved(corner) != 0) {
            ones(doubtful & unsound(&at, to_cells, edit.limits.min_volume))
                .for_each(|lane| visit(first + lane));
        }
    }
}

/// The cells still to be checked, oldest first. A cell is named by its lowest node.
struct Suspects {
    queue: VecDeque<u32>,
    /// Also true of the nodes that name no cell, so that they are never queued.
    is_queued: Vec<bool>,
    failures: Vec<u8>,
}

impl Suspects {
    fn new(layout: &Layout) -> Self {
        let [row, rows, slices] = layout.counts().to_array().map(|count| count as usize);
        let mut is_queued = vec![true; layout.node_count() + lanes::WIDTH];
        for slice in is_queued.chunks_mut(row * rows).take(slices - 1) {
            slice
                .chunks_mut(row)
                .take(rows - 1)
                .for_each(|nodes| nodes[..row - 1].fill(false));
        }
        Self {
            queue: VecDeque::new(),
            failures: vec![0; is_queued.len()],
            is_queued,
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_queued[cell], true) {
            self.queue.push_back(cell as u32);
        }
    }

    /// Up to eight cells, and how many they are.
    fn take(&mut self) -> Option<([usize; WIDTH], usize)> {
        let (mut cells, count) = ([0; WIDTH], self.queue.len().min(WIDTH));
        for (slot, cell) in cells.iter_mut().zip(self.queue.drain(..count)) {
            *slot = cell as usize;
            self.is_queued[*slot] = false;
        }
        (count > 0).then_some((cells, count))
    }

    /// Returns how often it has now failed.
    fn count_failure(&mut self, cell: usize) -> u8 {
        self.failures[cell] = self.failures[cell].saturating_add(1);
        self.failures[cell]
    }
}

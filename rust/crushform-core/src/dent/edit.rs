//! One change to the lattice's offsets: the moves, the guard, and the wear that they leave.

use std::ops::Range;

use glam::{BVec3, Vec3};

use super::Limits;
use crate::lanes::{self, Lanes3, WIDTH, splat};
use crate::offsets::Offsets;
use crate::{Lattice, PaintSettings};

pub(crate) struct Edit<'a> {
    pub(super) lattice: &'a mut Lattice,
    pub(super) limits: &'a Limits,
    pub(super) old: Offsets,
    /// No node outside this has moved.
    pub(super) span: Range<usize>,
    /// The axes along which the guard goes from high to low. Its order shapes what it leaves.
    pub(super) is_reversed: BVec3,
}

impl<'a> Edit<'a> {
    pub fn new(lattice: &'a mut Lattice, limits: &'a Limits) -> Self {
        let layout = *lattice.layout();
        lattice.offsets.allocate(&layout);
        Self {
            old: lattice.offsets.clone(),
            span: lattice.layout().node_count()..0,
            is_reversed: BVec3::FALSE,
            lattice,
            limits,
        }
    }

    /// Has the guard work from the side of a hit, so that mirrored hits leave mirrored cells.
    pub(super) fn face(&mut self, contact: Vec3, inward: Vec3) {
        let layout = self.lattice.layout();
        let side = contact - layout.skin().center() - inward * layout.cell_size();
        self.is_reversed = side.cmpgt(Vec3::splat(layout.step()));
    }

    /// Moves nodes by some metres, as far as the limits allow. They are in rising order, and the last may repeat.
    #[inline(always)]
    pub fn move_by(&mut self, nodes: &[usize; WIDTH], metres: Lanes3) {
        let steps = metres * (1.0 / self.lattice.layout().step());
        let offsets = &mut self.lattice.offsets;
        offsets.scatter(
            nodes,
            self.limits.moved(nodes, offsets.gather(nodes), steps),
        );
        self.include(nodes[0]..nodes[WIDTH - 1] + 1);
    }

    /// The same for up to eight nodes in a row.
    #[inline(always)]
    pub fn move_row(&mut self, row: Range<usize>, metres: Lanes3) {
        let steps = metres * (1.0 / self.lattice.layout().step());
        let nodes = std::array::from_fn(|lane| (row.start + lane).min(row.end - 1));
        let offsets = &mut self.lattice.offsets;
        let old = offsets.load(row.start);
        let is_in_row = lanes::each(|lane| lane as f32).simd_lt(splat(row.len() as f32));
        let new = self.limits.moved(&nodes, old, steps);
        offsets.store(row.start, Lanes3::select(is_in_row, new, old));
        self.include(row);
    }

    /// In metres, before the edit.
    pub fn displacements(&self, nodes: &[usize; WIDTH]) -> Lanes3 {
        self.old.gather(nodes) * self.lattice.layout().step()
    }

    /// `metres` has a move for each node.
    pub fn move_all(&mut self, metres: &[Vec3]) {
        for nodes in batches(metres.len()) {
            self.move_by(&nodes, Lanes3::each(|lane| metres[nodes[lane]]));
        }
    }

    pub(super) fn include(&mut self, nodes: Range<usize>) {
        self.span = self.span.start.min(nodes.start)..self.span.end.max(nodes.end);
    }

    /// Takes back every move. Returns the offsets that they had led to.
    pub(super) fn undo(&mut self) -> Offsets {
        std::mem::replace(&mut self.lattice.offsets, self.old.clone())
    }

    /// Wears the paint by how far the metal has moved.
    pub fn wear(&mut self, paint: &PaintSettings) {
        let step = self.lattice.layout().step();
        let unworn = splat((paint.min_abrasion_depth / step) * (paint.min_abrasion_depth / step));
        let count = self.lattice.layout().node_count();
        for first in self.span.clone().step_by(WIDTH) {
            let new = self.lattice.offsets.load(first);
            let after = new.dot(new);
            if unworn.simd_lt(after).to_bitmask() == 0 {
                continue;
            }
            let [before, after] = [self.old.load(first).length(), after.sqrt()]
                .map(|steps| (steps * step).to_array());
            for (lane, node) in (first..count).take(WIDTH).enumerate() {
                if after[lane] > before[lane] {
                    let worn = paint.dent_wear(before[lane], after[lane]);
                    (self.lattice.wear).update(node, |it| it.add(worn, paint.max_paint_wear));
                }
            }
        }
    }

    /// The furthest that any node has moved along a direction, in metres.
    pub fn furthest(&self, direction: Vec3) -> f32 {
        let moved = |node| (self.lattice.offsets.get(node) - self.old.get(node)).dot(direction);
        self.span.clone().map(moved).fold(0.0, f32::max) * self.lattice.layout().step()
    }
}

impl Drop for Edit<'_> {
    fn drop(&mut self) {
        self.lattice.offsets.trim();
    }
}

/// The numbers below `count`, eight at a time. The last one fills the last batch.
pub(crate) fn batches(count: usize) -> impl Iterator<Item = [usize; WIDTH]> {
    (0..count)
        .step_by(WIDTH)
        .map(move |first| std::array::from_fn(|lane| (first + lane).min(count - 1)))
}

//! How far each node has moved, stored for reading eight nodes at once.

use std::ops::Range;

use glam::Vec3;

use crate::Layout;
use crate::lanes::{self, Lanes, Lanes3, WIDTH};

/// Whole numbers of [`Layout::step`], one array an axis. Zeros follow the last node, so that the
/// neighbours of any eight nodes in a row can be read.
///
/// The arrays are empty while every node is at rest, except during an [`Edit`](crate::dent::Edit).
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Offsets([Vec<f32>; 3]);

impl Offsets {
    /// Call it before any node is written.
    pub fn allocate(&mut self, layout: &Layout) {
        if self.are_at_rest() {
            let padding = layout.corners(0)[7] + 2 * WIDTH;
            self.0 = std::array::from_fn(|_| vec![0.0; layout.node_count() + padding]);
        }
    }

    /// Frees the arrays if no node has moved.
    pub fn trim(&mut self) {
        if self.0.iter().all(|axis| axis.chunks(256).all(is_zero)) {
            *self = Self::default();
        }
    }

    pub fn are_at_rest(&self) -> bool {
        self.0[0].is_empty()
    }

    pub fn any_moved(&self, nodes: Range<usize>) -> bool {
        !(self.are_at_rest() || self.run(nodes).into_iter().all(is_zero))
    }

    /// Whether any of these nodes has moved more than this many steps.
    pub fn any_beyond(&self, nodes: Range<usize>, steps: f32) -> bool {
        let end = nodes.end;
        nodes.step_by(WIDTH).any(|first| {
            let moved = self.load(first);
            let are_far = lanes::splat(steps * steps).simd_lt(moved.dot(moved));
            are_far.to_bitmask() & ((1 << WIDTH.min(end - first)) - 1) != 0
        })
    }

    /// The furthest that any node has moved along each axis.
    pub fn extent(&self) -> Vec3 {
        let furthest = |axis: &Vec<f32>| {
            let batches = axis.as_chunks().0.iter().map(|it| Lanes::from_array(*it));
            lanes::greatest(batches.fold(lanes::splat(0.0), |most, it| most.fast_max(it.abs())))
        };
        Vec3::from_array(self.0.each_ref().map(furthest))
    }

    /// Each axis of these nodes, if any node has moved.
    #[inline(always)]
    pub fn run(&self, nodes: Range<usize>) -> [&[f32]; 3] {
        self.0.each_ref().map(|axis| &axis[nodes.clone()])
    }

    #[inline(always)]
    pub fn get(&self, node: usize) -> Vec3 {
        let along = |axis: usize| self.0[axis].get(node).copied().unwrap_or(0.0);
        Vec3::new(along(0), along(1), along(2))
    }

    pub fn set(&mut self, node: usize, offset: Vec3) {
        (0..3).for_each(|axis| self.0[axis][node] = offset[axis]);
    }

    /// The eight nodes from `first` on.
    #[inline(always)]
    pub fn load(&self, first: usize) -> Lanes3 {
        if self.are_at_rest() {
            return Lanes3::splat(Vec3::ZERO);
        }
        Lanes3::by_axis(|axis| lanes::load(&self.0[axis], first))
    }

    #[inline(always)]
    pub fn store(&mut self, first: usize, offsets: Lanes3) {
        for axis in 0..3 {
            self.0[axis][first..first + WIDTH].copy_from_slice(&offsets.axis(axis).to_array());
        }
    }

    #[inline(always)]
    pub fn gather(&self, nodes: &[usize; WIDTH]) -> Lanes3 {
        Lanes3::by_axis(|axis| lanes::each(|lane| self.0[axis][nodes[lane]]))
    }

    #[inline(always)]
    pub fn scatter(&mut self, nodes: &[usize; WIDTH], offsets: Lanes3) {
        for axis in 0..3 {
            for (&node, value) in nodes.iter().zip(offsets.axis(axis).to_array()) {
                self.0[axis][node] = value;
            }
        }
    }

    pub fn axes(&self) -> &[Vec<f32>; 3] {
        &self.0
    }
}

fn is_zero(values: &[f32]) -> bool {
    values.iter().fold(0, |bits, value| bits | value.to_bits()) == 0
}

//! How far a node may be from rest.

use glam::Vec3;

use super::cell::MIN_VOLUME;
use crate::Lattice;
use crate::lanes::{self, LARGEST_WHOLE, Lanes, Lanes3, WIDTH, splat};
use crate::settings::MAX_SHARE_OF_THICKNESS;

/// How fast metal may pile up ahead of a depth cap, for each metre. At 1 it would be flat.
const PILE_UP: f32 = 0.75;

pub(crate) struct Limits {
    distance: f32,
    each_axis: Vec3,
    /// Each node's own `distance`, if any zone has a cap.
    caps: Option<Vec<f32>>,
    /// As [`Lattice::crushed_ways`]: no node gives back what it has moved these ways.
    kept_ways: u8,
    step: f32,
    /// The least share of its volume that any part of a cell keeps.
    pub min_volume: f32,
}

impl Limits {
    pub fn new(lattice: &Lattice, max_displacement: Option<f32>) -> Self {
        let layout = lattice.layout();
        // A sheet with no thickness at all still dents a little.
        let thickness = layout
            .skin()
            .size()
            .max(Vec3::splat(layout.cell_size() / 4.0));
        Self {
            distance: max_displacement
                .unwrap_or(f32::MAX)
                .min(LARGEST_WHOLE / 2.0 * layout.step()),
            each_axis: thickness * MAX_SHARE_OF_THICKNESS,
            caps: None,
            kept_ways: lattice.crushed_ways,
            step: layout.step(),
            min_volume: MIN_VOLUME,
        }
    }

    /// For a press that pushes these ways. The body's thickness is its own affair.
    pub fn of_a_press(self, ways: u8) -> Self {
        Self {
            each_axis: Vec3::splat(self.distance),
            kept_ways: self.kept_ways | ways,
            ..self
        }
    }

    /// For the bend that carries the dents: only a distance limits it, and it may squeeze cells that
    /// the dents have left at their least.
    pub fn of_a_bend(lattice: &Lattice, distance: f32) -> Self {
        Self {
            kept_ways: 0,
            min_volume: MIN_VOLUME / 30.0,
            ..Self::new(lattice, Some(distance)).of_a_press(0)
        }
    }

    /// With a cap for each node. The metal between a hit and a capped node cannot pass through it.
    pub fn with_caps(mut self, caps: Option<Vec<f32>>, lattice: &Lattice, inward: Vec3) -> Self {
        let (layout, axis) = (lattice.layout(), inward.abs().max_position());
        let (stride, count) = (layout.corners(0)[1 << axis], layout.counts()[axis] as usize);
        let room = PILE_UP * layout.cell()[axis] / inward[axis].abs();
        self.caps = caps.map(|mut caps| {
            for block in caps.chunks_mut(stride * count) {
                let pairs = (0..block.len() - stride).map(|low| (low, low + stride));
                if inward[axis] > 0.0 {
                    pairs.rev().for_each(|(ahead, behind)| {
                        block[ahead] = block[ahead].min(block[behind] + room)
                    });
                } else {
                    pairs.for_each(|(behind, ahead)| {
                        block[ahead] = block[ahead].min(block[behind] + room)
                    });
                }
            }
            caps
        });
        self
    }

    /// The deepest dent along a unit direction.
    pub fn deepest(&self, direction: Vec3) -> f32 {
        (self.each_axis / direction.abs())
            .min_element()
            .min(self.distance)
    }

    /// How far every node may go in any direction, in metres.
    pub fn least(&self) -> f32 {
        let everywhere = self.each_axis.min_element().min(self.distance);
        let caps = self.caps.iter().flatten();
        if self.kept_ways == 0 {
            caps.fold(everywhere, |least, &cap| least.min(cap))
        } else {
            0.0
        }
    }

    /// Stored offsets moved by `steps`, as far as the limits allow. A node that a changed profile
    /// or a press left beyond the limits is not pulled back.
    #[inline(always)]
    pub fn moved(&self, nodes: &[usize; WIDTH], old: Lanes3, steps: Lanes3) -> Lanes3 {
        let distance = match &self.caps {
            Some(caps) => lanes::each(|lane| caps[nodes[lane]]).fast_min(splat(self.distance)),
            None => splat(self.distance),
        } * (1.0 / self.step);
        // One step is left for rounding.
        let wanted = Lanes3::by_axis(|axis| {
            let old = old.axis(axis);
            let most = old
                .abs()
                .fast_max(splat(self.each_axis[axis] / self.step - 1.0));
            (old + steps.axis(axis)).fast_min(most).fast_max(0.0 - most)
        });
        let from = old.length();
        let most = (distance - 1.0).fast_max(from);
        let new = if self.kept_ways == 0 {
            wanted.at_most(most)
        } else {
            self.keeping_the_crush(old, wanted, most)
        };
        let new = new.map(lanes::round);
        Lanes3::select(distance.fast_max(from).simd_lt(new.length()), old, new)
    }

    /// Shortens the move and not the offset, which would take back some of what a press did.
    fn keeping_the_crush(&self, old: Lanes3, wanted: Lanes3, most: Lanes) -> Lanes3 {
        let steps = Lanes3::by_axis(|axis| {
            let (old, mut steps) = (old.axis(axis), wanted.axis(axis) - old.axis(axis));
            if self.kept_ways >> axis & 1 == 1 {
                steps = splat(0.0)
                    .simd_lt(old)
                    .select(steps.fast_max(splat(0.0)), steps);
            }
            if self.kept_ways >> (axis + 3) & 1 == 1 {
                steps = old
                    .simd_lt(splat(0.0))
                    .select(steps.fast_min(splat(0.0)), steps);
            }
            steps
        });
        let (a, b) = (steps.dot(steps).fast_max(splat(1e-6)), steps.dot(old));
        let room = (most * most - old.dot(old)).fast_max(splat(0.0));
        old + steps * lanes::clamp(((b * b + a * room).sqrt() - b) / a, 0.0, 1.0)
    }
}

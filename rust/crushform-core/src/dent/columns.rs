//! How deep the skin lies before and after a push, on a grid across it, and the nodes behind that.

use glam::{UVec2, Vec2, Vec3};

use super::Push;
use super::crumple::Crumple;
use super::edit::batches;
use crate::imprint::Patch;
use crate::lanes::{self, Lanes3};
use crate::zones::ZoneField;
use crate::{Bounds, Lattice, Layout};

/// A node that a push may move.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub node: usize,
    pub position: Vec3,
    /// Its column's depth before and after.
    pub depths: Vec2,
}

pub(super) struct Columns {
    first: Vec2,
    pitch: Vec2,
    counts: UVec2,
    /// Before and after, row by row.
    depths: Vec<Vec2>,
}

impl Columns {
    pub fn new(
        push: &Push,
        crumple: &Crumple,
        lattice: &Lattice,
        zones: Option<&ZoneField>,
    ) -> Self {
        let (layout, frame) = (lattice.layout(), &push.frame);
        // For a push along an axis, the columns are the lattice's own.
        let pitch = Vec2::new(
            (layout.cell() * frame.across).length(),
            (layout.cell() * frame.up).length(),
        );
        let anchor = frame.column(layout.position(layout.weights(frame.origin)[0].0));
        let ((min, max), die) = (frame.outline(&layout.bounds()), push.die.outline());
        let covered = Patch { min, max };
        let first = ((covered.closest(die.min) - anchor) / pitch + 0.001).floor();
        let last = ((covered.closest(die.max) - anchor) / pitch - 0.001).ceil();
        let counts = ((last - first).as_uvec2() + 1).max(UVec2::splat(2));
        let first = anchor + first * pitch;

        let rows = (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| UVec2::new(x, y)));
        let columns: Vec<Vec2> = rows.map(|at| first + at.as_vec2() * pitch).collect();
        let mut depths = vec![Vec2::ZERO; columns.len()];
        for batch in batches(columns.len()) {
            let at = batch.map(|index| columns[index]);
            let points = at.map(|column| frame.point(column));
            let added =
                push.die.depth_at(at) * crumple.unevenness(Lanes3::each(|lane| points[lane]));
            for (lane, added) in added.to_array().into_iter().enumerate() {
                let cap = zones.map_or(push.deepest, |zones| {
                    zones.cap_at(points[lane]).min(push.deepest)
                });
                depths[batch[lane]] =
                    deepened(lattice, points[lane], frame.inward, added, cap).into();
            }
        }
        Self {
            first,
            pitch,
            counts,
            depths,
        }
    }

    /// Before and after. Nothing is pushed outside the grid.
    #[inline(always)]
    pub fn depths_at(&self, column: Vec2) -> Vec2 {
        let last = (self.counts - 1).as_vec2();
        self.depths_on_grid(
            ((column - self.first) / self.pitch)
                .max(Vec2::ZERO)
                .min(last),
        )
    }

    #[inline(always)]
    fn depths_on_grid(&self, at: Vec2) -> Vec2 {
        let low = at.as_uvec2().min(self.counts - 2);
        let (high, index) = (at - low.as_vec2(), (low.x + low.y * self.counts.x) as usize);
        let row = |index: usize| {
            self.depths[index] + (self.depths[index + 1] - self.depths[index]) * high.x
        };
        let near = row(index);
        near + (row(index + self.counts.x as usize) - near) * high.y
    }

    /// In rising order. The metal up to `lead` behind the contact moves in full.
    pub fn reached(
        &self,
        push: &Push,
        layout: &Layout,
        lead: f32,
        crumple: &Crumple,
    ) -> Vec<Reached> {
        let (frame, cell_size, least) = (&push.frame, layout.cell_size(), layout.step() / 4.0);
        let deepest = self
            .depths
            .iter()
            .fold(0.0_f32, |deepest, depths| deepest.max(depths.y));
        let ends = [
            layout.bounds().span(frame.inward).0 - frame.origin.dot(frame.inward),
            lead + crumple.reach(deepest),
        ];
        let sides = [
            self.first,
            self.first + (self.counts - 1).as_vec2() * self.pitch,
        ];
        let corners: [Vec3; lanes::WIDTH] = std::array::from_fn(|i| {
            frame.point(Vec2::new(sides[i & 1].x, sides[i >> 1 & 1].y))
                + frame.inward * ends[i >> 2]
        });
        let region = Bounds::around(&corners, glam::Affine3A::IDENTITY)
            .unwrap_or_default()
            .grown(cell_size / 100.0);

        let mut reached = Vec::with_capacity(1024);
        let last = (self.counts - 1).as_vec2();
        for (nodes, start) in layout.rows_in(region) {
            for x in (0..nodes.len()).step_by(lanes::WIDTH) {
                let xs = start.x + (lanes::each(|lane| lane as f32) + x as f32) * layout.cell().x;
                let offset = Lanes3 {
                    x: xs,
                    ..Lanes3::splat(start)
                } - frame.origin;
                let on_grid = |axis: usize, way: Vec3| {
                    let at = (offset.toward(way) - self.first[axis]) / self.pitch[axis];
                    lanes::clamp(at, 0.0, last[axis]).to_array()
                };
                let (across, up) = (on_grid(0, frame.across), on_grid(1, frame.up));
                let (xs, behind) = (
                    xs.to_array(),
                    (offset.toward(frame.inward) - lead).to_array(),
                );
                for lane in 0..lanes::WIDTH.min(nodes.len() - x) {
                    let depths = self.depths_on_grid(Vec2::new(across[lane], up[lane]));
                    if depths.y - depths.x > least && behind[lane] < crumple.reach(depths.y) {
                        reached.push(Reached {
                            node: nodes.start + x + lane,
                            position: start.with_x(xs[lane]),
                            depths,
                        });
                    }
                }
            }
        }
        reached
    }
}

/// How deep the metal at `point` lies before and after a push that would leave `depth` in
/// undamaged metal. Their energies add, so the depths add as squares.
pub(super) fn deepened(
    lattice: &Lattice,
    point: Vec3,
    inward: Vec3,
    depth: f32,
    cap: f32,
) -> (f32, f32) {
    let old = lattice.displacement_at(point).dot(inward).max(0.0);
    (old, (old * old + depth * depth).sqrt().min(cap).max(old))
}

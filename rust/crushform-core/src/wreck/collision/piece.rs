//! A convex part of a dented shape, and how to halve one that bridges a dent.

use glam::Vec3;

use super::Fit;
use super::convex::Convex;
use super::solid::Solid;
use crate::Bounds;
use crate::lanes::{Lanes3, WIDTH};

/// A stretch with no dent is cut off first if it is this share of its shape's length. Otherwise
/// the cuts through one dent would run the length of the body.
const LONG_STRETCH: f32 = 0.2;

pub(super) struct Piece {
    /// Which shape it is part of.
    pub shape: usize,
    /// The box that it rested in.
    cell: Bounds,
    /// `None` if the cell holds nothing, or its metal is crushed flat.
    pub hull: Option<Convex>,
    /// The solid's points that rested in the cell, and its gauges that are in the hull's box.
    points: Vec<u32>,
    gauges: Vec<u32>,
    /// The gauges that the hull stands in front of, and by how far.
    gaps: Vec<(usize, f32)>,
    /// The most that it stands in front of the metal. It is 0 for a piece that cannot be cut.
    pub error: f32,
}

impl Piece {
    pub fn whole(shape: usize, solid: &Solid, fit: &Fit) -> Self {
        let all = |count: usize| Vec::from_iter(0..count as u32);
        let (points, gauges) = (all(solid.surface.len()), all(solid.gauges.len()));
        Self::new(shape, solid.bounds(), (&points, &gauges), solid, fit)
    }

    /// Its points and gauges are among those that are given.
    fn new(
        shape: usize,
        cell: Bounds,
        (points, gauges): (&[u32], &[u32]),
        solid: &Solid,
        fit: &Fit,
    ) -> Self {
        let rest = |index: u32| solid.surface[index as usize].rest;
        let points = those_in(cell.grown(fit.nearness()), points, rest);
        let hull = solid.hull_of(cell, &points, fit);
        let gauge = |index: u32| &solid.gauges[index as usize];
        let reach = hull.as_ref().map(|hull| hull.bounds.grown(fit.slack));
        let gauges = reach.map_or(Vec::new(), |it| {
            those_in(it, gauges, |index| gauge(index).now)
        });
        let mut gaps = Vec::new();
        for (batch, hull) in gauges.chunks(WIDTH).zip(hull.iter().cycle()) {
            let at = |lane: usize| gauge(batch[lane.min(batch.len() - 1)]);
            let [now, outward] = [
                Lanes3::each(|it| at(it).now),
                Lanes3::each(|it| at(it).outward),
            ];
            for (&index, ahead) in batch.iter().zip(hull.exits(now, outward).to_array()) {
                let gap = ahead * gauge(index).weight;
                if gap > fit.tolerance / 2.0 && hull.bounds.contains(gauge(index).now) {
                    gaps.push((index as usize, gap));
                }
            }
        }
        Self {
            shape,
            cell,
            points,
            gauges,
            error: gaps.iter().map(|(_, gap)| *gap).fold(0.0, f32::max),
            gaps,
            hull,
        }
    }

    /// `None` if it is too small to cut.
    pub fn halves(&self, solid: &Solid, fit: &Fit) -> Option<[Self; 2]> {
        let halves = |(axis, at): (usize, f32)| {
            let (mut low, mut high) = (self.cell, self.cell);
            (low.max[axis], high.min[axis]) = (at, at);
            [low, high]
                .map(|cell| Self::new(self.shape, cell, (&self.points, &self.gauges), solid, fit))
        };
        if let Some(cut) = self.cut_behind_the_dents(solid, fit) {
            return Some(halves(cut));
        }
        let (worst, _) = self.gaps.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let worst = &solid.gauges[*worst];
        let through = |axis: usize| Some((axis, self.cut_near(axis, worst.rest[axis], solid)?));
        // A cut along the face only peels it.
        let facing = worst.outward.abs().max_position();
        let misfit = |halves: &[Self; 2]| -> f32 {
            let gaps = halves.iter().flat_map(|half| &half.gaps);
            gaps.map(|(_, gap)| gap * gap).sum()
        };
        [(facing + 1) % 3, (facing + 2) % 3]
            .into_iter()
            .filter_map(through)
            .map(halves)
            .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
    }

    fn cut_near(&self, axis: usize, wanted: f32, solid: &Solid) -> Option<f32> {
        let cuts = solid.cuts[axis].iter().copied();
        cuts.filter(|&cut| cut > self.cell.min[axis] && cut < self.cell.max[axis])
            .min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
    }

    fn cut_behind_the_dents(&self, solid: &Solid, fit: &Fit) -> Option<(usize, f32)> {
        let gauges = self.gaps.iter().map(|(index, _)| &solid.gauges[*index]);
        let points: Vec<Vec3> = gauges.flat_map(|gauge| [gauge.rest, gauge.now]).collect();
        let dents = Bounds::around(&points, glam::Affine3A::IDENTITY)?
            .grown(2.0 * fit.lattice.layout().cell_size());
        let stretches = (0..3).flat_map(|axis| {
            [
                (dents.min[axis] - self.cell.min[axis], axis, dents.min[axis]),
                (self.cell.max[axis] - dents.max[axis], axis, dents.max[axis]),
            ]
        });
        let (length, axis, at) = stretches.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (length > LONG_STRETCH * solid.bounds().size().max_element()).then_some(())?;
        Some((axis, self.cut_near(axis, at, solid)?))
    }
}

/// It has no branch, since no processor could predict one.
#[inline(always)]
fn those_in(bounds: Bounds, indices: &[u32], place: impl Fn(u32) -> Vec3) -> Vec<u32> {
    let (mut kept, mut count) = (indices.to_vec(), 0);
    for &index in indices {
        let at = place(index);
        kept[count] = index;
        count += usize::from((at.cmpge(bounds.min) & at.cmple(bounds.max)).bitmask() == 0b111);
    }
    kept.truncate(count);
    kept
}

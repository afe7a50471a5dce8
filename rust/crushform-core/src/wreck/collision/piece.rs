//! A convex part of a dented shape, and how to halve one that bridges a dent.

use glam::Vec3;

use super::Fit;
use super::convex::Convex;
use super::solid::Solid;
use crate::Bounds;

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
    /// The gauges that the hull stands in front of, and by how far.
    gaps: Vec<(usize, f32)>,
}

impl Piece {
    pub fn new(shape: usize, cell: Bounds, solid: &Solid, fit: &Fit) -> Self {
        let hull = solid.hull_of(cell, fit);
        let gap_at = |index: usize| {
            let (gauge, hull) = (&solid.gauges[index], hull.as_ref()?);
            if !hull.bounds.contains(gauge.now) {
                return None;
            }
            let [_, (ahead, _)] = hull.crossing(gauge.now, gauge.outward)?;
            Some((index, ahead * gauge.weight)).filter(|(_, gap)| *gap > fit.tolerance / 2.0)
        };
        Self {
            shape,
            cell,
            gaps: (0..solid.gauges.len()).filter_map(gap_at).collect(),
            hull,
        }
    }

    /// The most that it stands in front of the metal.
    pub fn error(&self) -> f32 {
        self.gaps.iter().map(|(_, gap)| *gap).fold(0.0, f32::max)
    }

    /// Leaves it as it is from now on.
    pub fn accept(&mut self) {
        self.gaps.clear();
    }

    /// `None` if it is too small to cut.
    pub fn halves(&self, solid: &Solid, fit: &Fit) -> Option<[Self; 2]> {
        let halves = |(axis, at): (usize, f32)| {
            let (mut low, mut high) = (self.cell, self.cell);
            (low.max[axis], high.min[axis]) = (at, at);
            [low, high].map(|cell| Self::new(self.shape, cell, solid, fit))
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

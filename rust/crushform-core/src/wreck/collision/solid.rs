//! One collision shape, with points all over its surface that are moved with the dents.

use glam::Vec3;

use super::convex::Convex;
use super::{Fit, corners_of};
use crate::Bounds;

/// The most places along one axis at which a shape can be cut. More cost time on fine lattices.
const MOST_CUTS: f32 = 40.0;
/// How much a gap counts on a face that was only warped, and not pushed in.
const WARPED_WEIGHT: f32 = 0.25;

/// A point of a pushed-in or bent face, at which the pieces are checked against the metal.
pub(super) struct Gauge {
    pub rest: Vec3,
    pub now: Vec3,
    pub outward: Vec3,
    pub weight: f32,
}

pub(super) struct Solid {
    whole: Convex,
    /// Where it can be cut along each axis, in order: on the lattice's planes, where dents crease.
    pub cuts: [Vec<f32>; 3],
    /// Each point at rest, and where the pieces have it before they are bent.
    surface: Vec<(Vec3, Vec3)>,
    pub gauges: Vec<Gauge>,
}

impl Solid {
    /// `None` if it is flat, or hardly dented.
    pub fn new(corners: &[Vec3], fit: &Fit) -> Option<Self> {
        let whole = Convex::around(corners, fit.slack / 8.0)?;
        let cuts = [0, 1, 2].map(|axis| cuts_along(axis, whole.bounds, fit));
        let mut points = whole.corners.clone();
        let mut gauges = Vec::new();
        for axis in 0..3 {
            for &[a, b] in &whole.edges {
                let shares = cuts[axis]
                    .iter()
                    .map(|cut| (cut - a[axis]) / (b[axis] - a[axis]));
                let within = shares.filter(|share| (0.0..1.0).contains(share));
                points.extend(within.map(|share| a.lerp(b, share)));
            }
            let [along, across, up] = [0, 1, 2].map(|turn| (axis + turn) % 3);
            let lines = cuts[across].iter().flat_map(|&u| {
                let start = move |&v: &f32| Vec3::AXES[across] * u + Vec3::AXES[up] * v;
                cuts[up].iter().map(start)
            });
            for start in lines {
                let ends = whole.crossing(start, Vec3::AXES[along]);
                for (distance, outward) in ends.into_iter().flatten() {
                    let rest = start + Vec3::AXES[along] * distance;
                    points.push(rest);
                    gauges.extend(Gauge::at(rest, outward, fit));
                }
            }
        }
        let surface: Vec<_> = points.iter().map(|&rest| (rest, fit.place(rest))).collect();
        let is_dented = |&(rest, now): &(Vec3, Vec3)| {
            rest.distance(fit.lattice.bent_point(now)) > fit.tolerance
        };
        surface.iter().any(is_dented).then_some(Self {
            whole,
            cuts,
            surface,
            gauges,
        })
    }

    pub fn bounds(&self) -> Bounds {
        self.whole.bounds
    }

    /// The hull of the metal that rested in `cell`.
    pub fn hull_of(&self, cell: Bounds, fit: &Fit) -> Option<Convex> {
        let near = fit.slack / 16.0;
        let corners = corners_of(&cell).into_iter();
        let buried = corners
            .filter(|&corner| self.whole.contains(corner))
            .map(|rest| (rest, fit.place(rest)));
        let around = cell.grown(near);
        let on_surface = self
            .surface
            .iter()
            .filter(|(rest, _)| around.contains(*rest));
        // Neighbours overlap by what their hulls may fall short, or a ray could pass between them.
        let overlapped = |(rest, now): (Vec3, Vec3)| {
            let on_cut = |cut: Vec3, end: Vec3| {
                Vec3::from((rest - cut).abs().cmple(Vec3::splat(near)) & cut.cmpne(end))
            };
            let ends = self.whole.bounds;
            let outward = on_cut(cell.max, ends.max) - on_cut(cell.min, ends.min);
            if outward == Vec3::ZERO {
                now
            } else {
                fit.envelope.pull_in(now + outward * fit.slack)
            }
        };
        let points: Vec<Vec3> = on_surface
            .copied()
            .chain(buried)
            .map(overlapped)
            .map(|it| fit.lattice.bent_point(it))
            .collect();
        Convex::around(&points, fit.slack)
    }
}

impl Gauge {
    fn at(rest: Vec3, outward: Vec3, fit: &Fit) -> Option<Self> {
        let (lattice, moved) = (fit.lattice, fit.lattice.dent_at(rest));
        let depth = -moved.dot(outward);
        let (is_dented, is_pushed) = (depth > fit.tolerance, depth > moved.length() / 2.0);
        // A convex piece also bridges the inside of a bend.
        (is_dented || lattice.is_bent()).then_some(())?;
        let straight = if is_dented {
            rest + moved
        } else {
            fit.place(rest)
        };
        let is_pushed = is_pushed && is_dented || moved.length() < fit.tolerance;
        Some(Self {
            rest,
            now: lattice.bent_point(straight),
            outward: lattice.bend_turn_at(straight) * outward,
            weight: if is_pushed { 1.0 } else { WARPED_WEIGHT },
        })
    }
}

fn cuts_along(axis: usize, shape: Bounds, fit: &Fit) -> Vec<f32> {
    let layout = fit.lattice.layout();
    let cell = layout.cell()[axis];
    let stride = (shape.size()[axis] / cell / MOST_CUTS).ceil().max(1.0);
    let inside = shape.grown(-cell / 4.0);
    (0..layout.counts()[axis])
        .step_by(stride as usize)
        .map(|plane| layout.bounds().min[axis] + plane as f32 * cell)
        .filter(|cut| (inside.min[axis]..inside.max[axis]).contains(cut))
        .collect()
}

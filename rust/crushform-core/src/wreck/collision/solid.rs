//! One collision shape, with points all over its surface that are moved with the dents.

use glam::Vec3;

use super::Fit;
use super::convex::Convex;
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

/// Where a point of the surface rests, and where the pieces have it before and after they are bent.
pub(super) struct SurfacePoint {
    pub rest: Vec3,
    dented: Vec3,
    bent: Vec3,
}

pub(super) struct Solid {
    whole: Convex,
    /// Where it can be cut along each axis, in order: on the lattice's planes, where dents crease.
    pub cuts: [Vec<f32>; 3],
    pub surface: Vec<SurfacePoint>,
    pub gauges: Vec<Gauge>,
}

impl Solid {
    /// `None` if it is flat, or hardly dented.
    pub fn new(corners: &[Vec3], fit: &Fit) -> Option<Self> {
        let whole = Convex::around(corners, fit.slack / 8.0)?;
        let cuts = [0, 1, 2].map(|axis| cuts_along(axis, whole.bounds, fit));
        let with_dent = |rest: Vec3| (rest, fit.lattice.dent_at(rest));
        let mut points = Vec::from_iter(whole.corners.iter().copied().map(with_dent));
        let mut gauges = Vec::new();
        for axis in 0..3 {
            for &[a, b] in &whole.edges {
                let shares = cuts[axis]
                    .iter()
                    .map(|cut| (cut - a[axis]) / (b[axis] - a[axis]));
                let within = shares.filter(|share| (0.0..1.0).contains(share));
                points.extend(within.map(|share| with_dent(a.lerp(b, share))));
            }
            let [along, across, up] = [0, 1, 2].map(|turn| (axis + turn) % 3);
            let rows = 0..cuts[up].len();
            for (u, v) in (0..cuts[across].len()).flat_map(|u| rows.clone().map(move |v| (u, v))) {
                let start = Vec3::AXES[across] * cuts[across][u] + Vec3::AXES[up] * cuts[up][v];
                let ends = whole.crossing(start, Vec3::AXES[along]);
                for (distance, outward) in ends.into_iter().flatten() {
                    let (rest, moved) = with_dent(start + Vec3::AXES[along] * distance);
                    points.push((rest, moved));
                    // A convex piece also bridges the inside of a bend, which fewer gauges show.
                    let is_bent = fit.lattice.is_bent() && u % 2 == 0 && v % 2 == 0;
                    if is_bent || -moved.dot(outward) > fit.tolerance {
                        gauges.push(Gauge::at(rest, moved, outward, fit));
                    }
                }
            }
        }
        // Points are bent fastest in the order of the body's length.
        let length = fit.lattice.layout().skin().size().max_position();
        points.sort_unstable_by(|a, b| a.0[length].total_cmp(&b.0[length]));
        let dented = Vec::from_iter(points.iter().map(|&(rest, moved)| fit.placed(rest, moved)));
        let mut bent = Vec::with_capacity(dented.len());
        fit.bend_all(&dented, |it| it, &mut bent);
        let all = points.iter().zip(dented).zip(bent);
        let surface = Vec::from_iter(all.map(|((&(rest, _), dented), bent)| SurfacePoint {
            rest,
            dented,
            bent,
        }));
        let is_dented = |it: &SurfacePoint| it.rest.distance(it.bent) > fit.tolerance;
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

    /// The hull of the metal that rested in `cell`, which holds these points of the surface.
    pub fn hull_of(&self, cell: Bounds, points: &[u32], fit: &Fit) -> Option<Convex> {
        let (near, ends) = (Vec3::splat(fit.nearness()), self.whole.bounds);
        let corners = cell.corners().into_iter();
        let buried = corners.filter(|&corner| self.whole.contains(corner));
        let (mut placed, mut on_cuts) = (
            Vec::with_capacity(points.len() + 8),
            Vec::with_capacity(256),
        );
        // Neighbours overlap by what their hulls may fall short, or a ray could pass between them.
        let low = Vec3::select(cell.min.cmpne(ends.min), cell.min + near, Vec3::MIN);
        let high = Vec3::select(cell.max.cmpne(ends.max), cell.max - near, Vec3::MAX);
        let outward =
            |rest: Vec3| (Vec3::from(rest.cmpge(high)) - Vec3::from(rest.cmple(low))) * fit.slack;
        let inside = Bounds {
            min: low,
            max: high,
        };
        for point in points.iter().map(|&index| &self.surface[index as usize]) {
            match inside.contains(point.rest) {
                true => placed.push(point.bent),
                false => on_cuts.push(point.dented + outward(point.rest)),
            }
        }
        on_cuts.extend(buried.map(|rest| fit.place(rest) + outward(rest)));
        fit.bend_all(&on_cuts, |it| fit.envelope.pull_all_in(it), &mut placed);
        Convex::around(&placed, fit.slack)
    }
}

impl Gauge {
    fn at(rest: Vec3, moved: Vec3, outward: Vec3, fit: &Fit) -> Self {
        let (lattice, depth) = (fit.lattice, -moved.dot(outward));
        let (is_dented, is_pushed) = (depth > fit.tolerance, depth > moved.length() / 2.0);
        let straight = if is_dented {
            rest + moved
        } else {
            fit.placed(rest, moved)
        };
        let is_pushed = is_pushed && is_dented || moved.length() < fit.tolerance;
        Self {
            rest,
            now: lattice.bent_point(straight),
            outward: lattice.bend_turn_at(straight) * outward,
            weight: if is_pushed { 1.0 } else { WARPED_WEIGHT },
        }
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

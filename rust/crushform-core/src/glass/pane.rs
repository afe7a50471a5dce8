//! The shape of one pane.

use glam::{Affine3A, Vec2, Vec3};

use super::pieces::{Face, pieces};
use crate::frame::Frame;
use crate::subdivide::Triangles;

/// The most panes in one mesh. The smallest beyond that never crack. Each adds 160 bytes to every
/// material that draws glass, whose uniforms must fit in 16 KB.
pub const MAX_PANES: usize = 40;
pub(super) const CORNERS: usize = 12;
/// How many points of a pane are tested for bend. More cost time at each hit.
const PROBES: usize = 20;
/// A piece within this many metres of a larger one is its back, its edge or a layer of it.
const THICKEST: f32 = 0.03;
/// In square metres. Anything smaller is a bead or a sliver.
const SMALLEST: f32 = 0.0004;

/// A sheet of glass that cracks and breaks as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Pane {
    /// The middle of the slab that holds it.
    pub center: Vec3,
    /// The way that its front faces.
    pub normal: Vec3,
    /// In square metres.
    pub area: f32,
    pub(super) across: Vec3,
    pub(super) up: Vec3,
    /// Half the slab's thickness.
    pub(super) bulge: f32,
    /// Convex and anticlockwise, along `across` and `up`. The last corner may be repeated.
    pub(super) outline: [Vec2; CORNERS],
    /// Points on the glass. The first is near its middle.
    pub(super) probes: Vec<Vec3>,
}

impl Pane {
    /// The panes among a mesh's glass surfaces, in the mesh's space times `scale`, largest first.
    pub fn find(surfaces: &[Triangles], scale: Vec3) -> Vec<Self> {
        let area = |piece: &[Face]| piece.iter().map(|face| face.area).sum::<f32>();
        let mut pieces = pieces(surfaces, scale);
        // In whole square centimetres, so that rounding cannot swap a left window with a right one.
        pieces.sort_by_cached_key(|piece| std::cmp::Reverse((area(piece) * 1e4) as u64));
        let mut panes: Vec<Self> = Vec::new();
        for piece in pieces.iter().filter(|piece| area(piece) >= SMALLEST) {
            let corners = || piece.iter().flat_map(|face| face.corners);
            let holds_it = |pane: &&mut Self| corners().all(|at| pane.distance(at) < THICKEST);
            if let Some(pane) = panes.iter_mut().find(holds_it) {
                let heights = corners().map(|at| (at - pane.center).dot(pane.normal).abs());
                pane.bulge = heights.fold(pane.bulge, f32::max);
            } else if panes.len() < MAX_PANES {
                panes.push(Self::of(piece, area(piece)));
            }
        }
        panes
    }

    fn of(piece: &[Face], area: f32) -> Self {
        let shown: Vec3 = piece.iter().map(|face| face.normal * face.area).sum();
        let middle: Vec3 = piece.iter().map(|face| face.center() * face.area).sum();
        let normal = shown.try_normalize().unwrap_or(piece[0].normal);
        let frame = Frame::new(middle / area, normal);
        let corners: Vec<Vec3> = piece.iter().flat_map(|face| face.corners).collect();
        let (low, high) = corners.iter().fold((f32::MAX, f32::MIN), |span, &at| {
            (span.0.min(frame.depth(at)), span.1.max(frame.depth(at)))
        });
        Self {
            center: frame.origin + normal * (low + high) / 2.0,
            normal,
            area,
            across: frame.across,
            up: frame.up,
            bulge: (high - low) / 2.0,
            outline: outline(corners.iter().map(|&at| frame.column(at)).collect()),
            probes: probes(piece, frame.origin),
        }
    }

    /// The same pane, turned and moved. `by` must keep lengths, and may mirror.
    pub fn placed(&self, by: Affine3A) -> Self {
        let turned = |axis| by.transform_vector3(axis).normalize_or_zero();
        let moved = |&at| by.transform_point3(at);
        Self {
            center: moved(&self.center),
            normal: turned(self.normal),
            across: turned(self.across),
            up: turned(self.up),
            probes: self.probes.iter().map(moved).collect(),
            ..*self
        }
    }

    /// A point on the glass, near its middle.
    pub fn middle(&self) -> Vec3 {
        self.probes[0]
    }

    /// How far a point lies outside the slab that holds the glass.
    pub fn distance(&self, point: Vec3) -> f32 {
        let flat = self.flattened(point);
        let beyond = (0..CORNERS).map(|index| {
            let (from, to) = (self.outline[index], self.outline[(index + 1) % CORNERS]);
            (flat - from).perp_dot((to - from).normalize_or_zero())
        });
        let above = (point - self.center).dot(self.normal).abs() - self.bulge;
        beyond.fold(above.max(0.0), f32::max)
    }

    pub(super) fn flattened(&self, point: Vec3) -> Vec2 {
        let offset = point - self.center;
        Vec2::new(offset.dot(self.across), offset.dot(self.up))
    }
}

/// The convex hull, less the corners that matter least.
fn outline(mut points: Vec<Vec2>) -> [Vec2; CORNERS] {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let turn = |a: Vec2, b: Vec2, c: Vec2| (b - a).perp_dot(c - b);
    let mut hull = Vec::new();
    for _half in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if turn(a, b, point) <= 1e-7) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    while hull.len() > CORNERS {
        let count = hull.len();
        let cut = |at: usize| {
            turn(
                hull[(at + count - 1) % count],
                hull[at],
                hull[(at + 1) % count],
            )
        };
        let least = (0..count).min_by(|&a, &b| cut(a).total_cmp(&cut(b)));
        hull.remove(least.unwrap_or(0));
    }
    std::array::from_fn(|index| hull[index.min(hull.len() - 1)])
}

/// Points spread over the glass, each as far as can be from those before.
fn probes(piece: &[Face], middle: Vec3) -> Vec<Vec3> {
    let spots = |face: &Face| {
        let [a, b, c] = face.corners;
        [
            a,
            b,
            c,
            a.midpoint(b),
            b.midpoint(c),
            c.midpoint(a),
            face.center(),
        ]
    };
    // The first choice is the spot nearest the middle.
    let mut spots: Vec<(Vec3, f32)> = piece
        .iter()
        .flat_map(spots)
        .map(|spot| (spot, f32::MAX))
        .collect();
    let off_middle = |spot: &(Vec3, f32)| spot.0.distance_squared(middle);
    let mut next = spots
        .iter()
        .min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)))
        .copied();
    let mut probes = Vec::new();
    while let Some((probe, _)) = next.filter(|next| next.1 > 0.0 && probes.len() < PROBES) {
        probes.push(probe);
        for (spot, gap) in &mut spots {
            *gap = gap.min(spot.distance_squared(probe));
        }
        next = spots.iter().max_by(|a, b| a.1.total_cmp(&b.1)).copied();
    }
    probes
}

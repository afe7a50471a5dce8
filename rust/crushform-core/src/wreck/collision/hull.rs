//! A body's convex shapes as they are now, and how they give way to what is crushing them.

use std::borrow::Cow;

use glam::Vec3;

use super::Corners;
use super::convex::Convex;
use crate::Bounds;
use crate::ray::RayHit;

/// How far a cut piece may fall short of its points, in metres.
const SLACK: f32 = 0.002;
/// A cut leaves nothing thinner than this, in metres. The engines refuse a flat hull.
const THINNEST: f32 = 0.03;

/// All that lies on the side of a plane that its normal points to.
#[derive(Clone, Copy, Debug)]
pub struct HalfSpace {
    normal: Vec3,
    offset: f32,
}

impl HalfSpace {
    pub fn new(through: Vec3, normal: Vec3) -> Self {
        Self {
            normal,
            offset: through.dot(normal),
        }
    }

    fn height_of(&self, point: Vec3) -> f32 {
        point.dot(self.normal) - self.offset
    }

    fn holds(&self, corners: &[Vec3]) -> bool {
        corners.iter().all(|corner| self.height_of(*corner) >= 0.0)
    }

    /// The part of a piece that lies in it.
    fn part_of(&self, piece: &Convex) -> Option<Convex> {
        let heights = piece.corners.iter().map(|corner| self.height_of(*corner));
        (heights.fold(0.0, f32::max) > THINNEST).then_some(())?;
        let kept = piece
            .corners
            .iter()
            .copied()
            .filter(|it| self.height_of(*it) >= 0.0);
        let crossings = piece.edges.iter().filter_map(|&[a, b]| {
            let (from, to) = (self.height_of(a), self.height_of(b));
            (from * to < 0.0).then(|| a.lerp(b, from / (from - to)))
        });
        Convex::around(&kept.chain(crossings).collect::<Corners>(), SLACK)
    }
}

/// The space that an obstacle takes, told by where there is room: in front of it, and past each edge.
#[derive(Clone, Debug)]
pub struct Keepout(pub Vec<HalfSpace>);

impl Keepout {
    fn spares(&self, piece: &[Vec3]) -> bool {
        self.0.iter().any(|room| room.holds(piece))
    }

    fn cut<'a>(&self, piece: Cow<'a, Convex>) -> Vec<Cow<'a, Convex>> {
        match self.spares(&piece.corners) {
            true => vec![piece],
            false => self
                .0
                .iter()
                .filter_map(|it| it.part_of(&piece))
                .map(Cow::Owned)
                .collect(),
        }
    }
}

/// What the shapes must stay out of in this tick, and what they are cut back to once they do not.
#[derive(Clone, Debug)]
pub struct Room {
    pub needed: Keepout,
    pub wanted: Keepout,
}

impl Room {
    pub fn is_made_by(&self, shapes: &[Vec<Corners>]) -> bool {
        shapes.iter().flatten().all(|it| self.needed.spares(it))
    }
}

/// The pieces of each shape that can give way, in the body's frame.
#[derive(Debug)]
pub struct Hull(Vec<Vec<Convex>>);

impl Hull {
    pub fn new<'a>(shapes: impl Iterator<Item = &'a [Corners]>) -> Self {
        let convex = |piece: &Corners| Convex::around(piece, SLACK);
        Self(
            shapes
                .map(|it| it.iter().filter_map(convex).collect())
                .collect(),
        )
    }

    /// That of these shapes, with the pieces that each has been carved into.
    pub fn carved(shapes: &[Corners], carved: &[Vec<Corners>]) -> Self {
        Self::new(shapes.iter().enumerate().map(|(index, whole)| {
            let pieces = carved.get(index).filter(|it| !it.is_empty());
            pieces.map_or(std::slice::from_ref(whole), Vec::as_slice)
        }))
    }

    /// Each with the number of its shape.
    pub(super) fn pieces(&self) -> impl Iterator<Item = (usize, &Convex)> {
        let shapes = self.0.iter().enumerate();
        shapes.flat_map(|(shape, pieces)| pieces.iter().map(move |piece| (shape, piece)))
    }

    /// How far from `point` the line along `direction` first enters it.
    pub fn entry(&self, point: Vec3, direction: Vec3) -> Option<f32> {
        let pieces = self.0.iter().flatten();
        pieces
            .filter(|piece| piece.bounds.crossing(point, direction).is_some())
            .filter_map(|piece| Some(piece.crossing(point, direction)?[0].0))
            .reduce(f32::min)
    }

    /// The first point of it on the way from one point to another. As an engine's rays do, one that
    /// starts inside hits there, with no normal.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<RayHit> {
        let (step, reach) = (
            to - from,
            Bounds {
                min: from.min(to),
                max: from.max(to),
            },
        );
        let is_near = |it: &&Convex| it.bounds.intersection(reach).size().min_element() >= 0.0;
        let pieces = self.0.iter().flatten().filter(is_near);
        let crossings = pieces.filter_map(|piece| piece.crossing(from, step));
        let entries = crossings.filter(|[enter, leave]| enter.0 <= 1.0 && leave.0 >= 0.0);
        let [(share, normal), _] = entries.min_by(|a, b| a[0].0.total_cmp(&b[0].0))?;
        Some(RayHit {
            point: from + step * share.max(0.0),
            normal: if share < 0.0 { Vec3::ZERO } else { normal },
        })
    }

    /// Whether `point` is in it, or within about `distance` of it.
    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        let mut pieces = self.0.iter().flatten();
        pieces.any(|piece| piece.pull_in(point).distance(point) <= distance)
    }

    /// For each shape, its pieces without what is in the way. A piece keeps its place in the list,
    /// so that the engine changes only those that were cut. One that is cut away whole becomes a
    /// crumb inside another.
    pub fn giving(&self, rooms: &[Room]) -> Vec<Vec<Corners>> {
        let cut = |piece| {
            rooms
                .iter()
                .fold(vec![Cow::Borrowed(piece)], |parts, room| {
                    parts
                        .into_iter()
                        .flat_map(|it| room.wanted.cut(it))
                        .collect()
                })
        };
        let shapes: Vec<Vec<Vec<Cow<Convex>>>> = self
            .0
            .iter()
            .map(|it| it.iter().map(cut).collect())
            .collect();
        let volume = |piece: &&Convex| piece.bounds.size().element_product();
        let left = shapes.iter().flatten().flatten().map(Cow::as_ref);
        let largest = left.max_by(|a, b| volume(a).total_cmp(&volume(b)));
        let middle = (largest.or(self.0.iter().flatten().next())).map_or(Vec3::ZERO, |it| {
            it.corners.iter().sum::<Vec3>() / it.corners.len() as f32
        });
        let crumb = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|it| middle + it * THINNEST);
        let in_order = |pieces: &Vec<Vec<Cow<Convex>>>| {
            let firsts = pieces
                .iter()
                .map(|it| it.first().map_or(crumb.to_vec(), |it| it.corners.clone()));
            let others = pieces.iter().flat_map(|it| it.iter().skip(1));
            firsts.chain(others.map(|it| it.corners.clone())).collect()
        };
        shapes.iter().map(in_order).collect()
    }
}

//! How badly a part of the body is damaged, as one number.

use glam::Vec3;

use crate::box_index::BoxIndex;
use crate::dent::Limits;
use crate::zones::Caps;
use crate::{Bounds, Lattice, Layout, Settings};

/// The most samples along one side of a face.
const MOST_SAMPLES: f32 = 40.0;
/// How far inside the collision a box's face may lie and still be skin, in cells. The first that
/// any face meets is used, so a box buried in the body is read all round.
const SKIN_DEPTHS: [f32; 3] = [0.25, 1.5, f32::INFINITY];

/// With an automatic `max_displacement`, a dent's severity is its depth over this many metres, up to
/// [`KNEE`]. Deeper dents share the rest, so that a total wreck does not make a bad crash read slight.
const SEVERE_DEPTH: f32 = 0.6;
const KNEE: f32 = 0.8;

/// What the worst bend counts for, in the whole of a body that has no dent.
const BENT_DOUBLE: f32 = 0.3;

/// A half of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    NegativeX = -1,
    Both = 0,
    PositiveX = 1,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::NegativeX, Self::Both, Self::PositiveX];

    fn of(self, mut bounds: Bounds) -> Bounds {
        match self {
            Self::NegativeX => bounds.max.x = bounds.max.x.min(0.0),
            Self::PositiveX => bounds.min.x = bounds.min.x.max(0.0),
            Self::Both => {}
        }
        bounds
    }
}

/// A part of the skin, in the body's frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    Whole,
    /// What is seen from this direction.
    Facing(Vec3),
    Inside(Bounds),
    /// Inside any zone of this name.
    Zone(String, Side),
}

/// A flat box, and the way that it looks.
struct Face {
    bounds: Bounds,
    outward: Vec3,
}

/// The mean dent of an area over its cap: 0 when whole, and 1 at the limit.
pub fn severity(lattice: &Lattice, settings: &Settings, area: &Area) -> f32 {
    if !lattice.is_dented() {
        return 0.0;
    }
    let (layout, gauge) = (lattice.layout(), Gauge::new(lattice, settings));
    match area {
        Area::Whole => {
            let dents = gauge.mean(&[layout.skin()], None);
            dents + (1.0 - dents) * BENT_DOUBLE * lattice.warp().map_or(0.0, |it| it.severity)
        }
        Area::Facing(direction) => gauge.mean(&[layout.skin()], Some(*direction)),
        Area::Inside(bounds) => gauge.mean(&[*bounds], None),
        Area::Zone(name, side) => {
            let named = settings.zones.placed_if(layout, |zone| zone.name == *name);
            gauge.of_zones(named.iter().map(|placed| placed.bounds), *side)
        }
    }
}

/// Reads the severity of any number of areas of one lattice.
pub(super) struct Gauge<'a> {
    lattice: &'a Lattice,
    caps: Caps<'a>,
    limits: Limits,
    /// The depth that sets the scale, where the limit is deeper.
    severe_depth: f32,
}

impl<'a> Gauge<'a> {
    pub fn new(lattice: &'a Lattice, settings: &'a Settings) -> Self {
        Self {
            lattice,
            caps: Caps::new(settings, lattice.layout()),
            limits: Limits::new(lattice, settings.dents.max_displacement),
            severe_depth: settings.dents.max_displacement.unwrap_or(SEVERE_DEPTH),
        }
    }

    /// Given the boxes of the zones that share a name.
    pub fn of_zones(&self, boxes: impl Iterator<Item = Bounds>, side: Side) -> f32 {
        let halves = boxes.map(|bounds| side.of(bounds));
        let halves: Vec<Bounds> = halves.filter(|half| half.size().x > 0.0).collect();
        self.mean(&halves, None)
    }

    /// Over the skin in some boxes, as it is seen from a direction or from all round.
    fn mean(&self, boxes: &[Bounds], seen_from: Option<Vec3>) -> f32 {
        if !(boxes.iter()).any(|it| self.lattice.may_have_dent_in(*it, 0.0)) {
            return 0.0;
        }
        let layout = self.lattice.layout();
        let index = BoxIndex::new(layout.bounds(), boxes.iter().copied());
        let (mut sum, mut total) = (0.0, 0.0);
        for (place, &bounds) in boxes.iter().enumerate() {
            let is_counted = |point: Vec3| {
                let mut earlier = index.near(point).take_while(|&other| other < place);
                place > 0 && earlier.any(|other| boxes[other].contains(point))
            };
            for face in skin_of(bounds, layout) {
                let seen = seen_from.map_or(1.0, |from| face.outward.dot(from).max(0.0));
                let samples = face.samples(layout).filter(|_| seen > 0.0);
                for (point, size) in samples.filter(|(point, _)| !is_counted(*point)) {
                    sum += self.share_at(point) * size * seen;
                    total += size * seen;
                }
            }
        }
        if total > 0.0 { sum / total } else { 0.0 }
    }

    fn share_at(&self, point: Vec3) -> f32 {
        let moved = self.lattice.dent_at(point);
        moved.try_normalize().map_or(0.0, |way| {
            let limit = self.caps.at(point).min(self.limits.deepest(way));
            let scale = limit.min(self.severe_depth);
            levelled(moved.length() / scale, limit / scale).min(1.0)
        })
    }
}

/// `share` itself up to [`KNEE`], and then a curve that leaves it smoothly and is 1 at `last`.
fn levelled(share: f32, last: f32) -> f32 {
    let past = |share: f32| (share - KNEE).max(0.0) / (1.0 - KNEE);
    share.min(KNEE) + (1.0 - KNEE) * past(share) / (1.0 + past(share) * (1.0 - 1.0 / past(last)))
}

/// The faces of a box, cut down to the skin's, that lie on the outside of the body.
fn skin_of(bounds: Bounds, layout: &Layout) -> Vec<Face> {
    let bounds = bounds.intersection(layout.skin());
    if bounds.size().min_element() < 0.0 {
        return Vec::new();
    }
    let faces_within = |cells: f32| -> Vec<Face> {
        let outwards = Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis]);
        let is_outside = |outward: &Vec3| {
            layout.collision().span(*outward).1 - bounds.span(*outward).1
                <= cells * layout.cell_size()
        };
        let face = |outward: Vec3| Face {
            bounds: Bounds::centered(
                bounds.center() + outward * bounds.size() / 2.0,
                bounds.size() * (1.0 - outward.abs()),
            ),
            outward,
        };
        outwards.filter(is_outside).map(face).collect()
    };
    let mut choices = SKIN_DEPTHS.into_iter().map(faces_within);
    choices.find(|faces| !faces.is_empty()).unwrap_or_default()
}

impl Face {
    /// About one point a cell, each with the area that it stands for.
    fn samples(&self, layout: &Layout) -> impl Iterator<Item = (Vec3, f32)> {
        let counts = (self.bounds.size() / layout.cell_size())
            .ceil()
            .clamp(Vec3::ONE, Vec3::splat(MOST_SAMPLES));
        let (corner, step) = (self.bounds.min, self.bounds.size() / counts);
        let area = (step + self.outward.abs()).element_product();
        let n = counts.as_uvec3();
        (0..n.element_product()).map(move |i| {
            let place = glam::UVec3::new(i % n.x, i / n.x % n.y, i / (n.x * n.y));
            (corner + (place.as_vec3() + 0.5) * step, area)
        })
    }
}

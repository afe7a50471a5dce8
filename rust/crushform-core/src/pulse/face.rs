//! Where two bodies in a pulse meet, and how far they have crushed each other.
//!
//! The surfaces are felt out once, as pairs of points that face each other. From then on the bodies'
//! poses alone say how deep each pair is.

use glam::{Affine3A, Vec2, Vec3};

use super::Body;
use crate::frame::Frame;
use crate::imprint::Patch;
use crate::wreck::{HalfSpace, Hull, Keepout, corners_of};
use crate::{Bounds, Imprint};

/// The face points into the first side, and out of the second.
pub(super) const SIGNS: [f32; 2] = [1.0, -1.0];
/// Pairs of points a side. It is odd, so that one lies at the middle of a pole.
const PAIRS: usize = 7;
/// Pairs within this distance of the deepest, in metres, are as deep as it.
const CREST: f32 = 0.08;
/// Two bodies have left the face once they have slid this many metres, or turned past this cosine.
const SHIFTED: (f32, f32) = (0.2, 0.995);
/// How far scenery is taken to reach where its end is not known, and the least that it measures, in
/// metres.
const BLOCK: f32 = 10.0;
const THINNEST_BLOCK: f32 = 0.05;
/// How much deeper than the bodies are their outlines are compared, in metres.
const OUTLINE_DEPTH: f32 = 0.1;
/// The force acts below the centre of mass, as a car's rails do, and so lifts the tail. This is the
/// spin that it gives, in radians a second for each metre a second of speed that is lost.
const TAIL_LIFT: f32 = 0.05;
/// A crushed face resists a car's tipping over faster than this, in radians a second. Most of such
/// a spin is gone once the second figure has been lost from its speed, in metres a second.
const FREE_SPIN: f32 = 0.7;
const STEADYING: f32 = 6.0;

#[derive(Debug)]
pub(super) struct Face {
    /// In the world. It points into the first body.
    pub frame: Frame,
    /// A point of each body's surface, in that body's frame.
    pairs: Vec<[Vec3; 2]>,
    /// Its normal at the start, in each body's frame.
    normals: [Vec3; 2],
    /// The box of each body's shapes. Scenery has none.
    boxes: [Option<Bounds>; 2],
    /// Where scenery ends. It is endless on a side where it reaches past the car.
    edges: Patch,
    /// The way that gravity pulls, or zero.
    down: Vec3,
}

/// The face at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    /// How far the two surfaces have passed each other. It is negative before they touch.
    pub depth: f32,
    /// The centre of pressure, and the middle of the place where it is deepest, in the world.
    pub point: Vec3,
    pub crest: Vec3,
    /// Two opposite corners of the area that they share, in the world.
    pub corners: [Vec3; 2],
    /// How far each body's foremost point is past the frame's plane.
    pub fronts: [f32; 2],
    /// The pair that is deepest, in the world.
    pub deepest: [Vec3; 2],
}

/// What the first body felt of the second, in its own frame.
pub(super) struct Felt<'a> {
    pub frame: Frame,
    pub imprint: &'a Imprint,
    pub hull: &'a Hull,
    pub touches: &'a [Vec3],
    /// From that frame to the world, with the body moved on until it touches.
    pub touching: Affine3A,
}

impl Face {
    pub fn new(felt: &Felt, second: &Body, boxes: [Option<Bounds>; 2], down: Vec3) -> Self {
        let (frame, patch) = (felt.frame, felt.imprint.patch());
        let (min, max) = frame.outline(&boxes[0].unwrap_or_default());
        let within = Patch {
            min: min + 0.01,
            max: max - 0.01,
        };
        let shared = Patch {
            min: within.closest(patch.min),
            max: within.closest(patch.max),
        };
        let setback_at = felt.imprint.setbacks();
        let pair = |column: Vec2| {
            let at = frame.point(column);
            let own = felt.hull.entry(at, frame.inward)?.max(0.0);
            Some([own, -setback_at(column)?].map(|depth| at + frame.inward * depth))
        };
        let to_second = second.pose.inverse() * felt.touching;
        let pairs = (shared.columns(PAIRS).filter_map(pair))
            .chain(felt.touches.iter().map(|&touch| [touch; 2]))
            .map(|[own, others]| [own, to_second.transform_point3(others)]);
        let (ends_low, ends_high) = (patch.min.cmpgt(min), patch.max.cmplt(max));
        let edges = Patch {
            min: Vec2::select(ends_low, patch.min, Vec2::NEG_INFINITY),
            max: Vec2::select(ends_high, patch.max, Vec2::INFINITY),
        };
        Self {
            frame: frame.transformed(felt.touching),
            pairs: pairs.collect(),
            normals: [frame.inward, to_second.transform_vector3(frame.inward)],
            boxes,
            edges,
            down,
        }
    }

    pub fn is_scenery(&self) -> bool {
        self.boxes[1].is_none()
    }

    /// Whether it is narrow scenery, such as a pole, which its own notch keeps from sliding.
    pub fn is_pocketed(&self) -> bool {
        self.is_scenery() && self.edges.size().x.is_finite()
    }

    /// `share` is the first body's part of the crush. The centre of pressure is that of a crush
    /// that is `deeper`. `None` once the bodies have slid apart.
    pub fn read(&self, bodies: &[Body; 2], share: f32, deeper: f32) -> Option<Reading> {
        let frame = &self.frame;
        let placed = |pair: &[Vec3; 2]| [0, 1].map(|i| bodies[i].pose.transform_point3(pair[i]));
        let depth_of = |[own, others]: [Vec3; 2]| (others - own).dot(frame.inward);
        let column_of = |[own, others]: [Vec3; 2]| match self.is_scenery() {
            true if self.is_pocketed() => frame.column(own).with_x(frame.column(others).x),
            true => frame.column(own),
            false => frame.column(own.midpoint(others)),
        };
        let pairs = self.pairs.iter().map(placed);
        let deepest = (pairs.clone()).max_by(|a, b| depth_of(*a).total_cmp(&depth_of(*b)))?;
        let depth = depth_of(deepest);
        // Before they touch, the pairs are weighed as they will be just after.
        let deeper = deeper + (0.01 - depth).max(0.0);
        // The weighted columns and their weights: of the pressure, and of the deepest pairs.
        let (mut sums, mut fronts) = ([Vec3::ZERO; 2], [f32::MAX, f32::MIN]);
        for pair in pairs {
            let weights = [depth_of(pair) + deeper, depth_of(pair) - depth + CREST];
            sums = [0, 1].map(|it| sums[it] + column_of(pair).extend(1.0) * weights[it].max(0.0));
            let [own, others] = pair.map(|it| frame.depth(it));
            fronts = [fronts[0].min(own), fronts[1].max(others)];
        }

        let level = frame.depth(deepest[0]) + depth * share;
        let reach = OUTLINE_DEPTH + deeper;
        let own = self.section(0, bodies, level + reach)?;
        let others = match self.is_scenery() {
            true => self.edges,
            false => self.section(1, bodies, level - reach)?,
        };
        let shared = Patch {
            min: own.min.max(others.min),
            max: own.max.min(others.max),
        };
        (shared.size().min_element() > -OUTLINE_DEPTH / 2.0).then_some(())?;
        let at = |column| frame.point(shared.closest(column)) + frame.inward * level;
        let [point, crest] =
            sums.map(|sum| at(frame.column(self.at_the_rails(bodies, at(sum.truncate() / sum.z)))));
        Some(Reading {
            depth,
            point,
            crest,
            corners: [shared.min, shared.max].map(at),
            fronts,
            deepest,
        })
    }

    /// Whether the pairs no longer say where the two surfaces meet.
    pub fn has_shifted(&self, bodies: &[Body; 2], reading: &Reading) -> bool {
        let [own, others] = reading.deepest.map(|it| self.frame.column(it));
        let normals = [0, 1].map(|it| bodies[it].pose.transform_vector3(self.normals[it]));
        own.distance(others) > SHIFTED.0
            || normals
                .iter()
                .any(|it| it.dot(self.frame.inward) < SHIFTED.1)
    }

    /// Scenery as a block in the world, as far as it matters to a car at `near`.
    pub fn block(&self, reading: &Reading, near: Vec3) -> Hull {
        let middle = self.frame.column(near);
        let [min, max] = [middle - BLOCK, middle + BLOCK].map(|it| self.edges.closest(it));
        let front = reading.fronts[1];
        let block = Bounds {
            min: min.extend(front - self.edges.size().x.clamp(THINNEST_BLOCK, BLOCK)),
            max: max.max(min + THINNEST_BLOCK).extend(front),
        };
        let in_world = |it: Vec3| self.frame.point(it.truncate()) + self.frame.inward * it.z;
        Hull::new([[corners_of(&block).map(in_world).to_vec()].as_slice()].into_iter())
    }

    /// Places where scenery must still be, for the crash to go on.
    pub fn footholds(&self, reading: &Reading) -> [Vec3; 3] {
        let on_front = |point: Vec3| {
            let column = self.edges.closest(self.frame.column(point));
            self.frame.point(column) + self.frame.inward * reading.fronts[1]
        };
        let [own, others] = reading.deepest;
        let lead = if self.is_pocketed() { others } else { own };
        [reading.point, lead, lead.midpoint(reading.point)].map(on_front)
    }

    /// What the shapes of one side must stay out of, in its frame. That is the other side once it has
    /// come `ahead` further and is `wider` all round, as far as `depth` into this one.
    pub fn keepout(
        &self,
        side: usize,
        (bodies, reading): (&[Body; 2], &Reading),
        depth: f32,
        [ahead, wider]: [f32; 2],
    ) -> Keepout {
        let (frame, to_body) = (&self.frame, bodies[side].pose.inverse());
        let outside = |normal: Vec3, distance: f32| {
            let through = to_body.transform_point3(frame.origin + normal * distance);
            HalfSpace::new(through, to_body.transform_vector3(normal))
        };
        let (sign, [own, others]) = (SIGNS[side], [side, 1 - side].map(|it| reading.fronts[it]));
        let mut rooms = vec![outside(
            frame.inward * sign,
            others * sign - reading.depth + depth,
        )];
        let outline = match self.is_scenery() {
            true => Some(self.edges),
            false => self.section(1 - side, bodies, own - (ahead + wider) * sign),
        };
        let edges = outline.into_iter().flat_map(|Patch { min, max }| {
            [
                (frame.across, max.x),
                (-frame.across, -min.x),
                (frame.up, max.y),
                (-frame.up, -min.y),
            ]
        });
        // A ledge that was left under another car would lift it.
        let is_ledge =
            |normal: Vec3| !self.is_scenery() && normal.dot(bodies[side].up()).abs() > 0.7;
        let ends = edges.filter(|(normal, distance)| distance.is_finite() && !is_ledge(*normal));
        rooms.extend(ends.map(|(normal, distance)| outside(normal, distance + wider)));
        Keepout(rooms)
    }

    /// The outline of the part of one side's box that reaches past `level`, towards the other side.
    fn section(&self, side: usize, bodies: &[Body; 2], level: f32) -> Option<Patch> {
        let corners =
            corners_of(&self.boxes[side]?).map(|it| bodies[side].pose.transform_point3(it));
        let sign = SIGNS[side];
        let past = corners.map(|corner| (level - self.frame.depth(corner)) * sign);
        let columns = corners.map(|corner| self.frame.column(corner));
        let reached = |from: usize| {
            [0, 1, 2].map(|axis| {
                let to = from ^ 1 << axis;
                let along = past[from] / (past[from] - past[to].min(0.0)).max(1e-6);
                columns[from].lerp(columns[to], along)
            })
        };
        let inside = (0..8).filter(|&corner| past[corner] >= 0.0);
        let mut points = inside.flat_map(|it| reached(it).into_iter().chain([columns[it]]));
        let first = points.next()?;
        Some(points.fold(
            Patch {
                min: first,
                max: first,
            },
            Patch::including,
        ))
    }

    /// A car that is hit from the side or an end takes the force at the height of its frame, and not
    /// evenly from sill to roof.
    fn at_the_rails(&self, bodies: &[Body; 2], point: Vec3) -> Vec3 {
        let inward = self.frame.inward;
        let up = (-self.down).normalize_or(bodies[0].up());
        let rise_to_rails = |(body, inward): (&Body, Vec3)| {
            let (motion, axis) = (&body.motion, inward.cross(up));
            let give = axis.dot(motion.inverse_inertia * axis) / motion.inverse_mass;
            let spin = motion.angular_velocity.dot(axis);
            let tipping = spin - spin.clamp(-FREE_SPIN, FREE_SPIN);
            let lift = TAIL_LIFT * self.down.length() - tipping / STEADYING;
            let drop = if give > 1e-3 { lift / give } else { 0.0 };
            (motion.center_of_mass - point).dot(up) - drop
        };
        let sides = bodies.iter().zip([inward, -inward]);
        let upright = sides.filter(|(it, _)| it.motion.is_dynamic() && it.up().dot(up) > 0.7);
        let count = upright.clone().count();
        if count == 0 || inward.dot(up).abs() > 0.3 {
            return point;
        }
        point + up * upright.map(rise_to_rails).sum::<f32>() / count as f32
    }
}

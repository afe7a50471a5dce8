//! One crash between two bodies, from just before they touch until the metal has sprung back.

use glam::Vec3;

use super::body::{Body, Surfaces, central_speed, felt_mass, relative_velocity};
use super::dents::Dents;
use super::face::{Face, Reading, SIGNS};
use super::outsiders::Outsiders;
use super::spring::{Spring, rebound_at};
use crate::Bounds;
use crate::contact::{Load, Report, Rub, SAME_FACE};
use crate::wreck::{Hull, Room};

/// A pulse that something keeps from ending is given up after this long, in seconds.
const LONGEST: f32 = 1.0;
/// It waits no longer than this for shapes that other crashes keep changing, in seconds.
const LONGEST_FOR_SHAPES: f32 = 0.3;
/// A body that is only pushed by another crash takes this long to get going, in seconds.
const PUSH_TIME: f32 = 0.1;
/// How far the shapes must stay from what crushes them, and how far they are cut back when they do
/// not, in metres. A wider step between the two costs fewer cuts.
const CLEARANCE: [f32; 2] = [0.035, 0.1];
/// Shapes also stay out of this much of the other car's crush, in metres. Its wheels are rays, and
/// would climb them.
const FOR_WHEELS: f32 = 0.5;
/// Bodies that are parting get their shapes back this far clear of each other, in metres.
const PARTED: f32 = 0.07;

pub(super) struct Start {
    pub closing_speed: f32,
    pub surfaces: Surfaces,
    pub is_pushed: bool,
}

/// How a pulse drives one of its bodies on.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub direction: Vec3,
    /// The barrier speed of what is left of the crash.
    pub speed: f32,
    /// The most speed that the body gains in this tick.
    pub gain: f32,
}

#[derive(Debug)]
pub struct Pulse {
    face: Face,
    pub(super) reading: Reading,
    pub(super) dents: Dents,
    pub(super) outsiders: Outsiders,
    pub(super) surfaces: Surfaces,
    /// The energy that the metal has taken so far.
    pub(super) absorbed: f32,
    /// The deepest crush so far, the fastest closing speed, and the latest.
    pub(super) deepest: f32,
    pub(super) fastest: f32,
    pub(super) closing_speed: f32,
    /// The engine is sent each tick's mean velocity. This impulse takes that to the tick's last.
    pub(super) owed: Vec3,
    /// Seconds since it began, and how many must pass before it can end.
    pub(super) age: f32,
    least_age: f32,
    /// The bodies have stopped closing.
    has_turned: bool,
    /// How far the two bodies' shapes overlap, once they have slid or turned off the face. A
    /// [`Prop`](super::Prop) parts them from then on.
    adrift: Option<f32>,
}

impl Pulse {
    pub(super) fn new(face: Face, dents: Dents, start: Start, bodies: &[Body; 2]) -> Option<Self> {
        Some(Self {
            reading: face.read(bodies, 1.0, 0.0)?,
            face,
            dents,
            outsiders: Outsiders::new(*bodies),
            surfaces: start.surfaces,
            absorbed: 0.0,
            deepest: 0.0,
            fastest: start.closing_speed,
            closing_speed: start.closing_speed,
            owed: Vec3::ZERO,
            age: 0.0,
            least_age: if start.is_pushed { PUSH_TIME } else { 0.0 },
            has_turned: false,
            adrift: None,
        })
    }

    /// The way that it pushes one side, in the world.
    pub fn inward(&self, side: usize) -> Vec3 {
        self.face.frame.inward * SIGNS[side]
    }

    /// Whether a surface with this normal is the scenery that it is about.
    pub fn covers_scenery(&self, normal: Vec3) -> bool {
        self.face.is_scenery() && normal.dot(self.inward(0)) > SAME_FACE
    }

    /// Whether the metal is still being pushed in.
    pub fn is_crushing(&self) -> bool {
        !self.has_turned
    }

    /// Whether it has left the parting of its two bodies to a [`Prop`](super::Prop).
    pub fn is_adrift(&self) -> bool {
        self.adrift.is_some()
    }

    /// What a car must be propped off, in the world, once its pulse with scenery is adrift.
    pub fn scenery(&self, car: &Body) -> Option<Hull> {
        let is_due = self.is_adrift() && self.face.is_scenery();
        is_due.then(|| self.face.block(&self.reading, car.motion.center_of_mass))
    }

    /// Tells a pulse that is adrift how far its bodies' shapes overlap in this tick.
    pub fn note_overlap(&mut self, depth: f32) {
        self.adrift = self.adrift.map(|_| depth);
    }

    /// Begins a tick, after a step of `dt` seconds. It takes from the bodies any speed that a script
    /// has assigned against it, which `written` tells of. False if they are no longer crashing.
    pub fn follow(&mut self, bodies: &mut [Body; 2], written: [Vec3; 2], dt: f32) -> bool {
        let goes_on = self
            .outsiders
            .undo(bodies, written, self.face.frame.inward, dt)
            && bodies.iter().any(|it| it.motion.is_dynamic());
        let reading = self.face.read(bodies, self.dents.share(0), 0.0);
        self.reading = reading.unwrap_or(self.reading);
        goes_on && reading.is_some()
    }

    /// Gives the bodies what the last tick put off, and sees whether the dents must be deeper. Call
    /// it once every pulse has followed its bodies.
    pub fn take_up(&mut self, bodies: &mut [Body; 2]) {
        let (point, inward) = (self.reading.point, self.inward(0));
        let (before, owed) = (
            central_speed(bodies, inward),
            std::mem::take(&mut self.owed),
        );
        bodies[0].kick(point, owed);
        bodies[1].kick(point, -owed);
        self.outsiders.taken += before - central_speed(bodies, inward);

        let closing = relative_velocity(bodies, point).dot(inward).max(0.0);
        self.has_turned |= closing <= 0.05 * self.fastest && self.age >= self.least_age;
        let can_prop = self.face.is_scenery() || self.dents.yielding(1).is_some();
        if self.is_adrift()
            || self.has_turned && can_prop && self.face.has_shifted(bodies, &self.reading)
        {
            self.adrift = Some(0.0);
        } else {
            let left = felt_mass(bodies, point, inward) * closing * closing / 2.0;
            self.dents.expect(self.absorbed + left, self.has_turned);
        }
    }

    /// Rays of which one must still meet the scenery. There are none for a body that can move.
    pub fn footholds(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let reach = self.inward(0) * (0.3 + self.reading.depth.max(0.0));
        let places = self
            .face
            .is_scenery()
            .then(|| self.face.footholds(&self.reading));
        (places.into_iter().flatten()).map(move |at| [at + reach, at - reach])
    }

    /// What it does to each side in this tick.
    pub fn take_loads(&mut self, bodies: &[Body; 2]) -> [Option<Load>; 2] {
        let mut blows = self.dents.take_blows(self.fastest);
        let is_touching = self.reading.depth > 0.0 && !self.is_adrift();
        [0, 1].map(|side| {
            let of = self.dents.sides[side].as_ref()?;
            Some(Load {
                collider: of.blow.collider,
                blow: blows[side].take(),
                rub: is_touching.then(|| self.rub(side, of.blow.collider, bodies)),
                sunk: self.shown(side).map_or(0.0, |(_, share)| share * of.depth),
            })
        })
    }

    /// Takes out of `deepened` what its blows have added to a side's dent. A peer that does not decide
    /// the damage `has_dent` only once that has been sent to it.
    pub fn note_dent(&mut self, side: usize, deepened: &mut Vec<Report>, has_dent: bool) {
        self.dents.note(side, deepened, has_dent);
    }

    /// `None` unless it may drive that side into something.
    pub fn push_on(&self, side: usize, bodies: &[Body; 2], dt: f32) -> Option<Push> {
        let (of, direction) = (self.dents.yielding(side)?, self.inward(side));
        let is_driven_on = bodies.iter().all(|it| it.motion.is_dynamic())
            && bodies[side].motion.linear_velocity.dot(direction) > -1.0;
        let left = (self.dents.energy - self.absorbed).max(0.0);
        (is_driven_on && !self.has_turned).then(|| Push {
            direction,
            speed: (left * of.speed_squared_per_joule).sqrt(),
            gain: self.fastest * (dt / PUSH_TIME).min(1.0),
        })
    }

    /// The way that it pushes a side in that side's frame, and the share of its dent that is on
    /// screen now. It is above 1 while the metal has yet to spring back.
    pub fn shown(&self, side: usize) -> Option<(Vec3, f32)> {
        let (of, whole) = (self.dents.sides[side].as_ref()?, self.dents.depth());
        let kept = if self.has_turned {
            self.deepest.min(whole)
        } else {
            0.0
        };
        let depth = self
            .adrift
            .map_or(self.reading.depth, |overlap| kept + overlap);
        let share = depth.max(kept).min(self.spring().travel) / whole;
        (of.depth > 0.0).then_some((of.blow.direction, share))
    }

    /// The room that a side's shapes must make for the coming step. Call it after [`super::push`].
    pub fn room(&self, side: usize, dt: f32) -> Option<Room> {
        self.dents.yielding(side)?;
        let (depth, travel, bodies) = (
            self.reading.depth,
            self.spring().travel,
            &self.outsiders.sent,
        );
        let (own, relative) = (
            self.dents.share(side),
            relative_velocity(bodies, self.reading.crest),
        );
        let coming = (relative.dot(self.inward(0)) * dt).max(0.0);
        let slide = relative.reject_from_normalized(self.inward(0)).length() * dt;
        let ahead = [coming, coming.max(travel - depth)];
        let [needed, wanted] = [0, 1].map(|it| {
            // If the pulse has failed to hold them, the shapes give no more and the engine takes over.
            let whole = depth.min(travel + CLEARANCE[1]) + ahead[it];
            let cut = whole * own + (whole * (1.0 - own)).min(FOR_WHEELS) + CLEARANCE[it];
            let wider = (slide + CLEARANCE[it]) * (1.0 + it as f32);
            (self.face).keepout(side, (bodies, &self.reading), cut, [ahead[it], wider])
        });
        Some(Room { needed, wanted })
    }

    /// Call it after [`super::push`]. It goes on until the shapes have caught up with the dents.
    pub fn is_over(&self, are_shapes_ready: bool) -> bool {
        let past = self.reading.depth - self.dents.lasting();
        let is_free = match self.adrift {
            Some(overlap) => overlap <= CLEARANCE[0],
            None if self.closing_speed < -0.2 && !self.outsiders.is_driven => past <= -PARTED,
            None => past <= 0.005,
        };
        let are_ready = are_shapes_ready || self.age > LONGEST_FOR_SHAPES;
        self.has_turned && is_free && are_ready || self.age > LONGEST
    }

    pub(super) fn spring(&self) -> Spring {
        self.dents.spring(self.outsiders.heft())
    }

    /// The speed at which the metal springs back, from this far past its lasting crush. A body that
    /// a script drives on is only moved out.
    pub(super) fn parting_speed(&self, past: f32) -> f32 {
        let rebound = self.fastest * rebound_at(self.fastest).max(self.surfaces.bounce);
        match self.outsiders.is_driven {
            true => (past / 0.05).max(0.2),
            false => rebound.max(0.5),
        }
    }

    /// How one side slides over the other, in its frame.
    fn rub(&self, side: usize, collider: u64, bodies: &[Body; 2]) -> Rub {
        let (to_frame, inward) = (bodies[side].pose.inverse(), self.inward(side));
        let sliding = relative_velocity(bodies, self.reading.point) * -SIGNS[side];
        Rub {
            collider,
            patch: Bounds::around(&self.reading.corners, to_frame).unwrap_or_default(),
            normal: to_frame.transform_vector3(inward),
            velocity: to_frame.transform_vector3(sliding.reject_from_normalized(inward)),
        }
    }
}

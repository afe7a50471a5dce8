//! One crash between two bodies, from just before they touch until the metal has sprung back.

use glam::Vec3;

use super::Surfaces;
use super::body::{Body, felt_mass, relative_velocity};
use super::face::{Face, Reading, SIGNS};
use super::spring::{Spring, rebound_at};
use crate::Bounds;
use crate::contact::{Blow, Load, Report, Rub, SAME_FACE};
use crate::wreck::Room;

/// The dent is deepened when the crash turns out to hold this share more energy than was thought.
/// A smaller share costs more dents. Once the bodies have stopped, the second share counts.
const LEAST_MORE_ENERGY: [f32; 2] = [0.15, 0.04];
/// A pulse that something keeps from ending is given up after this long, in seconds.
const LONGEST: f32 = 1.0;
/// A body that is only pushed by another crash takes this long to get going, in seconds.
const PUSH_TIME: f32 = 0.1;
/// A body that is this much further from where it was going, in metres, was teleported.
const TELEPORT: f32 = 0.75;
/// More speed than this from nowhere, in metres a second, was assigned by a script.
const ASSIGNED: f32 = 0.75;
/// What a car tows counts as up to this many times its own mass.
const MOST_HEFT: f32 = 8.0;
/// How far the shapes must stay from what crushes them, and how far they are cut back when they do
/// not, in metres. A wider step between the two costs fewer cuts.
const CLEARANCE: [f32; 2] = [0.035, 0.1];
/// Shapes also stay out of this much of the other car's crush, in metres. Its wheels are rays, and
/// would climb them.
const FOR_WHEELS: f32 = 0.5;
/// Bodies that are parting get their shapes back this far clear of each other, in metres.
const PARTED: f32 = 0.07;

/// A body that dents.
#[derive(Debug)]
pub(super) struct Side {
    blow: Blow,
    /// The square of its barrier speed, for each joule of the crash.
    speed_squared_per_joule: f32,
    yields: bool,
    /// What the crash's dent adds, and whether the body really has that dent.
    depth: f32,
    has_dent: bool,
}

impl Side {
    pub fn new(blow: Blow, speed_squared_per_joule: f32, yields: bool) -> Self {
        Self {
            blow,
            speed_squared_per_joule,
            yields,
            depth: 0.0,
            has_dent: true,
        }
    }
}

pub(super) struct Start {
    pub energy: f32,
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
    pub(super) face: Face,
    sides: [Option<Side>; 2],
    pub(super) reading: Reading,
    pub(super) surfaces: Surfaces,
    /// The energy that the dents are made for, and the part of it that they have yet to be told of.
    booked: f32,
    untold: f32,
    /// What it was thought to hold at the start, and what the metal has taken so far.
    first_energy: f32,
    pub(super) absorbed: f32,
    /// The deepest crush so far, and the fastest closing speed.
    pub(super) deepest: f32,
    pub(super) fastest: f32,
    /// The engine is sent each tick's mean velocity. This impulse takes that to the tick's last.
    pub(super) owed: Vec3,
    /// The bodies as they were sent into the last step.
    pub(super) sent: [Body; 2],
    pub(super) closing_speed: f32,
    /// The closing speed that it has taken from their centres, and how much of that the engine has
    /// given back, as it does from a trailer.
    pub(super) taken: f32,
    regained: f32,
    /// Seconds since it began, and how many must pass before it can end.
    pub(super) age: f32,
    least_age: f32,
    /// The bodies have stopped closing.
    has_turned: bool,
    is_driven: bool,
}

impl Pulse {
    pub(super) fn new(
        face: Face,
        sides: [Option<Side>; 2],
        start: Start,
        bodies: &[Body; 2],
    ) -> Option<Self> {
        Some(Self {
            reading: face.read(bodies, 1.0, 0.0)?,
            face,
            sides,
            surfaces: start.surfaces,
            booked: start.energy,
            untold: start.energy,
            first_energy: start.energy,
            absorbed: 0.0,
            deepest: 0.0,
            fastest: start.closing_speed,
            owed: Vec3::ZERO,
            sent: *bodies,
            closing_speed: start.closing_speed,
            taken: 0.0,
            regained: 0.0,
            age: 0.0,
            least_age: if start.is_pushed { PUSH_TIME } else { 0.0 },
            has_turned: false,
            is_driven: false,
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

    /// Begins a tick, after a step of `dt` seconds. It takes from the bodies any speed that a
    /// script has assigned against it. False if they are no longer crashing.
    pub fn follow(&mut self, bodies: &mut [Body; 2], dt: f32) -> bool {
        for (side, body) in bodies.iter_mut().enumerate() {
            let (sent, motion) = (&self.sent[side].motion, &mut body.motion);
            let moved = Vec3::from(body.pose.translation - self.sent[side].pose.translation);
            if moved.length() > 1.5 * sent.linear_velocity.length() * dt + TELEPORT {
                return false;
            }
            let onward = -self.inward(side);
            let real = (motion.center_of_mass - sent.center_of_mass) / dt;
            let borne_out = real.dot(onward).max(sent.linear_velocity.dot(onward));
            let assigned = motion.linear_velocity.dot(onward) - borne_out;
            if assigned > ASSIGNED && motion.is_dynamic() && sent.is_dynamic() {
                motion.linear_velocity -= onward * assigned;
                self.is_driven = true;
            }
        }
        self.regained += self.central_speed(bodies) - self.central_speed(&self.sent);
        let can_move = bodies.iter().any(|it| it.motion.is_dynamic());
        let Some(reading) = self
            .face
            .read(bodies, self.share(), 0.0)
            .filter(|_| can_move)
        else {
            return false;
        };
        self.reading = reading;
        true
    }

    /// Gives the bodies what the last tick put off, and sees whether the dents must be deeper. Call
    /// it once every pulse has followed its bodies.
    pub fn take_up(&mut self, bodies: &mut [Body; 2]) {
        let (reading, before) = (self.reading, self.central_speed(bodies));
        let owed = std::mem::take(&mut self.owed);
        bodies[0].kick(reading.point, owed);
        bodies[1].kick(reading.point, -owed);
        self.taken += before - self.central_speed(bodies);

        let closing = relative_velocity(bodies, reading.point).dot(self.inward(0));
        let mass = felt_mass(bodies, reading.point, self.inward(0));
        let expected = self.absorbed + mass * closing.max(0.0).powi(2) / 2.0;
        self.has_turned |= closing <= 0.05 * self.fastest && self.age >= self.least_age;
        if expected > self.booked * (1.0 + LEAST_MORE_ENERGY[usize::from(self.has_turned)]) {
            (self.untold, self.booked) = (self.untold + expected - self.booked, expected);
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
        let energy = std::mem::take(&mut self.untold);
        [0, 1].map(|side| {
            let of = self.sides[side].as_ref()?;
            let blow = (energy > 0.0).then(|| Blow {
                speed_squared: energy * of.speed_squared_per_joule,
                closing_speed: of.blow.closing_speed.max(self.fastest),
                ..of.blow.clone()
            });
            Some(Load {
                collider: of.blow.collider,
                blow,
                rub: (self.reading.depth > 0.0).then(|| self.rub(side, of.blow.collider, bodies)),
                sunk: self.shown(side).map_or(0.0, |(_, share)| share * of.depth),
            })
        })
    }

    /// Takes out of `deepened` what its blows have added to a side's dent. A peer that does not decide
    /// the damage `has_dent` only once that has been sent to it.
    pub fn note_dent(&mut self, side: usize, deepened: &mut Vec<Report>, has_dent: bool) {
        if let Some(Side {
            blow,
            depth,
            has_dent: has,
            ..
        }) = &mut self.sides[side]
        {
            let is_own = |it: &mut Report| {
                it.collider == blow.collider && it.direction.dot(blow.direction) > SAME_FACE
            };
            *depth += deepened
                .extract_if(.., is_own)
                .map(|it| it.amount)
                .sum::<f32>();
            *has = has_dent;
        }
    }

    /// `None` unless it may drive that side into something.
    pub fn push_on(&self, side: usize, bodies: &[Body; 2], dt: f32) -> Option<Push> {
        let of = self.sides[side].as_ref().filter(|it| it.yields)?;
        let direction = self.inward(side);
        let is_driven_on = bodies.iter().all(|it| it.motion.is_dynamic())
            && bodies[side].motion.linear_velocity.dot(direction) > -1.0;
        let left = (self.booked - self.absorbed).max(0.0);
        (is_driven_on && !self.has_turned).then(|| Push {
            direction,
            speed: (left * of.speed_squared_per_joule).sqrt(),
            gain: self.fastest * (dt / PUSH_TIME).min(1.0),
        })
    }

    /// The way that it pushes a side in that side's frame, and the share of its dent that is on
    /// screen now. It is above 1 while the metal has yet to spring back.
    pub fn shown(&self, side: usize) -> Option<(Vec3, f32)> {
        let of = self.sides[side].as_ref()?;
        let whole: f32 = self.depths().sum();
        let depth = self.reading.depth.max(self.deepest_read().min(whole));
        let share = depth.min(self.spring().travel) / whole;
        (of.depth > 0.0).then_some((of.blow.direction, share.max(0.0)))
    }

    /// The room that a side's shapes must make for the coming step. Call it after [`super::push`].
    pub fn room(&self, side: usize, dt: f32) -> Option<Room> {
        self.sides[side].as_ref().filter(|it| it.yields)?;
        let (depth, travel) = (self.reading.depth, self.spring().travel);
        let own = [self.share(), 1.0 - self.share()][side];
        let relative = relative_velocity(&self.sent, self.reading.point);
        let coming = (relative.dot(self.inward(0)) * dt).max(0.0);
        let slide = relative.reject_from_normalized(self.inward(0)).length() * dt;
        let ahead = [coming, coming.max(travel - depth)];
        let [needed, wanted] = [0, 1].map(|it| {
            // If the pulse has failed to hold them, the shapes give no more and the engine takes over.
            let whole = (depth + ahead[it]).min(travel + CLEARANCE[1] + ahead[it]);
            let cut = whole * own + (whole * (1.0 - own)).min(FOR_WHEELS) + CLEARANCE[it];
            let wider = (slide + CLEARANCE[it]) * (1.0 + it as f32);
            (self.face).keepout(side, (&self.sent, &self.reading), cut, [ahead[it], wider])
        });
        Some(Room { needed, wanted })
    }

    /// Call it after [`super::push`]. It goes on until the shapes have caught up with the dents.
    pub fn is_over(&self, are_shapes_ready: bool) -> bool {
        let past = self.reading.depth - self.lasting();
        let is_parting = self.closing_speed < -0.2 && !self.is_driven;
        let is_free = past <= if is_parting { -PARTED } else { 0.005 };
        self.has_turned && is_free && are_shapes_ready || self.age > LONGEST
    }

    pub(super) fn spring(&self) -> Spring {
        Spring::new(
            self.depths(),
            self.booked.max(self.first_energy * self.heft()),
        )
    }

    /// How fast the two centres of mass are closing.
    pub(super) fn central_speed(&self, [first, second]: &[Body; 2]) -> f32 {
        (second.motion.linear_velocity - first.motion.linear_velocity).dot(self.inward(0))
    }

    /// How many times heavier the bodies have proved than they are alone.
    pub(super) fn heft(&self) -> f32 {
        let kept = (self.taken - self.regained).max(self.taken / MOST_HEFT);
        if self.taken > ASSIGNED {
            (self.taken / kept).max(1.0)
        } else {
            1.0
        }
    }

    /// The crush at which the bodies' real shapes touch.
    pub(super) fn lasting(&self) -> f32 {
        let sides = self.sides.iter().flatten();
        sides.filter(|it| it.has_dent).map(|it| it.depth).sum()
    }

    /// The speed at which the metal springs back, from this far past its lasting crush. A body that
    /// a script drives on is only moved out.
    pub(super) fn parting_speed(&self, past: f32) -> f32 {
        let rebound = self.fastest * rebound_at(self.fastest).max(self.surfaces.bounce);
        match self.is_driven {
            true => (past / 0.05).max(0.2),
            false => rebound.max(0.5),
        }
    }

    /// How one side slides over the other, in its frame.
    fn rub(&self, side: usize, collider: u64, bodies: &[Body; 2]) -> Rub {
        let (to_frame, inward) = (bodies[side].pose.inverse(), self.inward(side));
        let [own, others] =
            [side, 1 - side].map(|it| bodies[it].motion.velocity_at(self.reading.point));
        Rub {
            collider,
            patch: Bounds::around(&self.reading.corners, to_frame).unwrap_or_default(),
            normal: to_frame.transform_vector3(inward),
            velocity: to_frame.transform_vector3((own - others).reject_from_normalized(inward)),
        }
    }

    fn deepest_read(&self) -> f32 {
        if self.has_turned { self.deepest } else { 0.0 }
    }

    fn depths(&self) -> impl Iterator<Item = f32> {
        self.sides.iter().flatten().map(|it| it.depth)
    }

    /// The first body's part of the crush.
    fn share(&self) -> f32 {
        let [own, others] = self
            .sides
            .each_ref()
            .map(|side| (side.as_ref().filter(|it| it.yields)).map_or(0.0, |it| it.depth + 1e-3));
        own / (own + others)
    }
}

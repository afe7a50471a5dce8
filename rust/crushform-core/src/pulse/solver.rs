//! The forces of all the pulses in one tick. They are worked out together, because a car in a queue
//! is in two.

use glam::Vec3;

use super::Pulse;
use super::body::{Body, central_speed, felt_mass, relative_velocity};
use super::spring::Spring;
use crate::wreck::Overlap;

/// Seconds in a step of the solver. Shorter steps cost time, and change the travel by millimetres.
const SUBSTEP: f32 = 0.001;
const MOST_SUBSTEPS: f32 = 34.0;
/// A prop takes out an overlap in about this many seconds, but no faster than this many metres a
/// second, and leaves this many metres of it.
const PROP_TIME: f32 = 0.08;
const PROP_SPEED: f32 = 1.5;
const PROP_SLACK: f32 = 0.02;

/// Holds two bodies apart where the engine cannot, because a crash has cut the shapes of one.
pub struct Prop {
    pub places: [usize; 2],
    overlap: Overlap,
}

/// One pulse within the tick.
struct Working {
    spring: Spring,
    lasting: f32,
    /// The centre of pressure and the deepest place, and the mass that is felt at each.
    points: [Vec3; 2],
    masses: [f32; 2],
    heft: f32,
    depth: f32,
}

/// Gives `bodies` the velocities for the coming step. Each pulse comes with the places of its two.
///
/// An engine moves a body at one velocity for a whole step. So it is given the mean velocity of the
/// tick, and the rest of the impulse follows in the next. The impulses are equal and opposite.
pub fn push(pulses: &mut [(&mut Pulse, [usize; 2])], props: &[Prop], bodies: &mut [Body], dt: f32) {
    let count = (dt / SUBSTEP).ceil().clamp(1.0, MOST_SUBSTEPS);
    let mut moving = bodies.to_vec();
    let begin = |(pulse, places): &(&mut Pulse, [usize; 2])| {
        Working::new(pulse, &places.map(|it| bodies[it]))
    };
    let mut all: Vec<Working> = pulses.iter().map(begin).collect();
    for step in 0..count as usize {
        let at_work = pulses
            .iter_mut()
            .zip(&mut all)
            .filter(|it| !it.0.0.is_adrift());
        for ((pulse, places), working) in at_work {
            let mut pair = places.map(|it| moving[it]);
            let impulses = working.step(pulse, &mut pair, dt / count);
            [moving[places[0]], moving[places[1]]] = pair;
            // The last of a rebound is not put off, since the pulse may end in this tick.
            let put_off = f32::from(pulse.is_crushing()) * step as f32 / count;
            let mut sent = places.map(|it| bodies[it]);
            pulse.outsiders.taken += central_speed(&sent, pulse.inward(0));
            for (point, impulse) in working.points.into_iter().zip(impulses) {
                kick(&mut sent, point, impulse * (1.0 - put_off));
                pulse.owed += impulse * put_off;
            }
            pulse.outsiders.taken -= central_speed(&sent, pulse.inward(0));
            [bodies[places[0]], bodies[places[1]]] = sent;
        }
        for prop in props {
            let impulse = prop.impulse(&prop.places.map(|it| moving[it]));
            for all in [&mut moving[..], &mut *bodies] {
                all[prop.places[0]].kick(prop.overlap.point, impulse);
                all[prop.places[1]].kick(prop.overlap.point, -impulse);
            }
        }
    }
    for (pulse, places) in pulses {
        pulse.outsiders.sent = places.map(|it| bodies[it]);
        pulse.age += dt;
    }
}

fn kick([first, second]: &mut [Body; 2], point: Vec3, impulse: Vec3) {
    first.kick(point, impulse);
    second.kick(point, -impulse);
}

impl Prop {
    /// `overlap` is in the world. A prop at a car's side pushes at the height of its centre of mass,
    /// so as not to tip it over.
    pub fn new(places: [usize; 2], mut overlap: Overlap, bodies: &[Body]) -> Self {
        let loose = places
            .iter()
            .map(|it| &bodies[*it])
            .filter(|it| it.motion.is_dynamic());
        let mean = |of: fn(&Body) -> Vec3| {
            loose.clone().map(of).sum::<Vec3>() / loose.clone().count() as f32
        };
        let up = mean(Body::up).reject_from_normalized(overlap.normal);
        if up.length() > 0.7 {
            overlap.point += (mean(|it| it.motion.center_of_mass) - overlap.point).project_onto(up);
        }
        Self { places, overlap }
    }

    fn impulse(&self, pair: &[Body; 2]) -> Vec3 {
        let Overlap {
            point,
            normal,
            depth,
        } = self.overlap;
        let parting = ((depth - PROP_SLACK) / PROP_TIME).min(PROP_SPEED);
        let lacking = relative_velocity(pair, point).dot(normal) + parting;
        let impulse = lacking.max(0.0) * felt_mass(pair, point, normal);
        normal * if impulse.is_finite() { impulse } else { 0.0 }
    }
}

impl Working {
    fn new(pulse: &Pulse, pair: &[Body; 2]) -> Self {
        let points = [pulse.reading.point, pulse.reading.crest];
        Self {
            spring: pulse.spring(),
            lasting: pulse.dents.lasting(),
            points,
            masses: points.map(|point| felt_mass(pair, point, pulse.inward(0))),
            heft: pulse.outsiders.heft(),
            depth: pulse.reading.depth,
        }
    }

    /// Takes a step of `dt` seconds, and returns the impulses on the first body at its two points.
    fn step(&mut self, pulse: &mut Pulse, pair: &mut [Body; 2], dt: f32) -> [Vec3; 2] {
        let resisted = self.crush(pulse, pair, dt);
        let crushing = with_friction(pulse, pair, self.points[0], resisted);
        kick(pair, self.points[0], crushing);
        let holding = self.hold(pulse, pair, resisted, dt);
        let holding = with_friction(pulse, pair, self.points[1], holding);
        kick(pair, self.points[1], holding);

        pulse.closing_speed = relative_velocity(pair, self.points[1]).dot(pulse.inward(0));
        self.depth += pulse.closing_speed * dt;
        pulse.deepest = pulse.deepest.max(self.depth);
        [crushing, holding]
    }

    /// The metal's resistance, at the centre of pressure.
    fn crush(&self, pulse: &mut Pulse, pair: &[Body; 2], dt: f32) -> f32 {
        let closing = relative_velocity(pair, self.points[0]).dot(pulse.inward(0));
        pulse.fastest = pulse.fastest.max(closing);
        if self.depth < 0.0 || closing <= 0.0 {
            return 0.0;
        }
        // What is towed counts twice: for its energy, and as the engine shares the force out.
        let left = (self.heft * closing).powi(2) * self.masses[0] / 2.0;
        let force = self.spring.force(self.depth.max(pulse.deepest), left);
        let impulse = (force * dt).min(self.masses[0] * closing);
        pulse.absorbed += impulse * (closing - impulse / self.masses[0] / 2.0);
        impulse
    }

    /// At the deepest place, nothing goes past the end of the travel, and the metal springs back.
    /// `resisted` is the impulse that it has given in this step already.
    fn hold(&self, pulse: &mut Pulse, pair: &[Body; 2], resisted: f32, dt: f32) -> f32 {
        let mass = self.masses[1];
        let closing = relative_velocity(pair, self.points[1]).dot(pulse.inward(0));
        let stop = mass * (closing - (self.spring.travel - self.depth).max(0.0) / dt).max(0.0);
        pulse.absorbed += stop * (closing - stop / mass / 2.0);
        let has_stopped = closing - stop / mass < 1e-3 || !pulse.is_crushing();
        if !has_stopped || self.depth <= self.lasting {
            return stop;
        }
        let parting = pulse.parting_speed(self.depth - self.lasting);
        // Metal unloads softly, unless a bouncy material needs more to part in time.
        let soft = self.spring.force(pulse.deepest, 0.0) / 2.0;
        let force = soft.max(mass * parting * parting / (pulse.deepest - self.lasting).max(0.01));
        (mass * (closing + parting))
            .min(stop + force * dt - resisted)
            .max(stop)
    }
}

/// An impulse along the pulse's normal, with the friction that it brings.
fn with_friction(pulse: &Pulse, pair: &[Body; 2], point: Vec3, normal: f32) -> Vec3 {
    let inward = pulse.inward(0);
    let sliding = relative_velocity(pair, point).reject_from_normalized(inward);
    let (along, speed) = sliding.normalize_and_length();
    if speed < 1e-3 || normal == 0.0 {
        return inward * normal;
    }
    let sticking = felt_mass(pair, point, along) * speed;
    inward * normal + along * sticking.min(pulse.surfaces.friction * normal)
}

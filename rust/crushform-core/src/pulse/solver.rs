//! The forces of all the pulses in one tick. They are worked out together, because a car in a queue
//! is in two.

use glam::Vec3;

use super::Pulse;
use super::body::{Body, felt_mass, relative_velocity};
use super::spring::Spring;

/// Seconds in a step of the solver. Shorter steps cost time, and change the travel by millimetres.
const SUBSTEP: f32 = 0.001;
const MOST_SUBSTEPS: f32 = 34.0;

/// One pulse within the tick.
struct Working {
    spring: Spring,
    lasting: f32,
    mass: f32,
    /// It counts twice: once for the energy that is towed, and once as the engine shares the force out.
    heft: f32,
    depth: f32,
    /// The part of its impulses that shows in the tick's mean velocity.
    mean: Vec3,
}

/// Gives `bodies` the velocities for the coming step. Each pulse comes with the places of its two.
///
/// An engine moves a body at one velocity for a whole step. So it is given the mean velocity of the
/// tick, and the rest of the impulse follows in the next. The impulses are equal and opposite.
pub fn push(pulses: &mut [(&mut Pulse, [usize; 2])], bodies: &mut [Body], dt: f32) {
    let count = (dt / SUBSTEP).ceil().clamp(1.0, MOST_SUBSTEPS);
    let mut moving = bodies.to_vec();
    let begin = |(pulse, places): &(&mut Pulse, [usize; 2])| Working {
        spring: pulse.spring(),
        lasting: pulse.lasting(),
        mass: felt_mass(
            &places.map(|it| bodies[it]),
            pulse.reading.point,
            pulse.inward(0),
        ),
        heft: pulse.heft(),
        depth: pulse.reading.depth,
        mean: Vec3::ZERO,
    };
    let mut all: Vec<Working> = pulses.iter().map(begin).collect();
    for step in 0..count as usize {
        for ((pulse, places), working) in pulses.iter_mut().zip(&mut all) {
            let impulse = working.impulse(pulse, places.map(|it| moving[it]), dt / count);
            kick(&mut moving, *places, pulse.reading.point, impulse);
            // The last of a rebound is not put off, since the pulse may end in this tick.
            let put_off = if pulse.is_crushing() {
                step as f32 / count
            } else {
                0.0
            };
            working.mean += impulse * (1.0 - put_off);
            pulse.owed += impulse * put_off;
        }
    }
    for ((pulse, places), working) in pulses.iter_mut().zip(&all) {
        let before = pulse.central_speed(&places.map(|it| bodies[it]));
        kick(bodies, *places, pulse.reading.point, working.mean);
        pulse.taken += before - pulse.central_speed(&places.map(|it| bodies[it]));
    }
    for (pulse, places) in pulses {
        pulse.sent = places.map(|it| bodies[it]);
        pulse.age += dt;
    }
}

fn kick(bodies: &mut [Body], places: [usize; 2], point: Vec3, impulse: Vec3) {
    bodies[places[0]].kick(point, impulse);
    bodies[places[1]].kick(point, -impulse);
}

impl Working {
    /// The impulse on the first body in a step of `dt` seconds.
    fn impulse(&mut self, pulse: &mut Pulse, pair: [Body; 2], dt: f32) -> Vec3 {
        let (point, inward, mass) = (pulse.reading.point, pulse.inward(0), self.mass);
        let relative = relative_velocity(&pair, point);
        let closing = relative.dot(inward);
        let stopping = mass * closing;
        let force = |left: f32| self.spring.force(self.depth.max(pulse.deepest), left);
        let mut normal = if self.depth < 0.0 || closing <= 0.0 {
            0.0
        } else {
            stopping.min(force(self.heft * self.heft * stopping * closing / 2.0) * dt)
        };
        // Nothing goes past the end of the travel, however short that is.
        normal = normal.max(stopping - mass * (self.spring.travel - self.depth).max(0.0) / dt);
        pulse.absorbed += normal * (closing - normal / mass / 2.0);
        if normal >= stopping && self.depth > self.lasting {
            let parting = pulse.parting_speed(self.depth - self.lasting);
            let wanted = stopping + mass * parting;
            // Metal unloads softly, unless a bouncy material needs more to part in time.
            let room = (pulse.deepest - self.lasting).max(0.01);
            let most = (force(0.0) / 2.0).max(mass * parting * parting / room) * dt;
            normal = normal.max(wanted.min(normal + most));
        }
        pulse.closing_speed = closing - normal / mass;
        self.depth += pulse.closing_speed * dt;
        pulse.deepest = pulse.deepest.max(self.depth);
        pulse.fastest = pulse.fastest.max(closing);

        let (along, sliding) = (relative - inward * closing).normalize_and_length();
        if sliding < 1e-3 || normal == 0.0 {
            return inward * normal;
        }
        let sticking = felt_mass(&pair, point, along) * sliding;
        inward * normal + along * sticking.min(pulse.surfaces.friction * normal)
    }
}

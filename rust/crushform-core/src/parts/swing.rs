//! A loose part as a pendulum on its moving body. It is only a picture: it pushes nothing, and each
//! peer works it out for itself.

use glam::{Affine3A, Vec3};

use super::Hinge;
use crate::contact::TELEPORT_SPEED;

/// The share of its speed that a part keeps when it hits a stop.
const BOUNCE: f32 = 0.4;
/// Slows it in step with its speed, for each second.
const DAMPING: f32 = 1.2;
/// What a bent hinge resists, in radians a second squared. It brings the part to rest.
const FRICTION: f32 = 0.25;
/// Air's push on a panel, in m/s² for each (m/s)². Higher lifts a bonnet at a lower speed.
const AIR: f32 = 0.06;
/// An open edge scoops air, as if the part were this many radians further open.
const SCOOP: f32 = 0.3;
/// How much that push wavers, and how many times for each metre of air that passes.
const BUFFET: (f32, f32) = (0.6, 0.23);
/// In radians a second: how fast a part springs open, and the fastest that it ever turns.
const SPRING_OPEN: f32 = 2.5;
const FASTEST: f32 = 14.0;
/// The shortest arm, in metres. A part that is hinged through its middle turns as if it had this.
const SHORTEST_ARM: f32 = 0.05;

/// A body's last three poses, from its frame to the world. Poses, unlike velocities, are also right
/// for a body that a script or the network moves.
#[derive(Clone, Copy, Debug)]
pub struct Ride {
    poses: [Affine3A; 3],
    /// How many steps between them are known.
    steps: u8,
    dt: f32,
}

impl Ride {
    pub fn new(pose: Affine3A) -> Self {
        Self {
            poses: [pose; 3],
            steps: 0,
            dt: 1.0,
        }
    }

    /// Notes the pose `dt` seconds, more than 0, after the last.
    pub fn advance(&mut self, pose: Affine3A, dt: f32) {
        let travel = pose.translation.distance(self.poses[0].translation);
        if travel <= TELEPORT_SPEED * dt {
            self.poses = [pose, self.poses[0], self.poses[1]];
            (self.steps, self.dt) = ((self.steps + 1).min(2), dt);
        } else {
            *self = Self::new(pose);
        }
    }

    pub(super) fn travel(&self) -> f32 {
        (self.poses[0].translation).distance(self.poses[1].translation)
    }

    pub fn is_still(&self) -> bool {
        self.steps == 2 && self.poses[0] == self.poses[1] && self.poses[1] == self.poses[2]
    }

    /// The velocity in the world of a point of the body, `age` steps ago.
    fn velocity_at(&self, point: Vec3, age: usize) -> Vec3 {
        let (after, before) = (self.poses[age], self.poses[age + 1]);
        // Subtracting first keeps it exact far from the world's origin.
        let turned = (after.matrix3 - before.matrix3).mul_vec3(point);
        (turned + Vec3::from(after.translation - before.translation)) / self.dt
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swing {
    pub angle: f32,
    /// In radians a second.
    pub speed: f32,
    /// How much air has passed, in waverings.
    phase: f32,
}

impl Swing {
    /// A part whose latch has just let go.
    pub fn sprung(hinge: &Hinge) -> Self {
        Self {
            angle: hinge.ajar,
            speed: SPRING_OPEN * hinge.limit,
            phase: 0.0,
        }
    }

    /// A part that has been loose for some time.
    pub fn hanging(hinge: &Hinge) -> Self {
        Self {
            angle: hinge.rest,
            ..Self::default()
        }
    }

    /// Follows the ride's last step. `gravity` is in the world.
    pub fn step(&mut self, hinge: &Hinge, ride: &Ride, gravity: Vec3) {
        if ride.steps < 2 {
            return;
        }
        let (dt, middle) = (
            ride.dt,
            hinge.turn(self.angle).transform_point3(hinge.middle),
        );
        let arm = ride.poses[0].transform_vector3(hinge.axis.cross(middle - hinge.pivot));
        let (onward, length) = (arm.normalize_or_zero(), arm.length().max(SHORTEST_ARM));
        let velocity = ride.velocity_at(middle, 0);
        let jolt = velocity - ride.velocity_at(middle, 1);

        self.phase = (self.phase + velocity.length() * dt * BUFFET.1).fract();
        let gust = 1.0 + BUFFET.0 * ((self.phase - 0.5).abs() * 4.0 - 1.0);
        let face = onward + ride.poses[0].transform_vector3(hinge.axis).cross(onward) * SCOOP;
        let air = -velocity.dot(face) * velocity.length() * AIR * gust;
        // A plate that turns about an edge has 4/3 of the inertia of a weight at its middle.
        let pushed = ((gravity * dt - jolt).dot(onward) + air * dt) * 0.75 / length;
        let speed = self.speed + pushed + (hinge.rest - self.angle) * hinge.pull * dt;
        let slowed = (speed.abs() - FRICTION * dt).max(0.0) / (1.0 + DAMPING * dt);
        let speed = slowed.min(FASTEST).copysign(speed);

        let free = self.angle + speed * dt;
        let angle = free.max(hinge.ajar).min(hinge.limit);
        // What merely leans on a stop does not bounce off it.
        let arrival = if self.speed.abs() > pushed.abs() && angle != self.angle {
            speed
        } else {
            0.0
        };
        self.speed = if angle == free {
            speed
        } else {
            -arrival * BOUNCE
        };
        self.angle = angle;
    }

    /// How fast the swing carries the part's middle, in the body's frame.
    pub fn velocity(&self, hinge: &Hinge) -> Vec3 {
        let middle = hinge.turn(self.angle).transform_point3(hinge.middle);
        hinge.axis.cross(middle - hinge.pivot) * self.speed
    }
}

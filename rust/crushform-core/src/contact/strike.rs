//! The contacts of a body that a script moves until it is blocked, such as a CharacterBody3D.
//!
//! It stops just short of what blocks it, so the physics engine sees no collision at all.

use glam::Vec3;

use super::bodies::{Collider, ColliderKind, Contact, Motion, SAME_FACE};
use super::track::{LEAST_LOSS, Track};

/// One body's side of a meeting with another.
#[derive(Clone, Debug)]
pub struct Strike {
    pub body: Motion,
    pub contacts: Vec<Contact>,
}

/// A scripted body, and how heavy it is.
pub struct Striker<'a> {
    pub track: &'a mut Track,
    pub collider: Collider,
    pub mass: f32,
    /// The way that its roof faces. What is under it is met by its wheels.
    pub up: Vec3,
}

impl Striker<'_> {
    /// The striker's side and the other's, given the points and normals at which they touch.
    pub fn strike(&mut self, mut other: Collider, touches: &[(Vec3, Vec3)]) -> Option<[Strike; 2]> {
        let touches = || {
            touches
                .iter()
                .filter(|(_, normal)| normal.dot(self.up) < SAME_FACE)
        };
        let (&(point, normal), (steady, now)) = (touches().next()?, self.track.steady_and_now()?);
        let is_blocked = (now - steady).dot(normal) > LEAST_LOSS;
        let velocity = if is_blocked { steady } else { now };
        let mass = self.mass.min(other.motion.inverse_mass.recip());
        // The other's own approach is a collision of its own.
        let others = other.motion.velocity_at(point);
        other.motion = Motion::sliding(others - normal * others.dot(normal).max(0.0), None);
        // It is stopped dead even by a cone, so the lighter of the two sets the energy.
        let body = Motion::sliding(velocity, Some(mass));
        let own = Collider {
            motion: body,
            kind: ColliderKind::Character,
            ..self.collider
        };
        let spent = self.track.touch(normal);
        let unreal_speed = if is_blocked { spent } else { velocity.length() };
        let side = |body: Motion, collider: Collider, sign: f32| Strike {
            body,
            contacts: touches()
                .map(|&(point, normal)| Contact {
                    unreal_speed,
                    ..Contact::new(collider, point, normal * sign)
                })
                .collect(),
        };
        let sides = [side(body, other, 1.0), side(other.motion, own, -1.0)];
        if is_blocked {
            self.track.spend(normal, velocity);
        }
        Some(sides)
    }
}

//! What scripts and the physics engine do to the bodies of a pulse between two of its ticks.

use glam::Vec3;

use super::body::{Body, central_speed};
use super::face::SIGNS;

/// A body that is this much further from where it was going, in metres, was teleported.
const TELEPORT: f32 = 0.75;
/// More speed than this from nowhere, in metres a second, was assigned by a script.
const ASSIGNED: f32 = 0.75;
/// What a car tows counts as up to this many times its own mass.
const MOST_HEFT: f32 = 8.0;

#[derive(Debug)]
pub(super) struct Outsiders {
    /// The bodies as they were sent into the last step.
    pub sent: [Body; 2],
    /// The closing speed that the pulse has taken from their centres, and how much of that the
    /// engine has given back, as it does from a trailer.
    pub taken: f32,
    regained: f32,
    /// A script keeps assigning a velocity against the pulse.
    pub is_driven: bool,
}

impl Outsiders {
    pub fn new(bodies: [Body; 2]) -> Self {
        Self {
            sent: bodies,
            taken: 0.0,
            regained: 0.0,
            is_driven: false,
        }
    }

    /// Takes from the bodies any speed that a script has assigned against `inward`, which points
    /// into the first. `written` is each one's velocity as its scripts left it, before its wheels
    /// pushed it. False if a body has been teleported.
    pub fn undo(
        &mut self,
        bodies: &mut [Body; 2],
        written: [Vec3; 2],
        inward: Vec3,
        dt: f32,
    ) -> bool {
        for (side, body) in bodies.iter_mut().enumerate() {
            let (sent, motion) = (&self.sent[side].motion, &mut body.motion);
            let moved = Vec3::from(body.pose.translation - self.sent[side].pose.translation);
            if moved.length() > 1.5 * sent.linear_velocity.length() * dt + TELEPORT {
                return false;
            }
            let onward = -inward * SIGNS[side];
            let real = (motion.center_of_mass - sent.center_of_mass) / dt;
            let borne_out = real.dot(onward).max(sent.linear_velocity.dot(onward));
            let said = written[side]
                .dot(onward)
                .min(motion.linear_velocity.dot(onward));
            if said - borne_out > ASSIGNED && motion.is_dynamic() && sent.is_dynamic() {
                motion.linear_velocity -= onward * (said - borne_out);
                self.is_driven = true;
            }
        }
        self.regained += central_speed(bodies, inward) - central_speed(&self.sent, inward);
        true
    }

    /// How many times heavier the bodies have proved than they are alone.
    pub fn heft(&self) -> f32 {
        let kept = (self.taken - self.regained).max(self.taken / MOST_HEFT);
        if self.taken > ASSIGNED {
            (self.taken / kept).max(1.0)
        } else {
            1.0
        }
    }
}

//! A body in a pulse, and what impulses do to it.

use glam::{Affine3A, Vec3};

use crate::contact::Motion;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// From its frame to the world.
    pub pose: Affine3A,
    pub motion: Motion,
}

impl Body {
    pub const SCENERY: Self = Self {
        pose: Affine3A::IDENTITY,
        motion: Motion::FIXED,
    };

    pub fn up(&self) -> Vec3 {
        self.pose.y_axis.into()
    }

    /// The speed that a unit impulse gives to a point, along a unit direction.
    pub(super) fn give(&self, point: Vec3, direction: Vec3) -> f32 {
        let lever = (point - self.motion.center_of_mass).cross(direction);
        self.motion.inverse_mass + lever.dot(self.motion.inverse_inertia * lever)
    }

    pub(super) fn kick(&mut self, point: Vec3, impulse: Vec3) {
        let motion = &mut self.motion;
        motion.linear_velocity += impulse * motion.inverse_mass;
        motion.angular_velocity +=
            motion.inverse_inertia * (point - motion.center_of_mass).cross(impulse);
    }
}

/// What the two bodies' physics materials make together.
#[derive(Clone, Copy, Debug)]
pub struct Surfaces {
    pub friction: f32,
    pub bounce: f32,
}

/// The velocity of the second body over the first, at a point.
pub(super) fn relative_velocity([first, second]: &[Body; 2], point: Vec3) -> Vec3 {
    second.motion.velocity_at(point) - first.motion.velocity_at(point)
}

/// The mass that a push between two bodies meets.
pub(super) fn felt_mass([first, second]: &[Body; 2], point: Vec3, direction: Vec3) -> f32 {
    (first.give(point, direction) + second.give(point, direction)).recip()
}

/// How fast the two centres of mass are closing, along a direction that points into the first.
pub(super) fn central_speed([first, second]: &[Body; 2], inward: Vec3) -> f32 {
    (second.motion.linear_velocity - first.motion.linear_velocity).dot(inward)
}

//! A body's last step, as its wheels and the weather see it.

use glam::{Affine3A, Vec3};

/// How the body moved in the last tick. Poses, unlike velocities, are true of every kind of body.
#[derive(Clone, Copy)]
pub struct Stride {
    pub to_world: Affine3A,
    pub before: Affine3A,
    pub dt: f32,
}

impl Stride {
    /// In the body's frame.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        let moved = self.to_world.transform_point3(point) - self.before.transform_point3(point);
        self.turned_to_frame(moved / self.dt)
    }

    pub fn turned_to_frame(&self, vector: Vec3) -> Vec3 {
        self.to_world.matrix3.transpose() * vector
    }
}

//! What a ray has met.

use glam::{Affine3A, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub point: Vec3,
    pub normal: Vec3,
}

impl RayHit {
    pub fn transformed(self, by: Affine3A) -> Self {
        Self {
            point: by.transform_point3(self.point),
            normal: by.transform_vector3(self.normal),
        }
    }
}

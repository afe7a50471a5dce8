//! The axes of a push.

use glam::{Affine3A, Vec2, Vec3};

use crate::Bounds;

/// A plane through `origin`, facing along a push. For a push from the side, `up` is upright.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub origin: Vec3,
    pub inward: Vec3,
    pub across: Vec3,
    pub up: Vec3,
}

impl Frame {
    /// Two nearly equal directions give nearly equal axes, except at 45° from the vertical.
    pub fn new(origin: Vec3, inward: Vec3) -> Self {
        let upright = if inward.y * inward.y < 0.5 {
            Vec3::Y
        } else {
            Vec3::Z
        };
        let across = upright.cross(inward).normalize_or_zero();
        Self {
            origin,
            inward,
            across,
            up: inward.cross(across),
        }
    }

    /// The same plane and axes in another space, which has the same scale.
    pub fn transformed(&self, by: Affine3A) -> Self {
        Self {
            origin: by.transform_point3(self.origin),
            inward: by.transform_vector3(self.inward),
            across: by.transform_vector3(self.across),
            up: by.transform_vector3(self.up),
        }
    }

    /// Where `point` lies on the plane.
    pub fn column(&self, point: Vec3) -> Vec2 {
        let offset = point - self.origin;
        Vec2::new(offset.dot(self.across), offset.dot(self.up))
    }

    /// How far `point` lies behind the plane.
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.inward)
    }

    pub fn point(&self, column: Vec2) -> Vec3 {
        self.origin + self.across * column.x + self.up * column.y
    }

    /// The lowest and highest column that `bounds` covers.
    pub fn outline(&self, bounds: &Bounds) -> (Vec2, Vec2) {
        let (across, up) = (bounds.span(self.across), bounds.span(self.up));
        let origin = Vec2::new(self.origin.dot(self.across), self.origin.dot(self.up));
        (
            Vec2::new(across.0, up.0) - origin,
            Vec2::new(across.1, up.1) - origin,
        )
    }
}

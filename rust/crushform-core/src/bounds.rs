//! Axis-aligned boxes.

use glam::{Affine3A, BVec3, Vec3};
use serde::{Deserialize, Serialize};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn centered(center: Vec3, size: Vec3) -> Self {
        Self {
            min: center - size / 2.0,
            max: center + size / 2.0,
        }
    }

    /// The box of some points after a transform.
    pub fn around(points: &[Vec3], by: Affine3A) -> Option<Self> {
        let points = points.iter().map(|point| by.transform_point3(*point));
        points
            .map(|point| Self::centered(point, Vec3::ZERO))
            .reduce(Self::union)
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub fn center(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// Bits 0, 1 and 2 of a corner's place are set where it is high along X, Y and Z.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            let is_high = BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0);
            Vec3::select(is_high, self.max, self.min)
        })
    }

    pub fn is_finite(&self) -> bool {
        self.size().is_finite()
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Its size is negative on an axis where the two do not meet.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// The same box with X negated.
    pub fn mirrored(self) -> Self {
        Self {
            min: self.min.with_x(-self.max.x),
            max: self.max.with_x(-self.min.x),
        }
    }

    pub fn has_volume(&self) -> bool {
        self.is_finite() && self.size().min_element() > 0.0
    }

    pub fn grown(self, by: f32) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    pub fn closest_point(&self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        self.closest_point(point) == point
    }

    /// The inward normal of the face that `point` is nearest.
    pub fn inward_at(&self, point: Vec3) -> Vec3 {
        let offset = point - self.center();
        let axis = (offset.abs() - self.size() / 2.0).max_position();
        Vec3::AXES[axis] * -offset[axis].signum()
    }

    /// The lowest and highest `point · axis` inside the box.
    pub fn span(&self, axis: Vec3) -> (f32, f32) {
        let middle = self.center().dot(axis);
        let half = self.size().dot(axis.abs()) / 2.0;
        (middle - half, middle + half)
    }

    /// The smallest box around this one after a transform.
    pub fn transformed(&self, by: Affine3A) -> Self {
        Self::centered(
            by.transform_point3(self.center()),
            by.matrix3.abs() * self.size(),
        )
    }

    /// How far from `point` the line along `direction` enters and leaves the box.
    pub fn crossing(&self, point: Vec3, direction: Vec3) -> Option<(f32, f32)> {
        let (mut enter, mut leave) = (f32::MIN, f32::MAX);
        for axis in 0..3 {
            let (low, high) = (self.min[axis] - point[axis], self.max[axis] - point[axis]);
            if direction[axis].abs() > 1e-6 {
                let (a, b) = (low / direction[axis], high / direction[axis]);
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }
}

//! How rigid things ride on bent metal: lamps, and the mounts of wheels.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::wheel::{Displacement, Wheel, WheelDamage};
use crate::Layout;

/// How far a wheel toes out for each radius that it is shifted, in radians, at a pull of 1.
const TOE_PER_RADIUS: f32 = 0.08;
/// The most toe at a pull of 1, in radians.
const MOST_TOE: f32 = 0.12;

/// How the panel at `point` has turned. `normal` is the panel's at rest; if zero, that of the
/// nearest side of the skin's box.
///
/// Only directions along the panel count. The metal behind a dent is sheared, and its own turn is
/// half the panel's.
pub fn panel_turn(layout: &Layout, moved: Displacement, point: Vec3, normal: Vec3) -> Quat {
    let normal = normal.normalize_or(layout.skin().inward_at(point));
    let (across, up) = normal.any_orthonormal_pair();
    let reach = layout.cell_size() / 2.0;
    let bent = |along: Vec3| {
        along + (moved(point + along * reach) - moved(point - along * reach)) / (2.0 * reach)
    };
    let (a, b) = (bent(across), bent(up));
    if (a, b) == (across, up) {
        return Quat::IDENTITY;
    }
    // The nearest pair of square axes, whichever pair was bent.
    let turned = a.cross(b).try_normalize().and_then(|facing| {
        let first = (a + b.cross(facing)).try_normalize()?;
        Some(Mat3::from_cols(first, facing.cross(first), facing))
    });
    turned.map_or(Quat::IDENTITY, |turned| {
        let rest = Mat3::from_cols(across, up, across.cross(up));
        Quat::from_mat3(&(turned * rest.transpose())).normalize()
    })
}

/// A sprung wheel, at rest in the body's frame.
#[derive(Clone, Copy, Debug)]
pub struct Mount {
    /// The top of its spring. X is the axle and Y is up.
    pub pose: Affine3A,
    pub spring_length: f32,
    pub radius: f32,
}

impl Mount {
    pub fn wheel(&self) -> Wheel {
        let hub = Vec3::from(self.pose.translation) - self.axis(Vec3::Y) * self.spring_length;
        Wheel::around(hub, self.axis(Vec3::X), self.radius)
    }

    /// Where it is once its wheel has moved and leant. With a `pull`, it toes out, so that the car
    /// drags towards its bent corner whichever way it drives.
    pub fn bent(&self, layout: &Layout, damage: WheelDamage, pull: f32) -> Affine3A {
        let (hub, shift) = (self.wheel().hub(), damage.shift);
        if shift == Vec3::ZERO {
            return self.pose;
        }
        let (corner, axle) = (hub - layout.skin().center(), self.axis(Vec3::X));
        let side = (corner.dot(axle) * corner.dot(axle.cross(Vec3::Y))).signum();
        let toe = (TOE_PER_RADIUS * shift.length() / self.radius).min(MOST_TOE) * pull * side;
        let turn = Quat::from_rotation_y(toe) * Quat::from_scaled_axis(damage.lean);
        Affine3A::from_rotation_translation(turn, hub + shift - turn * hub) * self.pose
    }

    /// Where it is once its wheel has gone: so high that its ray ends where its spring began.
    pub fn lost(&self) -> Affine3A {
        let lift = self.axis(Vec3::Y) * (self.spring_length + self.radius);
        Affine3A::from_translation(lift) * self.pose
    }

    fn axis(&self, axis: Vec3) -> Vec3 {
        self.pose.transform_vector3(axis).normalize_or_zero()
    }
}

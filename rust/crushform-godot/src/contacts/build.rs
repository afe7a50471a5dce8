//! What seldom changes about a body, and so need not be read every tick.

use crushform_core::contact::Motion;
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsDirectBodyState3D, PhysicsServer3D};
use godot::prelude::*;

use super::sensor::motion_of;
use crate::convert::ToCore;
use crate::wiring::turn_in;

pub struct Build {
    pub mode: BodyMode,
    /// The layers that can push the body.
    pub mask: u32,
    /// As it was read, in the world.
    pub motion: Motion,
    /// These two are in the body's frame.
    center: Vec3,
    inverse_inertia: Mat3,
}

impl Build {
    pub fn read(body: Rid, state: &Gd<PhysicsDirectBodyState3D>, mode: BodyMode) -> Self {
        let (motion, turn) = (
            motion_of(state, mode),
            turn_in(state.get_transform().basis).core(),
        );
        Self {
            mode,
            mask: PhysicsServer3D::singleton().body_get_collision_mask(body),
            center: state.get_center_of_mass_local().core(),
            inverse_inertia: turn.transpose() * motion.inverse_inertia * turn,
            motion,
        }
    }

    /// Its motion in another pose, at these linear and angular velocities.
    pub fn moving(&self, to_world: Affine3A, velocities: [Vec3; 2]) -> Motion {
        let turn = Mat3::from(to_world.matrix3);
        Motion {
            center_of_mass: to_world.transform_point3(self.center),
            linear_velocity: velocities[0],
            angular_velocity: velocities[1],
            inverse_mass: self.motion.inverse_mass,
            inverse_inertia: turn * self.inverse_inertia * turn.transpose(),
        }
    }
}

//! How a body moves, now and just before the last step.

use crushform_core::contact::Motion;
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsDirectBodyState3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;
use crate::engine::transforms::turn_in;

/// What seldom changes about a body, and so need not be read every tick.
pub struct MassProperties {
    pub mode: BodyMode,
    /// The layers that can push the body.
    pub mask: u32,
    /// As it was read, in the world.
    pub motion: Motion,
    /// These two are in the body's frame.
    center: Vec3,
    inverse_inertia: Mat3,
}

impl MassProperties {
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

/// What is noted just before every step.
pub struct Noted {
    pub dt: f32,
    /// Of the nodes: a script may have moved them this tick, and the server has not yet been told.
    /// The first is from the car's frame to the world, and the second from the physics body's.
    pub poses: [Affine3A; 2],
    pub velocities: [Vec3; 2],
    pub real: Option<Motion>,
    /// What already touched the body, and its real velocity if that is known. Godot Physics
    /// misreports the velocities of these.
    pub touching: Vec<(Rid, Motion, Option<Vec3>)>,
}

/// A rigid body keeps its mass while it is frozen.
pub fn own_mass(body: &Gd<Object>) -> Option<f32> {
    Some(body.clone().try_cast::<RigidBody3D>().ok()?.get_mass())
}

pub fn is_dynamic(mode: BodyMode) -> bool {
    mode == BodyMode::RIGID || mode == BodyMode::RIGID_LINEAR
}

/// The mode decides what can move: Jolt gives static bodies a mass, and frozen ones keep theirs.
pub fn motion_of(state: &Gd<PhysicsDirectBodyState3D>, mode: BodyMode) -> Motion {
    if mode == BodyMode::STATIC {
        return Motion::FIXED;
    }
    Motion {
        center_of_mass: (state.get_transform().origin + state.get_center_of_mass()).core(),
        linear_velocity: state.get_linear_velocity().core(),
        angular_velocity: state.get_angular_velocity().core(),
        inverse_mass: if is_dynamic(mode) {
            state.get_inverse_mass()
        } else {
            0.0
        },
        inverse_inertia: if mode == BodyMode::RIGID {
            state.get_inverse_inertia_tensor().core()
        } else {
            Mat3::ZERO
        },
    }
}

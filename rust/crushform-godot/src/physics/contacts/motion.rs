//! How a body moves, now and just before the last step.

use crushform_core::contact::Motion;
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsDirectBodyState3D, PhysicsServer3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;
use crate::engine::transforms::turn_in;

/// The furthest that an engine moves a body out of an overlap in one step, in metres.
const MOST_PUSHED_OUT: f32 = 0.25;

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
    /// Of the node: a script may have moved it this tick, and the server has not yet been told.
    pub to_world: Affine3A,
    pub velocities: [Vec3; 2],
    pub touching: Vec<(Rid, Motion)>,
}

impl Noted {
    pub fn with(self, mass: &MassProperties) -> Before {
        Before {
            dt: self.dt,
            to_world: self.to_world,
            to_frame: self.to_world.inverse(),
            motion: mass.moving(self.to_world, self.velocities),
            mask: mass.mask,
            touching: self.touching,
        }
    }
}

/// The world just before a step. The contacts reported after the step belong to it.
pub struct Before {
    pub dt: f32,
    pub to_world: Affine3A,
    pub to_frame: Affine3A,
    pub motion: Motion,
    /// The layers that can push the body.
    pub mask: u32,
    /// What already touched the body. Godot Physics misreports the velocities of these.
    pub touching: Vec<(Rid, Motion)>,
}

impl Before {
    /// Whether one step can have led from here to `now`. If not, something moved the body after it
    /// was noted, as a deferred respawn does, and its velocity is not known.
    pub fn leads_to(&self, now: &Motion) -> bool {
        let step = self
            .motion
            .linear_velocity
            .length()
            .max(now.linear_velocity.length())
            * self.dt;
        let stepped_from = now.center_of_mass - now.linear_velocity * self.dt;
        !now.is_dynamic()
            || stepped_from.distance(self.motion.center_of_mass) <= step + MOST_PUSHED_OUT
    }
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

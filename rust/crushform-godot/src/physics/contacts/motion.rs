//! How a body moves, now and just before the last step.

use crushform_core::contact::{MassFrame, Motion};
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, RigidBody3D};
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
    pub frame: MassFrame,
}

impl MassProperties {
    pub fn read(body: Rid, state: &Gd<PhysicsDirectBodyState3D>, mode: BodyMode) -> Self {
        let motion = motion_of(state, mode);
        let turn = turn_in(state.get_transform().basis).core();
        Self {
            mode,
            mask: PhysicsServer3D::singleton().body_get_collision_mask(body),
            frame: MassFrame::new(&motion, turn, state.get_center_of_mass_local().core()),
            motion,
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
    pub touching: Vec<Touching>,
}

/// A loose body that already touched the car. Godot Physics misreports the velocities of these.
pub struct Touching {
    pub rid: Rid,
    pub motion: Motion,
    pub real_velocity: Option<Vec3>,
}

impl Noted {
    pub fn touching(&self, rid: Rid) -> Option<&Touching> {
        self.touching.iter().find(|it| it.rid == rid)
    }
}

/// A rigid body keeps its mass while it is frozen.
pub fn own_mass(body: &Gd<PhysicsBody3D>) -> Option<f32> {
    Some(body.clone().try_cast::<RigidBody3D>().ok()?.get_mass())
}

pub fn is_character(body: &Gd<PhysicsBody3D>, mode: BodyMode) -> bool {
    mode == BodyMode::KINEMATIC && body.is_class("CharacterBody3D")
}

pub fn is_dynamic(mode: BodyMode) -> bool {
    mode == BodyMode::RIGID || mode == BodyMode::RIGID_LINEAR
}

/// The mode decides what can move: Jolt gives static bodies a mass, and frozen ones keep theirs.
pub fn motion_of(state: &Gd<PhysicsDirectBodyState3D>, mode: BodyMode) -> Motion {
    if mode == BodyMode::STATIC {
        return Motion::FIXED;
    }
    let inverse_mass = is_dynamic(mode).then(|| state.get_inverse_mass());
    let inverse_inertia = (mode == BodyMode::RIGID).then(|| state.get_inverse_inertia_tensor());
    Motion {
        center_of_mass: (state.get_transform().origin + state.get_center_of_mass()).core(),
        linear_velocity: state.get_linear_velocity().core(),
        angular_velocity: state.get_angular_velocity().core(),
        inverse_mass: inverse_mass.unwrap_or(0.0),
        inverse_inertia: inverse_inertia.map_or(Mat3::ZERO, ToCore::core),
    }
}

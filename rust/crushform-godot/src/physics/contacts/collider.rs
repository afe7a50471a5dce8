//! What is known of something that the body touches.

use std::sync::Arc;

use crushform_core::contact::{Collider, ColliderKind, Motion, estimated_mass};
use crushform_core::wreck::Hull;
use glam::{Affine3A, Quat};
use godot::classes::physics_server_3d::{BodyMode, ShapeType};
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

use super::motion::{Noted, Touching, is_character, motion_of};
use crate::model::hull;

/// Marks the id of a body that has no node. Godot keeps this bit for reference-counted objects.
const NO_NODE: u64 = 1 << 63;

/// What a car's neighbours must know of it.
#[derive(Clone)]
pub struct CarBody {
    pub car: InstanceId,
    pub dents: bool,
    /// In kilograms, if its body has no mass of its own.
    pub mass: f32,
    /// How it really moved before the last step, if that is known.
    pub real: Option<Motion>,
    /// Its shapes in its frame, if it is a wreck.
    pub hull: Option<Arc<Hull>>,
}

#[derive(Clone)]
pub struct Touched {
    pub rid: Rid,
    /// As it was before the step, but for its velocities.
    pub collider: Collider,
    /// If it is dynamic.
    pub motion_now: Option<Motion>,
    /// How a car that physics moves really moved before the step.
    pub real: Option<Motion>,
    /// How the step moved it, in world space.
    pub step: Affine3A,
    /// Its collision layers, if it is dynamic.
    pub layers: Option<u32>,
    pub(super) hull: Option<Arc<Hull>>,
    /// The last of its shapes that was asked about, and its radius if it is a sphere.
    sphere: Option<(i32, Option<f32>)>,
}

impl Touched {
    /// `plate` is that of the press that it is in. `None` if it has been freed since the step.
    pub fn read(
        rid: Rid,
        object_id: u64,
        dt: f32,
        car: Option<&CarBody>,
        plate: Option<u64>,
    ) -> Option<Self> {
        let object = object_of(object_id);
        if object.is_none() && object_id != 0 {
            return None;
        }
        // CSG and GridMaps never move, and may already have replaced the body that was hit.
        let body = object.map(Gd::try_cast::<PhysicsBody3D>);
        let mut server = PhysicsServer3D::singleton();
        let state = (!matches!(body, Some(Err(_))))
            .then(|| server.body_get_direct_state(rid))
            .flatten();
        let mode = (state.as_ref()).map_or(BodyMode::STATIC, |_| server.body_get_mode(rid));
        let mut now = state.map_or(Motion::FIXED, |state| motion_of(&state, mode));

        let character = (body.and_then(Result::ok)).filter(|body| is_character(body, mode));
        // A player is as light as its size says, though the engine lets nothing push it.
        if let (Some(player), None) = (&character, car) {
            let bounds = hull::around(&player.clone().upcast());
            now.inverse_mass = estimated_mass(bounds.unwrap_or_default()).recip();
        }
        let was_at = now.center_of_mass - now.linear_velocity * dt;
        let turn = Quat::from_scaled_axis(now.angular_velocity * dt);
        let collider = Collider {
            id: id_of(rid, object_id),
            motion: Motion {
                center_of_mass: was_at,
                ..now
            },
            kind: match plate {
                Some(plate) => ColliderKind::Pressed(plate),
                None if character.is_some() => ColliderKind::Character,
                None if mode == BodyMode::KINEMATIC => ColliderKind::Kinematic,
                None => ColliderKind::Ordinary,
            },
            dents: car.is_some_and(|car| car.dents),
        };
        Some(Self {
            rid,
            collider,
            motion_now: now.is_dynamic().then_some(now),
            real: car.filter(|_| now.is_dynamic()).and_then(|car| car.real),
            step: Affine3A::from_rotation_translation(turn, now.center_of_mass - turn * was_at),
            layers: (now.is_dynamic()).then(|| server.body_get_collision_layer(rid)),
            hull: car.and_then(|car| car.hull.clone()),
            sphere: None,
        })
    }

    /// What to note of a loose body for the coming step. `earlier` was noted for the last one.
    pub(super) fn touching(&self, earlier: Option<&Noted>, dt: f32) -> Option<Touching> {
        let (rid, motion) = (self.rid, self.motion_now?);
        let known = earlier.and_then(|it| it.touching(rid));
        Some(Touching {
            rid,
            motion,
            real_velocity: known.map(|it| (motion.center_of_mass - it.motion.center_of_mass) / dt),
        })
    }

    /// `None` unless its shape at this index is a sphere.
    pub fn sphere_radius(&mut self, slot: i32) -> Option<f32> {
        let read = || {
            let server = PhysicsServer3D::singleton();
            (slot >= 0 && slot < server.body_get_shape_count(self.rid)).then_some(())?;
            let shape = server.body_get_shape(self.rid, slot);
            (server.shape_get_type(shape) == ShapeType::SPHERE).then_some(())?;
            server.shape_get_data(shape).try_to().ok()
        };
        let known = self.sphere.filter(|(known, _)| *known == slot);
        let sphere = known.unwrap_or_else(|| (slot, read()));
        self.sphere.insert(sphere).1
    }
}

/// One id for each node, so that all the bodies of a GridMap make one crash.
pub fn id_of(rid: Rid, object_id: u64) -> u64 {
    if object_id == 0 {
        rid.to_u64() | NO_NODE
    } else {
        object_id
    }
}

pub fn object_of(id: u64) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id as i64)?).ok()
}

/// The node behind a collider's id, if it has one and it still exists.
pub fn node_of(collider: u64) -> Option<Gd<Node>> {
    object_of(collider)?.try_cast().ok()
}

//! One of the two bodies of a crash.

use crushform_core::Bounds;
use crushform_core::contact::{Caster, Motion};
use crushform_core::pulse::{Body, Surfaces};
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{PhysicsBody3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::{frame_of, turn_in};
use crate::model::hull;
use crate::physics::contacts::{MassProperties, caster, id_of, is_dynamic, object_of};
use crate::physics::space::Space;

#[derive(Clone)]
pub struct Party {
    pub rid: Rid,
    /// As a collider's.
    pub id: u64,
    /// `None` for scenery: CSG, a GridMap, or a static body that is no car.
    pub node: Option<Gd<PhysicsBody3D>>,
}

impl Party {
    pub fn of(node: Gd<PhysicsBody3D>) -> Self {
        Self::known(node.get_rid(), node)
    }

    pub fn known(rid: Rid, node: Gd<PhysicsBody3D>) -> Self {
        Self {
            rid,
            id: node.instance_id_unchecked().to_i64() as u64,
            node: Some(node),
        }
    }

    /// What a query has found. `None` for something that can move and has no node.
    pub fn found(rid: Rid, object_id: u64, space: &Space) -> Option<Self> {
        let node = object_of(object_id).and_then(|it| it.try_cast::<PhysicsBody3D>().ok());
        let is_static = PhysicsServer3D::singleton().body_get_mode(rid) == BodyMode::STATIC;
        let node = node.filter(|it| !is_static || space.cars.contains_key(&it.instance_id()));
        let id = id_of(rid, object_id);
        (is_static || node.is_some()).then_some(Self { rid, id, node })
    }

    pub fn instance(&self) -> Option<InstanceId> {
        self.node.as_ref().map(Gd::instance_id_unchecked)
    }

    /// Where it starts the coming step. A script may have just moved its node: a kinematic body then
    /// goes there in the step, and any other is put there before it.
    pub(super) fn transform(&self) -> Option<Transform3D> {
        let node = self
            .node
            .as_ref()
            .filter(|it| it.is_instance_valid() && it.is_inside_tree())?;
        let server = PhysicsServer3D::singleton();
        match server.body_get_mode(self.rid) {
            BodyMode::KINEMATIC => server
                .body_get_state(self.rid, BodyState::TRANSFORM)
                .try_to()
                .ok(),
            _ => Some(node.get_global_transform()),
        }
    }

    /// From its frame to the world, at the start of the coming step.
    pub fn pose(&self) -> Option<Affine3A> {
        let placed = self.transform()?;
        Some(Transform3D::new(turn_in(placed.basis), placed.origin).core())
    }

    /// As it will enter the coming step. `None` if it has left the world.
    pub fn read(&self) -> Option<Body> {
        if self.node.is_none() {
            // A game may thaw a frozen fence when it is hit.
            let rigid = object_of(self.id).and_then(|it| it.try_cast::<RigidBody3D>().ok());
            return rigid
                .is_none_or(|it| it.is_freeze_enabled())
                .then_some(Body::SCENERY);
        }
        let pose = self.pose()?;
        let mut server = PhysicsServer3D::singleton();
        let state = server.body_get_direct_state(self.rid)?;
        let mass = MassProperties::read(self.rid, &state, server.body_get_mode(self.rid));
        let Motion {
            linear_velocity,
            angular_velocity,
            ..
        } = mass.motion;
        let motion = mass.frame.moving(pose, [linear_velocity, angular_velocity]);
        (motion.linear_velocity.is_finite() && pose.inverse().is_finite())
            .then_some(Body { pose, motion })
    }

    /// The velocity that its scripts see. A vehicle's wheels add to that before the step.
    pub fn written_velocity(&self) -> Option<Vec3> {
        Some(
            self.node
                .clone()?
                .try_cast::<RigidBody3D>()
                .ok()?
                .get_linear_velocity()
                .core(),
        )
    }

    /// Sets them through the node where it can, so that scripts read them there.
    pub fn set_velocities(&self, motion: &Motion) {
        let Some(node) = self.node.clone().filter(|_| motion.is_dynamic()) else {
            return;
        };
        let [linear, angular] = [motion.linear_velocity, motion.angular_velocity].map(Vec3::engine);
        if let Ok(mut rigid) = node.try_cast::<RigidBody3D>() {
            rigid.set_linear_velocity(linear);
            rigid.set_angular_velocity(angular);
        } else if let Some(mut state) = PhysicsServer3D::singleton().body_get_direct_state(self.rid)
        {
            state.set_linear_velocity(linear);
            state.set_angular_velocity(angular);
        }
    }

    /// The box of its shapes, in its frame. Scenery has none.
    pub fn bounds(&self) -> Option<Bounds> {
        let node = self.node.clone()?.upcast::<Node3D>();
        let scale = frame_of(&node).basis.transposed() * node.get_global_basis();
        hull::of(&node, scale.core())
            .into_iter()
            .reduce(Bounds::union)
    }

    /// The way that gravity pulls it, or zero.
    pub fn down(&self) -> Vec3 {
        let state = PhysicsServer3D::singleton().body_get_direct_state(self.rid);
        state.map_or(Vec3::ZERO, |it| {
            it.get_total_gravity().core().normalize_or_zero()
        })
    }

    pub fn is_character(&self) -> bool {
        self.node
            .as_ref()
            .is_some_and(|it| it.is_class("CharacterBody3D"))
    }

    /// Whether the engine would let each of the two push the other, as far as it can move.
    pub fn collides_with(&self, other: &Self) -> bool {
        let server = PhysicsServer3D::singleton();
        let is_pushed = |one: &Self, by: &Self| {
            let masks = || {
                server.body_get_collision_mask(one.rid) & server.body_get_collision_layer(by.rid)
                    != 0
            };
            !is_dynamic(server.body_get_mode(one.rid)) || masks()
        };
        is_pushed(self, other) && is_pushed(other, self)
    }

    /// Whether either has a collision exception for the other, such as a joint makes.
    pub fn is_excepted_with(&self, other: &Self) -> bool {
        self.excepts(other) || other.excepts(self)
    }

    fn excepts(&self, other: &Self) -> bool {
        let nodes = self.node.as_ref().zip(other.node.as_ref());
        nodes.is_some_and(|(own, other)| own.get_collision_exceptions().contains(other))
    }

    /// As both engines combine physics materials.
    pub fn surfaces(&self, other: &Self) -> Surfaces {
        let both = |parameter| {
            [self.rid, other.rid].map(|rid| {
                let value = PhysicsServer3D::singleton().body_get_param(rid, parameter);
                value.try_to::<f32>().unwrap_or(0.0)
            })
        };
        let ([a, b], [c, d]) = (both(BodyParameter::FRICTION), both(BodyParameter::BOUNCE));
        Surfaces {
            friction: a.min(b).abs(),
            bounce: (c + d).clamp(0.0, 1.0),
        }
    }

    /// Rays against another as it stands now, from a frame that `to_world` places.
    pub fn caster(&self, other: &Self, to_world: Affine3A, space: &mut Space) -> Option<Caster> {
        let object = object_of(other.id).map_or(0, |_| other.id);
        let mut target = space.collider(other.rid, object)?;
        target.step = Affine3A::IDENTITY;
        Some(caster(self.rid, &target, to_world))
    }
}

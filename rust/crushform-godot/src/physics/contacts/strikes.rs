//! Finds what has blocked a body that a script moves. The engine reports no contact for that.

use std::collections::HashMap;

use crushform_core::contact::{Sensed, Strike, Striker, Track, estimate};
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{
    PhysicsBody3D, PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;

use super::collider::{Colliders, Touched, object_of};
use super::motion::own_mass;
use super::rays::caster;
use crate::engine::convert::{ToCore, ToEngine};
use crate::physics::space::Space;

/// What blocks a body is within this distance of it, and no deeper in it, in metres.
const REACH: f32 = 0.05;
const MOST_TOUCHES: i32 = 8;

/// This tick's strikes, each with the other body, by the body that takes it.
#[derive(Default)]
pub struct Strikes(HashMap<InstanceId, Vec<(Strike, Touched)>>);

impl Strikes {
    pub fn bodies(&self) -> impl Iterator<Item = InstanceId> {
        self.0.keys().copied()
    }

    /// Feels along `direction`. Returns the way to what it met, to feel along in the next tick.
    pub(super) fn feel(
        &mut self,
        body: &Gd<PhysicsBody3D>,
        (track, up): (&mut Track, Vec3),
        direction: Vec3,
        space: &Space,
        colliders: &mut Colliders,
    ) -> Option<Vec3> {
        let (rid, id, pose) = (
            body.get_rid(),
            body.instance_id(),
            body.get_global_transform(),
        );
        let (mut test, result) = (
            PhysicsTestMotionParameters3D::new_gd(),
            PhysicsTestMotionResult3D::new_gd(),
        );
        test.set_from(pose);
        test.set_motion((direction.normalize_or_zero() * REACH).engine());
        test.set_max_collisions(MOST_TOUCHES);
        let mut server = PhysicsServer3D::singleton();
        server
            .body_test_motion_ex(rid, &test)
            .result(&result)
            .done()
            .then_some(())?;

        let mut own = colliders.get(rid, id.to_i64() as u64, space.dt, space)?;
        // The server moves it in the coming step.
        let served: Transform3D = server
            .body_get_state(rid, BodyState::TRANSFORM)
            .try_to()
            .ok()?;
        own.step = (served * pose.affine_inverse()).core();
        let mass_of = |id: u64| {
            let object = object_of(id)?;
            own_mass(&object).or_else(|| Some(space.cars.get(&object.instance_id())?.mass))
        };
        let mut striker = Striker {
            track,
            collider: own.collider,
            mass: mass_of(own.collider.id)?,
            up,
        };
        let mut touches: Vec<(Rid, u64, Vec<(Vec3, Vec3)>)> = Vec::new();
        for at in (0..result.get_collision_count())
            .filter(|&at| result.get_collision_depth_ex().collision_index(at).done() < 2.0 * REACH)
        {
            let other = result.get_collider_rid_ex().collision_index(at).done();
            if touches.iter().all(|it| it.0 != other) {
                touches.push((
                    other,
                    result.get_collider_id_ex().collision_index(at).done(),
                    Vec::new(),
                ));
            }
            let point = result.get_collision_point_ex().collision_index(at).done();
            let normal = result.get_collision_normal_ex().collision_index(at).done();
            touches
                .iter_mut()
                .find(|it| it.0 == other)?
                .2
                .push((point.core(), normal.core()));
        }
        let mut onward = None;
        for (other, other_id, touches) in touches {
            let Some(mut other) = colliders.get(other, other_id, space.dt, space) else {
                continue;
            };
            other.step = Affine3A::IDENTITY;
            let motion = other.collider.motion;
            let mass = motion.is_dynamic().then(|| motion.inverse_mass.recip());
            if let Some([ours, theirs]) = striker.strike(other.collider, mass, &touches) {
                onward = Some(-ours.contacts[0].normal);
                if let Some(car) = object_of(other_id).filter(|_| other.collider.dents) {
                    self.0
                        .entry(car.instance_id())
                        .or_default()
                        .push((theirs, own.clone()));
                }
                self.0.entry(id).or_default().push((ours, other));
            }
        }
        onward
    }

    /// Adds what a body of this mass has taken.
    pub(super) fn take(
        &mut self,
        body: &Gd<PhysicsBody3D>,
        mass: impl Fn() -> f32,
        to_world: Affine3A,
        dt: f32,
        sensed: &mut Sensed,
    ) {
        for (strike, other) in self
            .0
            .remove(&body.instance_id_unchecked())
            .unwrap_or_default()
        {
            let (blows, to_frame) = (
                estimate(&strike.body, mass(), &strike.contacts, dt),
                to_world.inverse(),
            );
            sensed.add_blows(blows, to_frame, dt, |_| {
                Some(caster(body.get_rid(), &other, to_world))
            });
            sensed.add_rubs(&strike.body, &strike.contacts, to_frame);
        }
    }
}

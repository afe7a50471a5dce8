//! Finds what has blocked a body that a script moves. The engine reports no contact for that.

use std::collections::BTreeMap;

use crushform_core::contact::{Striker, Track};
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{
    PhysicsBody3D, PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;

use super::collider::object_of;
use super::motion::own_mass;
use crate::engine::convert::{ToCore, ToEngine};
use crate::physics::space::Space;

/// What blocks a body is within this distance of it, and no deeper in it, in metres.
const REACH: f32 = 0.05;
const MOST_TOUCHES: i32 = 8;

/// Points and normals, by the id and the RID of what is touched.
type Touches = BTreeMap<(u64, Rid), Vec<(Vec3, Vec3)>>;

/// Feels along `direction`, and gives the space the strikes. Returns the way to what it met, to
/// feel along in the next tick.
pub fn feel(
    body: &Gd<PhysicsBody3D>,
    track: &mut Track,
    [up, direction]: [Vec3; 2],
    space: &mut Space,
) -> Option<Vec3> {
    let (touches, id) = (touches(body, direction)?, body.instance_id());
    let mut own = space.collider(body.get_rid(), id.to_i64() as u64)?;
    // The server moves it in the coming step.
    let served = PhysicsServer3D::singleton().body_get_state(own.rid, BodyState::TRANSFORM);
    let from_now = body.get_global_transform().affine_inverse();
    own.step = (served.try_to::<Transform3D>().ok()? * from_now).core();
    let mut striker = Striker {
        track,
        collider: own.collider,
        mass: own_mass(body).or(space.cars.get(&id).map(|car| car.mass))?,
        up,
    };
    let mut strike = |((other_id, rid), touches): ((u64, Rid), Vec<_>)| {
        let mut other = space.collider(rid, other_id)?;
        other.step = Affine3A::IDENTITY;
        let [ours, theirs] = striker.strike(other.collider, &touches)?;
        let onward = -ours.contacts[0].normal;
        if let Some(car) = object_of(other_id).filter(|_| other.collider.dents) {
            let taken = space.strikes.entry(car.instance_id()).or_default();
            taken.push((theirs, own.clone()));
        }
        space.strikes.entry(id).or_default().push((ours, other));
        Some(onward)
    };
    touches.into_iter().fold(None, |way, it| strike(it).or(way))
}

fn touches(body: &Gd<PhysicsBody3D>, direction: Vec3) -> Option<Touches> {
    let mut test = PhysicsTestMotionParameters3D::new_gd();
    test.set_from(body.get_global_transform());
    test.set_motion((direction.normalize_or_zero() * REACH).engine());
    test.set_max_collisions(MOST_TOUCHES);
    let (mut server, met) = (
        PhysicsServer3D::singleton(),
        PhysicsTestMotionResult3D::new_gd(),
    );
    let testing = server.body_test_motion_ex(body.get_rid(), &test);
    testing.result(&met).done().then_some(())?;
    let mut touches = Touches::new();
    for at in 0..met.get_collision_count() {
        if met.get_collision_depth_ex().collision_index(at).done() < 2.0 * REACH {
            let id = met.get_collider_id_ex().collision_index(at).done();
            let rid = met.get_collider_rid_ex().collision_index(at).done();
            let point = met.get_collision_point_ex().collision_index(at).done();
            let normal = met.get_collision_normal_ex().collision_index(at).done();
            let known = touches.entry((id, rid)).or_default();
            known.push((point.core(), normal.core()));
        }
    }
    Some(touches)
}

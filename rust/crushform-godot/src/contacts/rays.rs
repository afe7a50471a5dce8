//! Rays against one collider, or all scenery, as it stood when the contact was made.

use crushform_core::contact::RayHit;
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D};
use godot::prelude::*;

use super::collider::{Touched, id_of};
use crate::convert::{ToCore, ToEngine};

/// How many other bodies one probe looks past.
const MOST_SKIPPED: usize = 32;

pub struct Rays {
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Gd<PhysicsRayQueryParameters3D>,
    skipped: Array<Rid>,
    collider: u64,
    takes_any_scenery: bool,
    /// From the body's frame before the step to where the step has carried the collider.
    to_world: Affine3A,
}

impl Rays {
    pub(super) fn new(
        space: Gd<PhysicsDirectSpaceState3D>,
        body: Rid,
        target: &Touched,
        to_world: Affine3A,
    ) -> Self {
        let (mut query, skipped) = (PhysicsRayQueryParameters3D::new_gd(), array![body]);
        query.set_exclude(&skipped);
        // Such a hit has no normal. Without it, a ray under a tiled floor would find the next tile's side.
        query.set_hit_from_inside(true);
        Self {
            space,
            query,
            skipped,
            collider: target.collider.id,
            takes_any_scenery: target.collider.motion.is_scenery(),
            to_world: target.step * to_world,
        }
    }

    /// From now on, points are in the frame that `to_new` leads to.
    pub(super) fn change_frame(&mut self, to_new: Affine3A) {
        self.to_world *= to_new.inverse();
    }

    /// The points and the hit are in the body's frame.
    pub fn cast(&mut self, from: Vec3, to: Vec3) -> Option<RayHit> {
        self.query
            .set_from(self.to_world.transform_point3(from).engine());
        self.query
            .set_to(self.to_world.transform_point3(to).engine());
        while self.skipped.len() <= MOST_SKIPPED {
            let hit = self.space.intersect_ray(&self.query);
            let rid: Rid = hit.get("rid")?.try_to().ok()?;
            let is_target =
                id_of(rid, hit.get("collider_id")?.try_to::<i64>().ok()? as u64) == self.collider;
            if is_target
                || self.takes_any_scenery
                    && PhysicsServer3D::singleton().body_get_mode(rid) == BodyMode::STATIC
            {
                let vector = |key: &str| Some(hit.get(key)?.try_to::<Vector3>().ok()?.core());
                let to_body = self.to_world.inverse();
                return Some(RayHit {
                    point: to_body.transform_point3(vector("position")?),
                    normal: to_body.transform_vector3(vector("normal")?),
                });
            }
            self.skipped.push(rid);
            self.query.set_exclude(&self.skipped);
        }
        None
    }
}

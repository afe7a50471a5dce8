//! Rays against one collider, as it stood when the contact was made.

use crushform_core::contact::RayHit;
use glam::{Affine3A, Vec3};
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D};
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
        Self {
            space,
            query,
            skipped,
            collider: target.collider.id,
            to_world: target.step * to_world,
        }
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
            if id_of(rid, hit.get("collider_id")?.try_to::<i64>().ok()? as u64) == self.collider {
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

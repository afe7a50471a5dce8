//! Rays against one collider, or all scenery, as it stood when the contact was made.

use std::sync::Arc;

use crushform_core::contact::{Boxes, Caster, RayHit};
use crushform_core::wreck::Hull;
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D};
use godot::prelude::*;

use super::boxes::boxes_of;
use super::collider::{Touched, id_of};
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::turn_in;

/// How many other bodies one probe looks past.
const MOST_SKIPPED: usize = 32;

struct Rays {
    body: Rid,
    target: Rid,
    collider: u64,
    takes_any_scenery: bool,
    hull: Option<Arc<Hull>>,
    /// From the body's frame before the step to where the step has carried the collider.
    to_world: Affine3A,
    /// Made at the first cast, since most blows are too slight to probe.
    means: Option<Means>,
}

enum Means {
    /// With the transforms into its frame and back.
    Wreck(Arc<Hull>, [Affine3A; 2]),
    Boxes(Boxes),
    Engine(Query),
}

struct Query {
    space: Gd<PhysicsDirectSpaceState3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    skipped: Array<Rid>,
    keys: [Variant; 4],
}

/// Rays from `body`, whose frame `to_world` places, against what it has touched.
pub fn caster(body: Rid, target: &Touched, to_world: Affine3A) -> Caster {
    let mut rays = Rays {
        body,
        target: target.rid,
        collider: target.collider.id,
        takes_any_scenery: target.collider.motion.is_scenery(),
        to_world: target.step * to_world,
        hull: target.hull.clone(),
        means: None,
    };
    Box::new(move |from, to| rays.cast(from, to))
}

impl Rays {
    fn by_hull(&self) -> Option<Means> {
        let hull = self.hull.clone().filter(|_| !self.takes_any_scenery)?;
        let placed = PhysicsServer3D::singleton()
            .body_get_direct_state(self.target)?
            .get_transform();
        let frame = Transform3D::new(turn_in(placed.basis), placed.origin).core();
        let to_hull = frame.inverse() * self.to_world;
        Some(Means::Wreck(hull, [to_hull, to_hull.inverse()]))
    }

    /// The points and the hit are in the body's frame.
    fn cast(&mut self, from: Vec3, to: Vec3) -> Option<RayHit> {
        if self.means.is_none() {
            let read = || boxes_of(self.collider, self.target, self.to_world);
            let by_boxes = || (!self.takes_any_scenery).then(read)?.map(Means::Boxes);
            let by_engine = || Query::new(self.body).map(Means::Engine);
            self.means = self.by_hull().or_else(by_boxes).or_else(by_engine);
        }
        let query = match self.means.as_mut()? {
            Means::Wreck(hull, [to_hull, back]) => {
                let [from, to] = [from, to].map(|it| to_hull.transform_point3(it));
                return Some(hull.cast(from, to)?.transformed(*back));
            }
            Means::Boxes(boxes) => return boxes.cast(from, to),
            Means::Engine(query) => query,
        };
        let in_world = |point| self.to_world.transform_point3(point).engine();
        query.ray.set_from(in_world(from));
        query.ray.set_to(in_world(to));
        while query.skipped.len() <= MOST_SKIPPED {
            let hit = query.space.intersect_ray(&query.ray);
            let [rid, collider, position, normal] = &query.keys;
            let rid: Rid = hit.get(rid)?.try_to().ok()?;
            let is_target =
                id_of(rid, hit.get(collider)?.try_to::<i64>().ok()? as u64) == self.collider;
            if is_target
                || self.takes_any_scenery
                    && PhysicsServer3D::singleton().body_get_mode(rid) == BodyMode::STATIC
            {
                let vector = |key: &Variant| Some(hit.get(key)?.try_to::<Vector3>().ok()?.core());
                let (point, normal) = (vector(position)?, vector(normal)?);
                return Some(RayHit { point, normal }.transformed(self.to_world.inverse()));
            }
            query.skipped.push(rid);
            query.ray.set_exclude(&query.skipped);
        }
        None
    }
}

impl Query {
    fn new(body: Rid) -> Option<Self> {
        let state = PhysicsServer3D::singleton().body_get_direct_state(body)?;
        let (mut ray, skipped) = (PhysicsRayQueryParameters3D::new_gd(), array![body]);
        ray.set_exclude(&skipped);
        // Such a hit has no normal. Without it, a ray under a tiled floor would find the next tile's side.
        ray.set_hit_from_inside(true);
        Some(Self {
            space: state.get_space_state()?,
            ray,
            skipped,
            keys: ["rid", "collider_id", "position", "normal"].map(|key| key.to_variant()),
        })
    }
}

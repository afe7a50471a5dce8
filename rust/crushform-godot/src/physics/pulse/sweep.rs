//! Asks the physics engine what lies in a body's way.

use std::collections::HashMap;

use crushform_core::pulse::{Backing, Outlook};
use glam::Vec3;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;

use super::Party;
use crate::engine::convert::{ToCore, ToEngine};
use crate::physics::space::Space;

const MOST_TOUCHES: i32 = 8;
/// A look that finds this many shapes of cars may have missed something else, and is made again without
/// those cars.
const MOST_FOUND: i32 = 3;
const MOST_LOOKS: usize = 16;
/// How many sizes of box are kept for looks.
const MOST_BOXES: usize = 512;
/// Touches whose normals agree to this cosine are on one face.
const ONE_FACE: f32 = 0.95;

/// One face of one collider that a moving body meets.
pub struct Met {
    pub rid: Rid,
    pub object_id: u64,
    /// The indices of the moving body's shape and of the collider's.
    pub shapes: [i32; 2],
    /// Points into the moving body.
    pub normal: Vec3,
    pub touches: Vec<Vec3>,
    /// How far the body moves to get there.
    pub offset: Vec3,
}

/// Its objects serve every query of one world.
pub struct Sweeper {
    server: Gd<PhysicsServer3D>,
    test: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
    look: Gd<PhysicsShapeQueryParameters3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    /// By their sizes. With threaded physics, a query would not see a shape's new size in time.
    boxes: HashMap<[u32; 3], Rid>,
}

impl Default for Sweeper {
    fn default() -> Self {
        let mut test = PhysicsTestMotionParameters3D::new_gd();
        test.set_max_collisions(MOST_TOUCHES);
        Self {
            server: PhysicsServer3D::singleton(),
            test,
            result: PhysicsTestMotionResult3D::new_gd(),
            look: PhysicsShapeQueryParameters3D::new_gd(),
            ray: PhysicsRayQueryParameters3D::new_gd(),
            boxes: HashMap::new(),
        }
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        self.free_boxes();
    }
}

impl Sweeper {
    /// What a body meets first on a motion that begins `shift` away from where it is.
    pub fn sweep(&mut self, body: &Party, [shift, motion]: [Vec3; 2], past: &[Rid]) -> Vec<Met> {
        let (Some(from), result) = (body.transform(), &self.result) else {
            return Vec::new();
        };
        self.test.set_from(from.translated(shift.engine()));
        self.test.set_motion(motion.engine());
        self.test.set_exclude_bodies(&Array::from(past));
        let mut all: Vec<Met> = Vec::new();
        if !self
            .server
            .body_test_motion_ex(body.rid, &self.test)
            .result(result)
            .done()
        {
            return all;
        }
        for at in 0..result.get_collision_count() {
            let rid = result.get_collider_rid_ex().collision_index(at).done();
            let point = result
                .get_collision_point_ex()
                .collision_index(at)
                .done()
                .core();
            let normal = result
                .get_collision_normal_ex()
                .collision_index(at)
                .done()
                .core();
            let is_same = |it: &&mut Met| it.rid == rid && it.normal.dot(normal) > ONE_FACE;
            if let Some(met) = all.iter_mut().find(is_same) {
                met.touches.push(point);
            } else if let Some(normal) = normal.try_normalize() {
                all.push(Met {
                    rid,
                    object_id: result.get_collider_id_ex().collision_index(at).done(),
                    shapes: [
                        result
                            .get_collision_local_shape_ex()
                            .collision_index(at)
                            .done(),
                        result.get_collider_shape_ex().collision_index(at).done(),
                    ],
                    normal,
                    touches: vec![point],
                    offset: shift + result.get_travel().core(),
                });
            }
        }
        all
    }

    /// Whether scenery stops a body within `reach`, when `pusher` pushes it along `direction`.
    pub fn is_backed(&mut self, body: &Party, pusher: &Party, direction: Vec3, reach: f32) -> bool {
        let found = self.sweep(body, [Vec3::ZERO, direction * reach], &[pusher.rid]);
        let is_static = |it: &Met| self.server.body_get_mode(it.rid) == BodyMode::STATIC;
        found
            .iter()
            .any(|it| Backing::resists(it.normal, direction) && is_static(it))
    }

    /// Whether a box holds nothing that a body collides with, but for cars.
    pub fn is_clear(&mut self, body: Rid, outlook: &Outlook, space: &Space) -> bool {
        let Some(mut state) = self.space_of(body) else {
            return true;
        };
        if self.boxes.len() >= MOST_BOXES {
            self.free_boxes();
        }
        let make = || {
            let shape = self.server.box_shape_create();
            let half = (outlook.size / 2.0).engine();
            self.server.shape_set_data(shape, &half.to_variant());
            // This waits for the physics thread.
            self.server.shape_get_type(shape);
            shape
        };
        let key = outlook.size.to_array().map(f32::to_bits);
        self.look
            .set_shape_rid(*self.boxes.entry(key).or_insert_with(make));
        self.look.set_transform(outlook.pose.engine());
        self.look
            .set_collision_mask(self.server.body_get_collision_mask(body));
        let car_of = |hit: VarDictionary| {
            let id = InstanceId::try_from_i64(hit.get("collider_id")?.try_to().ok()?)?;
            space.cars.contains_key(&id).then_some(())?;
            hit.get("rid")?.try_to::<Rid>().ok()
        };
        // The engine reports each shape, and one wreck has enough of them to hide anything else.
        let mut past = array![body];
        for _ in 0..MOST_LOOKS {
            self.look.set_exclude(&past);
            let found = state
                .intersect_shape_ex(&self.look)
                .max_results(MOST_FOUND)
                .done();
            let Some(cars) = found.iter_shared().map(car_of).collect::<Option<Vec<_>>>() else {
                return false;
            };
            if cars.len() < MOST_FOUND as usize {
                return true;
            }
            past.extend(cars);
        }
        false
    }

    /// Whether any of these rays meets something that a body collides with.
    pub fn meets_any(&mut self, body: Rid, rays: impl Iterator<Item = [Vec3; 2]>) -> bool {
        let Some(mut state) = self.space_of(body) else {
            return false;
        };
        self.ray
            .set_collision_mask(self.server.body_get_collision_mask(body));
        self.ray.set_exclude(&array![body]);
        { rays }.any(|[from, to]| {
            self.ray.set_from(from.engine());
            self.ray.set_to(to.engine());
            !state.intersect_ray(&self.ray).is_empty()
        })
    }

    fn free_boxes(&mut self) {
        for (_, shape) in self.boxes.drain() {
            self.server.free_rid(shape);
        }
    }

    fn space_of(&mut self, body: Rid) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        self.server.body_get_direct_state(body)?.get_space_state()
    }
}

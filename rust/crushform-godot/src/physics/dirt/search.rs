//! Finds the volumes that a body is in.
//!
//! It asks the physics space, because an area's own list of bodies differs between the engines
//! for static bodies, and never holds a car whose wheels alone are in a puddle.

use crushform_core::Bounds;
use crushform_core::dirt::{Exposure, Pool, Puddle, Stride};
use glam::Affine3A;
use godot::classes::{Area3D, BoxShape3D, CollisionObject3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

use super::volumes::{self, VolumeKind};
use crate::engine::convert::{ToCore, ToEngine};

/// How far past the body and its tyres a volume is noticed, in metres.
const MARGIN: f32 = 0.05;
/// The shapes of areas, of any class, that one search can find.
const MOST_SHAPES: i32 = 256;
/// How often a body that stands still searches, in seconds.
const STILL_INTERVAL: f32 = 0.1;

#[derive(Default)]
pub struct VolumeSearch {
    query: Option<(Gd<PhysicsShapeQueryParameters3D>, Gd<BoxShape3D>)>,
    found: Exposure,
    /// Until a body that stands still searches again.
    pub seconds_left: f32,
}

impl VolumeSearch {
    /// `reach` is the box of the body and its tyres, in its frame.
    pub(super) fn around(
        &mut self,
        body: impl FnOnce() -> Gd<Node3D>,
        reach: Bounds,
        step: &Stride,
    ) -> Exposure {
        if !volumes::any_exist() {
            self.seconds_left = 0.0;
            return Exposure::default();
        }
        self.seconds_left -= step.dt;
        if self.seconds_left <= 0.0 || !step.to_world.abs_diff_eq(step.before, 1e-4) {
            self.seconds_left = STILL_INTERVAL;
            let found = self.search(&body(), reach.grown(MARGIN), step.to_world);
            self.found = found.unwrap_or_default();
        }
        self.found.clone()
    }

    fn search(&mut self, body: &Gd<Node3D>, reach: Bounds, to_world: Affine3A) -> Option<Exposure> {
        let (query, shape) = self.query.get_or_insert_with(|| {
            let mut query = PhysicsShapeQueryParameters3D::new_gd();
            let shape = BoxShape3D::new_gd();
            query.set_shape(&shape);
            query.set_collide_with_areas(true);
            query.set_collide_with_bodies(false);
            (query, shape)
        });
        // Jolt builds a shape anew whenever it is resized.
        let size = shape.get_size().core();
        if !size.abs_diff_eq(reach.size(), MARGIN / 2.0) {
            shape.set_size(reach.size().engine());
        }
        query.set_transform((to_world * Affine3A::from_translation(reach.center())).engine());
        let mut space = body.get_world_3d()?.get_direct_space_state()?;
        let hits = space.intersect_shape_ex(&*query).max_results(MOST_SHAPES);
        let layers = (body.clone().try_cast::<CollisionObject3D>())
            .map_or(u32::MAX, |body| body.get_collision_layer());
        let mut exposure = Exposure::default();
        for hit in hits.done().iter_shared() {
            expose(&mut exposure, &hit, layers, to_world);
        }
        Some(exposure)
    }
}

fn expose(
    exposure: &mut Exposure,
    hit: &VarDictionary,
    layers: u32,
    to_world: Affine3A,
) -> Option<()> {
    let volume: Gd<Area3D> = hit.get("collider")?.try_to().ok()?;
    let (kind, strength) = volumes::effect_of(&volume, layers)?;
    let strongest = match kind {
        VolumeKind::Rain => &mut exposure.rain,
        VolumeKind::Snowfall => &mut exposure.snowfall,
        VolumeKind::CarWash => &mut exposure.car_wash,
        VolumeKind::Puddle => {
            let owner = volume.shape_find_owner(hit.get("shape")?.try_to().ok()?);
            let shape = volume.shape_owner_get_shape(owner, 0)?;
            let pose = volume.get_global_transform() * volume.shape_owner_get_transform(owner);
            exposure.puddles.push(Puddle {
                id: (volume.get_rid().to_u64(), owner),
                pool: Pool::new(
                    shape.get_debug_mesh()?.get_aabb().core(),
                    to_world.inverse() * pose.core(),
                    shape.is_class("CylinderShape3D") || shape.is_class("SphereShape3D"),
                ),
                strength,
            });
            return Some(());
        }
    };
    *strongest = strongest.max(strength);
    Some(())
}

//! Rays against a collider that is made of boxes, as most cars are, with no call into the engine.

use crushform_core::Bounds;
use crushform_core::contact::RayHit;
use glam::{Affine3A, Vec3};
use godot::classes::{BoxShape3D, CollisionObject3D, PhysicsServer3D};
use godot::prelude::*;

use super::collider::object_of;
use crate::engine::convert::ToCore;

/// Reading more shapes than this costs as much as the engine's rays.
const MOST_BOXES: usize = 16;

/// Each box, with the transform from the rays' frame to its own.
pub struct Boxes(Vec<(Bounds, Affine3A)>);

impl Boxes {
    /// `None` if the collider has any other shape. `to_world` is from the rays' frame.
    pub fn of(collider: u64, rid: Rid, to_world: Affine3A) -> Option<Self> {
        let node: Gd<CollisionObject3D> = object_of(collider)?.try_cast().ok()?;
        let mut server = PhysicsServer3D::singleton();
        let count = server.body_get_shape_count(rid) as usize;
        (count <= MOST_BOXES).then_some(())?;
        let to_body = server
            .body_get_direct_state(rid)?
            .get_transform()
            .core()
            .inverse()
            * to_world;
        let (mut boxes, mut owned) = (Vec::new(), 0);
        for &owner in node.get_shape_owners().as_slice() {
            let owner = owner as u32;
            let shapes = node.shape_owner_get_shape_count(owner);
            owned += shapes as usize;
            for index in (0..shapes).filter(|_| !node.is_shape_owner_disabled(owner)) {
                let shape = node.shape_owner_get_shape(owner, index)?;
                let size = shape.try_cast::<BoxShape3D>().ok()?.get_size().core();
                let to_box = node.shape_owner_get_transform(owner).core().inverse() * to_body;
                to_box.is_finite().then_some(())?;
                boxes.push((Bounds::centered(Vec3::ZERO, size), to_box));
            }
        }
        // A script may have given the server shapes that the node does not know.
        (owned == count).then_some(Self(boxes))
    }

    /// As the engine's rays do, one that starts inside a box hits there, with no normal.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<RayHit> {
        let hit = |(bounds, to_box): &(Bounds, Affine3A)| {
            let (start, step) = (
                to_box.transform_point3(from),
                to_box.transform_vector3(to - from),
            );
            let (enter, leave) = bounds.crossing(start, step)?;
            (enter <= 1.0 && leave >= 0.0).then_some(())?;
            let outward = -bounds.inward_at(start + step * enter);
            let normal = (to_box.matrix3.transpose() * outward).normalize_or_zero();
            Some(if enter < 0.0 {
                (0.0, Vec3::ZERO)
            } else {
                (enter, normal)
            })
        };
        let (share, normal) = self
            .0
            .iter()
            .filter_map(hit)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(RayHit {
            point: from.lerp(to, share),
            normal,
        })
    }
}

//! Reads a collider that is made of boxes, as most cars are, so that rays need not ask the engine.

use crushform_core::Bounds;
use crushform_core::contact::Boxes;
use glam::{Affine3A, Vec3};
use godot::classes::{BoxShape3D, CollisionObject3D, PhysicsServer3D};
use godot::prelude::*;

use super::collider::object_of;
use crate::engine::convert::ToCore;

/// Reading more shapes than this costs as much as the engine's rays.
const MOST_BOXES: usize = 16;

/// `None` if the collider has any other shape. `to_world` is from the rays' frame.
pub fn boxes_of(collider: u64, rid: Rid, to_world: Affine3A) -> Option<Boxes> {
    let node: Gd<CollisionObject3D> = object_of(collider)?.try_cast().ok()?;
    let mut server = PhysicsServer3D::singleton();
    let count = server.body_get_shape_count(rid) as usize;
    (count <= MOST_BOXES).then_some(())?;
    let pose = server.body_get_direct_state(rid)?.get_transform().core();
    let to_body = pose.inverse() * to_world;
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
    (owned == count).then_some(Boxes(boxes))
}

//! The boxes of a body's collision shapes.

use crushform_core::Bounds;
use glam::{Affine3A, Mat3};
use godot::classes::CollisionObject3D;
use godot::prelude::*;

use crate::convert::ToCore;

/// One box for each enabled shape, in the body's frame. `scale` takes the body's space there.
pub fn of(body: &Gd<Node3D>, scale: Mat3) -> Vec<Bounds> {
    let Ok(body) = body.clone().try_cast::<CollisionObject3D>() else {
        return Vec::new();
    };
    let mut boxes = Vec::new();
    for owner in body
        .get_shape_owners()
        .as_slice()
        .iter()
        .map(|&owner| owner as u32)
    {
        if body.is_shape_owner_disabled(owner) {
            continue;
        }
        let pose = Affine3A::from_mat3(scale) * body.shape_owner_get_transform(owner).core();
        let shapes = (0..body.shape_owner_get_shape_count(owner))
            .filter_map(|i| body.shape_owner_get_shape(owner, i));
        let outlines = shapes.filter_map(|shape| shape.get_debug_mesh());
        boxes.extend(outlines.map(|mesh| mesh.get_aabb().core().transformed(pose)));
    }
    boxes.retain(|bounds| bounds.is_finite() && bounds.size().max_element() > 0.0);
    boxes
}

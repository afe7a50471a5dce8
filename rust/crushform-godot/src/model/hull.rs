//! A body's collision shapes as they are at rest, whatever stands in for them while it is dented.

use crushform_core::Bounds;
use glam::{Affine3A, Mat3};
use godot::classes::{CollisionObject3D, CollisionShape3D, Shape3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;

pub struct RestShape {
    pub owner: u32,
    /// `None` for a polygon's shape, or one that a script added.
    pub node: Option<Gd<CollisionShape3D>>,
    pub shape: Gd<Shape3D>,
    /// In the body's space.
    pub pose: Transform3D,
}

/// Either's node may have been freed.
impl PartialEq for RestShape {
    fn eq(&self, other: &Self) -> bool {
        (self.owner, &self.shape, self.pose) == (other.owner, &other.shape, other.pose)
    }
}

impl RestShape {
    /// From the shape's space to the body's frame. `scale` takes the body's space there.
    pub fn to_frame(&self, scale: Mat3) -> Affine3A {
        Affine3A::from_mat3(scale) * self.pose.core()
    }

    pub fn bounds(&self, scale: Mat3) -> Option<Bounds> {
        let outline = self.shape.get_debug_mesh()?;
        Some(outline.get_aabb().core().transformed(self.to_frame(scale)))
            .filter(|bounds| bounds.is_finite() && bounds.size().max_element() > 0.0)
    }
}

/// The enabled shapes.
pub fn shapes(body: &Gd<CollisionObject3D>) -> Vec<RestShape> {
    let mut found = Vec::new();
    for &owner in body.get_shape_owners().as_slice() {
        let owner = owner as u32;
        if body.is_shape_owner_disabled(owner) {
            continue;
        }
        let node: Option<Gd<CollisionShape3D>> = body
            .shape_owner_get_owner(owner)
            .and_then(|node| node.try_cast().ok());
        let shapes: Vec<Gd<Shape3D>> = match &node {
            Some(node) => node.get_shape().into_iter().collect(),
            None => (0..body.shape_owner_get_shape_count(owner))
                .filter_map(|i| body.shape_owner_get_shape(owner, i))
                .collect(),
        };
        found.extend(shapes.into_iter().map(|shape| RestShape {
            owner,
            node: node.clone(),
            shape,
            pose: body.shape_owner_get_transform(owner),
        }));
    }
    found
}

/// One box for each enabled shape, in the body's frame. `scale` takes the body's space there.
pub fn of(body: &Gd<Node3D>, scale: Mat3) -> Vec<Bounds> {
    let shapes = body.clone().try_cast().map(|body| shapes(&body));
    let shapes = shapes.into_iter().flatten();
    shapes.filter_map(|shape| shape.bounds(scale)).collect()
}

/// The box around all the enabled shapes, in the body's space.
pub fn around(body: &Gd<Node3D>) -> Option<Bounds> {
    of(body, Mat3::IDENTITY).into_iter().reduce(Bounds::union)
}

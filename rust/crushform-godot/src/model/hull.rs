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

/// The enabled shapes of some of a body's shape owners.
pub fn shapes(body: &Gd<CollisionObject3D>, owners: &[i32]) -> impl Iterator<Item = RestShape> {
    let owners = owners.iter().map(|it| *it as u32);
    let enabled = owners.filter(|owner| !body.is_shape_owner_disabled(*owner));
    enabled.flat_map(move |owner| {
        let node: Option<Gd<CollisionShape3D>> = body
            .shape_owner_get_owner(owner)
            .and_then(|node| node.try_cast().ok());
        let count = match node {
            Some(_) => 1,
            None => body.shape_owner_get_shape_count(owner),
        };
        let pose = body.shape_owner_get_transform(owner);
        (0..count).filter_map(move |index| {
            let shape = match &node {
                Some(node) => node.get_shape(),
                None => body.shape_owner_get_shape(owner, index),
            };
            Some(RestShape {
                owner,
                node: node.clone(),
                shape: shape?,
                pose,
            })
        })
    })
}

/// One box for each enabled shape, in the body's frame. `scale` takes the body's space there.
pub fn of(body: &Gd<Node3D>, scale: Mat3) -> Vec<Bounds> {
    let Ok(body) = body.clone().try_cast::<CollisionObject3D>() else {
        return Vec::new();
    };
    let owners = body.get_shape_owners();
    let shapes = shapes(&body, owners.as_slice());
    shapes.filter_map(|shape| shape.bounds(scale)).collect()
}

/// The box around all the enabled shapes, in the body's space.
pub fn around(body: &Gd<Node3D>) -> Option<Bounds> {
    of(body, Mat3::IDENTITY).into_iter().reduce(Bounds::union)
}

//! Finds the physics body whose contacts dent a model.

use godot::classes::{AnimatableBody3D, PhysicsBody3D, StaticBody3D};
use godot::prelude::*;

use super::hull;
use super::kinds::{Kind, deformer_on};

/// The parent itself, the body that was `chosen`, the nearest body above, or else the only body
/// beside the parent or beside one of its ancestors.
pub fn find(parent: &Gd<Node3D>, chosen: Option<InstanceId>) -> Option<Gd<PhysicsBody3D>> {
    if let Some(chosen) = chosen.and_then(|id| Gd::<PhysicsBody3D>::try_from_instance_id(id).ok()) {
        return Some(chosen).filter(|body| body.is_inside_tree());
    }
    let as_body = |node: Gd<Node>| node.try_cast::<PhysicsBody3D>().ok();
    let is_free = |body: &Gd<PhysicsBody3D>| deformer_on(&body.clone().upcast()).is_none();
    if let Some(own) = as_body(parent.clone().upcast()) {
        return Some(own);
    }
    let chain = std::iter::successors(parent.get_parent(), |node| node.get_parent());
    let above: Vec<_> = chain
        .take_while(|node| !node.is_class("Viewport"))
        .collect();
    if let Some(body) = above.iter().cloned().find_map(as_body) {
        return Some(body).filter(is_free);
    }
    let bodies_under = |node: &Gd<Node>| -> Vec<_> {
        let children = node.get_children();
        children
            .iter_shared()
            .filter_map(as_body)
            .filter(can_move)
            .collect()
    };
    let mut beside = above
        .iter()
        .map(bodies_under)
        .find(|bodies| !bodies.is_empty())?;
    beside
        .pop()
        .filter(|body| beside.is_empty() && is_free(body) && !has_own_model(body))
}

/// False for the ground and the walls.
pub fn can_move(body: &Gd<PhysicsBody3D>) -> bool {
    body.clone().try_cast::<StaticBody3D>().is_err()
        || body.clone().try_cast::<AnimatableBody3D>().is_ok()
}

/// Whether it is a rigid body with spheres for its only shapes.
pub fn is_ball(body: &Gd<PhysicsBody3D>) -> bool {
    let owners = body.get_shape_owners();
    let shapes = Vec::from_iter(hull::shapes(&body.clone().upcast(), owners.as_slice()));
    body.is_class("RigidBody3D")
        && !shapes.is_empty()
        && shapes.iter().all(|it| it.shape.is_class("SphereShape3D"))
}

/// A crate that lies beside a display model is not that model's body. A ball may show a helper mesh.
fn has_own_model(body: &Gd<PhysicsBody3D>) -> bool {
    let is_shown =
        |child: Gd<Node>| Kind::of(&child) == Kind::Mesh && child.cast::<Node3D>().is_visible();
    !is_ball(body) && body.get_children().iter_shared().any(is_shown)
}

//! Poses with and without their scale.

use godot::prelude::*;

use super::convert::ToCore;

/// From the body's frame to the world. The body must be inside the tree.
pub fn frame_of(body: &Gd<Node3D>) -> Transform3D {
    let pose = body.get_global_transform();
    Transform3D::new(turn_in(pose.basis), pose.origin)
}

/// From the body's frame to the world's axes.
pub fn turn_of(body: &Gd<Node3D>) -> Basis {
    turn_in(in_world(body).basis)
}

/// The basis without its scale.
pub fn turn_in(basis: Basis) -> Basis {
    let [x, y, z] = basis.to_cols();
    let x = x.normalized_or_zero();
    let y = (y - x * x.dot(y)).normalized_or_zero();
    Basis::from_cols(x, y, (z - x * x.dot(z) - y * y.dot(z)).normalized_or_zero())
}

pub fn in_world(node: &Gd<impl Inherits<Node3D>>) -> Transform3D {
    let node = node.upcast_ref::<Node3D>();
    if node.is_inside_tree() {
        node.get_global_transform()
    } else {
        node.get_transform()
    }
}

/// Unlike `get_parent_node_3d`, it also finds the parent of a top-level node.
pub fn parent_of(node: &Gd<impl Inherits<Node>>) -> Option<Gd<Node3D>> {
    node.upcast_ref::<Node>().get_parent()?.try_cast().ok()
}

/// Whether each axis of one is within `share` of its length from that of the other.
pub fn is_near(a: Basis, b: Basis, share: f32) -> bool {
    crushform_core::model::is_near(a.core().into(), b.core().into(), share)
}

/// Nodes, and the transforms that they must be given.
pub type Poses = Vec<(Gd<Node3D>, Transform3D)>;

/// Their scripts hear of it at once, so nothing may be borrowed.
pub fn set_poses(poses: Poses) {
    for (mut node, pose) in poses.into_iter().filter(|it| it.0.is_instance_valid()) {
        node.set_transform(pose);
    }
}

//! Which body a part is on, and which of its nodes the part takes along.

use std::iter::successors;

use crushform_core::Bounds;
use godot::classes::{GeometryInstance3D, PhysicsBody3D};
use godot::prelude::*;

use crate::engine::convert::ToEngine;
use crate::engine::transforms::parent_of;
use crate::model::{Model, ModelMesh, RestMesh, deformer_on};

pub fn body_above(node: &Gd<Node3D>) -> Option<Gd<Node3D>> {
    let is_physical = |node: &Gd<Node>| node.clone().try_cast::<PhysicsBody3D>().is_ok();
    let mut above = successors(node.get_parent(), |node| node.get_parent());
    let body = above.find(|node| is_physical(node) || deformer_on(node).is_some());
    body?.try_cast().ok()
}

/// The node that a path of the part's names, if that is one under the body.
pub fn target(part: &Gd<Node3D>, body: &Gd<Node3D>, path: &NodePath) -> Option<Gd<Node3D>> {
    let node = part.get_node_or_null(path)?;
    body.is_ancestor_of(&node).then(|| node.try_cast().ok())?
}

/// The topmost nodes that move with the part. With no mesh under it or named, it takes its parent's.
pub fn roots(part: &Gd<Node3D>, body: &Gd<Node3D>, paths: &Array<NodePath>) -> Vec<Gd<Node3D>> {
    let mut nodes = vec![part.clone()];
    if paths.is_empty() && meshes_under(&nodes).is_empty() {
        let parent = parent_of(part).filter(|it| it.is_class("MeshInstance3D"));
        nodes.extend(parent.filter(|parent| parent != body));
    }
    for path in paths.iter_shared() {
        nodes.extend(target(part, body, &path).filter(|node| !nodes.contains(node)));
    }
    let is_topmost = |node: &&Gd<Node3D>| !nodes.iter().any(|other| other.is_ancestor_of(*node));
    nodes.iter().filter(is_topmost).cloned().collect()
}

pub fn meshes_under(roots: &[Gd<Node3D>]) -> Vec<Gd<GeometryInstance3D>> {
    let mut waiting: Vec<Gd<Node>> = roots.iter().rev().cloned().map(Gd::upcast).collect();
    let mut meshes = Vec::new();
    while let Some(node) = waiting.pop() {
        waiting.extend(node.get_children().iter_shared());
        if node.is_class("MeshInstance3D") || node.is_class("CSGShape3D") {
            meshes.push(node.cast());
        }
    }
    meshes
}

/// The path from the body. Godot numbers an unnamed node differently in each run, so such a one
/// goes by its class and its place among its unnamed siblings of that class.
pub fn lasting_path(part: &Gd<Node3D>, body: &Gd<Node3D>) -> String {
    let is_unnamed = |node: &Gd<Node>| node.get_name().to_string().starts_with('@');
    let label = |node: Gd<Node>| {
        if !is_unnamed(&node) {
            return node.get_name().to_string();
        }
        let siblings = node.get_parent().map(|parent| parent.get_children());
        let (siblings, class) = (siblings.unwrap_or_default(), node.get_class());
        let earlier = siblings.iter_shared().take_while(|it| *it != node);
        let alike = earlier.filter(|it| is_unnamed(it) && it.get_class() == class);
        format!("@{class}@{}", alike.count())
    };
    let chain = successors(Some(part.clone().upcast::<Node>()), |it| it.get_parent());
    let chain = chain.take_while(|node| node.instance_id() != body.instance_id());
    let mut names: Vec<_> = chain.map(label).collect();
    names.reverse();
    names.join("/")
}

/// Whether it would be seen if the body were.
pub fn is_shown(node: &Gd<Node3D>, body: &Gd<Node3D>) -> bool {
    let chain = successors(Some(node.clone()), |node| node.get_parent_node_3d());
    chain.take_while(|it| it != body).all(|it| it.is_visible())
}

/// One of a part's meshes, and where it rests.
pub type Panel<'a> = (&'a ModelMesh, &'a RestMesh);

/// The meshes of the model that are at or under these nodes.
pub fn panels<'a>(roots: &[Gd<Node3D>], model: &'a Model) -> Vec<Panel<'a>> {
    let panel = |node: Gd<GeometryInstance3D>| {
        let mesh = model.mesh(node.instance_id())?;
        Some((&**mesh, mesh.at_rest()?))
    };
    meshes_under(roots).into_iter().filter_map(panel).collect()
}

pub fn bounds_of(panels: &[Panel]) -> Option<Bounds> {
    let boxes = panels.iter().map(|(_, rest)| rest.bounds());
    boxes.reduce(Bounds::union)
}

pub fn largest<'a>(panels: &[Panel<'a>]) -> Option<Panel<'a>> {
    let size = |(_, rest): &Panel| rest.bounds().size().length();
    let largest = panels.iter().max_by(|a, b| size(a).total_cmp(&size(b)));
    largest.copied()
}

/// From where a panel rests in the body's frame to where it now is in the world.
pub fn carry_of((mesh, rest): Panel) -> Option<Transform3D> {
    let carry = mesh.found.node.get_global_transform() * rest.pose().inverse().engine();
    (carry.is_finite() && carry.basis.determinant().is_normal()).then_some(carry)
}

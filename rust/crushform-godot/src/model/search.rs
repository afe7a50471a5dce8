//! Finds what is drawn under a body, and where it sits.

use glam::Affine3A;
use godot::classes::GeometryInstance3D;
use godot::prelude::*;

use super::kinds::Kind;
use crate::engine::convert::ToCore;
use crate::engine::transforms::{in_world, is_near, turn_of};

/// Something drawn under a body.
#[derive(Clone)]
pub struct Found {
    pub node: Gd<GeometryInstance3D>,
    /// The names of the nodes from the body down to this one, without the body's.
    pub path: Vec<String>,
    /// The VehicleWheel3D above it.
    pub carrier: Option<InstanceId>,
    /// It draws one mesh that we can replace.
    pub can_dent: bool,
    /// It does not move with the body, as a tyre mark does not.
    pub is_detached: bool,
    /// It would be seen if the body were, now or at an earlier survey.
    pub is_shown: bool,
    /// A CrushformAttachment above it carries it whole.
    pub is_attached: bool,
    /// A CrushformPart above it may swing it.
    pub is_hinged: bool,
}

/// What the nodes from the body down to one say of it.
#[derive(Clone, Default)]
struct Lineage {
    path: Vec<String>,
    carrier: Option<InstanceId>,
    is_detached: bool,
    is_hidden: bool,
    is_attached: bool,
    is_hinged: bool,
}

impl Lineage {
    fn down_to(&self, child: &Gd<Node>, kind: Kind) -> Self {
        let spatial = child.clone().try_cast::<Node3D>().ok();
        Self {
            path: [self.path.as_slice(), &[child.get_name().to_string()]].concat(),
            carrier: (kind == Kind::Wheel)
                .then(|| child.instance_id())
                .or(self.carrier),
            is_detached: self.is_detached
                || spatial.as_ref().is_none_or(|it| it.is_set_as_top_level()),
            is_hidden: self.is_hidden || spatial.is_some_and(|it| !it.is_visible()),
            is_attached: self.is_attached || kind == Kind::Attachment,
            is_hinged: self.is_hinged || kind == Kind::Part,
        }
    }
}

/// What is drawn, and the CrushformParts, in tree order. Particles are left out, and so is whatever
/// belongs to another body.
pub fn find(body: &Gd<Node3D>) -> (Vec<Found>, Vec<Gd<Node>>) {
    let (mut found, mut parts) = (Vec::new(), Vec::new());
    let root = body.clone().upcast::<Node>();
    let mut waiting = vec![(children(&root), Kind::of(&root), root, Lineage::default())];
    while let Some((below, kind, node, lineage)) = waiting.pop() {
        for (child, child_kind) in below.into_iter().rev() {
            let below = children(&child);
            let has_deformer = below.iter().any(|(_, kind)| *kind == Kind::Deformer);
            if child_kind != Kind::Apart && !has_deformer {
                let lineage = lineage.down_to(&child, child_kind);
                let is_operand =
                    matches!((kind, child_kind), (Kind::Csg | Kind::Operand, Kind::Csg));
                let kind = if is_operand {
                    Kind::Operand
                } else {
                    child_kind
                };
                waiting.push((below, kind, child, lineage));
            }
        }
        if kind == Kind::Part {
            parts.push(node);
        } else if matches!(kind, Kind::Mesh | Kind::Csg | Kind::OtherGeometry)
            && let Ok(node) = node.try_cast()
        {
            found.push(Found {
                node,
                path: lineage.path,
                carrier: lineage.carrier,
                can_dent: kind != Kind::OtherGeometry,
                is_detached: lineage.is_detached,
                is_shown: !lineage.is_hidden,
                is_attached: lineage.is_attached,
                is_hinged: lineage.is_hinged,
            });
        }
    }
    (found, parts)
}

fn children(node: &Gd<Node>) -> Vec<(Gd<Node>, Kind)> {
    let with_kind = |child: Gd<Node>| {
        let kind = Kind::of(&child);
        (child, kind)
    };
    node.get_children().iter_shared().map(with_kind).collect()
}

/// From the node's space to the body's frame: the body's space, in metres.
pub fn pose_of(node: &Gd<impl Inherits<Node3D>>, body: &Gd<Node3D>) -> Affine3A {
    // Local transforms stay exact far from the world's origin.
    let (mut pose, mut link) = (Transform3D::IDENTITY, node.clone().upcast::<Node3D>());
    let to_frame = turn_of(body).transposed();
    while link != *body {
        let Some(parent) = link.get_parent_node_3d() else {
            let from_body =
                in_world(&node.clone().upcast::<Node3D>()).translated(-in_world(body).origin);
            return Affine3A::from_mat3(to_frame.core()) * from_body.core();
        };
        (pose, link) = (link.get_transform() * pose, parent);
    }
    let scale = to_frame * in_world(body).basis;
    match is_near(scale, Basis::IDENTITY, 1e-4) {
        true => pose.core(),
        false => Affine3A::from_mat3(scale.core()) * pose.core(),
    }
}

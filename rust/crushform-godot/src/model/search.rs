//! Finds what is drawn under a body, and where it sits.

use std::cell::RefCell;
use std::sync::Arc;

use glam::Affine3A;
use godot::classes::GeometryInstance3D;
use godot::prelude::*;

use super::kinds::Kind;
use crate::engine::convert::ToCore;
use crate::engine::transforms::{in_world, is_near, turn_in, turn_of};

/// Something drawn under a body.
#[derive(Clone)]
pub struct Found {
    pub node: Gd<GeometryInstance3D>,
    /// The names of the nodes from the body down to this one, without the body's.
    pub path: Arc<[String]>,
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
#[derive(Clone, Copy, Default)]
struct Lineage {
    carrier: Option<InstanceId>,
    is_detached: bool,
    is_hidden: bool,
    is_attached: bool,
    is_hinged: bool,
}

/// All that is under a body, in tree order. Particles are left out, and so is whatever belongs to
/// another body.
pub struct Search<'a> {
    /// What is drawn, each with its pose in the body's frame.
    pub found: Vec<(Found, Affine3A)>,
    /// The CrushformParts.
    pub parts: Vec<Gd<Node>>,
    /// False only if there is no CrushformAttachment.
    pub may_have_attachments: bool,
    body: &'a Gd<Node3D>,
    scale: Option<Affine3A>,
    /// Of the nodes from the body down to the one that is being visited.
    names: Vec<String>,
    transforms: Vec<Transform3D>,
}

impl<'a> Search<'a> {
    pub fn under(body: &'a Gd<Node3D>) -> Self {
        let mut search = Self {
            found: Vec::new(),
            parts: Vec::new(),
            may_have_attachments: false,
            body,
            scale: scale_of(body),
            names: Vec::new(),
            transforms: Vec::new(),
        };
        let root = body.clone().upcast::<Node>();
        search.visit(children(&root), Kind::of(&root), root, Lineage::default());
        search
    }

    fn visit(&mut self, below: Vec<(Gd<Node>, Kind)>, kind: Kind, node: Gd<Node>, at: Lineage) {
        let is_unsearched =
            |(it, kind): &(Gd<Node>, _)| *kind == Kind::Apart && it.get_child_count() > 0;
        self.may_have_attachments |= kind == Kind::Attachment || below.iter().any(is_unsearched);
        if kind == Kind::Part {
            self.parts.push(node);
        } else if matches!(kind, Kind::Mesh | Kind::Csg | Kind::OtherGeometry)
            && let Ok(node) = node.try_cast()
        {
            self.add(node, kind, at);
        }
        for (child, child_kind) in below.into_iter().filter(|it| it.1 != Kind::Apart) {
            let below = children(&child);
            let is_bare = matches!(child_kind, Kind::Spatial | Kind::Flat) && below.is_empty();
            if is_bare || below.iter().any(|(_, kind)| *kind == Kind::Deformer) {
                continue;
            }
            let spatial = child.clone().try_cast::<Node3D>().ok();
            let spatial = spatial.as_ref();
            let lineage = Lineage {
                carrier: (child_kind == Kind::Wheel)
                    .then(|| child.instance_id())
                    .or(at.carrier),
                is_detached: at.is_detached || spatial.is_none_or(|it| it.is_set_as_top_level()),
                is_hidden: at.is_hidden || spatial.is_some_and(|it| !it.is_visible()),
                is_attached: at.is_attached || child_kind == Kind::Attachment,
                is_hinged: at.is_hinged || child_kind == Kind::Part,
            };
            let kind = match (kind, child_kind) {
                (Kind::Csg | Kind::Operand, Kind::Csg) => Kind::Operand,
                _ => child_kind,
            };
            self.names.push(child.get_name().into());
            (self.transforms).push(spatial.map(|it| it.get_transform()).unwrap_or_default());
            self.visit(below, kind, child, lineage);
            self.names.pop();
            self.transforms.pop();
        }
    }

    fn add(&mut self, node: Gd<GeometryInstance3D>, kind: Kind, lineage: Lineage) {
        let pose = match lineage.is_detached {
            true => pose_of(&node, self.body),
            false => pose_through(self.transforms.iter().rev().copied(), self.scale),
        };
        let found = Found {
            node,
            path: self.names.as_slice().into(),
            carrier: lineage.carrier,
            can_dent: kind != Kind::OtherGeometry,
            is_detached: lineage.is_detached,
            is_shown: !lineage.is_hidden,
            is_attached: lineage.is_attached,
            is_hinged: lineage.is_hinged,
        };
        self.found.push((found, pose));
    }
}

fn children(node: &Gd<Node>) -> Vec<(Gd<Node>, Kind)> {
    let with_kind = |child: Gd<Node>| {
        let kind = Kind::of(&child);
        (child, kind)
    };
    match node.get_child_count() {
        0 => Vec::new(),
        _ => node.get_children().iter_shared().map(with_kind).collect(),
    }
}

/// From the node's space to the body's frame: the body's space, in metres.
pub fn pose_of(node: &Gd<impl Inherits<Node3D>>, body: &Gd<Node3D>) -> Affine3A {
    Poses::in_frame_of(body).of(node)
}

/// Gives [`pose_of`] many nodes while none of them moves. It is quickest in tree order.
pub struct Poses<'a> {
    body: &'a Gd<Node3D>,
    scale: Option<Affine3A>,
    /// The parent of the last node, and the transforms from that up to the body.
    above: RefCell<(Option<InstanceId>, Vec<Transform3D>)>,
}

impl<'a> Poses<'a> {
    pub fn in_frame_of(body: &'a Gd<Node3D>) -> Self {
        Self {
            body,
            scale: scale_of(body),
            above: RefCell::default(),
        }
    }

    pub fn of(&self, node: &Gd<impl Inherits<Node3D>>) -> Affine3A {
        if node.instance_id_unchecked() == self.body.instance_id_unchecked() {
            return self.scale.unwrap_or_default();
        }
        let (node, (known, above)) = (node.upcast_ref::<Node3D>(), &mut *self.above.borrow_mut());
        let mut link = node.get_parent_node_3d();
        let parent = link.as_ref().map(Gd::instance_id_unchecked);
        if parent.is_none() || parent != *known {
            above.clear();
            while let Some(next) = link.as_ref().filter(|it| *it != self.body) {
                above.push(next.get_transform());
                link = next.get_parent_node_3d();
            }
            *known = link.and(parent);
        }
        if known.is_some() {
            let transforms = [node.get_transform()]
                .into_iter()
                .chain(above.iter().copied());
            return pose_through(transforms, self.scale);
        }
        let pose = match node.is_inside_tree() {
            true => node.get_global_transform(),
            false => node.get_transform(),
        };
        let from_body = pose.translated(-in_world(self.body).origin);
        Affine3A::from_mat3(turn_of(self.body).transposed().core()) * from_body.core()
    }
}

/// From a node's own transform and those above it. Unlike global ones, they stay exact far from
/// the world's origin.
fn pose_through(
    transforms: impl Iterator<Item = Transform3D>,
    scale: Option<Affine3A>,
) -> Affine3A {
    let pose = transforms.fold(Transform3D::IDENTITY, |pose, above| above * pose);
    scale.map_or(pose.core(), |scale| scale * pose.core())
}

/// From the body's space to its frame. `None` if they are the same.
fn scale_of(body: &Gd<Node3D>) -> Option<Affine3A> {
    let basis = in_world(body).basis;
    let scale = turn_in(basis).transposed() * basis;
    (!is_near(scale, Basis::IDENTITY, 1e-4)).then(|| Affine3A::from_mat3(scale.core()))
}

//! Finds a body's attachments, and works out where the dents put them.

use crushform_core::Layout;
use crushform_core::wreck::{Displacement, panel_turn};
use glam::{Affine3A, Mat3, Quat};
use godot::classes::{CharacterBody3D, PhysicalBone3D, RigidBody3D, VehicleWheel3D};
use godot::prelude::*;

use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::{is_near, parent_of};
use crate::model::{Kind, deformer_on};

/// A body's dents, for what rides on them.
pub struct Dents<'a> {
    pub layout: &'a Layout,
    pub moved: Displacement<'a>,
    /// From the body's space to its frame.
    pub scale: Mat3,
}

/// What an attachment calls when a script moves it.
pub type OnMoved = Box<dyn FnOnce()>;

pub trait AttachmentNode {
    /// In its parent's space. Whatever a script has set since it was placed is at rest.
    fn rest(&self) -> Transform3D;
    /// The way that its panel faces, in its own space. `None` if it does not turn with the panel.
    fn panel_normal(&self) -> Option<Vector3>;
    /// Notes the pose that it is about to be given.
    fn expect(&mut self, pose: Transform3D, on_moved: Option<OnMoved>);
}

struct Attachment {
    node: DynGd<Node3D, dyn AttachmentNode>,
    /// The nearest attachment above it, as an earlier place in the list.
    outer: Option<usize>,
    /// Its parent's rest pose in the body's space. A door that swings open keeps its dents, so
    /// what is on the door must keep reading the metal where the door was.
    parent: Transform3D,
    is_riding: bool,
}

/// In tree order.
#[derive(Default)]
pub struct Attachments(Vec<Attachment>);

impl Attachments {
    pub fn find(&mut self, body: &Gd<Node3D>) {
        let earlier = std::mem::take(&mut self.0);
        let mut waiting = vec![(body.clone(), None)];
        while let Some((node, mut outer)) = waiting.pop() {
            if let Ok(node) = attachment_of(node.clone()) {
                let id = node.instance_id();
                let known = earlier
                    .iter()
                    .find(|known| known.node.instance_id_unchecked() == id);
                self.0.push(Attachment {
                    parent: known.map_or_else(|| parent_pose(&node, body), |known| known.parent),
                    is_riding: known.is_some_and(|known| known.is_riding),
                    node,
                    outer,
                });
                outer = Some(self.0.len() - 1);
            }
            let children = node.get_children();
            let children = children
                .iter_shared()
                .filter_map(|child| child.try_cast().ok());
            waiting.extend(children.filter(rides_along).map(|child| (child, outer)));
        }
    }

    /// Tells each attachment its pose, and returns those that must be set. With no dents, that is
    /// its rest pose.
    pub fn moves(
        &mut self,
        body: &Gd<Node3D>,
        dents: Option<&Dents>,
        on_moved: impl Fn() -> OnMoved,
    ) -> Vec<(Gd<Node3D>, Transform3D)> {
        let mut moves = Vec::new();
        // How each has been carried from its rest pose, in the body's frame.
        let mut carried = vec![Affine3A::IDENTITY; self.0.len()];
        for (index, attachment) in self.0.iter_mut().enumerate() {
            if !attachment.node.is_instance_valid() || !body.is_ancestor_of(&*attachment.node) {
                continue;
            }
            let mut pose = attachment.node.dyn_bind().rest();
            if let Some(dents) = dents {
                if !attachment.is_riding {
                    let now = parent_pose(&attachment.node, body);
                    if is_near(now.basis, attachment.parent.basis, 1e-4) {
                        attachment.parent = now;
                    }
                }
                let parent = Affine3A::from_mat3(dents.scale) * attachment.parent.core();
                carried[index] = attachment.carriage(parent * pose.core(), dents);
                let outer = attachment
                    .outer
                    .map_or(Affine3A::IDENTITY, |outer| carried[outer]);
                let local = (outer * parent).inverse() * carried[index] * parent * pose.core();
                if carried[index] != outer && local.is_finite() {
                    pose = local.engine();
                }
            }
            attachment.is_riding = dents.is_some();
            attachment
                .node
                .dyn_bind_mut()
                .expect(pose, dents.map(|_| on_moved()));
            if attachment.node.get_transform() != pose {
                moves.push((attachment.node.clone().into_gd(), pose));
            }
        }
        moves
    }
}

impl Attachment {
    fn carriage(&self, rest: Affine3A, dents: &Dents) -> Affine3A {
        let (node, point) = (self.node.dyn_bind(), rest.translation.into());
        let turn = if let Some(normal) = node.panel_normal() {
            let normal = rest.transform_vector3(normal.core());
            panel_turn(dents.layout, dents.moved, point, normal)
        } else {
            Quat::IDENTITY
        };
        Affine3A::from_rotation_translation(turn, (dents.moved)(point) + (point - turn * point))
    }
}

fn attachment_of(node: Gd<Node3D>) -> Result<DynGd<Node3D, dyn AttachmentNode>, Gd<Node3D>> {
    match Kind::of(&node.clone().upcast()) {
        Kind::Attachment => node.try_dynify(),
        _ => Err(node),
    }
}

/// A wheel's children already move with the wheel.
fn rides_along(node: &Gd<Node3D>) -> bool {
    let is_apart = node.clone().try_cast::<RigidBody3D>().is_ok()
        || node.clone().try_cast::<CharacterBody3D>().is_ok()
        || node.clone().try_cast::<PhysicalBone3D>().is_ok()
        || node.clone().try_cast::<VehicleWheel3D>().is_ok();
    !is_apart && !node.is_set_as_top_level() && deformer_on(&node.clone().upcast()).is_none()
}

/// In the body's space, with every attachment on the way at rest.
fn parent_pose(node: &Gd<Node3D>, body: &Gd<Node3D>) -> Transform3D {
    std::iter::successors(parent_of(node), parent_of)
        .take_while(|link| link != body)
        .map(|link| match attachment_of(link) {
            Ok(outer) => outer.dyn_bind().rest(),
            Err(link) => link.get_transform(),
        })
        .fold(Transform3D::IDENTITY, |pose, link| link * pose)
}

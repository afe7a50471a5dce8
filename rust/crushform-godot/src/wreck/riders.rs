//! Finds a body's attachments, and works out where the dents put them.

use crushform_core::wreck::panel_turn;
use glam::{Affine3A, Quat};
use godot::classes::{CharacterBody3D, PhysicalBone3D, RigidBody3D, VehicleWheel3D};
use godot::prelude::*;

use super::{CrushformAttachment, Dents};
use crate::convert::{ToCore, ToEngine};
use crate::deformer::CrushformDeformer;
use crate::wiring::is_near;

struct Rider {
    node: Gd<CrushformAttachment>,
    /// The nearest attachment above it, as an earlier place in the list.
    outer: Option<usize>,
    /// Its parent's rest pose in the body's space. A door that swings open keeps its dents, so
    /// what is on the door must keep reading the metal where the door was.
    parent: Transform3D,
    is_riding: bool,
}

/// In tree order.
#[derive(Default)]
pub struct Riders(Vec<Rider>);

impl Riders {
    pub fn find(&mut self, body: &Gd<Node3D>) {
        let earlier = std::mem::take(&mut self.0);
        let mut waiting = vec![(body.clone(), None)];
        while let Some((node, mut outer)) = waiting.pop() {
            if let Ok(node) = node.clone().try_cast::<CrushformAttachment>() {
                let id = node.instance_id();
                let known = earlier
                    .iter()
                    .find(|known| known.node.instance_id_unchecked() == id);
                self.0.push(Rider {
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
        on_moved: impl Fn() -> Callable,
    ) -> Vec<(Gd<Node3D>, Transform3D)> {
        let mut moves = Vec::new();
        // How each has been carried from its rest pose, in the body's frame.
        let mut carried = vec![Affine3A::IDENTITY; self.0.len()];
        for (index, rider) in self.0.iter_mut().enumerate() {
            if !rider.node.is_instance_valid() || !body.is_ancestor_of(&rider.node) {
                continue;
            }
            let mut pose = rider.node.bind().rest();
            if let Some(dents) = dents {
                if !rider.is_riding {
                    let now = parent_pose(&rider.node, body);
                    if is_near(now.basis, rider.parent.basis, 1e-4) {
                        rider.parent = now;
                    }
                }
                let parent = Affine3A::from_mat3(dents.scale) * rider.parent.core();
                carried[index] = rider.carriage(parent * pose.core(), dents);
                let outer = rider
                    .outer
                    .map_or(Affine3A::IDENTITY, |outer| carried[outer]);
                let local = (outer * parent).inverse() * carried[index] * parent * pose.core();
                if carried[index] != outer && local.is_finite() {
                    pose = local.engine();
                }
            }
            rider.is_riding = dents.is_some();
            rider
                .node
                .bind_mut()
                .expect(pose, dents.map(|_| on_moved()));
            if rider.node.get_transform() != pose {
                moves.push((rider.node.clone().upcast(), pose));
            }
        }
        moves
    }
}

impl Rider {
    fn carriage(&self, rest: Affine3A, dents: &Dents) -> Affine3A {
        let (node, point) = (self.node.bind(), rest.translation.into());
        let turn = if node.follow_rotation {
            let normal = rest.transform_vector3(node.panel_normal.core());
            panel_turn(dents.layout, dents.moved, point, normal)
        } else {
            Quat::IDENTITY
        };
        Affine3A::from_rotation_translation(turn, (dents.moved)(point) + (point - turn * point))
    }
}

/// A wheel's children already move with the wheel.
fn rides_along(node: &Gd<Node3D>) -> bool {
    let is_apart = node.clone().try_cast::<RigidBody3D>().is_ok()
        || node.clone().try_cast::<CharacterBody3D>().is_ok()
        || node.clone().try_cast::<PhysicalBone3D>().is_ok()
        || node.clone().try_cast::<VehicleWheel3D>().is_ok();
    !is_apart
        && !node.is_set_as_top_level()
        && CrushformDeformer::on(&node.clone().upcast()).is_none()
}

/// In the body's space, with every attachment on the way at rest.
fn parent_pose(node: &Gd<CrushformAttachment>, body: &Gd<Node3D>) -> Transform3D {
    let parent = |node: &Gd<Node3D>| node.get_parent()?.try_cast::<Node3D>().ok();
    std::iter::successors(parent(&node.clone().upcast()), parent)
        .take_while(|link| link != body)
        .map(|link| match link.try_cast::<CrushformAttachment>() {
            Ok(outer) => outer.bind().rest(),
            Err(link) => link.get_transform(),
        })
        .fold(Transform3D::IDENTITY, |pose, link| link * pose)
}

//! Finds the lights, decals, labels and particles that are on a car.

use crushform_core::Bounds;
use crushform_core::parts::riders::{Rider, RiderKind};
use crushform_core::roles::Role;
use glam::Affine3A;
use godot::classes::VisualInstance3D;
use godot::prelude::*;

use super::kinds::{Kind, deformer_on};
use super::search::pose_of;
use super::survey::Model;
use crate::engine::convert::ToCore;

/// The first of these classes that a node inherits gives its kind.
const KINDS: [(&str, RiderKind); 7] = [
    ("OmniLight3D", RiderKind::Light),
    ("SpotLight3D", RiderKind::Light),
    ("Decal", RiderKind::Decal),
    ("Label3D", RiderKind::Label),
    ("SpriteBase3D", RiderKind::Label),
    ("GPUParticles3D", RiderKind::Particles),
    ("CPUParticles3D", RiderKind::Particles),
];

pub struct ModelRider {
    pub node: Gd<VisualInstance3D>,
    pub kind: RiderKind,
    pub rider: Rider,
    pub parent: InstanceId,
    /// From its parent's space to the body's frame, at rest.
    pub parent_pose: Affine3A,
    /// A CrushformAttachment above it already moves it with the dents.
    pub is_attached: bool,
}

/// What the nodes from the body down to one say of it.
#[derive(Clone, Default)]
struct Lineage {
    path: Vec<String>,
    /// From where things are to where they rest, for what is on a door that stands open.
    to_rest: Affine3A,
    is_attached: bool,
}

pub fn rider_kind(node: &Gd<impl Inherits<Node>>) -> Option<RiderKind> {
    let node = node.upcast_ref::<Node>();
    let first = KINDS.iter().find(|(class, _)| node.is_class(*class));
    first.map(|(_, kind)| *kind)
}

impl Model {
    /// `skin` is the box of the car's lattice.
    pub fn riders(&self, skin: Bounds) -> Vec<ModelRider> {
        if !self.may_have_riders() {
            return Vec::new();
        }
        let (mut riders, mut waiting) = (Vec::new(), vec![(self.body.clone(), Lineage::default())]);
        while let Some((parent, above)) = waiting.pop() {
            for child in parent.get_children().iter_shared() {
                let kind = Kind::of(&child);
                let is_apart = matches!(kind, Kind::Apart | Kind::Wheel | Kind::Deformer)
                    || child.is_class("CrushformEffects")
                    || deformer_on(&child).is_some();
                let node = child.try_cast::<Node3D>().ok();
                let Some(node) = node.filter(|it| !is_apart && !it.is_set_as_top_level()) else {
                    continue;
                };
                let mut lineage = above.clone();
                lineage.path.push(node.get_name().to_string());
                lineage.is_attached |= kind == Kind::Attachment;
                let mesh = self.mesh(node.instance_id());
                if mesh.is_some_and(|it| it.wheel.is_some()) {
                    continue;
                }
                riders.extend(self.rider(&node, &parent, &lineage, skin));
                let rest = mesh.filter(|it| it.dents()).and_then(|it| it.at_rest());
                if let Some(rest) = rest.filter(|_| node.get_child_count() > 0) {
                    lineage.to_rest = rest.pose() * pose_of(&node, &self.body).inverse();
                }
                waiting.push((node, lineage));
            }
        }
        riders
    }

    /// The engine's own search is far quicker than a walk from here, and most cars have none.
    fn may_have_riders(&self) -> bool {
        let has_more_than_meshes = || {
            let search = self.body.find_children_ex("").type_("VisualInstance3D");
            let own = self.meshes.iter().filter(|it| !it.found.path.is_empty());
            search.owned(false).done().len() != own.count()
        };
        !self.others.is_empty()
            || (self.meshes.iter()).any(|mesh| mesh.finishes.iter().any(|it| it.is_effect))
            || has_more_than_meshes()
    }

    fn rider(
        &self,
        node: &Gd<Node3D>,
        parent: &Gd<Node3D>,
        lineage: &Lineage,
        skin: Bounds,
    ) -> Option<ModelRider> {
        let node = node.clone().try_cast::<VisualInstance3D>().ok()?;
        let kind = match self.mesh(node.instance_id()) {
            Some(mesh) => {
                let is_effect = mesh.finishes.iter().all(|it| it.is_effect) && !mesh.dents();
                is_effect.then_some(RiderKind::Glow)?
            }
            None if node.is_class("SpriteBase3D") && node.get("billboard").booleanize() => {
                RiderKind::Glow
            }
            None => rider_kind(&node)?,
        };
        (self.overrides.for_mesh(&lineage.path) != Some(Role::Ignore)).then_some(())?;
        let parent_pose = lineage.to_rest * pose_of(parent, &self.body);
        let pose = parent_pose * node.get_transform().core();
        let rider = Rider::new(
            kind,
            pose,
            node.get_aabb().core(),
            skin,
            &self.found_parts.found,
        )?;
        Some(ModelRider {
            node,
            kind,
            rider,
            parent: parent.instance_id(),
            parent_pose,
            is_attached: lineage.is_attached,
        })
    }
}

//! What the world knows of one CrushformPart.

use crushform_core::parts::{Fixing, Kind, Stage};
use godot::prelude::*;

use super::carried;
use super::hanging::Hanging;
use crate::model::Model;

pub trait PartNode {
    /// With its settings as they are now.
    fn part(&mut self) -> &mut Part;
}

pub type PartRef = DynGd<Node3D, dyn PartNode>;

/// The node's properties of the same names.
#[derive(Clone, Default)]
pub struct PartSettings {
    pub meshes: Array<NodePath>,
    /// `None` is automatic.
    pub hinge: Option<Kind>,
    pub swing_limit: f32,
    pub loosen_depth: f32,
    pub detach_depth: f32,
    pub mass: f32,
}

impl PartSettings {
    /// The topmost nodes that move with the part.
    pub(super) fn roots(&self, part: &Gd<Node3D>, body: &Gd<Node3D>) -> Vec<Gd<Node3D>> {
        carried::roots(part, body, &self.meshes)
    }

    pub(super) fn fixing(&self, part: &Gd<Node3D>, model: &Model) -> Option<Fixing> {
        Some(Fixing {
            bounds: carried::bounds_of(&carried::panels(&self.roots(part, &model.body), model))?,
            loosen_depth: self.loosen_depth,
            detach_depth: self.detach_depth,
        })
    }
}

#[derive(Default)]
pub struct Part {
    pub settings: PartSettings,
    /// The body that it was last found on, and the id of its mark there.
    pub(super) place: Option<(InstanceId, u32)>,
    /// By its mark.
    pub stage: Stage,
    /// Of the deepest dent in its box, at the last look.
    pub(super) depth: f32,
    /// As `stage_changed` last told.
    pub(super) announced: Stage,
    /// Its mark was made as we watched, and has not been shown yet.
    pub(super) is_live: bool,
    pub changes: NodeChanges,
}

/// What has been done to a part's nodes.
#[derive(Default)]
pub enum NodeChanges {
    #[default]
    Attached,
    Loose(Box<Hanging>),
    /// The nodes that were hidden.
    Gone(Vec<Gd<Node3D>>),
}

impl NodeChanges {
    pub fn hanging(&self) -> Option<&Hanging> {
        match self {
            Self::Loose(hanging) => Some(hanging),
            _ => None,
        }
    }

    /// For each node that it has changed, its path from `part`, and its shut transform or else null
    /// if it was hidden.
    pub fn stored(&self, part: &Gd<Node3D>) -> VarDictionary {
        let changes: Vec<(Gd<Node3D>, Variant)> = match self {
            Self::Attached => Vec::new(),
            Self::Loose(hanging) => hanging
                .held()
                .map(|(node, shut)| (node, shut.to_variant()))
                .collect(),
            Self::Gone(nodes) => nodes
                .iter()
                .map(|node| (node.clone(), Variant::nil()))
                .collect(),
        };
        let mut stored = VarDictionary::new();
        for (node, was) in changes {
            if node.is_instance_valid() && node.is_inside_tree() {
                stored.set(&part.get_path_to(&node), &was);
            }
        }
        stored
    }

    /// Undoes what [`Self::stored`] gave, on a copy of those nodes.
    pub fn undo_stored(stored: &VarDictionary, part: &Gd<Node3D>) {
        for (path, was) in stored.iter_shared() {
            let path = path
                .try_to::<NodePath>()
                .ok()
                .filter(|_| part.is_instance_valid());
            match (
                path.and_then(|path| part.try_get_node_as::<Node3D>(&path)),
                was.try_to(),
            ) {
                (Some(mut node), Ok(shut)) => node.set_transform(shut),
                (Some(mut node), Err(_)) => node.set_visible(true),
                (None, _) => {}
            }
        }
    }

    pub fn undo(self) {
        match self {
            Self::Attached => {}
            Self::Loose(hanging) => hanging.shut(),
            Self::Gone(nodes) => set_visible(nodes, true),
        }
    }
}

pub(super) fn set_visible(nodes: Vec<Gd<Node3D>>, is_visible: bool) {
    for mut node in nodes.into_iter().filter(Gd::is_instance_valid) {
        node.set_visible(is_visible);
    }
}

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
}

pub(super) fn fixing(mut node: PartRef, model: &Model) -> Option<Fixing> {
    let settings = node.dyn_bind_mut().part().settings.clone();
    let panels = carried::panels(&settings.roots(&node, &model.body), model);
    Some(Fixing {
        bounds: carried::bounds_of(&panels)?,
        loosen_depth: settings.loosen_depth,
        detach_depth: settings.detach_depth,
    })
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
        let mut stored = VarDictionary::new();
        let mut store = |node: &Gd<Node3D>, was: Variant| {
            if node.is_instance_valid() && node.is_inside_tree() {
                stored.set(&part.get_path_to(node), &was);
            }
        };
        match self {
            Self::Attached => {}
            Self::Loose(hanging) => {
                for (node, shut) in hanging.shut_poses() {
                    store(&node, shut.to_variant());
                }
            }
            Self::Gone(nodes) => nodes.iter().for_each(|node| store(node, Variant::nil())),
        }
        stored
    }

    /// Undoes what [`Self::stored`] gave, on a copy of those nodes.
    pub fn undo_stored(stored: &VarDictionary, part: &Gd<Node3D>) {
        for (path, was) in stored.iter_shared() {
            let path = path.try_to::<NodePath>().ok();
            let path = path.filter(|_| part.is_instance_valid());
            let node = path.and_then(|path| part.try_get_node_as::<Node3D>(&path));
            match (node, was.try_to()) {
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

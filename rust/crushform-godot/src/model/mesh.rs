//! One node's mesh, as a survey found it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crushform_core::model::RestMesh;
use crushform_core::parts::found::MeshParts;
use crushform_core::roles::{Finish, Role};
use glam::Affine3A;
use godot::prelude::*;

use super::binds::Binds;
use super::cache::KnownMesh;
use super::search::Found;
use super::setup::MeshSetup;

#[derive(Clone)]
pub struct ModelMesh {
    pub found: Found,
    pub(super) shared: Arc<SharedMesh>,
    /// Which found parts its vertices are in, if any are.
    pub parts: Option<Arc<MeshParts>>,
    /// The meshes of one wheel share this.
    pub wheel: Option<InstanceId>,
    /// The user has swapped something on this node before, and is likely to again.
    pub is_watched: bool,
}

/// What is the same on every car of a model.
#[derive(Clone, PartialEq)]
pub struct SharedMesh {
    pub setup: MeshSetup,
    /// These two are `None` while the node has no mesh.
    pub known: Option<Arc<KnownMesh>>,
    pub rest: Option<RestMesh>,
    /// One of each for each surface, and one if there is none.
    pub roles: Vec<Role>,
    pub finishes: Vec<Finish>,
    /// It is ignored whatever its mesh and materials, so their changes need no survey.
    pub is_excluded: bool,
}

impl Deref for ModelMesh {
    type Target = SharedMesh;

    fn deref(&self) -> &SharedMesh {
        &self.shared
    }
}

/// The other cars keep what they had.
impl DerefMut for ModelMesh {
    fn deref_mut(&mut self) -> &mut SharedMesh {
        Arc::make_mut(&mut self.shared)
    }
}

impl ModelMesh {
    pub fn new(found: Found, pose: Affine3A) -> Self {
        let (node, setup) = (&found.node, MeshSetup::of(&found.node));
        let known = setup.mesh.as_ref().map(KnownMesh::of);
        let binds = || Binds::of(node).map(|it| it.posed()).unwrap_or_default();
        let rest = (known.as_ref()).map(|it| RestMesh::new(it.measures.clone(), binds(), pose));
        let shared = SharedMesh {
            setup,
            known,
            rest,
            roles: Vec::new(),
            finishes: Vec::new(),
            is_excluded: false,
        };
        Self {
            found,
            shared: shared.into(),
            parts: None,
            wheel: None,
            is_watched: false,
        }
    }

    pub fn id(&self) -> InstanceId {
        self.found.node.instance_id_unchecked()
    }

    /// Takes over from what an earlier survey knew of the same node, its rest pose included.
    pub fn succeed(&mut self, earlier: &Self, is_damaged: bool) {
        let is_same = self.setup == earlier.setup && !earlier.has_stale_mesh();
        let keeps_rest = is_damaged || self.setup.mesh == earlier.setup.mesh;
        self.is_watched = earlier.is_watched || !is_same;
        (self.wheel, self.roles) = (earlier.wheel, earlier.roles.clone());
        self.is_excluded = earlier.is_excluded;
        self.found.is_shown |= earlier.found.is_shown;
        if let (Some(rest), Some(earlier), true) = (&mut self.rest, earlier.at_rest(), keeps_rest) {
            rest.rest_as(earlier);
        }
    }

    /// `None` unless it draws something.
    pub fn at_rest(&self) -> Option<&RestMesh> {
        self.rest.as_ref().filter(|rest| rest.is_drawn())
    }

    /// A bit for the number of each found part that it has some of.
    pub fn part_mask(&self) -> u64 {
        self.parts.as_ref().map_or(0, |it| it.mask)
    }

    pub fn dents(&self) -> bool {
        !self.found.is_attached && self.roles.iter().any(|role| role.dents())
    }

    /// Whether the node is still set up as it was when surveyed.
    pub fn is_current(&self) -> bool {
        self.found.node.is_instance_valid()
            && self.setup.is_of(&self.found.node)
            && !self.has_stale_mesh()
    }

    /// Whether it was left out while it was hidden, and can now be seen.
    pub fn is_newly_shown(&self) -> bool {
        let node = &self.found.node;
        self.is_excluded
            && !self.found.is_shown
            && node.is_instance_valid()
            && node.is_visible_in_tree()
    }

    /// Whether its node has a material of its own, or has ever been given another mesh or material.
    pub fn is_assigned(&self) -> bool {
        self.is_watched || self.setup.node_materials().next().is_some()
    }

    pub fn has_stale_mesh(&self) -> bool {
        self.known.as_ref().is_some_and(|known| known.is_stale())
    }
}

//! What the search for parts is told of a model.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::kind::{Choice, PartKind};
use super::shells::Shells;
use crate::Bounds;
use crate::parts::stage::Fixing;
use crate::roles::{Finish, Role};

/// One mesh that dents. Its boxes are in the body's frame, at rest.
#[derive(Clone, Debug)]
pub struct PartMesh {
    /// The names of the nodes from the body down to it, the same in every run.
    pub path: Vec<String>,
    pub bounds: Bounds,
    /// From the box that the engine gives, which a dedicated server has too.
    pub engine_bounds: Bounds,
    /// From the mesh's space to the body's frame.
    pub placement: Affine3A,
    pub is_shown: bool,
    pub is_skinned: bool,
    /// Its vertices have no room to say which part they are in.
    pub is_fixed: bool,
    /// The box of the CrushformPart that it belongs to.
    pub claim: Option<Bounds>,
    /// These two have an entry for each surface. With no vertices there are no shells.
    pub surfaces: Vec<(Role, Finish)>,
    pub shells: Arc<[Shells]>,
}

impl PartialEq for PartMesh {
    fn eq(&self, other: &Self) -> bool {
        let flags = |it: &Self| (it.is_shown, it.is_skinned, it.is_fixed, it.claim);
        Arc::ptr_eq(&self.shells, &other.shells)
            && self.placement.abs_diff_eq(other.placement, 1e-5)
            && flags(self) == flags(other)
            && (&self.path, &self.surfaces) == (&other.path, &other.surfaces)
    }
}

/// The user's choices, keyed by a found part's name or by `meshes/<path from the body>`.
pub type Choices = BTreeMap<String, Choice>;

/// What to look for, and what else is known of the car.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wanted {
    pub panels: bool,
    pub lamps: bool,
    pub choices: Choices,
    /// CrushformParts to treat as found ones, for a preview that may move no node.
    pub stand_ins: Vec<(PartKind, Fixing)>,
    pub has_wheels: bool,
    /// The way from its middle to the wheels that steer, or zero.
    pub steered: Vec3,
}

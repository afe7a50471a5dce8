//! What a copy of a material draws besides its source.

use super::source::SourceMaterial;
use crate::roles::Role;

/// `BaseMaterial3D.CULL_FRONT`.
const CULL_FRONT: i64 = 1;

/// What a copy draws over its material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coating {
    None,
    Dirt,
    /// Cracks and holes, and dirt over them.
    Glass,
    /// Chips and scratch lines, and dirt over them.
    Paint,
}

impl Coating {
    pub fn of(role: Role) -> Self {
        match role {
            Role::Paint => Self::Paint,
            Role::Glass => Self::Glass,
            Role::Trim | Role::Wheel => Self::Dirt,
            Role::Interior | Role::Ignore => Self::None,
        }
    }

    /// What one pass of a surface draws of it. An outline or a glow draws none.
    pub fn on_pass(self, source: &mut impl SourceMaterial, is_first: bool) -> Self {
        let (is_lit, is_mixed_in) = (source.is_on("shading_mode"), !source.is_on("blend_mode"));
        let is_inside_out = source.number("cull_mode") == CULL_FRONT;
        let is_solid = match self {
            _ if !is_first => is_lit && is_mixed_in,
            Self::Paint => true,
            _ => is_mixed_in && (is_lit || !is_inside_out),
        };
        if is_solid { self } else { Self::None }
    }
}

/// What a copy's shader does besides looking like its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extras {
    pub coating: Coating,
    /// It follows the bones in `cf_bones`.
    pub is_skinned: bool,
    /// Its mesh has no room for a tag, so the bones of each vertex come from Godot.
    pub is_untagged: bool,
    /// It has room for only a few slots and panes, which spares most of a copy's memory.
    pub is_small: bool,
}

impl Extras {
    /// For a mesh with no bones.
    pub fn coated(coating: Coating) -> Self {
        Self {
            coating,
            is_skinned: false,
            is_untagged: false,
            is_small: false,
        }
    }
}

//! What a copy draws besides its source.

use crushform_core::roles::Role;
use godot::prelude::*;

pub type Parameters = Vec<(StringName, Variant)>;

/// What a copy draws over its material.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
}

/// What a copy's shader does besides looking like its source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Extras {
    pub coating: Coating,
    /// It follows the bones in `cf_bones`.
    pub is_skinned: bool,
}

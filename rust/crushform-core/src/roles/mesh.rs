//! What is known about a mesh before it has roles.

use glam::Vec3;

use super::Role;
use crate::Bounds;

/// One mesh of a body.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshFacts {
    /// The mesh's own name, then its ancestors', up to the body and without it.
    pub names: Vec<String>,
    /// In the body's frame, where +Y is up.
    pub bounds: Bounds,
    /// Whether it is a disc or a short cylinder, standing on its edge.
    pub is_round: bool,
    /// Names the physics wheel that carries it, if one does.
    pub carrier: Option<i64>,
    /// Never empty: a mesh whose data was stripped has one blank surface.
    pub surfaces: Vec<Surface>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    pub finish: Finish,
    /// In square metres.
    pub area: f32,
    pub bounds: Bounds,
    /// The user's choice, which beats any guess.
    pub chosen: Option<Role>,
}

/// What a material says about itself. The default says nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finish {
    pub name: String,
    /// In sRGB, unless a texture or a shader decides it.
    pub color: Option<Vec3>,
    pub is_polished_metal: bool,
    pub has_clearcoat: bool,
    pub is_see_through: bool,
    pub glows: bool,
    /// A billboard, a light beam or the like: not a solid.
    pub is_effect: bool,
}

//! Tells paint, glass, trim and wheels apart, from names, materials, shapes and positions.

mod outline;
mod surfaces;
#[cfg(test)]
mod tests;
mod wheels;
mod words;

use glam::Vec3;

use crate::Bounds;
pub use outline::{axles, outline};
pub use wheels::wheel_shift;

/// What a surface is made of, which decides how it shows damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Dents, creases and chips.
    Paint,
    /// Bends with its frame, and stays smooth.
    Glass,
    /// Dents, and has no paint to lose.
    Trim,
    /// Trim that dirt does not reach.
    Interior,
    /// Keeps its shape.
    Wheel,
    /// Is left alone.
    Ignore,
}

impl Role {
    pub const ALL: [Self; 6] = [
        Self::Paint,
        Self::Glass,
        Self::Trim,
        Self::Interior,
        Self::Wheel,
        Self::Ignore,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Paint => "paint",
            Self::Glass => "glass",
            Self::Trim => "trim",
            Self::Interior => "interior",
            Self::Wheel => "wheel",
            Self::Ignore => "ignore",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|role| role.name().eq_ignore_ascii_case(name))
    }

    pub fn dents(self) -> bool {
        matches!(
            self,
            Self::Paint | Self::Glass | Self::Trim | Self::Interior
        )
    }

    /// How strongly folds crease the shading, from 0 to 1.
    pub fn crease(self) -> f32 {
        match self {
            Self::Paint => 1.0,
            Self::Trim | Self::Interior => 0.5,
            Self::Glass | Self::Wheel | Self::Ignore => 0.0,
        }
    }
}

/// One mesh of a body.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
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

/// The verdict on one part.
#[derive(Clone, Debug, PartialEq)]
pub struct Casting {
    /// One for each surface.
    pub roles: Vec<Role>,
    /// The parts of one wheel share this: the index of one of them.
    pub wheel: Option<usize>,
}

/// Gives every surface of a body a role.
pub fn assign(parts: &[Part]) -> Vec<Casting> {
    let solid = parts
        .iter()
        .filter(|part| !part.surfaces.iter().all(surfaces::is_left_alone));
    let whole = solid
        .map(|part| part.bounds)
        .reduce(Bounds::union)
        .unwrap_or_default();
    let wheels = wheels::group(parts, whole);
    let roles = surfaces::assign(parts, &wheels, whole);
    roles
        .into_iter()
        .zip(wheels)
        .map(|(roles, wheel)| Casting { roles, wheel })
        .collect()
}

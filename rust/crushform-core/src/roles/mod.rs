//! Tells paint, glass, trim and wheels apart, from names, materials, shapes and positions.

mod mesh;
mod outline;
mod role;
mod surfaces;
#[cfg(test)]
mod tests;
mod wheels;
mod words;

use crate::Bounds;
pub use mesh::{Finish, Part, Surface};
pub use outline::{axles, outline};
pub use role::Role;
pub use wheels::wheel_shift;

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

//! Tells paint, glass, trim and wheels apart, from names, materials, shapes and positions.

mod islands;
mod mesh;
mod outline;
mod role;
mod strangers;
mod surfaces;
#[cfg(test)]
mod tests;
mod wheels;
mod words;

use crate::Bounds;
pub use islands::{islands, wheels_among};
pub use mesh::{Finish, MeshFacts, Surface};
pub use outline::{axles, outline};
pub use role::Role;
pub use strangers::{Presence, strangers};
pub(crate) use wheels::is_one_wheel;
pub(crate) use words::Words;

/// The verdict on one mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshRoles {
    /// One for each surface.
    pub roles: Vec<Role>,
    /// The meshes of one wheel share this: the index of one of them.
    pub wheel: Option<usize>,
}

/// Gives every surface of a body a role.
pub fn assign(meshes: &[MeshFacts]) -> Vec<MeshRoles> {
    let solid = meshes
        .iter()
        .filter(|mesh| !mesh.surfaces.iter().all(surfaces::is_left_alone));
    let whole = solid
        .map(|mesh| mesh.bounds)
        .reduce(Bounds::union)
        .unwrap_or_default();
    let wheels = wheels::group(meshes, whole);
    let roles = surfaces::assign(meshes, &wheels, whole);
    roles
        .into_iter()
        .zip(wheels)
        .map(|(roles, wheel)| MeshRoles { roles, wheel })
        .collect()
}

//! The rules about a car's meshes: where each rests, and what each is.

mod facing;
mod judge;
mod measures;
mod overrides;
mod poses;
mod rest;

pub use facing::{Clues, Facing};
pub use judge::{Candidate, Verdict, judge};
pub use measures::{Measures, SurfaceMeasures};
pub use overrides::{Overrides, label, mesh_key, mesh_keys};
pub use poses::{Posed, has_same_scale, is_near, new_rest_poses};
pub use rest::RestMesh;

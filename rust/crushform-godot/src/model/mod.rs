//! What a car is made of: its meshes with their roles and rest poses, its panes and its shapes.
//!
//! A survey only reads the user's nodes. What it learns of a mesh or of a set of roles is shared by
//! every car that has the same.

mod arrays;
mod binds;
mod blueprint;
mod cache;
pub mod contact_body;
mod facing;
pub mod hull;
pub mod inspector;
mod kinds;
mod mesh;
mod moved_panels;
mod overrides;
mod panes;
mod parts;
mod riders;
mod roles;
mod search;
mod setup;
mod shader_use;
mod survey;
mod warnings;

pub use arrays::{SurfaceData, mesh_of_faces};
pub use binds::Binds;
pub use blueprint::Blueprint;
pub use cache::{KnownMesh, change_count, clear_caches};
pub use crushform_core::model::RestMesh;
pub use kinds::{Kind, deformer_on};
pub use mesh::ModelMesh;
pub use panes::ModelPane;
pub use parts::read_choices;
pub use riders::ModelRider;
pub use setup::MeshSetup;
pub use shader_use::ShaderUse;
pub use survey::Model;

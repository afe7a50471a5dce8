//! Reads the text of a user's shader, and rewrites it so that it dents.

mod denting;
mod preprocess;
mod program;
mod tokens;

pub use denting::DentingCode;
pub use preprocess::{Engine, ShaderError};
pub use program::{Sampler, UserShader};

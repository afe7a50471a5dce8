//! Turns a user's material into a copy that deforms. The source is never changed.

mod coating;
mod conversions;
mod custom;
mod hints;
mod pass;
mod reading;
mod shaders;
mod standard;
mod style;
mod warnings;
mod wired;

pub use hints::paint_hints;
pub use shaders::{backing_shader, clear_caches};
pub use warnings::warnings;
pub use wired::WiredMaterial;

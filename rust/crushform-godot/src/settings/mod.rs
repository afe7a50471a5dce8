//! What users choose: the three resources, and the project's settings.

pub mod debris;
pub mod paint_style;
mod profile;
pub mod project;
mod zone;

pub use paint_style::{CrushformPaintStyle, Style};
pub use profile::CrushformProfile;

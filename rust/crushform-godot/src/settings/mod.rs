//! What users choose: the three resources, and the project's settings.

pub mod paint_style;
mod profile;
pub mod project;
mod zone;

pub use crushform_core::shading::Style;
pub use paint_style::CrushformPaintStyle;
pub use profile::CrushformProfile;
pub use zone::CrushformZone;

//! The public nodes. Each checks what scripts give it, and hands that to the world.

mod attachment;
mod deformer;
mod editor_warnings;
mod effects;
mod part;
mod properties;
mod volume;

pub use deformer::CrushformDeformer;

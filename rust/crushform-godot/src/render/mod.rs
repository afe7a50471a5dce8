//! Draws a car's damage: its textures, and the materials and meshes that stand in for the user's.

mod backings;
mod bones;
mod claim;
mod copies;
mod copy;
mod copy_key;
mod display;
mod frozen;
mod lightmaps;
pub mod materials;
mod panes;
mod plan;
mod riders;
mod slots;
mod substitute;
mod substitutes;
pub mod texture;
mod warm_up;
mod wheels;

pub use display::Display;
pub use texture::LatticeTexture;

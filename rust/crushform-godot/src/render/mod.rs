//! Draws a car's damage: its textures, and the materials and meshes that stand in for the user's.

mod bones;
mod claim;
mod copies;
mod display;
mod frozen;
pub mod materials;
mod panes;
mod substitute;
mod substitutes;
pub mod textures;
mod warm_up;
mod wheels;

pub use display::Display;
pub use textures::LatticeTextures;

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

use std::sync::LazyLock;

use godot::classes::DisplayServer;
use godot::obj::Singleton;

pub use display::Display;
pub use texture::LatticeTexture;

/// Nothing is ever drawn, as on a dedicated server.
static IS_HEADLESS: LazyLock<bool> =
    LazyLock::new(|| DisplayServer::singleton().get_name() == "headless");

//! What a copy draws besides its source.

pub use crushform_core::shading::{Coating, Extras};
use godot::prelude::*;

pub type Parameters = Vec<(StringName, Variant)>;

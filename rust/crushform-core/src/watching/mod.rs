//! Godot signals no edit of a material, so the sources of the copies must be looked at again and
//! again. This says which cars to look at in a frame, and which of a material's values.

mod cars;
mod values;

pub use cars::{View, WatchedCars, share_of};
pub use values::{Check, WatchedValue, WatchedValues};

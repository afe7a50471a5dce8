//! Reads what a body drives on and stands in.

mod search;
mod surroundings;
mod tyre;
pub mod volumes;
mod wheels;

pub use surroundings::Surroundings;

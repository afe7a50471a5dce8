//! Makes a body's collision shapes follow its dents.

mod balance;
mod carving;
mod pieces;

pub use carving::Collision;

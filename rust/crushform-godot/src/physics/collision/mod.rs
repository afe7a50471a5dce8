//! Makes a body's collision shapes follow its dents.

mod balance;
mod carving;
mod pieces;
mod setup;
mod slumber;

pub use carving::Collision;

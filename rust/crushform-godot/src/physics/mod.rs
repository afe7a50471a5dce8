//! Reads and steers the physics engine: contacts, ground, weather, shapes, wheels and debris.

pub mod attachments;
pub mod collision;
pub mod contacts;
pub mod debris;
pub mod dirt;
mod ground;
pub mod mounts;
pub mod movers;
pub mod pulse;
pub mod space;

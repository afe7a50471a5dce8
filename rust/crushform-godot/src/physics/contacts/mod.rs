//! Turns a body's contacts into events.

mod boxes;
mod collider;
mod events;
mod motion;
mod rays;
mod reading;
mod sensor;

pub use collider::{Colliders, node_of};
pub use events::Contacts;
pub use sensor::Sensed;

//! Reads what touches a body.

mod boxes;
mod collider;
mod motion;
mod rays;
mod reading;
mod sensor;
mod strikes;

pub use collider::{CarBody, Touched, node_of};
pub use sensor::Sensor;

//! Reads what touches a body.

mod boxes;
mod collider;
mod motion;
mod rays;
mod reading;
mod sensor;
mod strikes;

pub use collider::{CarBody, Touched, node_of};
pub(super) use collider::{id_of, object_of};
pub(super) use motion::{MassProperties, is_dynamic};
pub(super) use rays::caster;
pub use sensor::Sensor;

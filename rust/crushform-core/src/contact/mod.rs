//! From a physics engine's raw contacts to impacts.
//!
//! Each tick, [`estimate`] finds the energy of the body's contacts, and [`Crashes`] sums it by
//! collider, probes the collider's shape, and applies the impacts.

mod crash;
mod estimate;
mod probe;

pub use crash::{Crashes, Report};
pub use estimate::{Blow, Collider, Contact, Motion, estimate};
pub use probe::{RayHit, Target};

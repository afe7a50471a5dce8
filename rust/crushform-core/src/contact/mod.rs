//! From a physics engine's raw contacts to impacts and scrapes.
//!
//! Each tick, [`estimate`] finds the energy of the body's contacts, and [`Crashes`] sums it by
//! collider, probes the collider's shape, and applies the impacts. [`Slides`] does the like for
//! the contacts that [`rubs`] finds sliding.

mod crash;
mod estimate;
mod probe;
mod slides;

pub use crash::{Crashes, Report};
pub use estimate::{Blow, Collider, Contact, Motion, estimate};
pub use probe::{RayHit, Target};
pub use slides::{Rub, Slides, rubs};

//! From a physics engine's raw contacts to impacts and scrapes.
//!
//! Each tick, [`estimate`] finds the energy of the body's contacts, and [`Crashes`] sums it by
//! collider, probes the collider's shape, and makes the impacts. [`Slides`] does the like for
//! the contacts that [`rubs`] finds sliding. Before either, [`Press`] takes the contacts that
//! squeeze the body.

mod crash;
mod estimate;
mod moved_panels;
mod press;
mod probe;
mod slides;
mod work;

pub use crash::{Crashes, Deepening, Report};
pub use estimate::{Blow, Collider, Contact, Motion, estimate};
pub use moved_panels::PanelContacts;
pub use press::{Bay, Press, may_press};
pub use probe::{RayHit, Target};
pub use slides::{Rub, Slides, rubs};
pub use work::{Outcome, Solved, Work};

/// What a script moves faster than this, in metres a second, was teleported.
pub const TELEPORT_SPEED: f32 = 120.0;

//! From a physics engine's raw contacts to impacts and scrapes.
//!
//! Each tick, [`estimate`] finds the energy of the body's contacts, and [`Crashes`] sums it by
//! collider, probes the collider's shape, and makes the impacts. [`Slides`] does the like for
//! the contacts that [`rubs`] finds sliding. Before either, [`Press`] takes the contacts that
//! squeeze the body.

mod bodies;
mod boxes;
mod collisions;
mod crash;
mod estimate;
mod moved_panels;
mod press;
mod probe;
mod report;
mod slides;
mod step;
mod strike;
mod track;
mod work;

pub use crate::ray::RayHit;
pub(crate) use bodies::SAME_FACE;
pub use bodies::{
    Collider, ColliderKind, Contact, MassFrame, Motion, TELEPORT_SPEED, estimated_mass,
};
pub use boxes::Boxes;
pub use collisions::{Caster, Collisions, Hit, Load, Sensed};
pub use crash::{Crashes, Deepening, Reports};
pub use estimate::{Blow, Probed, estimate};
pub use press::{Bay, Press, Squeeze, may_press};
pub use probe::Target;
pub(crate) use probe::{MAX_NARROWNESS, probe};
pub use report::Report;
pub use slides::{Rub, Slides, rubs};
pub use step::Step;
pub use strike::{Strike, Striker};
pub use track::Track;
pub use work::{Outcome, Solved, Work};

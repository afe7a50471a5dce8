//! The crash pulse: the crush slows the car, in place of the physics engine's stop in one tick.
//!
//! A [`Lookout`] says when a car is near something. Just before they touch, an [`Approach`] decides
//! whether that is a crash, and begins a [`Pulse`]. The dent is made at once, for all the energy
//! that the crash is expected to take. In each tick after that, the hulls give way so that the
//! engine sees no contact, and [`push`] slows the bodies over the depth of that dent.

mod approach;
mod body;
mod dents;
mod face;
mod lookout;
mod outsiders;
mod rehearsal;
mod running;
mod solver;
mod spring;

pub use approach::{Approach, Backing, Dentable, START_GAP};
pub use body::{Body, Surfaces};
pub use lookout::{Lookout, Outlook, kerb_height, near_pairs};
pub use rehearsal::Rehearsal;
pub use running::{Pulse, Push};
pub use solver::{Prop, push};

//! Parts that come loose on a hinge, and then fall off.

pub mod debris;
mod flap;
pub mod found;
mod hinge;
pub mod riders;
mod stage;
mod swing;

pub use flap::Flap;
pub use hinge::{Hinge, Kind, Placement};
pub use stage::{Fixing, Stage, id_of};
pub use swing::{Ride, Swing};

pub const DEFAULT_LOOSEN_DEPTH: f64 = 0.2;
pub const DEFAULT_DETACH_DEPTH: f64 = 0.48;
/// The most that a depth may be, in metres; a swing, in degrees; and a mass, in kilograms.
pub const MAX_DEPTH: f64 = 1000.0;
pub const MAX_SWING: f64 = 180.0;
pub const MAX_MASS: f64 = 1e6;

//! What the crash pulse asks of the physics engine, and what it tells it.

mod entering;
mod party;
mod rammers;
mod sweep;

pub use entering::{Entering, Entry};
pub use party::Party;
pub use rammers::Rammers;
pub use sweep::{Met, Sweeper};

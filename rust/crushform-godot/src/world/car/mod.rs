//! One car: its state, and what each phase and each call does to it.
//!
//! No script runs while a car is borrowed. What scripts hear of, such as a signal or a node that
//! moves, is handed back to be done afterwards.

mod breakup;
mod calls;
mod changes;
mod crashing;
mod drawing;
mod followers;
mod queries;
mod replication;
mod reports;
mod sensing;
mod state;
mod upkeep;
mod warnings;
mod wheels;

pub use crashing::Scout;
pub use followers::Moves;
pub use state::Car;

//! Carries [`crushform_core::sync`]'s messages over Godot's high-level multiplayer.
//!
//! Godot logs an error for an RPC to a node that the receiver lacks, as it lacks a body that spawns
//! late or was just freed. So all bodies share one hidden [`carrier`], which is always there.

mod carrier;
mod exchange;
mod link;
mod names;

pub use carrier::add_to as add_carrier;
pub use exchange::Mailbox;
pub use link::{Link, sync_mode_now};
pub use names::{name_of, node_named};

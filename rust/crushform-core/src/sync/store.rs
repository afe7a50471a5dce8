//! What replication needs of a body.

use super::Record;
use crate::codec::FormatError;
use crate::{Event, Settings};

/// The damage that a [`Replica`](super::Replica) keeps in step.
pub trait Store {
    fn hash(&mut self) -> u64;
    fn snapshot(&mut self) -> Vec<u8>;
    /// Takes a snapshot exactly, lattice and all.
    fn restore(&mut self, snapshot: &[u8]) -> Result<(), FormatError>;
    /// Applies a record by the leader's rules, and raises its signal.
    fn play(&mut self, record: &Record, rules: &Settings);
    /// Applies an event that is old news, with no signal.
    fn redo(&mut self, event: &Event);
    fn settings(&self) -> &Settings;
}

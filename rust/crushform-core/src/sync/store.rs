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
    /// Applies a record, and raises its signal.
    fn play(&mut self, record: &Record);
    /// Applies an event that is old news, with no signal.
    fn redo(&mut self, event: &Event);
    fn settings(&self) -> &Settings;
}

/// Equal on two peers that turn the same events into the same state.
///
/// It reads the settings' `Debug` text, so that a new setting cannot be forgotten.
pub(super) fn fingerprint(settings: &Settings) -> u32 {
    let mut rules = settings.clone();
    rules.reports = Default::default();
    rules.dents.fold_amplitude = 0.0;
    let text = format!("{} {rules:?}", env!("CARGO_PKG_VERSION"));
    xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32
}

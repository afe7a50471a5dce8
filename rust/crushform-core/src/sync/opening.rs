//! The first moments of a lead, when the other peers may not yet know of it.

use super::{Post, Record};

/// How long it lasts, in seconds. The server must be heard from in this time to pass on its state.
const LONGEST: f64 = 10.0;
/// More records than this end it early.
const MOST_RECORDS: usize = 1024;
/// After this many seconds its records are old news, whose signals a late peer should not raise.
const FRESH: f64 = 2.0;

/// How far a client that has taken the lead is with making sure that it starts from the server's
/// state. Without that, a peer that had missed events, or had just joined, would undo them for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Succession {
    AwaitsServer,
    HasClaimed,
    Settled,
}

#[derive(Debug)]
pub(super) struct Opening {
    /// Of the state that the lead began with.
    pub hash: u64,
    /// All since then.
    pub records: Vec<Record>,
    pub succession: Succession,
    began: f64,
}

impl Opening {
    pub fn new(hash: u64, succession: Succession, post: &Post) -> Self {
        Self {
            hash,
            records: Vec::new(),
            succession,
            began: post.now,
        }
    }

    pub fn ends_at(&self) -> f64 {
        let is_settled = self.succession == Succession::Settled;
        self.began + if is_settled { FRESH } else { LONGEST }
    }

    pub fn is_over(&self, post: &Post) -> bool {
        post.now >= self.ends_at() || self.records.len() > MOST_RECORDS
    }
}

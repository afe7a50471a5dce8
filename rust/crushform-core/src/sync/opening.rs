//! The first moments of a lead, when the other peers may not yet know of it.

use super::{PeerId, Post, Record};

/// How long a new leader waits, in seconds: to hear from its predecessor, and then for its state,
/// which may be in a queue behind those of other bodies.
const LONGEST_SILENCE: f64 = 10.0;
const LONGEST_CLAIM: f64 = 60.0;
/// More records than this end it early.
const MOST_RECORDS: usize = 1024;
/// After this many seconds its records are old news, whose signals a late peer should not raise.
const FRESH: f64 = 2.0;

/// The peer whose state a new leader starts from: the server, or where there is none, the last
/// leader. Without that, a peer that had missed events, or had just joined, would undo them for all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Predecessor {
    pub id: PeerId,
    /// Whether the new leader was following in step, and so lacks a few events at most.
    pub was_in_step: bool,
    /// Whether it has been asked for its state.
    pub is_claimed: bool,
}

#[derive(Debug)]
pub(super) struct Opening {
    /// Of the state that the lead began with.
    pub hash: u64,
    /// All since then.
    pub records: Vec<Record>,
    /// `None` once the leader is sure of its state.
    pub predecessor: Option<Predecessor>,
    began: f64,
}

impl Opening {
    pub fn new(hash: u64, predecessor: Option<Predecessor>, post: &Post) -> Self {
        Self {
            hash,
            records: Vec::new(),
            predecessor,
            began: post.now,
        }
    }

    pub fn ends_at(&self) -> f64 {
        let length = match self.predecessor {
            None => FRESH,
            Some(predecessor) if predecessor.is_claimed => LONGEST_CLAIM,
            Some(_) => LONGEST_SILENCE,
        };
        self.began + length
    }

    pub fn is_over(&self, post: &Post) -> bool {
        post.now >= self.ends_at() || self.records.len() > MOST_RECORDS
    }

    pub fn is_fresh(&self, post: &Post) -> bool {
        post.now < self.began + FRESH
    }

    /// Whether a peer with this hash must wait for its answer, which might wipe out a wreck.
    pub fn holds_back(&self, peer: PeerId, hash: u64, post: &Post) -> bool {
        let predecessor = self.predecessor.filter(|_| !self.is_over(post));
        predecessor.is_some_and(|predecessor| {
            let is_doubtful = !predecessor.was_in_step && hash != self.hash;
            post.reaches(predecessor.id) && (peer == predecessor.id || is_doubtful)
        })
    }
}

//! What all the bodies on one peer share: the clock, the other peers, and the outgoing mail.

use std::collections::BTreeMap;

use super::{Message, PeerId};
use crate::codec::FormatError;

/// Bytes of snapshots for one peer, a second and at once. More would bring a late joiner up to
/// date sooner, and hold up the game's own reliable messages.
const SNAPSHOT_RATE: f64 = 256.0 * 1024.0;
const SNAPSHOT_BURST: f64 = 16.0 * 1024.0;
/// The most troubles that one session reports.
const MOST_TROUBLES: usize = 16;

/// Something that a game's author should know. [`Post`] gives each kind once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error(
        "its profile, or the version of Crushform, differs from that of peer {0}, its authority. \
         Its damage may differ too, and is not corrected. Give every peer the same profile."
    )]
    ProfileDiffers(PeerId),
    #[error("what peer {0} sent was dropped: {1}")]
    Unreadable(PeerId, FormatError),
}

/// Allows a burst, and then a steady rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    per_second: f64,
    burst: f64,
    /// When all that was spent will have been earned back.
    repaid_at: f64,
}

impl Allowance {
    pub fn new(per_second: f64, burst: f64) -> Self {
        Self {
            per_second,
            burst,
            repaid_at: f64::NEG_INFINITY,
        }
    }

    /// From when there is something to spend.
    pub fn opens_at(&self) -> f64 {
        self.repaid_at - (self.burst - 1.0) / self.per_second
    }

    pub fn spend(&mut self, amount: f64, now: f64) {
        self.repaid_at = self.repaid_at.max(now) + amount / self.per_second;
    }
}

#[derive(Debug)]
struct Peer {
    snapshots: Allowance,
    has_spoken: bool,
}

#[derive(Debug, Default)]
pub struct Post {
    pub(super) me: PeerId,
    /// Seconds. It must never go back.
    pub now: f64,
    /// Whether a peer may be sent a message before it has sent one.
    pub may_speak_first: bool,
    /// For the owner to send, in order, about the body that it last called.
    pub outbox: Vec<(PeerId, Message)>,
    /// For the owner to log.
    pub troubles: Vec<Trouble>,
    peers: BTreeMap<PeerId, Peer>,
    reported: Vec<u64>,
    stamp: u64,
}

impl Post {
    /// Sets the other peers that can be reached. Returns whether they changed, in which case every
    /// replica must be polled.
    pub fn set_peers(&mut self, peers: &[PeerId]) -> bool {
        let is_same = peers.len() == self.peers.len() && peers.iter().all(|&id| self.reaches(id));
        if !is_same {
            self.peers.retain(|id, _| peers.contains(id));
            for &id in peers {
                self.peers.entry(id).or_insert(Peer {
                    snapshots: Allowance::new(SNAPSHOT_RATE, SNAPSHOT_BURST),
                    has_spoken: false,
                });
            }
        }
        !is_same
    }

    /// Forgets the peers of the last session, and what was reported of them.
    pub fn begin_session(&mut self, me: PeerId) {
        self.me = me;
        self.peers.clear();
        self.reported.clear();
    }

    pub fn heard_from(&mut self, id: PeerId) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.has_spoken = true;
        }
    }

    /// Reports a trouble, unless one with the same `cause` was reported before.
    pub fn report(&mut self, cause: u64, trouble: Trouble) {
        if self.reported.len() < MOST_TROUBLES && !self.reported.contains(&cause) {
            self.reported.push(cause);
            self.troubles.push(trouble);
        }
    }

    pub fn reaches(&self, id: PeerId) -> bool {
        self.peers.contains_key(&id)
    }

    /// The peers that a new leader tells of itself.
    pub(super) fn audience(&self) -> Vec<PeerId> {
        let peers = self.peers.iter();
        peers
            .filter(|(_, peer)| self.may_speak_first || peer.has_spoken)
            .map(|(&id, _)| id)
            .collect()
    }

    /// Greater than every stamp before it.
    pub(super) fn stamp(&mut self) -> u64 {
        self.stamp += 1;
        self.stamp
    }

    pub(super) fn send(&mut self, to: PeerId, message: Message) {
        let Some(peer) = self.peers.get_mut(&to) else {
            return;
        };
        if let Message::Snapshot { bytes, .. } | Message::Inheritance(Some(bytes)) = &message {
            peer.snapshots.spend(bytes.len() as f64, self.now);
        }
        self.outbox.push((to, message));
    }

    /// From when a snapshot may go to a peer.
    pub(super) fn snapshot_due(&self, to: PeerId) -> f64 {
        let peer = self.peers.get(&to);
        peer.map_or(f64::INFINITY, |peer| peer.snapshots.opens_at())
    }
}

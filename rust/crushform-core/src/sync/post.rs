//! What all the bodies on one peer share: the clock, the other peers, and the outgoing mail.

use std::collections::BTreeMap;

use super::transfer::{Assembly, Line, Transfer};
use super::{Message, PeerId, Piece, SERVER};
use crate::codec::FormatError;

/// The most troubles that one session reports.
const MOST_TROUBLES: usize = 16;

/// Something that a game's author should know. [`Post`] gives each kind once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error(
        "The car's profile, or the version of Crushform, differs from that of peer {0}, which is \
         its authority. The car looks the same here, but its damage values may differ, and it \
         would dent differently if this peer became the authority. Give every peer the same \
         profile."
    )]
    ProfileDiffers(PeerId),
    #[error("A packet from peer {0} was dropped, because {1}")]
    Unreadable(PeerId, FormatError),
}

#[derive(Debug, Default)]
struct Peer {
    line: Line,
    assembly: Assembly,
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
                self.peers.entry(id).or_default();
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
        if self.reaches(to) {
            self.outbox.push((to, message));
        }
    }

    /// Starts to send a large message, unless another is on its way to that peer. Otherwise
    /// returns when to try again.
    pub(super) fn begin_transfer(
        &mut self,
        to: PeerId,
        message: impl FnOnce() -> Message,
    ) -> Result<Transfer, f64> {
        self.wait_for_line(to)?;
        let id = self.stamp();
        let peer = self.peers.get_mut(&to).ok_or(f64::INFINITY)?;
        Ok(peer.line.begin(id, &message()))
    }

    /// If no transfer can begin now, returns when to try again.
    pub(super) fn wait_for_line(&mut self, to: PeerId) -> Result<(), f64> {
        self.wait_for_room(to)?;
        self.peers[&to].line.wait_until_free(self.now)
    }

    /// Sends as much of a transfer as there is room for. If some is left, returns when to go on.
    pub(super) fn advance(&mut self, to: PeerId, transfer: &mut Transfer) -> Result<(), f64> {
        while !transfer.is_sent() {
            self.wait_for_room(to)?;
            let peer = self.peers.get_mut(&to).ok_or(f64::INFINITY)?;
            let piece = peer.line.next_piece(transfer, self.now);
            self.outbox.push((to, Message::Piece(piece)));
        }
        Ok(())
    }

    fn wait_for_room(&mut self, to: PeerId) -> Result<(), f64> {
        // Between two clients, pieces share one socket with those of all the other clients.
        let is_relayed = to != SERVER && self.reaches(SERVER);
        let sharers = if is_relayed { self.peers.len() - 1 } else { 1 };
        let line = &mut self.peers.get_mut(&to).ok_or(f64::INFINITY)?.line;
        let ping = line.ping(sharers, self.now);
        self.outbox.extend(ping.map(|ping| (to, ping)));
        line.wait_for_room(sharers, self.now)
    }

    /// Notes how far a peer has read.
    pub(super) fn confirm(&mut self, from: PeerId, read: u64) {
        if let Some(peer) = self.peers.get_mut(&from) {
            peer.line.confirm(read, self.now);
        }
    }

    /// Returns the message that a piece completes. Give it only the pieces of a trusted peer.
    pub(super) fn assemble(
        &mut self,
        from: PeerId,
        piece: Piece,
    ) -> Result<Option<Message>, FormatError> {
        let peer = self.peers.get_mut(&from);
        peer.map_or(Ok(None), |peer| peer.assembly.add(piece))
    }
}

//! Keeps a body's damage the same on every peer, with no engine or socket in it.
//!
//! The **leader** is the peer with authority over a body, and the others are **followers**. A
//! follower asks once, with its hash; the leader answers with what it lacks, then streams
//! [`Record`]s, and now and then its hash. Links are expected to be reliable and ordered, so an
//! idle body sends nothing. A message that goes astray all the same, as one for a body that has
//! not spawned does, shows as a gap or a wrong hash, and the follower asks again. Snapshots go in
//! pieces, and a follower applies events by its leader's rules, whatever its own profile.

mod allowance;
mod batch;
mod follower;
mod leader;
mod listener;
mod message;
mod opening;
mod post;
mod rules;
mod schedule;
mod store;
mod transfer;

pub use crate::record::{Notice, Record, Touch};
pub use message::{Ask, Message, Packet, PeerId, Piece, Place, SERVER};
pub use post::{Post, Trouble};
pub use schedule::Schedule;
pub use store::Store;

use crate::Event;
use follower::Follower;
use leader::Leader;
use opening::Predecessor;

/// What a peer does with a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SyncMode {
    /// Decides, and tells no one.
    #[default]
    Alone,
    Lead,
    Follow(PeerId),
}

#[derive(Debug, Default)]
enum Duty {
    #[default]
    Alone,
    Lead(Leader),
    Follow(Box<Follower>),
}

/// One peer's side of one body's replication. After any call, call [`Self::poll`] and send what
/// the [`Post`] holds.
#[derive(Debug, Default)]
pub struct Replica {
    duty: Duty,
    /// Whether the state is this peer's own choice, which the server's copy must not replace.
    is_own: bool,
    /// Whether anything has happened to the body, here or on a leader.
    has_history: bool,
}

impl Replica {
    pub fn mode(&self) -> SyncMode {
        match &self.duty {
            Duty::Alone => SyncMode::Alone,
            Duty::Lead(_) => SyncMode::Lead,
            Duty::Follow(follower) => SyncMode::Follow(follower.leader),
        }
    }

    pub fn set_mode(&mut self, mode: SyncMode, store: &mut impl Store, post: &mut Post) {
        if mode == self.mode() {
            return;
        }
        if let Duty::Lead(leader) = &mut self.duty {
            leader.flush(post);
            self.is_own = mode == SyncMode::Alone && leader.predecessor(post).is_none();
        }
        self.duty = match mode {
            SyncMode::Alone => Duty::Alone,
            SyncMode::Lead => Duty::Lead(Leader::new(self.predecessor(post), store, post)),
            SyncMode::Follow(leader) => Duty::Follow(Follower::new(leader, store).into()),
        };
    }

    /// The peer whose state this one would start from, if it took the lead.
    fn predecessor(&self, post: &Post) -> Option<Predecessor> {
        let (last_leader, was_in_step) = match &self.duty {
            Duty::Follow(follower) => (follower.leader, follower.is_in_step()),
            _ => (SERVER, false),
        };
        // A client that is still connecting does not reach the server yet.
        let is_mesh = !post.reaches(SERVER) && post.reaches(last_leader);
        (!self.is_own && post.me != SERVER).then_some(Predecessor {
            id: if is_mesh { last_leader } else { SERVER },
            was_in_step,
            is_claimed: false,
        })
    }

    /// Call it for each record that this peer has made and applied.
    pub fn record(&mut self, record: &Record) {
        self.has_history |= !matches!(record, Record::Event(Event::Refit(_)));
        match &mut self.duty {
            Duty::Lead(leader) => leader.record(record),
            _ => self.is_own |= *record == Record::Event(Event::Repair),
        }
    }

    /// Call it when this peer has replaced the whole state.
    pub fn replaced(&mut self) {
        (self.is_own, self.has_history) = (true, true);
        if let Duty::Lead(leader) = &mut self.duty {
            leader.replaced();
        }
    }

    pub fn settings_changed(&mut self) {
        if let Duty::Lead(leader) = &mut self.duty {
            leader.settings_changed();
        }
    }

    /// Only a follower's leader can change its state.
    pub fn receive(
        &mut self,
        from: PeerId,
        message: Message,
        store: &mut impl Store,
        post: &mut Post,
    ) {
        match (&mut self.duty, message) {
            (_, Message::Ping(sent)) => post.send(from, Message::Pong(sent)),
            (_, Message::Pong(read)) => post.confirm(from, read),
            (Duty::Lead(leader), message) => leader.receive(from, message, store, post),
            (Duty::Follow(follower), message) if follower.leader == from => {
                follower.receive(message, store, post);
                if follower.is_in_step() {
                    (self.is_own, self.has_history) = (false, true);
                }
            }
            _ => {}
        }
    }

    /// Does what is due. Returns when to call it again, on the post's clock: infinity when idle.
    pub fn poll(&mut self, store: &mut impl Store, post: &mut Post) -> f64 {
        match &mut self.duty {
            Duty::Alone => f64::INFINITY,
            Duty::Lead(leader) => leader.poll(store, post),
            Duty::Follow(follower) => follower.poll(self.has_history, store, post),
        }
    }
}

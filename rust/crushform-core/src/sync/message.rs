//! What peers say to each other about one body.

use serde::{Deserialize, Serialize};

use crate::codec::{FormatError, MAX_BYTES};

pub type PeerId = i32;
pub const SERVER: PeerId = 1;

/// The first byte of every packet. Peers must agree on it.
const PROTOCOL: u8 = 3;

/// A moment in a leader's history of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    /// Grows each time that the leader takes the lead, or replaces the state.
    pub epoch: u64,
    /// How many records it has sent since.
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ask {
    /// The same for a repeat, which is not answered twice.
    pub serial: u64,
    #[serde(with = "postcard::fixint::le")]
    pub hash: u64,
    pub has_history: bool,
    /// The fingerprint of the rules by which it applies events.
    pub rules: u32,
}

/// A part of a message that may be too large for one packet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// The same for all the pieces of one message.
    pub transfer: u64,
    /// Counts from 0.
    pub number: u32,
    pub is_last: bool,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// From a follower: "This is my state. Send what I lack, and all that follows."
    Ask(Ask),
    /// From a peer that has no such body.
    Leave,
    /// From the leader: "At this place, my state had this hash."
    Status {
        place: Place,
        #[serde(with = "postcard::fixint::le")]
        hash: u64,
        fingerprint: u32,
        /// The serial of the last ask that it answered.
        answered: u64,
    },
    Snapshot {
        place: Place,
        fingerprint: u32,
        bytes: Vec<u8>,
    },
    /// The records that follow a place, as a [`Packer`](super::batch::Packer) packs them.
    Records {
        place: Place,
        bytes: Vec<u8>,
    },
    /// From a new leader to the peer whose state it starts from: "Send me your state, if it still
    /// has this hash."
    Claim(u64),
    /// The answer to a claim.
    Inheritance(Option<Vec<u8>>),
    /// From a follower that needed no answer: "I have your state of this epoch."
    Agreed(u64),
    /// From the leader: the fingerprint by which it makes the records that follow.
    NewRules(u32),
    /// From a follower that does not know the leader's fingerprint.
    AskForRules,
    /// The part of the leader's profile that decides what an event does.
    Rules {
        fingerprint: u32,
        bytes: Vec<u8>,
    },
    /// Snapshots, inheritances and rules travel as these.
    Piece(Piece),
    /// "Tell me when you have read this far", with the bytes of all the pieces sent until now.
    Ping(u64),
    Pong(u64),
}

impl Message {
    /// What a peer that has no such body replies.
    pub fn refusal(&self, from: PeerId) -> Option<(PeerId, Self)> {
        match self {
            Self::Ping(sent) => Some((from, Self::Pong(*sent))),
            Self::Status { .. } | Self::Records { .. } | Self::Claim(_) | Self::Piece(_) => {
                Some((from, Self::Leave))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    #[serde(with = "postcard::fixint::le")]
    pub body: u64,
    pub message: Message,
}

impl Packet {
    /// What stands for a body in packets, given a name that it has on every peer.
    pub fn key_of(name: &str) -> u64 {
        xxhash_rust::xxh3::xxh3_64(name.as_bytes())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        crate::codec::append(self, vec![PROTOCOL])
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        match bytes {
            _ if bytes.len() > 2 * MAX_BYTES => Err(FormatError::TooLong(bytes.len())),
            [] => Err(FormatError::Empty),
            [PROTOCOL, rest @ ..] => crate::codec::parse(rest),
            [found, ..] => Err(FormatError::Protocol {
                found: *found,
                known: PROTOCOL,
            }),
        }
    }
}

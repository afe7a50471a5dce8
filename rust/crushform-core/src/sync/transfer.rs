//! Large messages, sent in pieces and no faster than the other peer reads them.
//!
//! A WebSocket has buffers of 64 KiB by default. It refuses a larger packet, and drops whatever is
//! sent while they are full, the game's own packets too.

use std::sync::{Arc, Weak};

use super::allowance::Allowance;
use super::{Message, Piece};
use crate::codec::{FormatError, MAX_BYTES, append, parse};

const PIECE_BYTES: usize = 2048;
/// What a piece's packet adds to it, roughly.
const HEADER_BYTES: usize = 32;
/// No piece is sent to a peer that has this many bytes yet to read. More would be faster over a
/// long distance, and leave the game less room in a WebSocket's buffer.
const WINDOW: u64 = 20 * 1024;
/// Bytes for one peer, a second and at once. More would bring a late joiner up to date sooner, and
/// hold up the game's own reliable messages.
const RATE: f64 = 256.0 * 1024.0;
const BURST: f64 = 16.0 * 1024.0;
/// Seconds until a body looks again whether it may send: at first, and once the peer has stalled.
const RETRY: f64 = 0.01;
const STALLED_RETRY: f64 = 0.25;
/// A peer that has not answered a ping for this many seconds has stalled, and gets another. The
/// first may have been about a body that has been freed since.
const PING_WAIT: f64 = 2.0;

/// A message that is being sent. Dropping it frees its [`Line`].
#[derive(Debug)]
pub(super) struct Transfer {
    id: u64,
    bytes: Arc<Vec<u8>>,
    pieces_sent: usize,
}

impl Transfer {
    pub fn is_sent(&self) -> bool {
        self.pieces_sent * PIECE_BYTES >= self.bytes.len()
    }
}

/// The way to one peer, which carries one transfer at a time for all bodies.
#[derive(Debug)]
pub(super) struct Line {
    current: Weak<Vec<u8>>,
    allowance: Allowance,
    /// Bytes of pieces since the peer connected.
    sent: u64,
    pinged: u64,
    read: u64,
    /// When it was last pinged, or last answered.
    active_at: f64,
    is_stalled: bool,
}

impl Default for Line {
    fn default() -> Self {
        Self {
            current: Weak::new(),
            allowance: Allowance::new(RATE, BURST),
            sent: 0,
            pinged: 0,
            read: 0,
            active_at: 0.0,
            is_stalled: false,
        }
    }
}

impl Line {
    /// If the line is busy, returns when to try again.
    pub fn wait_until_free(&self, now: f64) -> Result<(), f64> {
        let is_free = self.current.strong_count() == 0;
        is_free.then_some(()).ok_or(now + RETRY)
    }

    pub fn begin(&mut self, id: u64, message: &Message) -> Transfer {
        let bytes = Arc::new(append(message, Vec::new()));
        self.current = Arc::downgrade(&bytes);
        Transfer {
            id,
            bytes,
            pieces_sent: 0,
        }
    }

    /// If no piece may go now, returns when to try again. `sharers` lines share the window.
    pub fn wait_for_room(&self, sharers: usize, now: f64) -> Result<(), f64> {
        if self.sent - self.read >= window(sharers) {
            Err(now
                + if self.is_stalled {
                    STALLED_RETRY
                } else {
                    RETRY
                })
        } else if self.allowance.opens_at() > now {
            Err(self.allowance.opens_at())
        } else {
            Ok(())
        }
    }

    pub fn next_piece(&mut self, transfer: &mut Transfer, now: f64) -> Piece {
        let number = transfer.pieces_sent;
        transfer.pieces_sent += 1;
        let rest = &transfer.bytes[number * PIECE_BYTES..];
        let bytes = rest[..rest.len().min(PIECE_BYTES)].to_vec();
        let cost = bytes.len() + HEADER_BYTES;
        self.sent += cost as u64;
        self.allowance.spend(cost as f64, now);
        Piece {
            transfer: transfer.id,
            number: number as u32,
            is_last: transfer.is_sent(),
            bytes,
        }
    }

    /// The ping that is due, if one is. Several are in a window, so that it need not run empty.
    pub fn ping(&mut self, sharers: usize, now: f64) -> Option<Message> {
        let is_full = self.sent - self.read >= window(sharers);
        let has_stalled = is_full && now >= self.active_at + PING_WAIT;
        let is_new = self.sent - self.pinged > window(sharers) / 4;
        (is_new || has_stalled).then(|| {
            (self.pinged, self.active_at, self.is_stalled) = (self.sent, now, !is_new);
            Message::Ping(self.sent)
        })
    }

    pub fn confirm(&mut self, read: u64, now: f64) {
        if read > self.read && read <= self.sent {
            (self.read, self.active_at, self.is_stalled) = (read, now, false);
        }
    }
}

fn window(sharers: usize) -> u64 {
    WINDOW / sharers.max(1) as u64
}

/// The one message that a peer is part of the way through sending.
#[derive(Debug, Default)]
pub(super) struct Assembly {
    /// The transfer, and the number of its next piece.
    expected: Option<(u64, u32)>,
    bytes: Vec<u8>,
}

impl Assembly {
    /// A message that lacks a piece is dropped in silence: its body was not there to hear it all.
    pub fn add(&mut self, piece: Piece) -> Result<Option<Message>, FormatError> {
        let mut bytes = match std::mem::take(self) {
            _ if piece.number == 0 => Vec::new(),
            so_far if so_far.expected == Some((piece.transfer, piece.number)) => so_far.bytes,
            _ => return Ok(None),
        };
        let length = bytes.len() + piece.bytes.len();
        if length > MAX_BYTES {
            return Err(FormatError::TooLong(length));
        }
        bytes.extend(piece.bytes);
        if piece.is_last {
            return parse(&bytes).map(Some);
        }
        let expected = (piece.number.checked_add(1)).map(|next| (piece.transfer, next));
        *self = Self { expected, bytes };
        Ok(None)
    }
}

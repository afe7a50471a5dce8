//! What a leader knows of one follower.

use super::allowance::Allowance;
use super::batch::{MOST_RECORDS, Packer};
use super::transfer::Transfer;
use super::{Ask, Message, PeerId, Place, Post, Record};

/// Answers to one peer about one body, a second and at once, however often it asks.
const ANSWER_RATE: f64 = 0.5;
const ANSWER_BURST: f64 = 3.0;

#[derive(Debug)]
pub(super) struct Listener {
    pub has_left: bool,
    /// It needs a snapshot, and until one is on its way, records mean nothing to it.
    pub is_behind: bool,
    pub ask: Option<Ask>,
    pub answered: u64,
    pub answers: Allowance,
    pub lacks_rules: bool,
    pub rule_answers: Allowance,
    /// Records go on meanwhile, and the follower keeps them for afterwards.
    pub transfer: Option<Transfer>,
    packer: Packer,
}

impl Default for Listener {
    fn default() -> Self {
        Self {
            has_left: false,
            is_behind: false,
            ask: None,
            answered: 0,
            answers: Allowance::new(ANSWER_RATE, ANSWER_BURST),
            lacks_rules: false,
            rule_answers: Allowance::new(ANSWER_RATE, ANSWER_BURST),
            transfer: None,
            packer: Packer::default(),
        }
    }
}

impl Listener {
    pub fn hears(&self) -> bool {
        !self.has_left && !self.is_behind
    }

    /// Counts its ask as answered, if it has one, and starts its stream of records afresh.
    pub fn take_ask(&mut self, post: &Post) {
        if let Some(ask) = self.ask.take() {
            self.answers.spend(1.0, post.now);
            self.answered = ask.serial;
        }
        (self.has_left, self.packer) = (false, Packer::default());
    }

    pub fn send_records(
        &mut self,
        to: PeerId,
        mut place: Place,
        records: &[Record],
        post: &mut Post,
    ) {
        for batch in records.chunks(MOST_RECORDS) {
            let bytes = self.packer.pack(batch);
            post.send(to, Message::Records { place, bytes });
            place.count += batch.len() as u64;
        }
    }
}

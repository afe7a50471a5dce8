//! The side of a peer that is not the authority.

use super::batch::Unpacker;
use super::message::{Ask, Place};
use super::store::fingerprint;
use super::{Message, PeerId, Post, SERVER, Store, Trouble};
use crate::codec::FormatError;

/// Seconds until an unanswered ask is repeated. The wait doubles, up to the second figure.
const FIRST_WAIT: f64 = 1.0;
const LONGEST_WAIT: f64 = 32.0;
/// How long two profiles may differ unreported, in seconds: an edit reaches peers at different times.
const PROFILE_GRACE: f64 = 0.5;

#[derive(Debug)]
enum Step {
    /// Its state stays as it is, so that the hash in its ask stays true.
    Waiting {
        /// `None` if the next ask is a new one.
        serial: Option<u64>,
        ask_at: f64,
        wait: f64,
    },
    At(Place),
}

impl Step {
    const LOST: Self = Self::Waiting {
        serial: None,
        ask_at: f64::NEG_INFINITY,
        wait: FIRST_WAIT,
    };
}

#[derive(Debug)]
pub(super) struct Follower {
    pub leader: PeerId,
    step: Step,
    unpacker: Unpacker,
    /// The hash of the state that the leader has claimed.
    claim: Option<u64>,
    /// Whether a wrong hash was let stand, because the profiles differ.
    has_drifted: bool,
    /// The leader's fingerprint while it differs, and when to report that.
    difference: Option<(u32, f64)>,
    has_warned: bool,
}

impl Follower {
    pub fn new(leader: PeerId) -> Self {
        Self {
            leader,
            step: Step::LOST,
            unpacker: Unpacker::default(),
            claim: None,
            has_drifted: false,
            difference: None,
            has_warned: false,
        }
    }

    pub fn is_in_step(&self) -> bool {
        matches!(self.step, Step::At(_))
    }

    pub fn settings_changed(&mut self) {
        if std::mem::take(&mut self.has_drifted) {
            self.lose_step();
        }
    }

    pub fn receive(&mut self, message: Message, store: &mut impl Store, post: &mut Post) {
        if let Err(error) = self.take(message, store, post) {
            post.report(self.leader as u64, Trouble::Unreadable(self.leader, error));
            self.lose_step();
        }
    }

    fn take(
        &mut self,
        message: Message,
        store: &mut impl Store,
        post: &Post,
    ) -> Result<(), FormatError> {
        let is_past = |place: Place| matches!(self.step, Step::At(mine) if place < mine);
        match message {
            Message::Status { place, .. } | Message::Snapshot { place, .. } if is_past(place) => {}
            Message::Status {
                place,
                hash,
                fingerprint,
                answered,
            } => {
                let is_alike = self.compare_profiles(fingerprint, store, post);
                match &mut self.step {
                    _ if hash == store.hash() => {
                        (self.step, self.has_drifted) = (Step::At(place), false);
                    }
                    Step::At(mine) if *mine == place && !is_alike => self.has_drifted = true,
                    Step::At(_) => self.step = Step::LOST,
                    // Either the ask came before the leader could hear it, or its answer went astray.
                    Step::Waiting { serial, ask_at, .. } => {
                        serial.take_if(|serial| *serial == answered);
                        *ask_at = post.now;
                    }
                }
            }
            Message::Snapshot {
                place,
                fingerprint,
                bytes,
            } => {
                store.restore(&bytes)?;
                self.compare_profiles(fingerprint, store, post);
                (self.step, self.has_drifted) = (Step::At(place), false);
            }
            Message::Records { place, bytes } => self.follow(place, &bytes, store)?,
            Message::Claim(hash) if post.me == SERVER => self.claim = Some(hash),
            _ => {}
        }
        Ok(())
    }

    fn follow(
        &mut self,
        place: Place,
        bytes: &[u8],
        store: &mut impl Store,
    ) -> Result<(), FormatError> {
        // Read even when they are of no use, for the names in them.
        let records = self.unpacker.unpack(bytes)?;
        match &mut self.step {
            Step::At(mine) if place > *mine => self.step = Step::LOST,
            Step::At(mine) if place.epoch == mine.epoch => {
                let seen = usize::try_from(mine.count - place.count).unwrap_or(usize::MAX);
                for record in records.iter().skip(seen) {
                    store.play(record);
                    mine.count = mine.count.saturating_add(1);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn lose_step(&mut self) {
        if self.is_in_step() {
            self.step = Step::LOST;
        }
    }

    /// Returns whether they are alike.
    fn compare_profiles(&mut self, theirs: u32, store: &impl Store, post: &Post) -> bool {
        let is_alike = theirs == fingerprint(store.settings());
        let report_at = self
            .difference
            .map_or(post.now + PROFILE_GRACE, |old| old.1);
        self.difference = (!is_alike && !self.has_warned).then_some((theirs, report_at));
        is_alike
    }

    pub fn poll(&mut self, has_history: bool, store: &mut impl Store, post: &mut Post) -> f64 {
        if let Some((theirs, _)) = self.difference.take_if(|found| found.1 <= post.now) {
            let mine = fingerprint(store.settings());
            if theirs != mine {
                self.has_warned = true;
                let cause = u64::from(theirs) << 32 | u64::from(mine);
                post.report(cause, Trouble::ProfileDiffers(self.leader));
            }
        }
        let mut due = self.difference.map_or(f64::INFINITY, |found| found.1);
        if !post.reaches(self.leader) {
            return due;
        }
        let snapshot_due = post.snapshot_due(self.leader);
        if let Some(hash) = self.claim.take_if(|_| snapshot_due <= post.now) {
            let is_wanted = !self.is_in_step() && hash == store.hash();
            post.send(
                self.leader,
                Message::Inheritance(is_wanted.then(|| store.snapshot())),
            );
        } else if self.claim.is_some() {
            due = due.min(snapshot_due);
        }
        if let Step::Waiting {
            serial,
            ask_at,
            wait,
        } = &mut self.step
        {
            if *ask_at <= post.now {
                let ask = Ask {
                    serial: *serial.get_or_insert_with(|| post.stamp()),
                    hash: store.hash(),
                    has_history,
                };
                post.send(self.leader, Message::Ask(ask));
                (*ask_at, *wait) = (post.now + *wait, (*wait * 2.0).min(LONGEST_WAIT));
            }
            due = due.min(*ask_at);
        }
        due
    }
}

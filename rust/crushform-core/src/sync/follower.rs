//! The side of a peer that is not the authority.

use super::batch::Unpacker;
use super::message::{Ask, Place};
use super::rules::{Rules, fingerprint};
use super::transfer::Transfer;
use super::{Message, PeerId, Post, SERVER, Store, Trouble};
use crate::codec::FormatError;

/// Seconds until an unanswered ask is repeated. The wait doubles, up to the second figure.
const FIRST_WAIT: f64 = 1.0;
const LONGEST_WAIT: f64 = 32.0;
/// How long two profiles may differ unreported, in seconds: an edit reaches peers at different times.
const PROFILE_GRACE: f64 = 0.5;
/// The most memory for records that arrive during a transfer, in bytes: minutes of a scrape.
const MOST_HELD: usize = 256 * 1024;

/// The batches of records that wait for the end of a transfer.
#[derive(Debug, Default)]
struct Backlog {
    batches: Vec<(Place, Vec<u8>)>,
    size: usize,
}

#[derive(Debug)]
enum Progress {
    /// Its state stays as it is, so that the hash in its ask stays true.
    Waiting {
        /// `None` if the next ask is a new one.
        serial: Option<u64>,
        ask_at: f64,
        wait: f64,
    },
    At(Place),
}

impl Progress {
    const LOST: Self = Self::Waiting {
        serial: None,
        ask_at: f64::NEG_INFINITY,
        wait: FIRST_WAIT,
    };
}

#[derive(Debug)]
pub(super) struct Follower {
    pub leader: PeerId,
    step: Progress,
    unpacker: Unpacker,
    /// The hash of the state that the leader has claimed.
    claim: Option<u64>,
    inheritance: Option<Transfer>,
    /// `Some` while a transfer is arriving, or rules have been asked for.
    backlog: Option<Backlog>,
    /// The leader's, as last known. An edit of this peer's own profile leaves them as they are.
    rules: Rules,
    /// The leader's fingerprint while it differs, and when to report that.
    difference: Option<(u32, f64)>,
    has_warned: bool,
}

impl Follower {
    pub fn new(leader: PeerId, store: &impl Store) -> Self {
        Self {
            leader,
            step: Progress::LOST,
            unpacker: Unpacker::default(),
            claim: None,
            inheritance: None,
            backlog: None,
            rules: Rules::of(store.settings()),
            difference: None,
            has_warned: false,
        }
    }

    pub fn is_in_step(&self) -> bool {
        matches!(self.step, Progress::At(_))
    }

    pub fn receive(&mut self, message: Message, store: &mut impl Store, post: &mut Post) {
        if let Err(error) = self.take(message, store, post) {
            post.report(self.leader as u64, Trouble::Unreadable(self.leader, error));
            self.backlog = None;
            self.lose_step();
        }
    }

    fn take(
        &mut self,
        message: Message,
        store: &mut impl Store,
        post: &mut Post,
    ) -> Result<(), FormatError> {
        match message {
            Message::Status {
                place,
                hash,
                fingerprint,
                answered,
            } => {
                // None is sent during a transfer, so whatever was awaited is late or lost.
                self.end_transfer(store)?;
                if !self.is_past(place) {
                    self.compare_states(place, hash, answered, store, post);
                    self.compare_profiles(fingerprint, store, post);
                }
            }
            Message::NewRules(fingerprint) => self.compare_profiles(fingerprint, store, post),
            Message::Piece(piece) => {
                self.backlog.get_or_insert_default();
                if let Some(whole) = post.assemble(self.leader, piece)? {
                    self.take_whole(whole, store, post)?;
                    self.end_transfer(store)?;
                }
            }
            Message::Records { place, bytes } => match &mut self.backlog {
                Some(backlog) => {
                    backlog.size += bytes.len() + size_of::<(Place, Vec<u8>)>();
                    backlog.batches.push((place, bytes));
                    if backlog.size > MOST_HELD {
                        self.end_transfer(store)?;
                    }
                }
                None => self.follow(place, &bytes, store)?,
            },
            Message::Claim(hash) if may_be_predecessor(post) && self.inheritance.is_none() => {
                self.claim = Some(hash);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes a message that came in pieces.
    fn take_whole(
        &mut self,
        message: Message,
        store: &mut impl Store,
        post: &Post,
    ) -> Result<(), FormatError> {
        match message {
            Message::Snapshot {
                place,
                fingerprint,
                bytes,
            } if !self.is_past(place) => {
                store.restore(&bytes)?;
                self.step = Progress::At(place);
                self.note_profile(fingerprint, store, post);
            }
            Message::Rules { fingerprint, bytes } => {
                self.rules = Rules::from_bytes(fingerprint, &bytes)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn end_transfer(&mut self, store: &mut impl Store) -> Result<(), FormatError> {
        let batches = self.backlog.take().unwrap_or_default().batches;
        (batches.iter()).try_for_each(|(place, bytes)| self.follow(*place, bytes, store))
    }

    fn is_past(&self, place: Place) -> bool {
        matches!(self.step, Progress::At(mine) if place < mine)
    }

    fn compare_states(
        &mut self,
        place: Place,
        hash: u64,
        answered: u64,
        store: &mut impl Store,
        post: &mut Post,
    ) {
        let is_same = hash == store.hash();
        match &mut self.step {
            Progress::At(mine) if is_same => *mine = place,
            Progress::At(_) => self.step = Progress::LOST,
            Progress::Waiting { serial, .. } if is_same => {
                // An ask that came before the lead began was lost, and the leader may wait for it.
                if *serial != Some(answered) && may_be_predecessor(post) {
                    post.send(self.leader, Message::Agreed(place.epoch));
                }
                self.step = Progress::At(place);
            }
            // Either the ask came before the leader could hear it, or its answer went astray.
            Progress::Waiting { serial, ask_at, .. } => {
                serial.take_if(|serial| *serial == answered);
                *ask_at = post.now;
            }
        }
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
            Progress::At(mine) if place > *mine => self.step = Progress::LOST,
            Progress::At(mine) if place.epoch == mine.epoch => {
                let seen = usize::try_from(mine.count - place.count).unwrap_or(usize::MAX);
                for record in records.iter().skip(seen) {
                    store.play(record, &self.rules.settings);
                    mine.count = mine.count.saturating_add(1);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn lose_step(&mut self) {
        if self.is_in_step() {
            self.step = Progress::LOST;
        }
    }

    fn compare_profiles(&mut self, theirs: u32, store: &impl Store, post: &mut Post) {
        self.note_profile(theirs, store, post);
        // A follower that waits names its rules in its ask.
        if theirs != self.rules.fingerprint && self.is_in_step() {
            post.send(self.leader, Message::AskForRules);
            self.backlog.get_or_insert_default();
        }
    }

    fn note_profile(&mut self, theirs: u32, store: &impl Store, post: &Post) {
        let own = Rules::of(store.settings());
        let is_alike = theirs == own.fingerprint;
        if is_alike {
            self.rules = own;
        }
        let report_at = self
            .difference
            .map_or(post.now + PROFILE_GRACE, |old| old.1);
        self.difference = (!is_alike && !self.has_warned).then_some((theirs, report_at));
    }

    /// Answers the leader's claim. Returns when to go on, if it must wait.
    fn pass_on_state(&mut self, store: &mut impl Store, post: &mut Post) -> Result<(), f64> {
        if let Some(hash) = self.claim {
            let is_in_step = self.is_in_step();
            self.inheritance = Some(post.begin_transfer(self.leader, || {
                let is_wanted = !is_in_step && hash == store.hash();
                Message::Inheritance(is_wanted.then(|| store.snapshot()))
            })?);
            self.claim = None;
        }
        if let Some(transfer) = &mut self.inheritance {
            post.advance(self.leader, transfer)?;
            self.inheritance = None;
        }
        Ok(())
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
            (self.claim, self.inheritance) = (None, None);
            return due;
        }
        due = due.min(self.pass_on_state(store, post).err().unwrap_or(due));
        if let Progress::Waiting {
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
                    rules: self.rules.fingerprint,
                };
                post.send(self.leader, Message::Ask(ask));
                (*ask_at, *wait) = (post.now + *wait, (*wait * 2.0).min(LONGEST_WAIT));
            }
            due = due.min(*ask_at);
        }
        due
    }
}

/// Whether a new leader may start from this peer's state: it is the server, or there is none.
fn may_be_predecessor(post: &Post) -> bool {
    !post.reaches(SERVER)
}

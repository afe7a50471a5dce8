//! The authority's side.

use std::collections::BTreeMap;

use super::batch::{MOST_RECORDS, Packer};
use super::message::{Ask, Place};
use super::opening::{Opening, Succession};
use super::post::Allowance;
use super::store::fingerprint;
use super::{Message, PeerId, Post, Record, SERVER, Store, Trouble};

/// Packets of scrapes and dirt for one body, a second and at once. Each costs about 60 bytes more
/// than its records, and fewer would make sparks late.
const STREAM_RATE: f64 = 11.0;
const STREAM_BURST: f64 = 6.0;
/// Answers to one peer about one body, a second and at once, however often it asks.
const ANSWER_RATE: f64 = 0.5;
const ANSWER_BURST: f64 = 3.0;
/// A hash goes out once the body has been quiet for the first time, in seconds. Hashes are at least
/// the second apart, and a change waits at most the third for one.
const QUIET: f64 = 0.25;
const BETWEEN_CHECKS: f64 = 2.0;
const LONGEST_UNCHECKED: f64 = 4.0;

#[derive(Debug)]
struct Listener {
    has_left: bool,
    /// The state was replaced, and until it has the new one, records mean nothing to it.
    is_behind: bool,
    ask: Option<Ask>,
    answered: u64,
    answers: Allowance,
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
            packer: Packer::default(),
        }
    }
}

impl Listener {
    fn hears(&self) -> bool {
        !self.has_left && !self.is_behind
    }

    fn send_records(&mut self, to: PeerId, mut place: Place, records: &[Record], post: &mut Post) {
        for batch in records.chunks(MOST_RECORDS) {
            let bytes = self.packer.pack(batch);
            post.send(to, Message::Records { place, bytes });
            place.count += batch.len() as u64;
        }
    }
}

#[derive(Debug)]
pub(super) struct Leader {
    /// Just before `unsent`.
    place: Place,
    unsent: Vec<Record>,
    is_replaced: bool,
    listeners: BTreeMap<PeerId, Listener>,
    opening: Option<Opening>,
    stream: Allowance,
    /// When the state first and last changed since its hash was sent.
    unchecked: Option<(f64, f64)>,
    checked_at: f64,
}

impl Leader {
    pub fn new(may_inherit: bool, store: &mut impl Store, post: &mut Post) -> Self {
        let succession = if may_inherit && post.me != SERVER {
            Succession::AwaitsServer
        } else {
            Succession::Settled
        };
        let audience = post.audience().into_iter();
        let mut leader = Self {
            place: Place {
                epoch: post.stamp(),
                count: 0,
            },
            unsent: Vec::new(),
            is_replaced: false,
            listeners: audience.map(|id| (id, Listener::default())).collect(),
            opening: Some(Opening::new(store.hash(), succession, post)),
            stream: Allowance::new(STREAM_RATE, STREAM_BURST),
            unchecked: None,
            checked_at: f64::NEG_INFINITY,
        };
        leader.check(store, post);
        leader
    }

    pub fn record(&mut self, record: &Record) {
        self.unsent.push(record.clone());
    }

    pub fn replaced(&mut self) {
        (self.is_replaced, self.opening) = (true, None);
    }

    pub fn settings_changed(&mut self) {
        self.unchecked = Some((f64::NEG_INFINITY, f64::NEG_INFINITY));
    }

    /// Whether it no longer waits to learn the server's state.
    pub fn is_settled(&self, post: &Post) -> bool {
        self.opening.as_ref().is_none_or(|opening| {
            opening.succession == Succession::Settled || opening.is_over(post)
        })
    }

    pub fn receive(
        &mut self,
        from: PeerId,
        message: Message,
        store: &mut impl Store,
        post: &mut Post,
    ) {
        if from == SERVER && !self.is_settled(post) {
            self.succeed(&message, store, post);
        }
        match message {
            Message::Ask(ask) => self.listeners.entry(from).or_default().ask = Some(ask),
            Message::Leave => {
                let listener = self.listeners.entry(from).or_default();
                (listener.has_left, listener.is_behind, listener.ask) = (true, false, None);
            }
            _ => {}
        }
    }

    /// Takes the server's state if it differs from the one that the lead began with, and does
    /// again what has happened since.
    fn succeed(&mut self, message: &Message, store: &mut impl Store, post: &mut Post) {
        self.flush(post);
        let Some(opening) = &mut self.opening else {
            return;
        };
        match message {
            Message::Ask(ask) if ask.has_history && ask.hash != opening.hash => {
                opening.succession = Succession::HasClaimed;
                post.send(SERVER, Message::Claim(ask.hash));
            }
            Message::Inheritance(Some(bytes)) if opening.succession == Succession::HasClaimed => {
                opening.succession = Succession::Settled;
                if let Err(error) = store.restore(bytes) {
                    return post.report(SERVER as u64, Trouble::Unreadable(SERVER, error));
                }
                for record in &opening.records {
                    if let Record::Event(event) = record {
                        store.redo(event);
                    }
                }
                self.replaced();
            }
            Message::Ask(_) | Message::Leave => opening.succession = Succession::Settled,
            Message::Inheritance(None) if opening.succession == Succession::HasClaimed => {
                opening.succession = Succession::Settled;
            }
            _ => {}
        }
    }

    /// Sends the records that wait.
    pub fn flush(&mut self, post: &mut Post) {
        if std::mem::take(&mut self.is_replaced) {
            self.place.epoch = post.stamp();
            for listener in self.listeners.values_mut() {
                listener.is_behind = !listener.has_left;
            }
        }
        self.opening.take_if(|opening| opening.is_over(post));
        if self.unsent.is_empty() {
            return;
        }
        for (&id, listener) in &mut self.listeners {
            if listener.hears() {
                listener.send_records(id, self.place, &self.unsent, post);
            }
        }
        self.place.count += self.unsent.len() as u64;
        self.unchecked = Some((self.unchecked.map_or(post.now, |times| times.0), post.now));
        match &mut self.opening {
            Some(opening) => opening.records.append(&mut self.unsent),
            None => self.unsent.clear(),
        }
    }

    pub fn poll(&mut self, store: &mut impl Store, post: &mut Post) -> f64 {
        self.listeners.retain(|&id, _| post.reaches(id));
        let can_wait = !self.is_replaced && self.unsent.iter().all(Record::can_wait);
        if !can_wait || self.unsent.is_empty() {
            self.flush(post);
        } else if self.stream.opens_at() <= post.now {
            self.stream.spend(1.0, post.now);
            self.flush(post);
        }
        if self.check_due() <= post.now {
            self.check(store, post);
            self.checked_at = post.now;
        }
        let ids: Vec<PeerId> = self.listeners.keys().copied().collect();
        let answers_due = ids.into_iter().map(|id| self.answer(id, store, post));
        let due = answers_due.fold(f64::INFINITY, f64::min);
        let stream_due = (!self.unsent.is_empty()).then(|| self.stream.opens_at());
        due.min(self.check_due()).min(stream_due.unwrap_or(due))
    }

    fn check_due(&self) -> f64 {
        self.unchecked.map_or(f64::INFINITY, |(first, last)| {
            let wanted = (last + QUIET).min(first + LONGEST_UNCHECKED);
            wanted.max(self.checked_at + BETWEEN_CHECKS)
        })
    }

    fn check(&mut self, store: &mut impl Store, post: &mut Post) {
        self.flush(post);
        self.unchecked = None;
        for (&id, listener) in self.listeners.iter().filter(|entry| entry.1.hears()) {
            post.send(id, status(self.place, store.hash(), listener, store));
        }
    }

    /// Sends a peer what it lacks, by the cheapest means. Returns when to try again.
    fn answer(&mut self, id: PeerId, store: &mut impl Store, post: &mut Post) -> f64 {
        let listener = &self.listeners[&id];
        let mut due = match (listener.is_behind, listener.ask) {
            (true, _) => post.now,
            (false, Some(_)) => listener.answers.opens_at(),
            (false, None) => return f64::INFINITY,
        };
        if let Some(opening) = self.opening.as_ref().filter(|_| !self.is_settled(post)) {
            due = due.max(opening.ends_at());
        }
        // Waiting on this before any hash is taken keeps a long queue cheap.
        due = due.max(post.snapshot_due(id));
        if due > post.now {
            return due;
        }
        self.flush(post);
        let listener = self.listeners.entry(id).or_default();
        let ask = listener.ask.take();
        let is_repeat = ask.is_some_and(|ask| ask.serial == listener.answered);
        if let Some(ask) = ask {
            listener.answers.spend(1.0, post.now);
            listener.answered = ask.serial;
        }
        (listener.has_left, listener.packer) = (false, Packer::default());
        let was_behind = std::mem::take(&mut listener.is_behind);
        let theirs = ask.filter(|_| !was_behind).map(|ask| ask.hash);
        let opening = self.opening.as_ref();
        if let Some(opening) = opening.filter(|opening| !is_repeat && theirs == Some(opening.hash))
        {
            let start = Place {
                count: 0,
                ..self.place
            };
            post.send(id, status(start, opening.hash, listener, store));
            listener.send_records(id, start, &opening.records, post);
            let now = post.now;
            self.unchecked = self
                .unchecked
                .or((start != self.place).then_some((now, now)));
        } else if theirs.is_some_and(|theirs| is_repeat || theirs == store.hash()) {
            post.send(id, status(self.place, store.hash(), listener, store));
        } else {
            let snapshot = Message::Snapshot {
                place: self.place,
                fingerprint: fingerprint(store.settings()),
                bytes: store.snapshot(),
            };
            post.send(id, snapshot);
        }
        f64::INFINITY
    }
}

fn status(place: Place, hash: u64, listener: &Listener, store: &impl Store) -> Message {
    Message::Status {
        place,
        hash,
        fingerprint: fingerprint(store.settings()),
        answered: listener.answered,
    }
}

//! The authority's side.

use std::collections::BTreeMap;

use super::allowance::Allowance;
use super::listener::Listener;
use super::message::Place;
use super::opening::{Opening, Predecessor};
use super::rules::{self, fingerprint};
use super::{Message, PeerId, Post, Record, Store, Trouble};
use crate::codec::FormatError;

/// Packets of scrapes and dirt for one body, a second and at once. Each costs about 60 bytes more
/// than its records, and fewer would make sparks late.
const STREAM_RATE: f64 = 11.0;
const STREAM_BURST: f64 = 6.0;
/// A hash goes out once the body has been quiet for the first time, in seconds. Hashes are at least
/// the second apart, and a change waits at most the third for one.
const QUIET: f64 = 0.25;
const BETWEEN_CHECKS: f64 = 2.0;
const LONGEST_UNCHECKED: f64 = 4.0;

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
    has_new_rules: bool,
}

impl Leader {
    pub fn new(predecessor: Option<Predecessor>, store: &mut impl Store, post: &mut Post) -> Self {
        let audience = post.audience().into_iter();
        let mut leader = Self {
            place: Place {
                epoch: post.stamp(),
                count: 0,
            },
            unsent: Vec::new(),
            is_replaced: false,
            listeners: audience.map(|id| (id, Listener::default())).collect(),
            opening: Some(Opening::new(store.hash(), predecessor, post)),
            stream: Allowance::new(STREAM_RATE, STREAM_BURST),
            unchecked: None,
            checked_at: f64::NEG_INFINITY,
            has_new_rules: false,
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
        self.has_new_rules = true;
    }

    /// The peer whose state it may yet have to start from.
    pub fn predecessor(&self, post: &Post) -> Option<PeerId> {
        let opening = self.opening.as_ref().filter(|it| !it.is_over(post))?;
        opening.predecessor.map(|predecessor| predecessor.id)
    }

    pub fn receive(
        &mut self,
        from: PeerId,
        message: Message,
        store: &mut impl Store,
        post: &mut Post,
    ) {
        match &message {
            Message::Ask(ask) => {
                let listener = self.listeners.entry(from).or_default();
                listener.ask = Some(*ask);
                listener.lacks_rules |=
                    ask.serial != listener.answered && ask.rules != fingerprint(store.settings());
            }
            Message::AskForRules => self.listeners.entry(from).or_default().lacks_rules = true,
            Message::Leave => {
                let listener = self.listeners.entry(from).or_default();
                (listener.has_left, listener.is_behind, listener.ask) = (true, false, None);
                (listener.lacks_rules, listener.transfer) = (false, None);
            }
            _ => {}
        }
        if self.predecessor(post) == Some(from)
            && let Err(error) = self.inherit(message, store, post)
        {
            post.report(from as u64, Trouble::Unreadable(from, error));
            self.opening = None;
        }
    }

    /// Takes the predecessor's state if it differs from the one that the lead began with, and does
    /// again what has happened since.
    fn inherit(
        &mut self,
        message: Message,
        store: &mut impl Store,
        post: &mut Post,
    ) -> Result<(), FormatError> {
        self.flush(post);
        let Some(opening) = &mut self.opening else {
            return Ok(());
        };
        let Some(predecessor) = &mut opening.predecessor else {
            return Ok(());
        };
        match message {
            Message::Ask(ask) if ask.has_history && ask.hash != opening.hash => {
                predecessor.is_claimed = true;
                post.send(predecessor.id, Message::Claim(ask.hash));
            }
            Message::Ask(_) | Message::Leave => opening.predecessor = None,
            Message::Agreed(epoch) if epoch == self.place.epoch => opening.predecessor = None,
            Message::Piece(piece) if predecessor.is_claimed => {
                match post.assemble(predecessor.id, piece)? {
                    Some(Message::Inheritance(Some(bytes))) => {
                        store.restore(&bytes)?;
                        for record in &opening.records {
                            if let Record::Event(event) = record {
                                store.redo(event);
                            }
                        }
                        self.replaced();
                    }
                    Some(Message::Inheritance(None)) => opening.predecessor = None,
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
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
        if std::mem::take(&mut self.has_new_rules) {
            let message = Message::NewRules(fingerprint(store.settings()));
            for (&id, _) in self.listeners.iter().filter(|entry| entry.1.hears()) {
                post.send(id, message.clone());
            }
            self.unchecked.get_or_insert((post.now, post.now));
        }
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
        let answers_due = ids.into_iter().map(|id| self.serve(id, store, post));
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
        for (&id, listener) in &self.listeners {
            if listener.hears() && listener.transfer.is_none() {
                post.send(id, status(self.place, store.hash(), listener, store));
            }
        }
    }

    /// Sends a peer what it lacks. Returns when to go on.
    fn serve(&mut self, id: PeerId, store: &mut impl Store, post: &mut Post) -> f64 {
        // Each step that must wait gives the time until which.
        let steps = [Self::offer_rules, Self::answer, Self::offer_snapshot];
        let mut due = f64::INFINITY;
        for step in steps {
            if let Err(later) = self.advance_transfer(id, store, post) {
                return due.min(later);
            }
            due = due.min(step(self, id, store, post).err().unwrap_or(due));
        }
        due.min(self.advance_transfer(id, store, post).err().unwrap_or(due))
    }

    fn advance_transfer(
        &mut self,
        id: PeerId,
        store: &mut impl Store,
        post: &mut Post,
    ) -> Result<(), f64> {
        let listener = self.listeners.entry(id).or_default();
        let Some(transfer) = &mut listener.transfer else {
            return Ok(());
        };
        post.advance(id, transfer)?;
        listener.transfer = None;
        // It makes up for the checks that were left out, and shows up a transfer that went astray.
        if listener.hears() && listener.ask.is_none() {
            self.flush(post);
            let status = status(self.place, store.hash(), &self.listeners[&id], store);
            post.send(id, status);
        }
        Ok(())
    }

    fn offer_rules(
        &mut self,
        id: PeerId,
        store: &mut impl Store,
        post: &mut Post,
    ) -> Result<(), f64> {
        let listener = self.listeners.entry(id).or_default();
        if listener.lacks_rules {
            wait_until(listener.rule_answers.opens_at(), post)?;
            listener.transfer = Some(post.begin_transfer(id, || Message::Rules {
                fingerprint: fingerprint(store.settings()),
                bytes: rules::to_bytes(store.settings()),
            })?);
            listener.rule_answers.spend(1.0, post.now);
            listener.lacks_rules = false;
        }
        Ok(())
    }

    /// Answers an ask with a hash or a few records, or else finds that it takes a snapshot.
    fn answer(&mut self, id: PeerId, store: &mut impl Store, post: &mut Post) -> Result<(), f64> {
        let listener = &self.listeners[&id];
        let Some(ask) = listener.ask.filter(|_| !listener.is_behind) else {
            return Ok(());
        };
        if let Some(opening) = &self.opening
            && opening.holds_back(id, ask.hash, post)
        {
            return Err(opening.ends_at());
        }
        wait_until(listener.answers.opens_at(), post)?;
        self.flush(post);
        let listener = self.listeners.entry(id).or_default();
        let is_repeat = ask.serial == listener.answered;
        listener.take_ask(post);
        let opening = self.opening.as_ref().filter(|it| it.is_fresh(post));
        if let Some(opening) = opening.filter(|opening| !is_repeat && ask.hash == opening.hash) {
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
        } else if is_repeat || ask.hash == store.hash() {
            post.send(id, status(self.place, store.hash(), listener, store));
        } else {
            listener.is_behind = true;
        }
        Ok(())
    }

    fn offer_snapshot(
        &mut self,
        id: PeerId,
        store: &mut impl Store,
        post: &mut Post,
    ) -> Result<(), f64> {
        if !self.listeners[&id].is_behind {
            return Ok(());
        }
        post.wait_for_line(id)?;
        self.flush(post);
        let listener = self.listeners.entry(id).or_default();
        listener.transfer = Some(post.begin_transfer(id, || Message::Snapshot {
            place: self.place,
            fingerprint: fingerprint(store.settings()),
            bytes: store.snapshot(),
        })?);
        listener.is_behind = false;
        listener.take_ask(post);
        Ok(())
    }
}

fn wait_until(time: f64, post: &Post) -> Result<(), f64> {
    if time > post.now { Err(time) } else { Ok(()) }
}

fn status(place: Place, hash: u64, listener: &Listener, store: &impl Store) -> Message {
    Message::Status {
        place,
        hash,
        fingerprint: fingerprint(store.settings()),
        answered: listener.answered,
    }
}

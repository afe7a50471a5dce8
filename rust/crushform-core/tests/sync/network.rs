//! Peers that share one body over reliable, ordered links with random delays.

use std::collections::{BTreeMap, VecDeque};

use crushform_core::snapshot::{self, FormatError};
use crushform_core::sync::{
    Message, Packet, PeerId, Post, Record, Replica, SERVER, Store, SyncMode,
};
use crushform_core::{Event, Settings};

use crate::common::Car;
use crate::common::wrecks::Dice;

pub const TICK: f64 = 1.0 / 60.0;

pub struct Body {
    pub car: Car,
    pub played: Vec<Record>,
    pub restores: usize,
}

impl Body {
    /// Plays a record by its own settings.
    pub fn make(&mut self, record: &Record) {
        self.play(record, &self.car.settings.clone());
    }
}

impl Store for Body {
    fn hash(&mut self) -> u64 {
        self.car.damage.exact_hash()
    }

    fn snapshot(&mut self) -> Vec<u8> {
        snapshot::save(Some(&self.car.damage))
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        self.car.damage = snapshot::load(bytes)?.ok_or(FormatError::Empty)?;
        self.restores += 1;
        Ok(())
    }

    fn play(&mut self, record: &Record, rules: &Settings) {
        if let Record::Event(event) = record {
            self.car.damage.apply(rules, event);
        }
        self.played.push(record.clone());
    }

    fn redo(&mut self, event: &Event) {
        self.car.damage.apply(&self.car.settings, event);
    }

    fn settings(&self) -> &Settings {
        &self.car.settings
    }
}

pub struct Peer {
    pub body: Body,
    pub replica: Replica,
    pub post: Post,
    /// Who it believes has authority. `None` while it has no such body.
    pub authority: Option<PeerId>,
    pub bytes_sent: usize,
    /// A replica is polled only when it asks to be.
    pub due: f64,
}

enum Cargo {
    Packet(Vec<u8>),
    /// The game's own RPC.
    Authority(PeerId),
}

pub struct Network {
    pub peers: BTreeMap<PeerId, Peer>,
    pub dice: Dice,
    pub longest_delay: f32,
    links: BTreeMap<(PeerId, PeerId), VecDeque<(f64, Cargo)>>,
    now: f64,
}

impl Network {
    /// The server is peer 1, and leads.
    pub fn new(count: PeerId, seed: u64) -> Self {
        Self::of(&Vec::from_iter(1..=count), true, seed)
    }

    /// The first peer leads.
    pub fn of(ids: &[PeerId], may_speak_first: bool, seed: u64) -> Self {
        let peer = |&id: &PeerId| {
            let mut post = Post::default();
            post.begin_session(id);
            post.may_speak_first = may_speak_first;
            post.set_peers(&Vec::from_iter(
                ids.iter().copied().filter(|&other| other != id),
            ));
            let peer = Peer {
                body: new_body(),
                replica: Replica::default(),
                post,
                authority: Some(ids[0]),
                bytes_sent: 0,
                due: 0.0,
            };
            (id, peer)
        };
        let mut network = Self {
            peers: ids.iter().map(peer).collect(),
            dice: Dice::new(seed),
            longest_delay: 0.2,
            links: BTreeMap::new(),
            now: 0.0,
        };
        network.run(3.0);
        network
    }

    pub fn peer(&mut self, id: PeerId) -> &mut Peer {
        self.peers.get_mut(&id).unwrap()
    }

    /// Does nothing on a peer that does not lead.
    pub fn make(&mut self, id: PeerId, records: impl IntoIterator<Item = Record>) {
        let peer = self.peer(id);
        if peer.replica.mode() == SyncMode::Lead {
            for record in records {
                peer.body.make(&record);
                peer.replica.record(&record);
            }
            self.attend(id, None);
        }
    }

    pub fn batter(&mut self, id: PeerId, events: usize) {
        for _ in 0..events {
            let event = self.dice.event(&self.peers[&id].body.car);
            self.make(id, [Record::Event(event)]);
        }
    }

    /// The server decides, and tells the others.
    pub fn hand_over(&mut self, to: PeerId) {
        for id in 2..=self.peers.len() as PeerId {
            self.carry(SERVER, id, Cargo::Authority(to));
        }
        self.tell(SERVER, to);
    }

    /// One peer learns who has authority.
    pub fn tell(&mut self, id: PeerId, authority: PeerId) {
        self.peer(id).authority = Some(authority);
        self.attend(id, None);
    }

    /// Frees a peer's body, or spawns a new one.
    pub fn respawn(&mut self, id: PeerId, authority: Option<PeerId>) {
        let peer = self.peer(id);
        (peer.body, peer.replica, peer.authority) = (new_body(), Replica::default(), authority);
        self.attend(id, None);
    }

    pub fn send(&mut self, from: PeerId, to: PeerId, message: Message) {
        let bytes = Packet { body: 0, message }.to_bytes();
        self.peer(from).bytes_sent += bytes.len();
        self.carry(from, to, Cargo::Packet(bytes));
    }

    fn carry(&mut self, from: PeerId, to: PeerId, cargo: Cargo) {
        let arrival = self.now + f64::from(self.dice.between(0.0, self.longest_delay));
        let link = self.links.entry((from, to)).or_default();
        link.push_back((arrival, cargo));
    }

    pub fn attend(&mut self, id: PeerId, mail: Option<(PeerId, Message)>) {
        let peer = self.peer(id);
        let (body, post) = (&mut peer.body, &mut peer.post);
        let mode = match peer.authority {
            None => SyncMode::Alone,
            Some(authority) if authority == id => SyncMode::Lead,
            Some(authority) => SyncMode::Follow(authority),
        };
        peer.replica.set_mode(mode, body, post);
        mail.iter().for_each(|mail| post.heard_from(mail.0));
        match mail {
            Some((from, message)) if mode == SyncMode::Alone => {
                post.outbox.extend(message.refusal(from))
            }
            Some((from, message)) => peer.replica.receive(from, message, body, post),
            None => {}
        }
        peer.due = peer.replica.poll(body, post);
        for (to, message) in std::mem::take(&mut post.outbox) {
            self.send(id, to, message);
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK).round() as usize {
            self.now += TICK;
            let now = self.now;
            self.peers.values_mut().for_each(|peer| peer.post.now = now);
            for (from, to) in Vec::from_iter(self.links.keys().copied()) {
                self.deliver(from, to);
            }
            for id in Vec::from_iter(self.peers.keys().copied()) {
                if self.peer(id).due <= now {
                    self.attend(id, None);
                }
            }
        }
    }

    fn deliver(&mut self, from: PeerId, to: PeerId) {
        let now = self.now;
        while let Some(link) = self.links.get_mut(&(from, to))
            && let Some((_, cargo)) = link.pop_front_if(|(arrival, _)| *arrival <= now)
        {
            let mail = match cargo {
                Cargo::Packet(bytes) => Some((from, Packet::from_bytes(&bytes).unwrap().message)),
                Cargo::Authority(new) => {
                    let known = &mut self.peer(to).authority;
                    *known = known.and(Some(new));
                    None
                }
            };
            self.attend(to, mail);
        }
    }

    pub fn hashes(&mut self) -> Vec<u64> {
        let peers = self.peers.values_mut();
        peers.map(|peer| peer.body.hash()).collect()
    }

    #[track_caller]
    pub fn assert_agrees_within(&mut self, seconds: f64) -> u64 {
        self.run(seconds);
        let hashes = self.hashes();
        assert!(hashes.iter().all(|&hash| hash == hashes[0]), "{hashes:x?}");
        hashes[0]
    }

    /// Lets it settle. All must then hold one state, and have nothing left to do.
    #[track_caller]
    pub fn assert_settles(&mut self) -> u64 {
        let hash = self.assert_agrees_within(30.0 + 10.0 * f64::from(self.longest_delay));
        for (id, peer) in &self.peers {
            assert_eq!(peer.due, f64::INFINITY, "peer {id}: {:?}", peer.replica);
        }
        assert!(self.links.values().all(VecDeque::is_empty));
        hash
    }
}

pub fn new_body() -> Body {
    Body {
        car: Car::coarse(),
        played: Vec::new(),
        restores: 0,
    }
}

//! Many large wrecks, over a link with a WebSocket's default buffers.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crushform_core::snapshot::MAX_BYTES;
use crushform_core::sync::{Message, Packet, PeerId, Piece, Post, Record, Replica, SyncMode};
use crushform_core::sync::{SERVER, Store, Trouble};
use crushform_core::{Damage, Profile, snapshot};

use crate::common::wrecks::Dice;
use crate::common::{Car, SIZE};
use crate::network::{Body, Network, TICK, new_body};

const BUFFER: usize = 65_535;
const CLIENT: PeerId = 2;

struct End {
    id: PeerId,
    post: Post,
    /// Each with the time at which it is next polled.
    bodies: Vec<(Body, Replica, f64)>,
    /// What it has sent, and the other has not read.
    unread: VecDeque<Vec<u8>>,
}

impl End {
    fn new(id: PeerId, other: PeerId, cars: impl Iterator<Item = Car>) -> Self {
        let mut post = Post::default();
        post.begin_session(id);
        post.set_peers(&[other]);
        let body = |car| (Body { car, ..new_body() }, Replica::default(), 0.0);
        Self {
            id,
            post,
            bodies: cars.map(body).collect(),
            unread: VecDeque::new(),
        }
    }

    fn with(&mut self, body: usize, work: impl FnOnce(&mut Replica, &mut Body, &mut Post)) {
        let (store, replica, due) = &mut self.bodies[body];
        work(replica, store, &mut self.post);
        *due = replica.poll(store, &mut self.post);
        for (_, message) in self.post.outbox.drain(..) {
            let body = body as u64;
            self.unread.push_back(Packet { body, message }.to_bytes());
        }
        let unread: usize = self.unread.iter().map(Vec::len).sum();
        assert!(unread <= BUFFER / 2, "the game needs room too: {unread}");
    }

    fn tick(&mut self, from: &mut Self, mut most_bytes: usize) {
        self.post.now += TICK;
        while let Some(bytes) = from.unread.pop_front_if(|_| most_bytes > 0) {
            most_bytes = most_bytes.saturating_sub(bytes.len());
            let Packet { body, message } = Packet::from_bytes(&bytes).unwrap();
            self.with(body as usize, |replica, store, post| {
                replica.receive(from.id, message, store, post);
            });
        }
        for body in 0..self.bodies.len() {
            if self.bodies[body].2 <= self.post.now {
                self.with(body, |_, _, _| {});
            }
        }
    }

    fn set_mode(&mut self, mode: SyncMode) {
        for body in 0..self.bodies.len() {
            self.with(body, |replica, store, post| {
                replica.set_mode(mode, store, post)
            });
        }
    }

    fn hit(&mut self, body: usize, dice: &mut Dice) {
        self.with(body, |replica, store, _| {
            let record = Record::Event(dice.event(&store.car));
            store.make(&record);
            replica.record(&record);
        });
    }

    fn hashes(&mut self) -> Vec<u64> {
        self.bodies.iter_mut().map(|body| body.0.hash()).collect()
    }
}

fn fine_car() -> Car {
    let profile = Profile {
        cell_size: 0.1,
        ..Profile::default()
    };
    Car::new(SIZE, profile)
}

/// A server that leads wrecks, each too large for the buffer, and a client with undamaged cars.
fn ends(count: usize) -> (End, End) {
    static WRECK: LazyLock<Damage> = LazyLock::new(|| {
        let mut wreck = fine_car();
        wreck.batter(&mut Dice::new(1), 150);
        assert!(snapshot::save(Some(&wreck.damage)).len() > BUFFER);
        wreck.damage
    });
    let copy = |_| Car {
        damage: WRECK.clone(),
        ..fine_car()
    };
    let mut server = End::new(SERVER, CLIENT, (0..count).map(copy));
    server.bodies.iter_mut().for_each(|body| body.1.replaced());
    server.set_mode(SyncMode::Lead);
    (
        server,
        End::new(CLIENT, SERVER, (0..count).map(|_| fine_car())),
    )
}

fn run(server: &mut End, client: &mut End, ticks: usize, bytes_a_tick: usize) {
    for _ in 0..ticks {
        server.tick(client, BUFFER);
        client.tick(server, bytes_a_tick);
    }
}

#[test]
fn a_late_joiner_gets_each_wreck_once_while_hits_go_on_however_slowly_it_reads() {
    for (bytes_a_tick, ticks) in [(BUFFER, 100), (1, 400)] {
        let (mut server, mut client) = ends(3);
        client.set_mode(SyncMode::Follow(SERVER));
        let mut dice = Dice::new(2);
        for round in 0..ticks / 10 {
            server.hit(round % 3, &mut dice);
            run(&mut server, &mut client, 10, bytes_a_tick);
        }
        run(&mut server, &mut client, 20, bytes_a_tick);
        assert_eq!(client.hashes(), server.hashes());
        assert!(client.bodies.iter().all(|body| body.0.restores == 1));
    }
}

#[test]
fn a_peer_that_stalls_for_a_minute_is_not_flooded_and_then_catches_up() {
    let (mut server, mut client) = ends(2);
    client.set_mode(SyncMode::Follow(SERVER));
    run(&mut server, &mut client, 3600, 0);
    run(&mut server, &mut client, 120, BUFFER);
    assert_eq!(client.hashes(), server.hashes());
}

#[test]
fn a_transfer_that_loses_pieces_or_its_body_does_not_block_the_line() {
    let (mut server, mut client) = ends(2);
    client.set_mode(SyncMode::Follow(SERVER));
    run(&mut server, &mut client, 5, BUFFER);
    for _ in 0..30 {
        server.tick(&mut client, BUFFER);
        server.unread.clear();
    }
    run(&mut server, &mut client, 600, BUFFER);
    assert_eq!(client.hashes(), server.hashes());

    (0..2).for_each(|body| server.with(body, |replica, _, _| replica.replaced()));
    server.bodies[0].1 = Replica::default();
    let before = client.bodies[1].0.restores;
    run(&mut server, &mut client, 60, BUFFER);
    assert_eq!(client.bodies[1].0.restores, before + 1);
}

#[test]
fn a_joiner_that_takes_over_inherits_every_wreck_though_that_takes_long() {
    let (mut server, mut client) = ends(6);
    let wrecks = server.hashes();
    client.set_mode(SyncMode::Lead);
    server.set_mode(SyncMode::Follow(CLIENT));
    for _ in 0..300 {
        run(&mut server, &mut client, 1, 1);
        run(&mut server, &mut client, 3, 0);
    }
    run(&mut server, &mut client, 300, BUFFER);
    assert_eq!((client.hashes(), server.hashes()), (wrecks.clone(), wrecks));
}

#[test]
fn only_the_leader_can_make_a_peer_keep_pieces_and_not_without_end() {
    for (sender, troubles) in [(3, 0), (SERVER, 1)] {
        let mut network = Network::new(3, 1);
        for number in 0..17 {
            let piece = Piece {
                transfer: 1,
                number,
                is_last: false,
                bytes: vec![0; MAX_BYTES / 16],
            };
            network.attend(2, Some((sender, Message::Piece(piece))));
        }
        let found = &network.peer(2).post.troubles;
        assert_eq!(found.len(), troubles);
        assert!(
            found
                .iter()
                .all(|it| matches!(it, Trouble::Unreadable(SERVER, _)))
        );
        network.batter(SERVER, 2);
        network.assert_settles();
    }
}

//! Replication, between simulated peers.

#[path = "../common/mod.rs"]
mod common;
mod handovers;
mod network;
mod profiles;
mod transfers;

use common::wrecks::{is_thorough, seeded};
use crushform_core::Event;
use crushform_core::sync::{Ask, Message, Notice, Packet, Piece, Place, Record, SERVER, Store};
use glam::Vec3;
use network::{Network, TICK, new_body};
use proptest::prelude::*;

const REPAIR: [Record; 1] = [Record::Event(Event::Repair)];

fn step(network: &mut Network) {
    let (id, authority) = (
        1 + network.dice.below(4) as i32,
        network.peer(SERVER).authority,
    );
    match network.dice.below(12) {
        0 | 1 => network.hand_over(id),
        2 => network.make(id, REPAIR),
        3 if id != SERVER => network.respawn(id, None),
        4 if network.peer(id).authority.is_none() => network.respawn(id, authority),
        5 if network.peer(id).authority == Some(id) => {
            network.peer(id).body.car = new_body().car;
            network.peer(id).replica.replaced();
            network.attend(id, None);
        }
        _ => (1..=4).for_each(|id| network.batter(id, 2)),
    }
    let pause = [0.0, 0.02, 0.1, 0.4, 3.0][network.dice.below(5)];
    network.run(pause);
}

proptest! {
    #![proptest_config(seeded(if is_thorough() { 2000 } else { 100 }))]

    #[test]
    fn peers_agree_after_any_hits_handovers_loads_and_respawns(seed: u64, steps in 1..40) {
        let mut network = Network::new(4, seed);
        network.longest_delay = [0.2, 1.0, 4.0][network.dice.below(3)];
        (0..steps).for_each(|_| step(&mut network));
        let authority = network.peer(SERVER).authority;
        for id in 2..=4 {
            if network.peer(id).authority.is_none() {
                network.respawn(id, authority);
            }
        }
        network.assert_settles();
        prop_assert!(network.peers.values().all(|peer| peer.post.troubles.is_empty()));
    }

    #[test]
    fn no_dent_comes_back_after_a_repair_by_the_next_authority(seed: u64, from in 1..4, to in 1..4) {
        let mut network = Network::new(3, seed);
        network.hand_over(from);
        network.run(0.5);
        network.batter(from, 10);
        network.hand_over(to);
        while network.peer(to).authority != Some(to) {
            network.batter(from, 1);
            network.run(TICK);
        }
        network.make(to, REPAIR);
        if from != to {
            network.batter(from, 3);
        }
        network.assert_settles();
        prop_assert!(!network.peer(SERVER).body.car.damage.lattice().is_dented());
    }

    #[test]
    fn any_packet_from_a_peer_that_does_not_lead_changes_nothing(seed: u64, message in message()) {
        let mut network = Network::new(3, seed);
        network.batter(SERVER, 3);
        let hash = network.peer(SERVER).body.hash();
        network.send(3, SERVER, message.clone());
        network.send(3, 2, message);
        network.run(1.0);
        prop_assert_eq!(&network.hashes()[..2], [hash; 2]);
    }

    #[test]
    fn any_packet_from_the_leader_is_survived(message in message(), at: prop::sample::Index, byte: u8) {
        let mut network = Network::new(2, 0);
        let mut bytes = Packet { body: 0, message }.to_bytes();
        *at.get_mut(&mut bytes) = byte;
        if let Ok(packet) = Packet::from_bytes(&bytes) {
            network.send(SERVER, 2, packet.message);
        }
        network.run(1.0);
        network.respawn(2, Some(SERVER));
        network.assert_settles();
    }
}

/// A message as the only piece of a transfer.
fn in_one_piece(message: &Message) -> Message {
    Message::Piece(Piece {
        transfer: 0,
        number: 0,
        is_last: true,
        bytes: postcard::to_allocvec(message).unwrap(),
    })
}

fn message() -> impl Strategy<Value = Message> {
    let wrapped = plain_message().prop_map(|message| in_one_piece(&message));
    prop_oneof![plain_message(), wrapped]
}

fn plain_message() -> impl Strategy<Value = Message> {
    let number = || prop_oneof![0..4_u64, any::<u64>(), Just(u64::MAX)];
    let mut wreck = new_body();
    wreck.car.poke(common::DOOR, Vec3::NEG_X, 0.3);
    let bytes = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..40),
        Just(wreck.snapshot()),
        // A batch that holds one repair.
        Just(vec![2, 0, 3]),
    ];
    (0..14, number(), number(), number(), bytes).prop_map(|(kind, epoch, count, hash, bytes)| {
        let (place, fingerprint, has_history) = (Place { epoch, count }, 0, true);
        match kind {
            0 => Message::Ask(Ask {
                serial: count,
                hash,
                has_history,
                rules: fingerprint,
            }),
            1 => Message::Leave,
            2 => Message::Status {
                place,
                hash,
                fingerprint,
                answered: count,
            },
            3 => Message::Snapshot {
                place,
                fingerprint,
                bytes,
            },
            4 => Message::Records { place, bytes },
            5 => Message::Claim(hash),
            6 => Message::Inheritance(Some(bytes)),
            7 => Message::Agreed(epoch),
            8 => Message::AskForRules,
            9 => Message::Rules { fingerprint, bytes },
            10 => Message::Ping(count),
            11 => Message::Pong(count),
            12 => Message::NewRules(count as u32),
            _ => Message::Piece(Piece {
                transfer: epoch,
                number: count as u32,
                is_last: hash % 2 == 0,
                bytes,
            }),
        }
    })
}

#[test]
fn followers_play_each_record_once_in_order_and_need_no_snapshot() {
    let mut network = Network::new(3, 1);
    for i in 0..100 {
        let notice = Notice::dented(Vec3::ONE, Vec3::X, 0.1);
        network.make(SERVER, [Record::notice(notice, format!("Wall{}", i % 11))]);
        network.batter(SERVER, i % 4);
        network.run(0.05);
    }
    network.assert_settles();
    for id in [2, 3] {
        let (follower, leader) = (&network.peers[&id].body, &network.peers[&SERVER].body);
        assert!(follower.played == leader.played);
        assert_eq!(follower.restores, 0);
    }
}

#[test]
fn no_hit_is_lost_when_the_server_hands_over_to_a_peer_that_has_just_spawned_the_body() {
    let mut network = Network::new(3, 2);
    network.respawn(2, None);
    network.batter(SERVER, 20);
    network.hand_over(2);
    network.respawn(2, Some(2));
    network.batter(2, 5);
    let mut expected = new_body();
    for id in [SERVER, 2] {
        let played = &network.peers[&id].body.played;
        played.iter().for_each(|record| expected.make(record));
    }
    assert_eq!(network.assert_settles(), expected.hash());
}

#[test]
fn a_state_that_has_drifted_is_healed_by_one_snapshot() {
    let mut network = Network::new(2, 3);
    network
        .peer(2)
        .body
        .car
        .poke(common::DOOR, Vec3::NEG_X, 0.2);
    network.batter(SERVER, 1);
    network.assert_settles();
    assert_eq!(network.peer(2).body.restores, 1);
}

#[test]
fn a_flood_of_asks_gets_a_few_answers_and_holds_up_no_one_else() {
    let mut network = Network::new(3, 4);
    network.batter(SERVER, 40);
    network.assert_settles();
    for serial in 0..6000 {
        let ask = Ask {
            serial,
            hash: serial,
            has_history: true,
            rules: serial as u32,
        };
        network.send(2, SERVER, Message::Ask(ask));
        if serial % 3 == 0 {
            network.send(2, SERVER, Message::Leave);
        }
        if serial == 5000 {
            network.respawn(3, Some(SERVER));
        }
        network.run(if serial % 10 == 0 { TICK } else { 0.0 });
    }
    assert!((1..=8).contains(&network.peer(2).body.restores));
    assert_eq!(network.peer(3).body.restores, 1);
}

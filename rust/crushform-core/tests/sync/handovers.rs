//! Peers learn of a new authority at different times.

use crushform_core::sync::{Message, PeerId, SERVER, Store};
use proptest::prelude::*;

use crate::common::wrecks::{is_thorough, seeded};
use crate::network::{Network, TICK, new_body};

const WITH_SERVER: [PeerId; 4] = [1, 2, 3, 4];
const MESH: [PeerId; 4] = [7, 5, 6, 8];

fn quick_network(ids: &[PeerId], may_speak_first: bool, seed: u64) -> Network {
    let mut network = Network::of(ids, may_speak_first, seed);
    network.longest_delay = 0.03;
    network
}

proptest! {
    #![proptest_config(seeded(if is_thorough() { 4000 } else { 200 }))]

    #[test]
    fn all_who_know_of_the_new_authority_see_its_hits_at_once(
        seed: u64,
        may_speak_first: bool,
        ids in prop::sample::select(&[WITH_SERVER, MESH][..]),
        (old, new) in (0..4_usize, 0..4_usize),
        order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        gaps in prop::array::uniform4(prop::sample::select(&[0.0, TICK, 0.05, 0.3, 1.5, 4.0, 12.0][..])),
        is_battered: bool,
    ) {
        let mut network = quick_network(&ids, may_speak_first, seed);
        let (old, new) = (ids[old], ids[new]);
        ids.iter().for_each(|&id| network.tell(id, old));
        network.batter(old, 3);
        network.run(3.0);
        let mut informed = Vec::new();
        for (place, gap) in order.into_iter().zip(gaps) {
            network.tell(ids[place], new);
            informed.push(ids[place]);
            if is_battered {
                ids.iter().for_each(|&id| network.batter(id, 1));
            }
            network.run(gap);
            if informed.contains(&new) && (gap > 1.0 || informed.len() == ids.len()) {
                network.batter(new, 1);
                network.run(0.5);
                let wanted = network.peer(new).body.hash();
                for &id in &informed {
                    prop_assert_eq!(network.peer(id).body.hash(), wanted, "peer {}", id);
                }
            }
        }
        network.assert_settles();
    }
}

#[test]
fn a_bystander_hears_the_signals_of_hits_made_before_it_learned() {
    let mut network = quick_network(&WITH_SERVER, false, 1);
    for id in [SERVER, 2] {
        network.tell(id, 2);
        network.run(0.1);
    }
    network.batter(2, 4);
    network.run(0.1);
    [3, 4].into_iter().for_each(|id| network.tell(id, 2));
    network.assert_agrees_within(0.2);
    assert!(network.peers[&3].body.played == network.peers[&2].body.played);
}

#[test]
fn a_peer_in_a_mesh_leads_its_new_body_at_once() {
    let mut network = quick_network(&MESH, true, 2);
    MESH.into_iter().for_each(|id| network.respawn(id, None));
    network.respawn(5, Some(5));
    network.batter(5, 5);
    network.run(0.2);
    [6, 7, 8]
        .into_iter()
        .for_each(|id| network.respawn(id, Some(5)));
    assert_ne!(network.assert_agrees_within(0.2), new_body().hash());
}

#[test]
fn a_new_authority_that_lacks_the_wreck_inherits_it_and_no_one_sees_it_vanish() {
    for ids in [WITH_SERVER, MESH] {
        let mut network = quick_network(&ids, true, 3);
        let [old, new, bystander, other] = ids;
        network.batter(old, 10);
        let wreck = network.assert_settles();
        network.respawn(new, Some(old));
        [new, bystander, other]
            .into_iter()
            .for_each(|id| network.tell(id, new));
        for _ in 0..120 {
            network.run(TICK);
            assert_eq!(network.peer(bystander).body.hash(), wreck);
        }
        network.tell(old, new);
        assert_eq!(network.assert_agrees_within(0.5), wreck);
    }
}

#[test]
fn only_the_predecessor_can_pass_on_a_state() {
    for ids in [WITH_SERVER, MESH] {
        let mut network = quick_network(&ids, true, 4);
        let [_, new, stranger, _] = ids;
        network.tell(new, new);
        network
            .peer(stranger)
            .body
            .car
            .poke(crate::common::DOOR, glam::Vec3::NEG_X, 0.3);
        network.tell(stranger, new);
        let forged = Message::Inheritance(Some(network.peer(stranger).body.snapshot()));
        network.send(stranger, new, crate::in_one_piece(&forged));
        network.run(1.0);
        assert_eq!(network.peer(new).body.hash(), new_body().hash());
    }
}

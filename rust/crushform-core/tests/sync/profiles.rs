//! A follower whose profile is not its leader's.

use crushform_core::sync::{SERVER, Store, Trouble};
use crushform_core::{Profile, Settings};

use crate::common::zone;
use crate::network::Network;

fn unusual() -> Settings {
    let profile = Profile {
        max_displacement: 0.2,
        dent_radius: 0.5,
        dent_abrasion: 0.7,
        scrape_radius: 0.6,
        max_scratch: 0.5,
        zones: vec![Some(zone([0.0, -1.0, -1.0], [1.0, 1.0, 1.0], 3.0))],
        ..Profile::default()
    };
    profile.check().0
}

fn without_dents_or_dirt() -> Settings {
    let mut settings = Settings::default();
    (settings.dents.enabled, settings.dirt.enabled) = (false, false);
    settings
}

fn edit(network: &mut Network, id: i32, settings: Settings) {
    network.peer(id).body.car.settings = settings;
    network.peer(id).replica.settings_changed();
    network.attend(id, None);
}

#[test]
fn it_shows_each_hit_as_the_leader_does_with_no_snapshot_and_is_warned_once() {
    let edits = [
        (SERVER, unusual()),
        (2, unusual()),
        (2, without_dents_or_dirt()),
    ];
    for (id, settings) in edits {
        let mut network = Network::new(2, 1);
        edit(&mut network, id, settings);
        network.run(1.0);
        for _ in 0..20 {
            network.batter(SERVER, 3);
            network.assert_agrees_within(0.5);
        }
        network.assert_settles();
        assert_eq!(network.peer(2).body.restores, 0);
        assert_eq!(
            network.peer(2).post.troubles,
            [Trouble::ProfileDiffers(SERVER)]
        );
    }
}

#[test]
fn a_hit_just_after_an_edit_needs_no_snapshot() {
    for editors in [&[SERVER][..], &[2], &[2, SERVER]] {
        let mut network = Network::new(2, 4);
        network.longest_delay = 0.05;
        for &id in editors {
            network.peer(id).body.car.settings = unusual();
            network.peer(id).replica.settings_changed();
        }
        network.batter(SERVER, 8);
        network.assert_settles();
        assert_eq!(network.peer(2).body.restores, 0);
    }
}

#[test]
fn a_late_joiner_needs_one_snapshot() {
    let mut network = Network::new(2, 2);
    edit(&mut network, SERVER, unusual());
    network.batter(SERVER, 10);
    network.run(3.0);
    network.respawn(2, Some(SERVER));
    for _ in 0..50 {
        network.batter(SERVER, 1);
        network.run(0.05);
    }
    network.assert_settles();
    assert_eq!(network.peer(2).body.restores, 1);
}

#[test]
fn hits_that_cross_an_edit_or_a_handover_are_healed() {
    let mut network = Network::new(3, 3);
    edit(&mut network, SERVER, unusual());
    network.batter(SERVER, 10);
    let wreck = network.peer(SERVER).body.hash();
    assert_eq!(network.assert_settles(), wreck);
    network.hand_over(2);
    for _ in 0..20 {
        network.batter(2, 1);
        network.run(0.05);
    }
    assert_ne!(network.assert_settles(), wreck);
}

//! The same events give the same bits, on any machine and after any journey.

mod common;

use common::{Car, DOOR, from_hex, zone};
use crushform_core::zones::Zone;
use crushform_core::{Crush, Event, Footprint, Impact};
use glam::Vec3;

fn car() -> Car {
    let cabin = Zone {
        max_depth: 0.2,
        ..zone([-0.5, -0.2, -0.8], [0.5, 0.7, 0.6], 2.0)
    };
    let mut car = Car::zoned([cabin, zone([-1.0, -0.7, 1.4], [0.2, 0.7, 2.3], 0.7)]);
    car.settings.dents.max_displacement = Some(0.6);
    car
}

/// A wall, a pole and a slanting wall as version 0.1.0 recorded them, enough round hits to bring every
/// limit into play, and a press.
fn pile_up() -> (Car, Vec<Event>) {
    let mut car = car();
    let recorded = include_str!("../../../tests/fixtures/saves/v1/pile_up.txt").lines();
    let read = |hex| postcard::from_bytes(&from_hex(hex)).unwrap();
    let mut events: Vec<Event> = recorded.map(read).collect();
    for event in &events {
        car.damage.apply(&car.settings, event);
    }
    for i in 0..40 {
        let outward = Vec3::new(
            (i * 7 % 11 - 5) as f32,
            (i * 3 % 7 - 2) as f32,
            (i * 5 % 13) as f32 - 6.5,
        );
        let event = Event::Impact(Impact::new(
            outward,
            -outward,
            0.05 + 0.01 * i as f32,
            Footprint::round(0.3),
        ));
        car.damage.apply(&car.settings, &event);
        events.push(event);
    }
    let crush = Event::Crush(Crush::new(Vec3::Y * 0.2, Vec3::NEG_Y));
    car.damage.apply(&car.settings, &crush);
    events.push(crush);
    (car, events)
}

/// A change to this value changes what a recorded game replays. It must be the same on every platform.
#[test]
fn a_pile_up_has_the_pinned_hash() {
    assert_eq!(pile_up().0.damage.lattice().hash(), 0xc5fb_edd2_bae6_0112);
}

#[test]
fn events_sent_as_bytes_rebuild_the_same_damage() {
    let (original, events) = pile_up();
    let mut copy = car();
    for event in &events {
        let bytes = postcard::to_allocvec(event).unwrap();
        assert!(bytes.len() <= 128, "{} bytes", bytes.len());
        copy.damage
            .apply(&copy.settings, &postcard::from_bytes(&bytes).unwrap());
    }
    assert_eq!(copy.damage, original.damage);
}

#[test]
fn the_smallest_dent_changes_the_hash() {
    let mut car = Car::sedan();
    let whole = car.damage.lattice().hash();
    car.poke(DOOR, Vec3::NEG_X, 0.001);
    assert_ne!(car.damage.lattice().hash(), whole);
}

//! A bend is part of the damage: the same on every machine, saved, carried over and repaired.

use crushform_core::edited::carried_over;
use crushform_core::snapshot::{load, read_record, save, write_record};
use crushform_core::sync::Record;
use crushform_core::{Crash, Damage, Event, LatticeSettings, Layout};
use glam::Vec3;

use crate::common::Car;
use crate::{FRONT, SIDE, after_pole, sedan};

/// It has every kind of strain.
fn twisted_wreck() -> (Car, Vec<Event>) {
    let mut car = sedan();
    let crashes = [
        (SIDE.with_z(0.3), Vec3::NEG_X, 17.0),
        (Vec3::new(0.6, 0.2, 2.4), Vec3::new(-0.4, 0.0, -1.0), 21.0),
        (Vec3::new(-0.9, 0.65, -1.0), Vec3::new(0.5, -1.0, 0.2), 14.0),
        (Vec3::new(-0.9, 0.0, -2.1), Vec3::X, 12.0),
    ];
    let dents = car.settings.dents;
    let events =
        crashes.map(|(at, way, speed)| Event::Crash(Crash::round(&dents, at, way, speed, 0.0)));
    for event in &events {
        car.damage.apply(&car.settings, event);
    }
    (car, events.into())
}

/// A change to these values changes what a recorded game replays. They must be the same on every platform.
#[test]
fn a_twisted_wreck_has_the_pinned_hashes() {
    let damage = twisted_wreck().0.damage;
    let texels = damage.lattice().texels(crushform_core::Layer::Dents);
    let bytes: Vec<u8> = (texels.as_flattened().iter())
        .flat_map(|it| it.to_le_bytes())
        .collect();
    let hashes = [damage.hash(), xxhash_rust::xxh3::xxh3_64(&bytes)];
    assert_eq!(
        hashes,
        [0xeab3_c710_5b82_1e76, 0xe32e_befa_470a_150a],
        "{hashes:#x?}"
    );
}

#[test]
fn events_sent_as_bytes_rebuild_the_same_bend() {
    let ((mut original, mut events), mut copy) = (twisted_wreck(), sedan());
    events.push(original.side_pole(original.now(SIDE.with_z(-1.0)), 20.0).0);
    for event in events {
        assert!(postcard::to_allocvec(&event).unwrap().len() <= 128);
        let Ok(Record::Event(event)) = read_record(&write_record(&Record::Event(event))) else {
            panic!("the event did not arrive");
        };
        copy.damage.apply(&copy.settings, &event);
    }
    assert!(copy.damage == original.damage);
}

#[test]
fn a_save_holds_the_bend_exactly_and_a_repair_undoes_it() {
    let mut car = twisted_wreck().0;
    assert!(load(&save(Some(&car.damage))) == Ok(Some(car.damage.clone())));
    car.damage.apply(&car.settings, &Event::Repair);
    assert!(car.damage.is_blank() && car.damage.hash() == sedan().damage.hash());
}

#[test]
fn a_bend_outlasts_another_lattice_and_a_moved_origin() {
    let car = after_pole(70.0);
    let assert_kept = |damage: &Damage, shift: Vec3| {
        for point in [FRONT, -FRONT + SIDE, -SIDE] {
            let moved = damage.lattice().displacement_at(point + shift);
            assert!(
                moved.distance(car.moved(point)) < 0.02,
                "{moved} at {point}"
            );
        }
    };
    let coarse = LatticeSettings {
        cell_size: 0.25,
        ..car.settings.lattice
    };
    let mut refitted = car.damage.clone();
    refitted.apply(
        &car.settings,
        &Event::Refit(Layout::fit(&coarse, car.body, car.body).unwrap()),
    );
    assert_kept(&refitted, Vec3::ZERO);

    let (shift, settings) = (Vec3::new(0.0, 0.4, 1.0), &car.settings.lattice);
    let body = car.body.shifted(shift);
    let fitting = Layout::fit(settings, body, body).unwrap();
    assert_kept(
        &carried_over(car.damage.clone(), &fitting, settings, &[body]),
        shift,
    );
}

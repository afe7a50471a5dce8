//! Saves and events as bytes.

mod bad_bytes;
#[path = "../common/mod.rs"]
mod common;
mod decoders;
mod fixtures;

use common::wrecks::{Dice, is_thorough, seeded};
use common::{Car, NOSE, pole};
use crushform_core::snapshot::{load, read_record, save, write_record};
use crushform_core::sync::Record;
use crushform_core::{Event, Profile};
use glam::Vec3;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_state_of_any_body_loads_exactly(
        size in prop::array::uniform3(0.02..9.0_f32),
        cells in 1.0..14.0_f32,
        max_displacement in 0.05..4.0,
        seed: u64,
        events in 0..60_usize,
    ) {
        let size = Vec3::from_array(size);
        let cell_size = (size.max_element() / cells).into();
        let mut car = Car::new(size, Profile { cell_size, max_displacement, ..Profile::default() });
        car.batter(&mut Dice::new(seed), events);
        for damage in [car.damage.resampled(*Car::coarse().layout()), car.damage] {
            let loaded = load(&save(Some(&damage))).unwrap().unwrap();
            prop_assert_eq!(loaded.exact_hash(), damage.exact_hash());
            prop_assert!(loaded == damage);
        }
    }

    #[test]
    fn any_event_reads_back_as_it_was_written(seed: u64) {
        let record = Record::Event(Dice::new(seed).event(&Car::coarse()));
        prop_assert_eq!(read_record(&write_record(&record)), Ok(record));
    }
}

#[test]
fn a_mended_and_washed_body_saves_in_64_bytes() {
    let mut car = Car::sedan();
    car.batter(&mut Dice::new(1), 60);
    for event in [Event::Repair, Event::Wash] {
        assert!(save(Some(&car.damage)).len() > 64);
        car.damage.apply(&car.settings, &event);
    }
    assert!(save(Some(&car.damage)).len() <= 64);
}

#[test]
fn a_dirty_wreck_saves_in_64_kib_however_many_hits_it_took() {
    let (mut car, mut dice) = (Car::sedan(), Dice::new(2));
    for event in car.throws(120).concat() {
        car.damage.apply(&car.settings, &event);
    }
    let mut total = 0;
    let rounds = if is_thorough() { 5 } else { 3 };
    for events in [10, 90, 400, 500, 2000].into_iter().take(rounds) {
        car.batter(&mut dice, events);
        total += events;
        let bytes = save(Some(&car.damage));
        println!("{} bytes after {total} events", bytes.len());
        assert!(bytes.len() <= 64 << 10);
        assert!(load(&bytes).unwrap().unwrap() == car.damage);
    }
}

#[test]
fn an_impact_with_its_imprint_is_at_most_128_bytes_even_on_a_bus() {
    let mut bus = Car::new(Vec3::new(2.6, 3.4, 18.0), Profile::default());
    let (corner, inward) = (bus.body.max, -Vec3::ONE.normalize());
    let impacts = [
        bus.hit_wall(corner, inward, 30.0),
        bus.hit_wall(corner.with_z(7.0), Vec3::NEG_X, 30.0),
        Car::sedan().crash(NOSE, Vec3::NEG_Z, 15.0, &pole(NOSE, Vec3::NEG_Z, 0.15)),
    ];
    for impact in impacts {
        let length = write_record(&Record::Event(impact.unwrap())).len();
        assert!((81..=128).contains(&length), "{length}");
    }
}

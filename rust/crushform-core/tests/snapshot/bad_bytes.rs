//! Bytes that were cut short, damaged or made up.

use std::sync::LazyLock;

use crushform_core::snapshot::{
    FormatError, MAX_BYTES, VERSION, load, read_record, reseal, save, write_record,
};
use crushform_core::sync::Record;
use crushform_core::{Damage, Event};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::Car;
use crate::common::wrecks::{Dice, seeded};
use crate::decoders::try_out;

/// Where a save has its version, its corners, its counts of cells, and the length of its contents.
const AT_VERSION: usize = 2;
const AT_CORNERS: usize = 7;
const AT_CELLS: usize = 55;
const AT_LENGTH: usize = 64;

static WRECK: LazyLock<Damage> = LazyLock::new(|| {
    let mut car = Car::coarse();
    car.batter(&mut Dice::new(3), 60);
    car.damage
});

/// A wreck, a blank body, and events of every kind.
static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let (mut car, mut dice) = (Car::coarse(), Dice::new(4));
    let mut events: Vec<Event> = (0..40).map(|_| dice.event(&car)).collect();
    events.sort_by_key(|event| format!("{event:?}"));
    events.dedup_by_key(|event| format!("{event:?}")[..6].to_owned());
    events.extend([
        Event::Refit(*car.layout()),
        car.throws(20).concat().remove(0),
    ]);
    let mut samples = vec![save(Some(&WRECK)), save(Some(&car.damage))];
    events.extend(car.hit_wall(car.body.max, -glam::Vec3::Z, 12.0));
    samples.extend(
        events
            .into_iter()
            .map(|event| write_record(&Record::Event(event))),
    );
    samples
});

fn fault_of(bytes: &[u8], original: &[u8]) -> Option<FormatError> {
    match load(original) {
        Ok(_) => load(bytes).err(),
        Err(_) => read_record(bytes).err(),
    }
}

fn edited(sample: usize, at: usize, new: &[u8]) -> Option<FormatError> {
    let mut bytes = SAMPLES[sample].clone();
    bytes[at..at + new.len()].copy_from_slice(new);
    reseal(&mut bytes);
    load(&bytes).err()
}

#[test]
fn every_truncation_is_called_one() {
    for sample in &*SAMPLES {
        for length in 1..sample.len() {
            let fault = fault_of(&sample[..length], sample);
            assert_eq!(fault, Some(FormatError::Truncated), "at {length}");
        }
    }
}

#[test]
fn every_flipped_bit_is_noticed() {
    for sample in &*SAMPLES {
        for bit in 0..sample.len() * 8 {
            let mut bytes = sample.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let fault = fault_of(&bytes, sample);
            assert!(fault.is_some(), "bit {bit}");
            if bit / 8 >= AT_LENGTH + 4 && sample == &SAMPLES[0] {
                assert_eq!(fault, Some(FormatError::Corrupt));
            }
        }
    }
}

#[test]
fn every_later_version_is_named() {
    for version in VERSION + 1..=u8::MAX {
        let fault = edited(0, AT_VERSION, &[version]);
        assert_eq!(fault, Some(FormatError::Version(version)));
    }
}

#[test]
fn what_would_inflate_past_the_limits_is_refused() {
    for sample in [0, 1] {
        let fault = edited(sample, AT_CELLS, &[255; 3]);
        assert_eq!(fault, Some(FormatError::Inflates));
    }
    let long = vec![SAMPLES[0][0]; MAX_BYTES + 1];
    assert_eq!(load(&long), Err(FormatError::TooLong(MAX_BYTES + 1)));
}

#[test]
fn a_lattice_that_is_nowhere_or_that_its_contents_do_not_fill_is_invalid() {
    for (at, new) in [
        (AT_CORNERS, &f32::NAN.to_le_bytes()[..]),
        (AT_CORNERS, &1e9_f32.to_le_bytes()),
        (AT_CELLS, &[0; 3]),
        (AT_CELLS, &[63; 3]),
        (AT_CELLS, &[1; 3]),
    ] {
        let fault = edited(0, at, new);
        assert!(matches!(fault, Some(FormatError::Invalid(_))), "{fault:?}");
    }
}

#[test]
fn dents_that_turn_cells_inside_out_are_refused() {
    // The same dents, in a lattice that is a tenth as long.
    let fault = edited(0, AT_CORNERS + 20, &(-1.84_f32).to_le_bytes());
    assert!(fault.unwrap().to_string().contains("inside out"));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_edit_under_a_true_checksum_is_refused_or_harmless(
        sample: Index,
        edits in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0), Just(255)]), 1..4),
    ) {
        let mut bytes = sample.get(&SAMPLES).clone();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes[AT_CORNERS..]) = byte;
        }
        try_out(bytes, &WRECK, &Car::coarse().settings);
    }

    #[test]
    fn any_contents_are_refused_or_harmless(contents in prop::collection::vec(any::<u8>(), 0..300)) {
        let length = (contents.len() as u32).to_le_bytes();
        let bytes = [&SAMPLES[0][..AT_LENGTH], &length, &contents].concat();
        try_out(bytes, &WRECK, &Car::coarse().settings);
    }
}

#[test]
fn the_samples_themselves_are_taken() {
    for sample in &*SAMPLES {
        assert!(try_out(sample.clone(), &WRECK, &Car::coarse().settings));
    }
}

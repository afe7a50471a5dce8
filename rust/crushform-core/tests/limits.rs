//! No sequence of hits inverts a cell, passes a limit or makes a NaN.

mod common;

use common::{Car, least_volume, pole, zone};
use crushform_core::zones::Zone;
use crushform_core::{Event, Profile};
use glam::Vec3;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Hit {
    /// From −1 to 1 across the body.
    place: Vec3,
    skew: Vec3,
    speed: f32,
    kind: u8,
    repeats: u8,
}

fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from_array)
}

/// The fourth kind is a press.
fn hit(kinds: u8) -> impl Strategy<Value = Hit> {
    (vector(1.2), vector(1.0), 2.0..45.0_f32, 0..kinds, 1..4_u8).prop_map(
        |(place, skew, speed, kind, repeats)| Hit {
            place,
            skew,
            speed,
            kind,
            repeats,
        },
    )
}

fn car() -> impl Strategy<Value = (Vec3, Profile)> {
    let size = (
        prop::array::uniform3(0.05..3.0_f32),
        prop::sample::select(vec![0.1, 1.0, 2.0, 10.0]),
    );
    let zones = prop::collection::vec((vector(0.6), vector(0.6), -3.0..3.0_f64, 0.0..0.3), 0..3);
    (size, 0.05..3.0, 0.01..1.0, 0.0..0.3, zones).prop_map(
        |((size, scale), max_displacement, dent_radius, lattice_margin, zones)| {
            let size = Vec3::from_array(size) * scale;
            let zones = zones.into_iter().map(|(a, b, log_stiffness, max_depth)| {
                let (min, max) = (a.min(b) * size, (a.max(b) + 0.01) * size);
                Some(Zone {
                    max_depth,
                    ..zone(min.into(), max.into(), log_stiffness.exp())
                })
            });
            let profile = Profile {
                zones: zones.collect(),
                max_displacement,
                dent_radius,
                lattice_margin,
                ..Profile::default()
            };
            (size, profile)
        },
    )
}

fn strike(car: &mut Car, hit: &Hit) -> f32 {
    let point = hit.place * car.body.max;
    let inward = (hit.skew - hit.place).normalize_or(Vec3::X);
    match hit.kind {
        0 => return car.poke(point, inward, car.settings.dents.depth_at(hit.speed)),
        1 => car.hit_wall(point, inward, hit.speed),
        3 => return car.crush(point, inward),
        _ => car.crash(point, inward, hit.speed, &pole(point, inward, 0.1)),
    };
    0.0
}

fn assert_sound(car: &Car) {
    let (dents, paint) = (car.settings.dents, car.settings.paint);
    for node in car.nodes() {
        // Written so that a NaN fails. The slack is that of interpolating in f32.
        assert!(
            car.moved(node).length() <= dents.furthest(car.body) * 1.00001,
            "{}",
            car.moved(node)
        );
        assert!((0.0..=paint.max_paint_wear * 1.00001).contains(&car.wear(node)));
    }
    assert!(least_volume(car) > 0.0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn any_hits_on_any_body_keep_it_sound((size, profile) in car(), hits in prop::collection::vec(hit(4), 1..12)) {
        let mut car = Car::new(size, profile);
        for hit in &hits {
            for _ in 0..hit.repeats {
                prop_assert!(strike(&mut car, hit) >= 0.0);
            }
        }
        assert_sound(&car);
    }

    #[test]
    fn any_bytes_that_read_as_an_impact_keep_the_body_sound(
        fields in prop::collection::vec(prop_oneof![any::<i32>(), -30_000..30_000, Just(i32::MIN), Just(0)], 9),
        direction in any::<[i16; 3]>(),
        levels in any::<[[u8; 9]; 9]>(),
    ) {
        let (point, corners) = ([fields[0] % 9000, fields[1] % 6000, fields[2]], [fields[3], fields[4], fields[5], fields[6]]);
        let head = (0_u8, point, direction, fields[7]);
        let mut car = Car::sedan();
        for bytes in [postcard::to_allocvec(&(head, 0_u8, fields[8])), postcard::to_allocvec(&(head, 1_u8, corners, fields[8], levels))] {
            let event: Event = postcard::from_bytes(&bytes.unwrap()).unwrap();
            prop_assert!(car.damage.apply(&car.settings, &event) >= 0.0);
        }
        assert_sound(&car);
    }
}

#[test]
fn three_hundred_hits_from_all_sides_keep_a_sedan_sound() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let mut car = Car::sedan();
    for _ in 0..300 {
        strike(&mut car, &hit(3).new_tree(&mut runner).unwrap().current());
    }
    assert!(
        least_volume(&car) < 0.1,
        "the hits are too soft to test the guard"
    );
    assert_sound(&car);
}

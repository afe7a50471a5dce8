//! The shape that a crash presses into a body, apart from any bending.

mod common;

use common::{Car, DOOR, NOSE, SIZE, assert_near, least_volume, pole, wall};
use crushform_core::{Crash, Event, Footprint, Impact, Profile};
use glam::Vec3;

const BACK: Vec3 = Vec3::NEG_Z;
const LEFT: Vec3 = Vec3::NEG_X;
const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);
/// A sedan, a low sports car, a small car and a van.
const SIZES: [Vec3; 4] = [
    Vec3::new(1.84, 1.25, 4.8),
    Vec3::new(2.1, 1.0, 4.4),
    Vec3::new(1.6, 1.3, 3.5),
    Vec3::new(2.0, 2.0, 5.5),
];

/// A crash with no speed bends nothing.
fn press(car: &mut Car, impact: Impact) {
    let crash = Event::Crash(Crash::new(impact, [0.0; 2]));
    car.damage.apply(&car.settings, &crash);
}

fn crashed(size: Vec3, (point, inward): (Vec3, Vec3), kmh: f32, obstacle: common::Obstacle) -> Car {
    let new = || Car::new(size, Profile::default());
    let mut car = new();
    match new().crash(point, inward, kmh / 3.6, obstacle) {
        Some(Event::Impact(impact)) => press(&mut car, impact),
        Some(Event::Crash(crash)) => press(&mut car, crash.impact),
        other => panic!("{other:?}"),
    }
    car
}

fn after_a_wall(size: Vec3, kmh: f32) -> Car {
    let nose = Vec3::Z * size / 2.0;
    crashed(size, (nose, BACK), kmh, &wall(nose, BACK))
}

/// How far the metal rises, every 2 cm from the nose to the middle, at shares of the half size.
fn rises(car: &Car, side: f32, height: f32) -> Vec<f32> {
    let nose = car.body.max * Vec3::new(side, height, 1.0);
    (0..(nose.z / 0.02) as usize)
        .map(|step| car.moved(nose + BACK * (step as f32 * 0.02)).y)
        .collect()
}

fn most(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

#[test]
fn a_wall_leaves_the_whole_face_flat_at_the_depth_of_the_law() {
    for size in SIZES {
        for kmh in [25.0, 57.0, 100.0, 160.0] {
            let car = after_a_wall(size, kmh);
            let depth = car.settings.dents.depth_at(kmh / 3.6);
            for step in 0..49 {
                let place = Vec3::new((step % 7 - 3) as f32, (step / 7 - 3) as f32, 3.0) / 3.0;
                assert_near(car.depth(car.body.max * place, BACK), depth, 0.03);
            }
        }
    }
}

#[test]
fn at_57_the_bonnet_folds_into_one_sharp_tent_and_the_cabin_stays() {
    let car = after_a_wall(SIZES[0], 57.0);
    let bonnet = rises(&car, 0.0, 0.1);
    let ridge = bonnet
        .iter()
        .position(|&rise| rise == most(&bonnet))
        .unwrap();
    assert_near(bonnet[ridge], 0.35, 0.05);
    assert_near(ridge as f32 * 0.02, 0.7, 0.15);
    for flank in [ridge - 10, ridge + 10] {
        assert!(bonnet[flank] < bonnet[ridge] * 0.75, "{bonnet:?}");
    }
    let is_high: Vec<bool> = bonnet.iter().map(|&rise| rise > 0.05).collect();
    assert_eq!(is_high.windows(2).filter(|it| it[0] != it[1]).count(), 2);
    for node in car.nodes().into_iter().filter(|node| node.z < 2.4 - 1.45) {
        assert!(car.moved(node).length() < 0.01, "{node}");
    }
}

#[test]
fn a_crushed_front_gets_no_taller_but_for_its_bonnet() {
    for size in SIZES {
        for kmh in [25.0, 57.0, 100.0] {
            let car = after_a_wall(size, kmh);
            let (face, front) = (
                (size.z * 0.04 / 0.02) as usize,
                (size.z / 4.0 / 0.02) as usize,
            );
            for height in [-0.5, 0.0, 0.3] {
                for side in [-1.0, -0.5, 0.0, 0.5, 1.0] {
                    let rise = most(&rises(&car, side, height)[..face]);
                    assert!(rise < 0.04, "the face: {size}, {kmh}, {side}: {rise}");
                }
                for side in [-1.0, 0.95] {
                    let rise = most(&rises(&car, side, height)[..front]);
                    assert!(rise < 0.08, "a wing: {size}, {kmh}, {side}: {rise}");
                }
            }
            assert!(most(&rises(&car, 0.0, -1.0)[..front]) < 0.08, "the floor");
        }
    }
}

#[test]
fn a_low_car_keeps_its_bonnet_well_under_its_roof() {
    for kmh in [57.0, 100.0] {
        let rise = most(&rises(&after_a_wall(SIZES[1], kmh), 0.0, 0.1)[..55]);
        assert_near(rise, 0.19, 0.06);
    }
}

#[test]
fn a_body_that_is_no_car_grows_no_bonnet() {
    for size in [
        Vec3::new(0.6, 0.9, 0.6),
        Vec3::ONE,
        Vec3::new(1.0, 4.0, 1.0),
    ] {
        let car = after_a_wall(size, 25.0);
        assert!(most(&rises(&car, 0.0, 0.1)) < 0.035, "{size}");
    }
}

#[test]
fn mirrored_hits_give_mirrored_wrecks() {
    let (corner, slant) = (NOSE + Vec3::X * 0.9, Vec3::new(-0.5, 0.0, -1.0).normalize());
    let hits = [
        (NOSE + Vec3::X * 0.5, BACK, 64.0, true),
        (DOOR + Vec3::Z * 0.4, LEFT, 32.0, true),
        (DOOR, LEFT, 50.0, false),
        (corner, slant, 57.0, false),
        (NOSE, BACK, 100.0, false),
        (NOSE, BACK, 180.0, false),
        (DOOR, LEFT, 70.0, true),
    ];
    for (point, inward, kmh, is_pole) in hits {
        let [car, twin] = [Vec3::ONE, MIRROR].map(|by| {
            let hit = (point * by, inward * by);
            match is_pole {
                true => crashed(SIZE, hit, kmh, &pole(hit.0, hit.1, 0.13)),
                false => crashed(SIZE, hit, kmh, &wall(hit.0, hit.1)),
            }
        });
        for node in car.nodes() {
            let miss = car.moved(node).distance(twin.moved(node * MIRROR) * MIRROR);
            assert!(miss < 0.02, "{point} at {kmh}: {miss} at {node}");
        }
    }
}

#[test]
fn the_squeeze_leaves_room_for_the_spring_back() {
    let side = crashed(SIZE, (DOOR, LEFT), 32.0, &pole(DOOR, LEFT, 0.13));
    for (car, inward) in [(after_a_wall(SIZE, 100.0), BACK), (side, LEFT)] {
        let step = inward * car.layout().cell();
        for node in car.nodes() {
            let squeeze =
                (car.depth(node, inward) - car.depth(node + step, inward)) / step.length();
            assert!(squeeze * 1.4 < 1.0, "{squeeze} at {node}");
        }
        assert!(least_volume(&car) > 0.1);
    }
}

#[test]
fn many_small_crashes_leave_the_shape_of_one_large_one() {
    let (mut once, mut often) = (Car::sedan(), Car::sedan());
    let hit = |depth| Impact::new(NOSE, BACK, depth, Footprint::round(50.0));
    press(&mut once, hit(0.6));
    (0..9).for_each(|_| press(&mut often, hit(0.2)));
    for node in once.nodes() {
        assert!(
            once.moved(node).distance(often.moved(node)) < 0.05,
            "{node}"
        );
    }
}

//! What a press does to the lattice.

mod common;

use common::{Car, DOOR, NOSE, SIZE, assert_near, zone};
use crushform_core::zones::Zone;
use glam::Vec3;

const ROOF: Vec3 = Vec3::new(0.0, 0.6, 0.0);

fn pressed(mut car: Car, depth: f32, steps: u32) -> Car {
    for step in 1..=steps {
        car.crush(
            ROOF - Vec3::Y * depth * step as f32 / steps as f32,
            Vec3::NEG_Y,
        );
    }
    car
}

fn roof() -> impl Iterator<Item = Vec3> {
    (0..45).map(|i| SIZE * Vec3::new((i % 5) as f32 / 4.0 - 0.5, 0.5, (i / 5) as f32 / 8.0 - 0.5))
}

#[test]
fn a_plate_flattens_the_body_to_its_level_and_leaves_the_far_side() {
    for depth in [0.05, 0.3, 0.6] {
        let car = pressed(Car::sedan(), depth, 1);
        for point in roof() {
            assert_near(car.depth(point, Vec3::NEG_Y), depth, 0.01);
            assert_near(car.depth(point.with_y(-0.6), Vec3::NEG_Y), 0.0, 0.03);
        }
    }
}

#[test]
fn by_default_a_crush_stops_at_66_percent_of_the_thickness() {
    let mut car = Car::sedan();
    car.crush(-NOSE, Vec3::NEG_Z);
    assert_near(car.depth(NOSE, Vec3::NEG_Z), 4.4 * 0.66, 0.03);
}

#[test]
fn a_crush_stops_at_max_displacement() {
    let mut car = Car::limited_to(0.6);
    car.crush(Vec3::ZERO, Vec3::NEG_Z);
    assert_near(car.depth(NOSE, Vec3::NEG_Z), 0.6, 0.01);
    assert!(
        car.nodes()
            .iter()
            .all(|&node| car.moved(node).length() <= 0.60001)
    );
}

#[test]
fn the_steps_to_a_depth_do_not_matter() {
    let whole = pressed(Car::sedan(), 0.5, 1);
    for steps in [10, 120] {
        let stepped = pressed(Car::sedan(), 0.5, steps);
        for node in whole.nodes() {
            assert_near(stepped.moved(node).distance(whole.moved(node)), 0.0, 0.01);
            assert_near(stepped.wear(node), whole.wear(node), 0.005);
        }
    }
}

#[test]
fn a_plate_that_comes_no_further_changes_nothing() {
    let mut car = pressed(Car::sedan(), 0.4, 1);
    let before = car.damage.clone();
    for y in [0.2, 0.4, 0.6, 5.0] {
        assert_eq!(car.crush(Vec3::Y * y, Vec3::NEG_Y), 0.0);
    }
    assert_eq!(car.damage, before);
}

#[test]
fn a_press_ignores_zones_and_their_caps() {
    let cabin = Zone {
        max_depth: 0.12,
        ..zone([-1.0, -0.7, -1.0], [1.0, 0.7, 1.0], 3.0)
    };
    assert_eq!(
        pressed(Car::zoned([cabin]), 0.5, 5).damage,
        pressed(Car::sedan(), 0.5, 5).damage
    );
}

#[test]
fn a_press_wears_the_paint_as_a_dent_does() {
    let car = pressed(Car::sedan(), 0.33, 4);
    assert_near(car.wear(ROOF), (0.33 - 0.03) * 0.2, 0.003);
}

#[test]
fn no_hit_lifts_a_crushed_roof() {
    let mut car = pressed(Car::sedan(), 0.45, 1);
    let before: Vec<f32> = roof().map(|point| car.depth(point, Vec3::NEG_Y)).collect();
    car.hit_wall(NOSE, Vec3::NEG_Z, 15.0);
    car.poke(DOOR.with_y(-0.2), Vec3::NEG_X, 0.3);
    assert!(car.depth(NOSE.with_y(-0.4), Vec3::NEG_Z) > 0.2);
    for (point, before) in roof().zip(before) {
        assert!(car.depth(point, Vec3::NEG_Y) >= before - 0.01, "{point}");
    }
}

#[test]
fn two_plates_flatten_both_sides() {
    let mut car = Car::sedan();
    for step in 1..=10 {
        for side in [1.0, -1.0] {
            car.crush(
                (DOOR - Vec3::X * 0.04 * step as f32) * side,
                Vec3::NEG_X * side,
            );
        }
    }
    assert_near(car.depth(DOOR, Vec3::NEG_X), 0.4, 0.01);
    assert_near(car.depth(-DOOR, Vec3::X), 0.4, 0.01);
}

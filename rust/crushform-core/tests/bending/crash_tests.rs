//! Real crash tests, and what a harder crash of each kind must leave.

use crushform_core::Profile;
use glam::Vec3;

use crate::common::{Car, assert_near};
use crate::{FRONT, KMH, SIDE, after_pole, assert_within, sedan};

/// NHTSA test 7523.
#[test]
fn a_side_pole_at_32_leaves_its_notch_and_shortens_that_wheelbase() {
    let car = after_pole(32.1);
    let [front, rear] = [1.4, -1.4].map(|z| car.now(SIDE.with_z(z)).x);
    assert_near((front + rear) / 2.0 - car.now(SIDE).x, 0.394, 0.04);
    assert_near(car.wheelbase_lost(SIDE.x), 0.129, 0.03);
    assert_near(car.wheelbase_lost(-SIDE.x), 0.0, 0.03);
}

#[test]
fn a_side_pole_at_70_wraps_the_car_round_it() {
    let car = after_pole(70.0);
    assert_within(car.degrees_bent(), 18.0..40.0);
    assert!(car.moved(FRONT).x > 0.1 && car.moved(-FRONT).x > 0.1);
    assert!(car.moved(-SIDE).x < -0.1);
}

#[test]
fn a_wall_along_the_whole_side_bends_nothing() {
    let mut car = sedan();
    car.flat_wall(SIDE, Vec3::NEG_X, 70.0 * KMH);
    assert!(!car.damage.lattice().is_bent());
}

#[test]
fn a_wall_spares_the_cabin_at_57_and_buckles_it_at_180() {
    let door = [0.7, -1.0].map(|z| Vec3::new(0.91, 0.2, z));
    for (kmh, crush, opening, degrees) in [
        (57.0, 0.42..0.52, -0.01..0.01, 0.0..0.001),
        (100.0, 0.8..1.0, -0.01..0.2, 0.2..3.0),
        (180.0, 1.5..1.9, 0.2..1.2, 1.5..10.0),
    ] {
        let mut car = sedan();
        car.flat_wall(FRONT, Vec3::NEG_Z, kmh * KMH);
        assert_within(car.shortened(FRONT, -FRONT), crush);
        assert_within(car.shortened(door[0], door[1]), opening);
        assert_within(car.degrees_bent(), degrees);
    }
}

/// In NHTSA test 9124 the two wheelbases lost 150 and 39 mm.
#[test]
fn an_offset_crash_shortens_the_struck_side_and_sweeps_the_nose_aside() {
    for overlap in [0.25, 0.4] {
        let mut car = sedan();
        car.offset_wall(overlap, 50.0 * KMH);
        assert_within(car.wheelbase_lost(SIDE.x), 0.1..0.25);
        assert_within(car.wheelbase_lost(-SIDE.x), 0.02..0.07);
        assert_within(car.moved(FRONT.with_x(-0.7)).x, 0.05..0.25);
    }
}

#[test]
fn a_hit_on_a_wing_swings_that_end_away() {
    let mut car = sedan();
    car.side_pole(SIDE.with_z(2.0), 40.0 * KMH);
    let cabin = car.moved(-SIDE).x;
    assert_within(cabin - car.moved(FRONT - SIDE).x, 0.1..0.3);
}

#[test]
fn a_fall_on_the_roofs_edge_leans_the_roof_and_leaves_the_floor() {
    let mut car = sedan();
    let edge = Vec3::new(0.91, 0.65, 0.0);
    car.flat_wall(edge, Vec3::new(-0.39, -0.92, 0.0), 7.0);
    assert_within(car.moved(edge).y, -0.45..-0.25);
    assert_within(car.moved(edge.with_x(-0.91)).x, -0.25..-0.1);
    for x in [-0.9, 0.0, 0.9] {
        assert!(car.moved(Vec3::new(x, -0.65, 0.0)).length() < 0.02);
    }
}

#[test]
fn a_hard_landing_moves_nothing_above_the_sills() {
    let (flat, nose_first) = (Vec3::Y, Vec3::new(0.0, 0.966, -0.259));
    for (point, inward) in [(Vec3::ZERO, flat), (FRONT, nose_first)] {
        let mut car = sedan();
        car.flat_wall(point.with_y(-0.65), inward, 6.3);
        assert!(car.damage.lattice().is_dented());
        let above = car.nodes().into_iter().filter(|node| node.y > -0.4);
        assert!(above.map(|it| car.moved(it).length()).all(|it| it < 0.02));
    }
}

#[test]
fn cars_of_any_size_wrap_round_a_pole_at_70_and_hardly_bend_at_32() {
    for [width, height, length] in [[1.66, 1.4, 2.7], [1.7, 1.3, 3.9], [2.0, 1.7, 5.8]] {
        for (kmh, degrees) in [(32.0, 2.0..8.0), (70.0, 14.0..40.0)] {
            let mut car = Car::new(Vec3::new(width, height, length), Profile::default());
            car.side_pole(Vec3::X * width / 2.0, kmh * KMH);
            assert_within(car.degrees_bent(), degrees);
        }
    }
}

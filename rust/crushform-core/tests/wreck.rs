//! Damage as numbers, explosions, and what rides on the metal.

mod common;

use common::{Car, DOOR, NOSE, SIZE, assert_near};
use crushform_core::wreck::{Area, Blast, Side, Thresholds, panel_turn, severity};
use crushform_core::zones::Zone;
use crushform_core::{Bounds, Event, Profile};
use glam::{Quat, Vec3};

fn zone(name: &str, center: Vec3, size: Vec3) -> Zone {
    Zone {
        name: name.into(),
        bounds: Bounds::centered(center, size).into(),
        ..Zone::default()
    }
}

fn doors() -> Zone {
    Zone {
        mirrored: true,
        ..zone("Door", DOOR, Vec3::new(0.5, 0.8, 1.0))
    }
}

fn car_with(zones: impl IntoIterator<Item = Zone>) -> Car {
    let zones = zones.into_iter().map(Some).collect();
    Car::new(
        SIZE,
        Profile {
            zones,
            ..Profile::default()
        },
    )
}

fn read(car: &Car, area: Area) -> f32 {
    severity(car.damage.lattice(), &car.settings, &area)
}

fn read_zone(car: &Car, name: &str, side: Side) -> f32 {
    read(car, Area::Zone(name.into(), side))
}

fn blast(car: &mut Car, center: Vec3, speed: f32, radius: f32) {
    let blast = Blast {
        center,
        speed,
        radius,
    };
    for impact in blast.impacts(car.layout().skin(), &car.settings.dents) {
        car.damage.apply(&car.settings, &Event::Impact(impact));
    }
}

#[test]
fn a_side_reads_its_depth_over_the_cap() {
    let mut car = Car::sedan();
    assert_eq!(read(&car, Area::Whole), 0.0);
    car.hit_wall(NOSE, Vec3::NEG_Z, 15.0);
    assert_near(read(&car, Area::Facing(Vec3::Z)), 0.44 / 0.6, 0.06);
    assert!(read(&car, Area::Facing(Vec3::NEG_Z)) < 0.04);
    for _ in 0..6 {
        car.hit_wall(NOSE, Vec3::NEG_Z, 30.0);
    }
    assert_near(read(&car, Area::Facing(Vec3::Z)), 1.0, 0.03);
}

#[test]
fn the_whole_is_its_sides_weighed_by_their_areas() {
    let mut car = Car::sedan();
    car.hit_wall(NOSE, Vec3::NEG_Z, 15.0);
    car.poke(DOOR, Vec3::NEG_X, 0.3);
    let areas = SIZE.element_product() / SIZE;
    let weighed: f32 = (0..3)
        .flat_map(|axis| [-1.0, 1.0].map(|sign| (Vec3::AXES[axis] * sign, areas[axis])))
        .map(|(facing, area)| read(&car, Area::Facing(facing)) * area)
        .sum();
    assert_near(
        read(&car, Area::Whole),
        weighed / (2.0 * areas.element_sum()),
        1e-4,
    );
}

#[test]
fn a_zone_at_its_own_cap_reads_one() {
    let cabin = Zone {
        max_depth: 0.12,
        edge_width: 0.0,
        ..doors()
    };
    let mut car = car_with([cabin]);
    for _ in 0..4 {
        car.hit_wall(DOOR, Vec3::NEG_X, 15.0);
    }
    assert!(read_zone(&car, "Door", Side::PositiveX) > 0.9);
}

#[test]
fn the_halves_of_a_mirrored_zone_are_read_apart() {
    let mut car = car_with([doors()]);
    car.poke(DOOR, Vec3::NEG_X, 0.3);
    let [right, both, left] = Side::ALL.map(|side| read_zone(&car, "Door", side));
    assert!(left > 0.15 && right < 0.02, "{left} and {right}");
    assert_near(both, (left + right) / 2.0, 1e-4);
}

#[test]
fn zones_that_share_a_name_count_their_overlap_once() {
    let part = |x: f32, width: f32, name| zone(name, NOSE.with_x(x), Vec3::new(width, 0.8, 0.4));
    let mut car = car_with([
        part(0.2, 1.0, "Two"),
        part(0.0, 1.2, "Two"),
        part(0.05, 1.3, "One"),
    ]);
    car.poke(NOSE.with_x(0.3), Vec3::NEG_Z, 0.3);
    let one = read_zone(&car, "One", Side::Both);
    assert!(one > 0.1);
    assert_near(read_zone(&car, "Two", Side::Both), one, 0.015);
}

#[test]
fn a_buried_zone_is_damaged_when_the_crush_reaches_it() {
    let mut car = car_with([zone("Engine", Vec3::Z * 1.5, Vec3::splat(0.5))]);
    car.hit_wall(NOSE, Vec3::NEG_Z, 4.0);
    assert!(read_zone(&car, "Engine", Side::Both) < 0.01);
    car.hit_wall(NOSE, Vec3::NEG_Z, 20.0);
    assert!(read_zone(&car, "Engine", Side::Both) > 0.25);
    assert_eq!(
        read(
            &car,
            Area::Inside(Bounds::centered(Vec3::Y * 9.0, Vec3::ONE))
        ),
        0.0
    );
}

#[test]
fn each_threshold_is_passed_once_until_a_repair() {
    let (mut car, mut thresholds) = (car_with([doors(), doors()]), Thresholds::default());
    let mut passed = |car: &Car| -> Vec<(Side, f64)> {
        let passed = thresholds.update(car.damage.lattice(), &car.settings, &[0.5, 0.25, 0.99]);
        passed
            .iter()
            .map(|passed| (passed.side, passed.threshold))
            .collect()
    };
    for _ in 0..2 {
        car.hit_wall(DOOR, Vec3::NEG_X, 15.0);
        assert_eq!(
            passed(&car),
            [(Side::PositiveX, 0.25), (Side::PositiveX, 0.5)]
        );
        car.poke(DOOR, Vec3::NEG_X, 0.1);
        assert_eq!(passed(&car), []);
        car.damage.apply(&car.settings, &Event::Repair);
        assert_eq!(passed(&car), []);
    }
}

#[test]
fn a_blast_dents_by_the_law_at_its_distance() {
    for distance in [0.0, 1.0, 2.0, 3.5, 5.0] {
        let mut car = Car::sedan();
        blast(&mut car, DOOR + Vec3::X * distance, 15.0, 4.0);
        let law = car.settings.dents.depth_at(15.0 * (1.0 - distance / 4.0));
        assert_near(car.depth(DOOR, Vec3::NEG_X), law, law * 0.1);
        assert!(car.depth(DOOR.with_z(2.0), Vec3::NEG_X) <= law * 0.5);
        assert!(car.moved(-DOOR).length() < 0.025);
    }
}

#[test]
fn a_blast_off_a_corner_dents_both_sides_that_face_it() {
    let mut car = Car::sedan();
    blast(&mut car, NOSE + DOOR + Vec3::new(0.7, 0.0, 0.7), 18.0, 4.0);
    assert!(car.depth(NOSE.with_x(0.2), Vec3::NEG_Z) > 0.12);
    assert!(car.depth(DOOR.with_z(1.5), Vec3::NEG_X) > 0.12);
    assert!(car.moved(-NOSE).length() < 0.025 && car.moved(-DOOR).length() < 0.025);
}

#[test]
fn a_panel_turns_by_its_whole_slope() {
    let layout = *Car::sedan().layout();
    let sheared = |point: Vec3| Vec3::NEG_Z * point.x * 0.5;
    let turn = panel_turn(&layout, &sheared, NOSE, Vec3::ZERO);
    assert!(
        turn.abs_diff_eq(Quat::from_rotation_y(0.5_f32.atan()), 1e-4),
        "{turn}"
    );
    let squeezed = |point: Vec3| Vec3::NEG_Z * point.z * 0.6;
    assert_near(panel_turn(&layout, &squeezed, NOSE, Vec3::Y).w, 1.0, 1e-6);
}

#[test]
fn damage_keeps_its_scale_with_no_limit_and_harder_crashes_read_more() {
    let read = |mut car: Car, speed: f32| {
        car.hit_wall(NOSE, Vec3::NEG_Z, speed);
        [Area::Whole, Area::Facing(Vec3::Z)]
            .map(|it| severity(car.damage.lattice(), &car.settings, &it))
    };
    let readings = [15.0, 20.0, 28.0, 50.0, 90.0].map(|speed| read(Car::sedan(), speed));
    for (area, limited) in read(Car::limited_to(0.6), 15.0).into_iter().enumerate() {
        assert_near(readings[0][area], limited, 0.02);
        assert!(
            readings.is_sorted_by(|a, b| a[area] < b[area] && b[area] <= 1.0),
            "{readings:?}"
        );
    }
    assert!(readings[3][0] > 2.0 * readings[0][0] && readings[4][1] > 0.99);
}

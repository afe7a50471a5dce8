//! The convex pieces that stand in for a dented shape.

mod common;

use common::{Car, DOOR, NOSE, SIZE, pole};
use crushform_core::wreck::{CarvingSchedule, Corners, Hull, MOST_PIECES, carve, corners_of};
use crushform_core::{Bounds, Crush, Event, Profile};
use glam::{DVec3, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The faces of a piece, found by trying every three corners, and so not as the product does.
struct Faces(Vec<(DVec3, f64)>);

impl Faces {
    fn of(corners: &Corners) -> Self {
        let all: Vec<DVec3> = corners.iter().map(|corner| corner.as_dvec3()).collect();
        let mut faces = Vec::new();
        for (i, &a) in all.iter().enumerate() {
            for (j, &b) in all[..i].iter().enumerate() {
                for normal in all[..j]
                    .iter()
                    .filter_map(|&c| (b - a).cross(c - a).try_normalize())
                {
                    let is_face = |normal: &DVec3| all.iter().all(|p| (*p - a).dot(*normal) < 1e-7);
                    let outward = [normal, -normal].into_iter().filter(is_face);
                    faces.extend(outward.map(|normal| (normal, normal.dot(a))));
                }
            }
        }
        Self(faces)
    }

    fn entry(&self, from: DVec3, way: DVec3) -> Option<f64> {
        let (mut enter, mut leave) = (f64::MIN, f64::MAX);
        for &(normal, offset) in &self.0 {
            let (height, climb) = (normal.dot(from) - offset, normal.dot(way));
            if climb < -1e-12 {
                enter = enter.max(-height / climb);
            } else if climb > 1e-12 {
                leave = leave.min(-height / climb);
            } else if height > 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }
}

fn pieces_of(car: &Car, shapes: &[Bounds]) -> Vec<Vec<Corners>> {
    let shapes: Vec<Corners> = shapes
        .iter()
        .map(|shape| corners_of(shape).into())
        .collect();
    carve(car.damage.lattice(), &shapes, &[])
}

/// The furthest that a ray stops from the metal, over the pushed-in part of one face of the car.
fn worst_gap(car: &Car, pieces: &[Corners], outward: Vec3) -> f32 {
    let faces: Vec<Faces> = pieces.iter().map(Faces::of).collect();
    let size = car.body.size();
    let (across, up) = outward.any_orthonormal_pair();
    let shares = || (-16..=16).map(|step| step as f32 / 16.0 * 0.42);
    let spots =
        shares().flat_map(|u| shares().map(move |v| (outward / 2.0 + across * u + up * v) * size));
    let gaps: Vec<f32> = spots
        .filter(|&spot| car.depth(spot, -outward) > 0.7 * car.moved(spot).length())
        .map(|spot| spot + car.moved(spot))
        .filter(|&now| car.body.contains(now))
        .map(|now| {
            let entries = faces
                .iter()
                .filter_map(|piece| piece.entry(now.into(), (-outward).into()));
            entries.fold(f64::MAX, f64::min).abs() as f32
        })
        .collect();
    assert!(gaps.len() > 20);
    gaps.into_iter().fold(0.0, f32::max)
}

#[track_caller]
fn assert_follows(car: &Car, outward: Vec3, within: f32) {
    let pieces = pieces_of(car, &[car.body]).concat();
    let gap = worst_gap(car, &pieces, outward);
    assert!(gap < within, "{gap} m, with {} pieces", pieces.len());
}

#[test]
fn the_pieces_lie_on_a_face_that_met_a_wall() {
    for speed in [6.0, 15.0, 25.0] {
        let mut car = Car::sedan();
        car.hit_wall(NOSE, Vec3::NEG_Z, speed);
        assert_follows(&car, Vec3::Z, 0.05);
    }
}

#[test]
fn the_pieces_hold_the_notch_of_a_pole() {
    for (point, outward) in [
        (NOSE, Vec3::Z),
        (NOSE.with_x(0.43), Vec3::Z),
        (DOOR, Vec3::X),
    ] {
        let mut car = Car::sedan();
        car.crash(point, -outward, 10.0, &pole(point, -outward, 0.15));
        assert_follows(&car, outward, 0.05);
    }
}

#[test]
fn the_pieces_hold_a_round_dent_at_any_size_of_body() {
    for scale in [0.1, 1.0, 3.0] {
        let mut car = Car::new(SIZE * scale, Profile::default());
        car.poke(DOOR * scale, Vec3::NEG_X, 0.3 * scale.min(1.0));
        assert_follows(&car, Vec3::X, 0.05 * scale.min(1.0));
    }
}

#[test]
fn the_pieces_lie_on_a_pressed_roof() {
    let mut car = Car::sedan();
    let crush = Crush::new(Vec3::Y * 0.1, Vec3::NEG_Y);
    car.damage.apply(&car.settings, &Event::Crush(crush));
    assert_follows(&car, Vec3::Y, 0.05);
}

#[test]
fn the_pieces_follow_a_wreck_on_every_side() {
    let mut car = Car::sedan();
    car.hit_wall(NOSE, Vec3::NEG_Z, 15.0);
    car.hit_wall(-NOSE, Vec3::Z, 11.0);
    car.crash(DOOR, Vec3::NEG_X, 8.0, &pole(DOOR, Vec3::NEG_X, 0.15));
    car.poke(-DOOR.with_z(0.6), Vec3::X, 0.25);
    for outward in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        assert_follows(&car, outward, 0.05);
    }
}

#[test]
fn a_thin_bumper_goes_back_with_the_nose_and_a_far_shape_is_left_alone() {
    let mut car = Car::sedan();
    car.hit_wall(NOSE, Vec3::NEG_Z, 15.0);
    let slab = |z: f32| Bounds::centered(Vec3::Z * z, Vec3::new(1.8, 1.2, 0.1));
    let pieces = pieces_of(&car, &[slab(2.15), slab(-2.15)]);
    assert!(worst_gap(&car, &pieces[0], Vec3::Z) < 0.05);
    assert!(pieces[1].is_empty());
}

#[test]
fn flat_and_empty_shapes_are_left_alone() {
    let mut car = Car::sedan();
    car.hit_wall(NOSE, Vec3::NEG_Z, 15.0);
    let flat = corners_of(&Bounds::centered(NOSE, Vec3::new(1.0, 1.0, 0.0))).into();
    let shapes = [vec![], vec![NOSE; 5], flat];
    assert!(
        carve(car.damage.lattice(), &shapes, &[car.body])
            .concat()
            .is_empty()
    );
    assert!(
        carve(car.damage.lattice(), &shapes, &[])
            .concat()
            .is_empty()
    );
}

#[test]
fn a_ray_meets_a_wreck_where_it_meets_its_pieces() {
    let mut car = Car::sedan();
    car.crash(NOSE, Vec3::NEG_Z, 10.0, &pole(NOSE, Vec3::NEG_Z, 0.15));
    let pieces = pieces_of(&car, &[car.body]);
    let faces: Vec<Faces> = pieces[0].iter().map(Faces::of).collect();
    let hull = Hull::carved(&[car.body.corners().into()], &pieces);
    for step in -8..=8 {
        let from = Vec3::new(step as f32 / 10.0, 0.03, 3.0);
        let entries = faces
            .iter()
            .filter_map(|it| it.entry(from.into(), DVec3::NEG_Z));
        let expected = 3.0 - entries.fold(f64::MAX, f64::min) as f32;
        let hit = hull.cast(from, from.with_z(0.0)).unwrap();
        assert!((hit.point.z - expected).abs() < 0.01, "{hit:?} {expected}");
        assert!(hit.normal.z > 0.0, "{hit:?}");
        assert!(hull.cast(from, from.with_z(expected + 0.02)).is_none());
    }
    let inside = hull.cast(Vec3::ZERO, Vec3::Z * 5.0).unwrap();
    assert_eq!((inside.point, inside.normal), (Vec3::ZERO, Vec3::ZERO));
}

/// Those of the next ticks in which a carving begins.
fn carvings(schedule: &mut CarvingSchedule, car: &Car, ticks: u32) -> Vec<u32> {
    let begins = |_: &u32| {
        schedule.pass(1.0 / 60.0);
        schedule.begins(car.damage.lattice())
    };
    (0..ticks).filter(begins).collect()
}

#[test]
fn a_slight_dent_is_carved_once_the_dents_have_settled_and_a_deep_one_at_once() {
    for (depth, is_slight) in [(0.01, true), (0.1, false)] {
        let (mut car, mut schedule) = (Car::sedan(), CarvingSchedule::default());
        car.hit_wall(NOSE, Vec3::NEG_Z, 10.0);
        schedule.note_dents();
        assert_eq!(carvings(&mut schedule, &car, 8), [0]);
        car.poke(DOOR, Vec3::NEG_X, depth);
        schedule.note_dents();
        let early = carvings(&mut schedule, &car, 1).len();
        assert!(schedule.is_close() && !schedule.is_idle());
        let late = carvings(&mut schedule, &car, 30).len();
        assert_eq!([early, late], if is_slight { [0, 1] } else { [1, 0] });
        assert!(schedule.is_idle());
    }
}

#[test]
fn slight_dents_that_add_up_are_carved_without_settling() {
    let (mut car, mut schedule, mut count) = (Car::sedan(), CarvingSchedule::default(), 0);
    for _ in 0..40 {
        car.poke(DOOR, Vec3::NEG_X, 0.015);
        schedule.note_dents();
        count += carvings(&mut schedule, &car, 7).len();
    }
    assert!((3..10).contains(&count), "{count}");
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_wreck_outgrows_its_shape_or_its_budget(
        hits in prop::collection::vec((prop::array::uniform3(-1.0..1.0_f32), 0.1..0.6_f32), 1..12),
    ) {
        let mut car = Car::sedan();
        for (from, depth) in hits {
            let from = Vec3::from_array(from).normalize_or(Vec3::X);
            car.poke(car.body.closest_point(from * SIZE), -from, depth);
        }
        let pieces = pieces_of(&car, &[car.body]).concat();
        prop_assert!(pieces.len() <= MOST_PIECES);
        for corner in pieces.concat() {
            prop_assert!(car.body.grown(1e-4).contains(corner), "{corner}");
        }
    }
}

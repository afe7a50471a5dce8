//! Stages, hinges, swings and debris.

mod common;

use common::{Car, DOOR, NOSE, SIZE};
use crushform_core::parts::{
    self, Fixing, Flap, Hinge, Kind, Placement, Ride, Stage, Swing, debris,
};
use crushform_core::{Bounds, Mark, Point};
use glam::{Affine3A, Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const GRAVITY: Vec3 = Vec3::new(0.0, -9.8, 0.0);

fn placement(middle: Vec3, size: Vec3) -> Placement {
    Placement {
        bounds: Bounds::centered(middle, size),
        skin: Bounds::centered(Vec3::ZERO, SIZE),
        origin: Vec3::ZERO,
        front: Vec3::ZERO,
        line: (Vec3::ZERO, Vec3::Y),
    }
}

fn door() -> Placement {
    placement(DOOR, Vec3::new(0.1, 0.8, 1.0))
}

fn bonnet() -> Placement {
    placement(Vec3::new(0.0, 0.3, 1.6), Vec3::new(1.5, 0.2, 1.1))
}

fn bumper() -> Placement {
    placement(Vec3::new(0.0, -0.35, 2.0), Vec3::new(1.8, 0.5, 0.5))
}

fn hinge(placement: Placement) -> Hinge {
    placement.hinge(placement.guess(), 0.0, Vec3::X)
}

/// The swing at each tick of a straight drive.
fn drive(hinge: &Hinge, speed: f32, hertz: f32, seconds: f32) -> Vec<Swing> {
    let (mut swing, mut ride) = (Swing::sprung(hinge), Ride::new(Affine3A::IDENTITY));
    let tick = |tick| {
        let travel = Vec3::Z * speed * tick as f32 / hertz;
        ride.advance(Affine3A::from_translation(travel), 1.0 / hertz);
        swing.step(hinge, &ride, GRAVITY);
        swing
    };
    (1..=(seconds * hertz) as u32).map(tick).collect()
}

#[test]
fn the_id_of_a_path_never_changes() {
    assert_eq!(parts::id_of("Parts/Bonnet"), 1_899_049_696);
}

#[test]
fn only_a_dent_in_a_parts_own_box_moves_its_stage_on() {
    let fixing = Fixing {
        bounds: door().bounds,
        loosen_depth: 0.2,
        detach_depth: 0.45,
    };
    for (depth, stage) in [
        (0.15, Stage::Attached),
        (0.3, Stage::Loose),
        (0.55, Stage::Detached),
    ] {
        let mut car = Car::sedan();
        car.poke(NOSE, Vec3::NEG_Z, 0.5);
        car.poke(DOOR, Vec3::NEG_X, depth);
        let (found, point) = fixing.stage_in(car.damage.lattice());
        assert_eq!(found, stage);
        assert!(point.distance(DOOR) < 0.25, "{point}");
    }
}

#[test]
fn a_parts_place_tells_its_kind_whichever_way_the_body_lies() {
    for quarter in 0..4 {
        let turn = Affine3A::from_rotation_y(quarter as f32 * std::f32::consts::FRAC_PI_2);
        for (placement, kind, opening) in [
            (door(), Kind::Door, Vec3::X),
            (bonnet(), Kind::Lid, Vec3::Y),
            (bumper(), Kind::Bumper, Vec3::NEG_Y),
        ] {
            let (bounds, skin) = (
                placement.bounds.transformed(turn),
                placement.skin.transformed(turn),
            );
            let placement = Placement {
                bounds,
                skin,
                ..placement
            };
            assert_eq!(placement.guess(), kind);
            let moved =
                hinge(placement).turn(0.1).transform_point3(bounds.center()) - bounds.center();
            assert!(
                moved.normalize().dot(turn.transform_vector3(opening)) > 0.9,
                "{kind:?}"
            );
        }
    }
}

#[test]
fn a_door_hinges_at_its_origin_or_else_toward_the_wheels_that_steer() {
    let (front, origin) = (Vec3::NEG_Z, DOOR + Vec3::Z * 0.48);
    assert_eq!(hinge(door()).pivot.z, 0.5);
    assert_eq!(hinge(Placement { front, ..door() }).pivot.z, -0.5);
    assert_eq!(
        hinge(Placement {
            front,
            origin,
            ..door()
        })
        .pivot
        .z,
        0.5
    );
}

#[test]
fn a_hinge_moves_with_the_dent() {
    let (mut car, hinge) = (Car::sedan(), hinge(door()));
    car.poke(hinge.pivot, Vec3::NEG_X, 0.3);
    assert!((hinge.dented(car.damage.lattice()).pivot.x - 0.6).abs() < 0.03);
}

#[test]
fn every_part_comes_to_rest_at_the_same_angle_at_any_tick_rate() {
    for hinge in [door(), bonnet(), bumper()].map(hinge) {
        let [slow, fast] =
            [30.0, 240.0].map(|hertz| drive(&hinge, 0.0, hertz, 10.0).pop().unwrap());
        assert_eq!((slow.speed, fast.speed), (0.0, 0.0));
        assert!(
            (slow.angle - fast.angle).abs() < 0.15 * hinge.limit,
            "{slow:?} {fast:?}"
        );
    }
}

#[test]
fn the_wind_lifts_a_bonnet_and_makes_it_flap() {
    let hinge = hinge(bonnet());
    let range = |speed| {
        let angles = drive(&hinge, speed, 60.0, 8.0)
            .into_iter()
            .skip(360)
            .map(|swing| swing.angle);
        angles.fold((f32::MAX, 0.0_f32), |(low, high), angle| {
            (low.min(angle), high.max(angle))
        })
    };
    let (parked, fast) = (range(0.0), range(16.0));
    assert!(fast.0 > 1.5 * parked.1, "{parked:?} {fast:?}");
    assert!(fast.1 - fast.0 > 0.02, "{fast:?}");
}

#[test]
fn a_teleport_does_not_slam_a_door() {
    let hinge = hinge(door());
    let (mut swing, mut ride) = (Swing::hanging(&hinge), Ride::new(Affine3A::IDENTITY));
    for z in [0.0, 0.0, 0.0, 50.0, 50.0, 50.0, 50.0] {
        ride.advance(Affine3A::from_translation(Vec3::Z * z), 1.0 / 60.0);
        swing.step(&hinge, &ride, GRAVITY);
    }
    assert_eq!(swing, Swing::hanging(&hinge));
}

#[test]
fn a_flat_panels_collision_keeps_its_corners_and_has_a_thickness() {
    let corners =
        [(-1.0, -0.2), (1.0, -0.2), (1.0, 0.2), (-1.0, 0.2)].map(|(x, z)| Vec3::new(x, 0.0, z));
    let hull = debris::hull_of(&corners);
    assert!(
        corners
            .iter()
            .all(|corner| hull.iter().any(|point| point.distance(*corner) < 0.02))
    );
    assert_eq!(
        Bounds::around(&hull, Affine3A::IDENTITY).unwrap().size().y,
        0.03
    );
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_ride_takes_a_part_past_its_stops(
        steps in prop::collection::vec(prop::array::uniform6(-2.0_f32..2.0), 3..60),
        limit in 0.0_f32..180.0,
        dt in 0.001_f32..0.2,
    ) {
        for kind in [Kind::Door, Kind::Lid, Kind::Bumper, Kind::Custom] {
            let hinge = door().hinge(kind, limit, Vec3::ZERO);
            let (mut swing, mut ride) = (Swing::sprung(&hinge), Ride::new(Affine3A::IDENTITY));
            for step in &steps {
                let turn = Quat::from_scaled_axis(Vec3::from_slice(&step[3..]));
                ride.advance(Affine3A::from_rotation_translation(turn, Vec3::from_slice(step)), dt);
                swing.step(&hinge, &ride, GRAVITY);
                prop_assert!((hinge.ajar..=hinge.limit).contains(&swing.angle) && swing.speed.is_finite());
            }
        }
    }
}

#[test]
fn a_door_that_springs_open_on_a_parked_car_comes_to_rest_and_follows_its_dents() {
    let (mut car, parked) = (Car::sedan(), Affine3A::IDENTITY);
    let (id, stage, point) = (1, Stage::Loose as u8, Point::new(DOOR));
    let mark = Mark { id, stage, point };
    let mut flap = Flap::new(door(), (None, 0.0), car.damage.lattice(), mark, parked);
    flap.spring_open();
    assert_eq!(flap.angle(), hinge(door()).ajar);
    assert!(flap.motion().0.x > 0.0, "it opens outward");
    let moving = (0..3600).take_while(|_| flap.step(parked, GRAVITY, 1.0 / 60.0));
    assert!((30..3600).contains(&moving.count()));
    let before = flap.turn();
    car.poke(hinge(door()).pivot, Vec3::NEG_X, 0.2);
    flap.rehinge(car.damage.lattice(), mark);
    assert!(!flap.turn().abs_diff_eq(before, 0.01));
}

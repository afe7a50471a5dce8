//! What holds of every bend, on any body.

use crushform_core::zones::Zone;
use crushform_core::{Crash, Event, Impact, Profile};
use glam::Vec3;

use crate::common::wrecks::{Dice, is_thorough};
use crate::common::{Car, assert_near, blow, least_volume, pole, zone};
use crate::{KMH, SEDAN, SIDE, after_pole, assert_within, sedan};

const DRUM: Vec3 = Vec3::new(0.6, 0.9, 0.6);
const BIKE: Vec3 = Vec3::new(0.5, 1.1, 2.1);
const TANK: Vec3 = Vec3::new(3.6, 2.4, 7.5);
const POST: Vec3 = Vec3::new(0.2, 5.0, 0.2);
const BODIES: [Vec3; 7] = [
    SEDAN,
    Vec3::new(4.8, 1.3, 1.82),
    DRUM,
    BIKE,
    TANK,
    POST,
    Vec3::ONE,
];

impl Car {
    fn round_crash(&mut self, point: Vec3, inward: Vec3, speed: f32) -> f32 {
        let crash = Crash::round(&self.settings.dents, point, inward, speed, 0.0);
        self.damage.apply(&self.settings, &Event::Crash(crash))
    }
}

/// A point on a box of this size, and a direction into it.
fn aim(dice: &mut Dice, size: Vec3) -> (Vec3, Vec3) {
    let mut vector = |most: f32| Vec3::from_array([(); 3].map(|()| dice.between(-most, most)));
    let (place, slant) = (vector(0.5), vector(0.5));
    let square = Vec3::AXES[dice.below(3)] * [1.0, -1.0][dice.below(2)];
    let point = (place * (1.0 - square.abs()) - square / 2.0) * size;
    (point, (square + slant).normalize())
}

#[test]
fn an_impact_never_bends() {
    let mut car = sedan();
    car.crash(SIDE, Vec3::NEG_X, 40.0, &pole(SIDE, Vec3::NEG_X, 0.127));
    assert!(car.damage.lattice().is_dented() && !car.damage.lattice().is_bent());
}

#[test]
fn mirrored_hits_give_mirrored_bends() {
    let mut dice = Dice::new(1);
    for (size, axis) in BODIES.into_iter().flat_map(|it| [(it, 0), (it, 2)]) {
        let flip = 1.0 - 2.0 * Vec3::AXES[axis];
        for _ in 0..4 {
            let (point, inward) = aim(&mut dice, size);
            let [one, other] = [Vec3::ONE, flip].map(|by| {
                let mut car = Car::new(size, Profile::default());
                car.flat_wall(point * by, inward * by, 18.0);
                car
            });
            for corner in one.body.corners() {
                let apart = one
                    .carried(corner)
                    .distance(other.carried(corner * flip) * flip);
                assert!(
                    apart < 0.003 * size.length(),
                    "{apart} on {size} at {point}"
                );
            }
        }
    }
}

#[test]
fn a_harder_hit_never_leaves_less() {
    for size in [SEDAN, BIKE, TANK] {
        for z in [0.0, 0.2, 0.45] {
            let (point, mut most) = (size * Vec3::new(0.5, 0.0, z), [0.0; 2]);
            for speed in [4.0, 6.0, 8.0, 10.0, 13.0, 16.0, 20.0, 26.0, 35.0, 50.0] {
                let mut car = Car::new(size, Profile::default());
                car.side_pole(point, speed);
                let left = [
                    car.degrees_bent(),
                    car.damage.lattice().dent_at(point).length(),
                ];
                let is_no_less = left[0] >= most[0] * 0.99 && left[1] >= most[1] * 0.99;
                assert!(
                    is_no_less,
                    "{left:?} after {most:?} on {size} at {z}, {speed} m/s"
                );
                most = left;
            }
        }
    }
}

#[test]
fn a_crash_in_several_steps_leaves_what_it_would_in_one() {
    for kmh in [32.0, 55.0] {
        let (whole, mut stepped) = (after_pole(kmh), sedan());
        let mut added = 0.0;
        for share in [0.4, 0.3, 0.2, 0.1] {
            let touch = stepped.now(SIDE);
            let mut blow = blow(touch, Vec3::NEG_X, kmh * KMH);
            blow.speed_squared *= share;
            let pole = pole(touch, Vec3::NEG_X, 0.127);
            let as_crash = |it: &Crash| Event::Crash(it.clone());
            added += stepped.absorb_as(&blow, &pole, as_crash).unwrap().1;
        }
        assert_within(stepped.degrees_bent() / whole.degrees_bent(), 0.9..1.1);
        assert_within(stepped.moved(SIDE).x / whole.moved(SIDE).x, 0.9..1.1);
        assert_near(added, -stepped.moved(SIDE).x, 0.005);
    }
}

#[test]
fn the_depth_of_a_crash_keeps_to_the_law_with_its_bend() {
    for speed in [8.0, 12.0, 16.0, 20.0] {
        let mut car = sedan();
        let added = car.round_crash(SIDE, Vec3::NEG_X, speed);
        assert!(car.damage.lattice().is_bent());
        assert_near(added, -car.moved(SIDE).x, 0.001);
        assert_within(added / car.settings.dents.depth_at(speed), 0.95..1.05);
    }
}

#[test]
fn a_bend_neither_moves_nor_turns_the_body_as_a_whole() {
    let mut car = after_pole(70.0);
    car.offset_wall(0.4, 20.0);
    let inside: Vec<Vec3> = (car.nodes().into_iter())
        .filter(|it| car.body.contains(*it))
        .collect();
    let mean = |of: &dyn Fn(Vec3) -> Vec3| {
        inside.iter().map(|it| of(*it)).sum::<Vec3>() / inside.len() as f32
    };
    assert!(mean(&|it| car.carried(it)).length() < 0.02);
    assert!(mean(&|it| it.cross(car.carried(it))).length() < 0.02);
    let level = after_pole(70.0);
    assert!(inside.iter().all(|&it| level.carried(it).y.abs() < 0.005));
}

#[test]
fn any_crashes_leave_any_body_sound_and_its_bend_bounded() {
    for (seed, size) in (0..).zip(BODIES) {
        let (mut dice, mut car) = (Dice::new(seed), Car::new(size, Profile::default()));
        for _ in 0..if is_thorough() { 400 } else { 25 } {
            let (point, inward) = aim(&mut dice, size);
            assert!(car.round_crash(car.now(point), inward, dice.between(3.0, 60.0)) >= 0.0);
        }
        assert!(least_volume(&car) > 0.0, "{size}");
        assert!(car.degrees_bent() < 65.0, "{size}");
        let furthest = car.body.corners().map(|it| car.carried(it).length());
        assert!(
            furthest.iter().all(|&it| it < 0.3 * size.length()),
            "{furthest:?} on {size}"
        );
    }
}

#[test]
fn a_body_bends_along_whichever_axis_is_longest_and_a_stubby_one_hardly_at_all() {
    let bent = |size: Vec3, axis: usize| {
        let mut car = Car::new(size, Profile::default());
        car.round_crash(Vec3::AXES[axis] * size / 2.0, -Vec3::AXES[axis], 12.0);
        car.degrees_bent()
    };
    assert_near(bent(Vec3::new(4.8, 1.3, 1.82), 2), bent(SEDAN, 0), 0.01);
    assert_near(bent(POST, 0), bent(POST, 2), 0.01);
    assert!(bent(POST, 0) > bent(SEDAN, 0) && bent(BIKE, 0) > bent(SEDAN, 0));
    assert!(bent(TANK, 0) < bent(SEDAN, 0) / 2.0);
    assert_eq!(bent(Vec3::ONE, 0), 0.0);
}

#[test]
fn stiff_zones_and_a_stiff_profile_hold_the_frame() {
    let bent = |profile: Profile| {
        let mut car = Car::new(SEDAN, profile);
        car.side_pole(SIDE, 50.0 * KMH);
        car.degrees_bent()
    };
    let zoned = |zone: Zone| Profile {
        zones: vec![Some(zone)],
        ..Profile::default()
    };
    let cabin = |stiffness| zone([-1.0, -0.7, -1.3], [1.0, 0.7, 1.3], stiffness);
    let plain = bent(Profile::default());
    assert!(bent(zoned(cabin(0.6))) > plain * 1.3);
    assert!(bent(zoned(cabin(3.0))) < plain / 4.0);
    assert!(
        bent(Profile {
            depth_per_speed: 0.012,
            ..Profile::default()
        }) < plain / 4.0
    );
}

#[test]
fn no_point_of_a_bent_body_passes_a_max_displacement_that_was_set() {
    for most in [0.1, 0.6] {
        let mut car = Car::limited_to(most.into());
        for z in [0.0, 0.3, 2.0] {
            car.round_crash(car.now(SIDE.with_z(z)), Vec3::NEG_X, 40.0);
        }
        car.poke(car.now(Vec3::Z * 2.2), Vec3::NEG_Z, 1.0);
        assert!(car.damage.lattice().is_bent() && least_volume(&car) > 0.0);
        assert!(
            car.nodes()
                .iter()
                .all(|&it| car.moved(it).length() <= most * 1.0001)
        );
    }
}

#[test]
fn a_hit_on_a_bent_body_lands_on_the_metal_that_is_there() {
    for rest in [Vec3::new(-0.91, 0.0, 1.9), Vec3::new(0.91, 0.2, -2.0)] {
        for distance in [0.0, 30.0] {
            let mut car = after_pole(80.0);
            let straight = Vec3::NEG_X * rest.x.signum();
            let inward = car.damage.lattice().bend_turn_at(rest) * straight;
            let point = car.now(rest) - inward * distance;
            let before = car.damage.lattice().clone();
            let hit = Impact::round(&car.settings.dents, point, inward, 6.0, 0.1);
            car.damage.apply(&car.settings, &Event::Impact(hit));
            let added = |at: Vec3| car.damage.lattice().dent_at(at) - before.dent_at(at);
            assert!(
                added(rest).distance(straight * 0.1225) < 0.02,
                "{}",
                added(rest)
            );
            assert!(
                [0.45, -0.45]
                    .iter()
                    .all(|z| added(rest + Vec3::Z * z).length() < 0.02)
            );
        }
    }
}

#[test]
fn a_press_irons_out_a_bend_that_stands_in_its_way() {
    let mut car = sedan();
    car.round_crash(Vec3::Y * 0.65, Vec3::NEG_Y, 20.0);
    assert!(car.degrees_bent() > 5.0);
    for step in 1..=10 {
        car.crush(Vec3::Y * (0.65 - 0.07 * step as f32), Vec3::NEG_Y);
    }
    assert!(car.degrees_bent() < 0.5);
    car.round_crash(car.now(Vec3::Y * 0.65), Vec3::NEG_Y, 20.0);
    assert!(car.degrees_bent() < 0.5);
}

#[test]
fn a_capped_zone_stays_where_it_is_while_the_ends_bend() {
    let cabin = Zone {
        max_depth: 0.12,
        ..zone([-1.0, -0.7, -1.0], [1.0, 0.7, 1.0], 1.0)
    };
    let mut car = Car::zoned([cabin]);
    for z in [0.0, 1.2, 2.0, -1.9] {
        car.round_crash(car.now(SIDE.with_z(z)), Vec3::NEG_X, 25.0);
    }
    car.flat_wall(Vec3::new(0.9, 0.6, 0.0), Vec3::new(-0.6, -0.8, 0.0), 12.0);
    assert!(car.carried(Vec3::Z * 2.2).length() > 0.1);
    let core = car.nodes().into_iter().filter(|node| node.z.abs() < 0.8);
    assert!(core.map(|it| car.moved(it).length()).all(|it| it <= 0.12));
}

#[test]
fn a_mirrored_pole_gives_a_mirrored_wreck() {
    let flip = Vec3::new(-1.0, 1.0, 1.0);
    let [one, other] = [Vec3::ONE, flip].map(|by| {
        let mut car = sedan();
        car.side_pole(SIDE.with_z(0.4) * by, 60.0 * KMH);
        car
    });
    for node in one.nodes() {
        assert_near(
            one.moved(node).distance(other.moved(node * flip) * flip),
            0.0,
            0.02,
        );
    }
}

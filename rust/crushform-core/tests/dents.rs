//! How deep a hit goes, what shape it leaves, and what paint it takes.

mod common;

use common::{Car, DOOR, NOSE, SIZE, assert_near, pole};
use crushform_core::{Bounds, Damage, Event, LatticeSettings, Layout, Profile};
use glam::Vec3;

const BACK: Vec3 = Vec3::NEG_Z;
const LEFT: Vec3 = Vec3::NEG_X;

#[test]
fn the_defaults_fit_the_nhtsa_barrier_test() {
    let mut car = Car::new(Vec3::new(1.84, 1.3, 4.9), Profile::default());
    car.hit_wall(Vec3::Z * 2.45, BACK, 15.86);
    let crush =
        [-0.85, -0.5, -0.17, 0.17, 0.5, 0.85].map(|x| car.depth(Vec3::new(x, 0.0, 2.45), BACK));
    assert!(
        crush.iter().all(|depth| (0.380..=0.518).contains(depth)),
        "{crush:?}"
    );
    assert_near(crush.iter().sum::<f32>() / 6.0, 0.456, 0.025);
}

#[test]
fn the_contact_reads_the_depth_wherever_it_falls_in_its_cell() {
    for depth in [0.02, 0.1, 0.3, 0.6] {
        for step in 0..12 {
            let shift = step as f32 * 0.013;
            let mut car = Car::new(
                SIZE,
                Profile {
                    lattice_margin: f64::from(shift),
                    ..Profile::default()
                },
            );
            let point = DOOR + Vec3::new(0.0, shift, shift * 2.0);
            let added = car.poke(point, LEFT, depth);
            assert_near(car.depth(point, LEFT), depth, depth * 0.1);
            assert_near(added, car.depth(point, LEFT), 1e-4);
        }
    }
}

#[test]
fn a_slanting_hit_reads_its_depth_along_the_push() {
    for inward in [
        Vec3::new(-1.0, 0.0, -1.0),
        Vec3::new(-1.0, -0.6, 0.3),
        Vec3::new(-0.3, -1.0, 0.0),
    ] {
        let (mut car, inward) = (Car::sedan(), inward.normalize());
        let point = DOOR + Vec3::Y * 0.6;
        car.poke(point, inward, 0.25);
        assert_near(car.depth(point, inward), 0.25, 0.025);
    }
}

#[test]
fn a_toy_and_a_ship_read_their_depth_too() {
    for (scale, depth) in [(0.04, 0.01), (30.0, 0.4)] {
        let mut car = Car::new(SIZE * scale, Profile::default());
        car.poke(DOOR * scale, LEFT, depth);
        assert_near(car.depth(DOOR * scale, LEFT), depth, depth * 0.1);
    }
}

#[test]
fn hits_on_one_spot_add_as_squares_from_either_skin() {
    for aims_at_the_dent in [false, true] {
        for depth in [0.04, 0.12, 0.19] {
            let mut car = Car::sedan();
            for hits in 1..=9 {
                let aim = if aims_at_the_dent {
                    DOOR + car.moved(DOOR)
                } else {
                    DOOR
                };
                car.poke(aim, LEFT, depth);
                let expected = depth * (hits as f32).sqrt();
                assert_near(car.depth(DOOR, LEFT), expected, expected * 0.1);
            }
        }
    }
}

#[test]
fn hits_add_as_squares_on_a_skin_well_inside_the_box() {
    let bonnet = Vec3::new(0.1, 0.2, 1.5);
    for aims_at_the_dent in [false, true] {
        let mut car = Car::sedan();
        for _ in 0..4 {
            let aim = if aims_at_the_dent {
                bonnet + car.moved(bonnet)
            } else {
                bonnet
            };
            car.poke(aim, Vec3::NEG_Y, 0.15);
        }
        assert_near(car.depth(bonnet, Vec3::NEG_Y), 0.3, 0.03);
    }
}

#[test]
fn a_hit_from_afar_is_carried_to_the_metal() {
    let mut car = Car::sedan();
    car.poke(DOOR + Vec3::X * 5.0, LEFT, 0.2);
    assert_near(car.depth(DOOR, LEFT), 0.2, 0.02);
}

#[test]
fn a_hit_that_misses_or_points_away_does_nothing() {
    let mut car = Car::sedan();
    assert_eq!(car.poke(DOOR + Vec3::Y * 4.0, LEFT, 0.3), 0.0);
    assert_eq!(car.poke(DOOR + Vec3::X, Vec3::X, 0.3), 0.0);
    assert_eq!(car.poke(NOSE, Vec3::Z, 0.3), 0.0);
    assert_eq!(car.poke(Vec3::splat(1e30), LEFT, 0.3), 0.0);
    assert_eq!(car.damage, Damage::new(*car.layout()));
}

#[test]
fn what_lies_outside_the_contact_moves_in_full() {
    let mut car = Car::sedan();
    car.poke(NOSE - Vec3::Z * 0.4, BACK, 0.3);
    assert_near(car.depth(NOSE, BACK), 0.3, 0.03);
}

#[test]
fn hits_stop_at_max_displacement() {
    let mut car = Car::limited_to(0.6);
    for _ in 0..10 {
        car.hit_wall(NOSE, BACK, 20.0);
    }
    assert_near(car.depth(NOSE, BACK), 0.58, 0.02);
}

#[test]
fn by_default_only_the_size_of_the_body_stops_a_hit() {
    for (point, inward, thickness) in [(NOSE, BACK, 4.4), (DOOR, LEFT, 1.8)] {
        let mut car = Car::sedan();
        car.poke(point, inward, 10.0);
        assert_near(
            car.depth(point, inward),
            thickness * 0.44,
            thickness * 0.011,
        );
    }
}

#[test]
fn hits_from_one_side_stop_at_45_percent_of_the_thickness() {
    let mut car = Car::new(Vec3::new(0.4, 1.0, 2.0), Profile::default());
    for _ in 0..10 {
        car.poke(Vec3::X * 0.2, LEFT, 0.5);
    }
    assert_near(car.depth(Vec3::X * 0.2, LEFT), 0.17, 0.01);
}

#[test]
fn a_crushed_nose_tents_the_bonnet_and_bulges_the_wings() {
    let mut car = Car::sedan();
    car.hit_wall(NOSE, BACK, 15.0);
    assert!(car.moved(Vec3::new(0.0, 0.2, 1.55)).y > 0.1);
    let spread = car.moved(Vec3::new(0.9, 0.0, 1.7)).x - car.moved(Vec3::new(-0.9, 0.0, 1.7)).x;
    assert!(spread > 0.06, "{spread}");
}

#[test]
fn hard_crashes_rack_the_body_but_never_wear_it() {
    let mut car = Car::limited_to(0.6);
    let tail = Vec3::new(0.9, 0.6, -2.2);
    car.hit_wall(NOSE, BACK, 15.0);
    assert!(car.moved(tail).length() > 0.008);
    for i in 0..40 {
        car.poke(NOSE + Vec3::new(i as f32 * 0.04 - 0.8, 0.3, 0.0), BACK, 0.5);
    }
    let rear = car.nodes().into_iter().filter(|node| node.z < 0.0);
    assert!(rear.clone().all(|node| car.moved(node).length() < 0.03));
    assert!(rear.clone().all(|node| car.wear(node) == 0.0));
}

#[test]
fn a_pole_notches_deeper_than_a_wall_and_spares_the_corners() {
    let mut car = Car::sedan();
    car.crash(NOSE, BACK, 10.0, &pole(NOSE, BACK, 0.15));
    assert_near(car.depth(NOSE, BACK) / 0.2625, 1.8, 0.7);
    assert!(car.depth(NOSE + Vec3::X * 0.9, BACK).abs() < 0.02);
}

#[test]
fn two_posts_leave_two_notches() {
    let mut car = Car::new(Vec3::new(3.0, 1.2, 4.4), Profile::default());
    let posts = [NOSE + Vec3::X, NOSE - Vec3::X];
    let blow = crushform_core::contact::Blow {
        points: posts.to_vec(),
        ..common::blow(NOSE, BACK, 8.0)
    };
    car.absorb(&blow, &|at| {
        pole(posts[0], BACK, 0.1)(at).min(pole(posts[1], BACK, 0.1)(at))
    });
    assert!(posts.iter().all(|&post| car.depth(post, BACK) > 0.15));
    assert!(car.depth(NOSE, BACK) < 0.03);
}

#[test]
fn a_dent_of_20_centimetres_wears_0_034() {
    let mut car = Car::sedan();
    car.poke(DOOR, LEFT, 0.2);
    assert_near(car.wear(DOOR), 0.034, 0.003);
}

#[test]
fn a_dent_of_25_millimetres_wears_nothing() {
    let mut car = Car::sedan();
    car.poke(DOOR, LEFT, 0.025);
    assert!(car.nodes().into_iter().all(|node| car.wear(node) == 0.0));
}

#[test]
fn wear_stops_at_max_paint_wear() {
    let mut car = Car::new(
        SIZE,
        Profile {
            dent_abrasion: 5.0,
            ..Profile::default()
        },
    );
    car.poke(DOOR, LEFT, 0.4);
    assert_near(car.wear(DOOR), 0.2, 1e-6);
}

#[test]
fn with_dents_off_nothing_changes() {
    let mut car = Car::new(
        SIZE,
        Profile {
            dents: false,
            ..Profile::default()
        },
    );
    assert_eq!(car.poke(DOOR, LEFT, 0.4), 0.0);
    assert_eq!(car.damage, Damage::new(*car.layout()));
}

#[test]
fn repair_makes_the_body_as_new() {
    let mut car = Car::sedan();
    car.poke(DOOR, LEFT, 0.4);
    car.damage.apply(&car.settings, &Event::Repair);
    assert_eq!(car.damage, Damage::new(*car.layout()));
}

#[test]
fn another_cell_size_keeps_the_dent_and_its_wear() {
    let mut car = Car::sedan();
    car.poke(DOOR, LEFT, 0.3);
    let wear = car.wear(DOOR);
    let finer = LatticeSettings {
        cell_size: 0.07,
        ..car.settings.lattice
    };
    let body = Bounds::centered(Vec3::ZERO, SIZE);
    car.damage = car
        .damage
        .resampled(Layout::fit(&finer, body, body).unwrap());
    assert_near(car.depth(DOOR, LEFT), 0.3, 0.03);
    assert_near(car.wear(DOOR), wear, 0.005);
}

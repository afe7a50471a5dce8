//! The rules of stiffness zones.

mod common;

use common::{Car, DOOR, NOSE, SIZE, assert_near, zone};
use crushform_core::zones::{MAX_ZONES, Zone, ZoneField};
use crushform_core::{Bounds, Damage, Layout, Profile};
use glam::Vec3;

/// The front third of the car, out past its skin.
fn nose(stiffness: f64) -> Zone {
    zone([-1.0, -0.7, 0.9], [1.0, 0.7, 2.3], stiffness)
}

/// A slab across the car, with inner faces along Z alone.
fn slab(from: f32, to: f32, stiffness: f64) -> Zone {
    zone([-1.0, -0.7, from], [1.0, 0.7, to], stiffness)
}

fn capped(zone: Zone, max_depth: f64) -> Zone {
    Zone { max_depth, ..zone }
}

fn stiffness(car: &Car, point: Vec3) -> f32 {
    ZoneField::new(&car.settings, car.layout()).stiffness_at(point)
}

fn along(car: &Car, z: f32) -> f32 {
    stiffness(car, Vec3::Z * z)
}

fn cap(car: &Car, z: f32) -> f32 {
    ZoneField::new(&car.settings, car.layout()).cap_at(Vec3::Z * z)
}

/// Points all through a box.
fn grid(of: Bounds) -> impl Iterator<Item = Vec3> {
    (0..729).map(move |i| {
        let share = Vec3::new((i % 9) as f32, (i / 9 % 9) as f32, (i / 81) as f32) / 8.0;
        of.min + of.size() * share
    })
}

#[test]
fn stiffness_divides_the_depth() {
    for (stiffness, depth) in [(3.0, 0.08), (1.0, 0.24), (0.5, 0.48)] {
        let mut car = Car::zoned([nose(stiffness)]);
        car.poke(NOSE, Vec3::NEG_Z, 0.24);
        assert_near(car.depth(NOSE, Vec3::NEG_Z), depth, depth * 0.05);
    }
}

#[test]
fn a_hit_away_from_a_zone_is_as_without_it() {
    let (mut zoned, mut plain) = (Car::zoned([capped(nose(3.0), 0.1)]), Car::sedan());
    for car in [&mut zoned, &mut plain] {
        car.hit_wall(-NOSE, Vec3::Z, 12.0);
    }
    assert!(plain.depth(-NOSE, Vec3::Z) > 0.3);
    assert_eq!(zoned.damage, plain.damage);
}

#[test]
fn the_weight_rises_across_the_edge_of_an_inner_face() {
    let car = Car::zoned([slab(-1.0, 1.0, 4.0)]);
    for (z, expected) in [(1.1, 1.0), (1.0, 1.0), (0.9, 2.0), (0.8, 4.0), (0.0, 4.0)] {
        assert_near(along(&car, z), expected, 0.001);
        assert_near(along(&car, -z), expected, 0.001);
    }
}

#[test]
fn a_wide_edge_narrows_to_keep_a_core() {
    let car = Car::zoned([Zone {
        edge_width: 5.0,
        ..slab(-0.3, 0.3, 4.0)
    }]);
    assert_near(along(&car, 0.0), 4.0, 0.001);
    assert!((1.01..3.0).contains(&along(&car, 0.25)));
}

#[test]
fn abutting_zones_leave_a_seam_and_overlapping_ones_do_not() {
    let abutting = Car::zoned([slab(-1.0, 0.0, 3.0), slab(0.0, 1.0, 3.0)]);
    assert_near(along(&abutting, 0.0), 1.0, 0.001);
    let overlapping = Car::zoned([slab(-1.0, 0.2, 3.0), slab(-0.2, 1.0, 3.0)]);
    assert_near(along(&overlapping, 0.0), 3.0, 0.001);
}

#[test]
fn a_zone_thinner_than_a_cell_takes_the_nearest_nodes() {
    let plain = Car::sedan();
    let (node, cell) = (
        plain.nodes()[plain.nodes().len() / 2].z,
        plain.layout().cell().z,
    );
    let car = Car::zoned([slab(node + 0.2 * cell, node + 0.3 * cell, 3.0)]);
    assert_near(along(&car, node), 3.0, 0.001);
    assert_eq!(
        [along(&car, node - cell), along(&car, node + cell)],
        [1.0; 2]
    );
}

#[test]
fn a_face_on_the_collision_has_no_edge() {
    let flush = Car::zoned([zone([-0.9, -0.6, 0.9], [0.9, 0.6, 2.2], 3.0)]);
    for point in [NOSE, SIZE / 2.0] {
        assert_near(stiffness(&flush, point), 3.0, 0.001);
    }
    let short = Car::zoned([zone([-0.9, -0.6, 0.9], [0.9, 0.6, 2.1], 3.0)]);
    assert_near(along(&short, 2.1), 1.0, 0.001);
}

#[test]
fn the_collision_and_not_the_mesh_says_which_faces_are_inner() {
    let mut car = Car::zoned([zone([-0.8, -0.5, 0.9], [0.8, 0.5, 2.1], 3.0)]);
    let layout = Layout::fit(&car.settings.lattice, car.body, car.body.grown(-0.1));
    car.damage = Damage::new(layout.unwrap());
    assert_near(along(&car, 2.1), 3.0, 0.001);
}

#[test]
fn what_lies_past_the_lattice_is_ignored() {
    let hit = |zones: &[Zone]| {
        let mut car = Car::zoned(zones.iter().cloned());
        car.hit_wall(NOSE, Vec3::NEG_Z, 15.0);
        car.damage
    };
    assert_eq!(hit(&[slab(0.9, 40.0, 3.0)]), hit(&[slab(0.9, 2.3, 3.0)]));
    assert_eq!(hit(&[capped(slab(3.0, 40.0, 3.0), 0.01)]), hit(&[]));

    let car = Car::zoned([slab(0.9, 40.0, 2.0), zone([-0.5; 3], [0.5; 3], 3.0)]);
    let placed = car.settings.zones.placed(car.layout());
    assert!(placed[0].is_outside && !placed[1].is_outside);
}

#[test]
fn no_number_of_hits_takes_a_core_past_its_cap() {
    let mut car = Car::zoned([capped(slab(-0.8, 0.8, 2.0), 0.12)]);
    for round in 0..12 {
        let beside = DOOR + Vec3::Z * (0.7 + 0.05 * round as f32);
        car.hit_wall(DOOR, Vec3::NEG_X, 25.0);
        car.poke(beside, Vec3::new(-0.8, 0.0, -0.6), 0.5);
        car.hit_wall(NOSE, Vec3::NEG_Z, 25.0);
        car.poke(Vec3::new(0.2, 0.6, -0.9), Vec3::NEG_Y, 0.4);
    }
    let core = car.settings.zones.placed(car.layout())[0].core;
    let worst = grid(core)
        .map(|at| car.moved(at).length())
        .fold(0.0, f32::max);
    assert!((0.11..=0.12).contains(&worst), "{worst}");
    assert!(car.depth(NOSE, Vec3::NEG_Z) > 0.5);
}

#[test]
fn the_cap_fades_in_with_the_edge_and_0_is_the_profiles() {
    let limited = |zone| {
        let mut car = Car::zoned([zone]);
        car.settings.dents.max_displacement = Some(0.6);
        car
    };
    let car = limited(capped(slab(-1.0, 1.0, 2.0), 0.1));
    for (z, expected) in [(1.0, 0.6), (0.9, 0.35), (0.8, 0.1)] {
        assert_near(cap(&car, z), expected, 0.001);
    }
    assert_near(cap(&limited(slab(-1.0, 1.0, 2.0)), 0.0), 0.6, 0.0);
}

#[test]
fn a_mirrored_zone_is_two_zones() {
    let sill = |from: f32, to: f32| zone([from, -0.7, -1.0], [to, 0.7, 1.0], 4.0);
    let mirrored = Car::zoned([Zone {
        mirrored: true,
        ..sill(-0.3, 1.0)
    }]);
    let both = Car::zoned([sill(-0.3, 1.0), sill(-1.0, 0.3)]);
    for point in grid(both.body) {
        assert_near(stiffness(&mirrored, point), stiffness(&both, point), 1e-5);
    }
    assert_near(stiffness(&mirrored, -DOOR), 4.0, 0.001);
    // Where they overlap the core is unchanged, and the shared edge is steeper.
    assert_near(along(&mirrored, 0.0), 4.0, 0.001);
    assert_near(along(&mirrored, 0.9), 4.0_f32.powf(0.75), 0.001);
}

#[test]
fn the_stiffer_zone_and_the_smaller_cap_win_in_either_order() {
    let (soft, hard) = (
        capped(slab(-2.0, 2.0, 0.25), 0.2),
        capped(slab(-1.0, 1.0, 4.0), 0.3),
    );
    for zones in [[soft.clone(), hard.clone()], [hard, soft]] {
        let car = Car::zoned(zones);
        for (z, expected) in [(0.0, 4.0), (0.9, 1.0), (1.5, 0.25)] {
            assert_near(along(&car, z), expected, 0.001);
        }
        assert_near(cap(&car, 0.0), 0.2, 0.001);
    }
}

#[test]
fn the_stiffness_at_the_contact_sets_a_flat_footprints_whole_depth() {
    let side = zone([0.3, -0.7, 0.9], [1.0, 0.7, 2.3], 3.0);
    let mut plain = Car::sedan();
    plain.hit_wall(NOSE, Vec3::NEG_Z, 12.0);
    for (contact, share) in [(-0.5, 1.0), (0.7, 1.0 / 3.0)] {
        let mut car = Car::zoned([side.clone()]);
        car.hit_wall(NOSE.with_x(contact), Vec3::NEG_Z, 12.0);
        let expected = plain.depth(NOSE, Vec3::NEG_Z) * share;
        for x in [-0.7, 0.0, 0.7] {
            assert_near(
                car.depth(NOSE.with_x(x), Vec3::NEG_Z),
                expected,
                expected * 0.15,
            );
        }
    }
}

/// How far a point of the door's side moves under a hit high on the door, against no zones.
fn share_moved(zone: Zone, y: f32) -> f32 {
    let [zoned, plain] = [Car::zoned([zone]), Car::sedan()].map(|mut car| {
        let added = car.poke(DOOR.with_y(0.2), Vec3::NEG_X, 0.4);
        assert_near(added, 0.4, 0.02);
        car.depth(DOOR.with_y(y), Vec3::NEG_X)
    });
    assert!(plain > 0.03, "{plain}");
    zoned / plain
}

#[test]
fn stiff_metal_beside_a_footprint_moves_by_the_root_of_the_ratio() {
    let sill = |stiffness| Zone {
        edge_width: 0.0,
        ..zone([0.0, -0.7, -1.5], [1.0, -0.05, 1.5], stiffness)
    };
    assert_near(share_moved(sill(4.0), -0.3), 0.5, 0.05);
    assert_near(share_moved(sill(0.25), -0.3), 1.0, 0.001);
}

#[test]
fn the_hold_ramps_up_away_from_the_footprint() {
    let rigid = Zone {
        edge_width: 0.0,
        ..zone([0.0, -0.7, -1.5], [1.0, 0.15, 1.5], 1000.0)
    };
    let (near, far) = (share_moved(rigid.clone(), 0.05), share_moved(rigid, -0.3));
    assert!(near > 0.3 && far < 0.1, "{near}, {far}");
}

#[test]
fn paint_wears_by_the_distance_moved_whatever_the_zone() {
    let (mut stiff, mut plain) = (Car::zoned([nose(2.0)]), Car::sedan());
    stiff.poke(NOSE, Vec3::NEG_Z, 0.5);
    plain.poke(NOSE, Vec3::NEG_Z, 0.25);
    assert!(plain.wear(NOSE) > 0.03);
    assert_near(stiff.wear(NOSE), plain.wear(NOSE), 0.001);
}

#[test]
fn a_bad_zone_is_named_and_the_others_work() {
    let named = |zone: Zone| {
        Some(Zone {
            name: "Sill".into(),
            ..zone
        })
    };
    for (bad, complaint) in [
        (None, "zone 0 is empty (null)"),
        (
            named(slab(1.0, 1.0, 2.0)),
            "0 (\"Sill\") has an empty or negative box",
        ),
        (
            named(slab(1.0, -1.0, 2.0)),
            "0 (\"Sill\") has an empty or negative box",
        ),
        (
            named(slab(0.0, f32::NAN, 2.0)),
            "0 (\"Sill\") has an empty or negative box",
        ),
        (named(nose(0.0)), "0 (\"Sill\") has a stiffness of 0"),
        (named(nose(-2.0)), "0 (\"Sill\") has a stiffness of -2"),
        (
            named(capped(nose(2.0), f64::NAN)),
            "0 (\"Sill\") has a max_depth of NaN",
        ),
    ] {
        let profile = Profile {
            zones: vec![bad, Some(nose(3.0))],
            ..Profile::default()
        };
        let (settings, errors) = profile.check();
        assert_eq!(errors.len(), 1);
        assert!(errors[0].to_string().contains(complaint), "{}", errors[0]);
        let car = Car {
            settings,
            ..Car::sedan()
        };
        assert_near(stiffness(&car, NOSE), 3.0, 0.001);
    }
}

#[test]
fn more_than_256_zones_are_refused() {
    let check = |count| {
        let zones = vec![Some(nose(2.0)); count];
        Profile {
            zones,
            ..Profile::default()
        }
        .check()
    };
    assert_eq!(check(MAX_ZONES).0.zones.iter().count(), 256);
    let (settings, errors) = check(MAX_ZONES + 1);
    assert!(settings.zones.is_empty());
    assert!(
        errors[0]
            .to_string()
            .contains("257 zones, and the limit is 256")
    );
}

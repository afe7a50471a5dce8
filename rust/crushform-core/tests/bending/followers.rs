//! What follows a bend, and what goes by local damage alone.

use crushform_core::parts::{Fixing, Stage};
use crushform_core::wreck::{Area, MOST_PIECES, carve, severity};
use crushform_core::{Bounds, Event, Scrape};
use glam::Vec3;

use crate::common::assert_near;
use crate::{FRONT, SIDE, after_pole};

#[test]
fn what_a_bend_only_carries_along_is_undamaged() {
    let car = after_pole(80.0);
    let (lattice, bumper) = (
        car.damage.lattice(),
        Bounds::centered(FRONT, Vec3::new(1.6, 0.3, 0.3)),
    );
    assert!(car.moved(FRONT).length() > 0.2);
    assert_eq!(car.wear(FRONT), 0.0);
    let fixing = Fixing {
        bounds: bumper,
        loosen_depth: 0.05,
        detach_depth: 0.1,
    };
    assert_eq!(fixing.stage_in(lattice).0, Stage::Attached);
    assert!(severity(lattice, &car.settings, &Area::Inside(bumper)) < 0.04);
    assert!(lattice.distortion_of(bumper) < 0.005);
    assert!(lattice.distortion_of(Bounds::centered(SIDE, Vec3::new(0.1, 0.8, 1.0))) > 0.1);
}

#[test]
fn the_whole_bodys_damage_still_grows_once_the_dent_cannot() {
    let read = |kmh| {
        let car = after_pole(kmh);
        severity(car.damage.lattice(), &car.settings, &Area::Whole)
    };
    assert!([70.0, 100.0, 140.0].map(read).is_sorted_by(|a, b| a < b));
}

#[test]
fn the_texture_holds_the_bend() {
    let car = after_pole(70.0);
    for (node, texel) in car
        .nodes()
        .into_iter()
        .zip(car.damage.lattice().texels(crushform_core::Layer::Dents))
    {
        let drawn = Vec3::from_slice(&texel.map(f32::from));
        assert!(drawn.distance(car.moved(node)) < 0.002);
        assert!(drawn.length() <= car.damage.lattice().reach());
    }
}

#[test]
fn a_scrape_marks_the_metal_that_is_there() {
    let (mut car, rest) = (after_pole(100.0), Vec3::new(-0.91, 0.0, 2.0));
    let lattice = car.damage.lattice();
    let scrape = Scrape::at(lattice, &car.settings, car.now(rest), Vec3::Z * 10.0, 0.2);
    car.damage
        .apply(&car.settings, &Event::Scrape(scrape.unwrap()));
    assert!(car.wear(rest) > 0.05);
    assert_eq!(car.wear(rest + Vec3::X * 0.6), 0.0);
}

#[test]
fn collision_follows_the_bend_on_both_sides() {
    let car = after_pole(70.0);
    let pieces = carve(car.damage.lattice(), &[car.body.corners().into()], &[]).remove(0);
    assert!(pieces.len() <= MOST_PIECES);
    let corners = pieces.concat();
    // The ends and the back of the bend stand out of the undamaged hull.
    for way in [
        Vec3::X,
        Vec3::NEG_X,
        Vec3::new(1.0, 0.0, 1.0),
        Vec3::new(-1.0, 0.0, -1.0),
    ] {
        let sides = (-12..=12).flat_map(|z| [SIDE, -SIDE].map(|it| it.with_z(z as f32 * 0.2)));
        let metal = sides
            .map(|it| car.now(it).dot(way))
            .fold(f32::MIN, f32::max);
        let hull = corners
            .iter()
            .map(|it| it.dot(way))
            .fold(f32::MIN, f32::max);
        assert_near(hull, metal, 0.05);
    }
    assert!(corners.iter().all(|corner| corner.y.abs() < 0.66));
    // No piece bridges the inside of the bend.
    for z in [-1.6, 0.0, 1.6] {
        let outside = car.now(SIDE.with_z(z)) + Vec3::X * 0.08;
        let holds = |piece: &Vec<Vec3>| {
            let ways = (0..64).map(|it| glam::Vec2::from_angle(it as f32 * 0.0982));
            let mut ways =
                ways.flat_map(|it| [-1.0, -0.3, 0.0, 0.3, 1.0].map(|y| Vec3::new(it.x, y, it.y)));
            ways.all(|way| piece.iter().any(|it| it.dot(way) > outside.dot(way)))
        };
        assert!(!pieces.iter().any(holds), "at {z}");
    }
}

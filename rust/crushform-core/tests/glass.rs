mod common;

use common::{Car, DOOR, NOSE};
use crushform_core::glass::{BROKEN, Fracture, MAX_PANES, Pane};
use crushform_core::subdivide::Triangles;
use crushform_core::{Crash, Event};
use glam::{Quat, Vec3};

/// A rectangle about `middle` that reaches `right` and `up` either way.
fn sheet(middle: Vec3, right: Vec3, up: Vec3) -> Triangles {
    let corners = [up - right, up + right, right - up, -right - up];
    Triangles {
        positions: corners.map(|corner| middle + corner).into(),
        indices: vec![0, 1, 2, 0, 2, 3],
    }
}

fn side_window(middle: Vec3, length: f32) -> Triangles {
    sheet(middle, Vec3::NEG_Z * length / 2.0, Vec3::Y * 0.2)
}

fn panes(sheets: &[Triangles]) -> Vec<Pane> {
    Pane::find(sheets, Vec3::ONE)
}

/// What a dent at `z` along the door does to a window above it.
fn fracture(length: f32, z: f32, depth: f32, strength: f32) -> Fracture {
    let mut car = Car::sedan();
    car.poke(DOOR + Vec3::Z * z, Vec3::NEG_X, depth);
    panes(&[side_window(DOOR + Vec3::Y * 0.25, length)])[0].fracture(car.damage.lattice(), strength)
}

#[test]
fn separate_sheets_are_panes_and_the_largest_comes_first() {
    let found = panes(&[side_window(DOOR, 0.5), side_window(-DOOR, 1.0)]);
    assert_eq!(found.len(), 2);
    assert!((found[0].area - 0.4).abs() < 1e-5 && (found[1].area - 0.2).abs() < 1e-5);
    assert!(found[0].center.abs_diff_eq(-DOOR, 1e-5));
    assert_eq!(found[1].distance(DOOR + Vec3::Z * 0.2), 0.0);
    assert!((found[1].distance(DOOR + Vec3::Z * 0.35) - 0.1).abs() < 1e-5);
}

#[test]
fn the_two_faces_of_thick_glass_are_one_pane() {
    let back = sheet(DOOR - Vec3::X * 0.006, Vec3::Z * 0.4, Vec3::Y * 0.2);
    assert_eq!(panes(&[side_window(DOOR, 0.8), back]).len(), 1);
}

#[test]
fn a_sharp_bend_parts_two_panes_and_a_gentle_one_does_not() {
    let count = |degrees: f32| {
        let right = Quat::from_rotation_y(degrees.to_radians()) * Vec3::X * 0.4;
        let left = sheet(Vec3::X * -0.4, Vec3::X * 0.4, Vec3::Y * 0.2);
        panes(&[left, sheet(right, right, Vec3::Y * 0.2)]).len()
    };
    assert_eq!((count(15.0), count(60.0)), (1, 2));
}

#[test]
fn broken_triangles_make_no_pane_and_many_sheets_make_a_bounded_number() {
    let broken = Triangles {
        positions: vec![Vec3::ZERO, Vec3::X, Vec3::NAN, Vec3::INFINITY],
        indices: vec![0, 1, 2, 0, 1, 3, 0, 1, 99, 0, 1, 1],
    };
    assert_eq!(panes(&[broken]), []);
    let window = |at: u8| side_window(Vec3::Z * f32::from(at), 0.5);
    let train: Vec<_> = (0..100).map(window).collect();
    assert_eq!(panes(&train).len(), MAX_PANES);
}

#[test]
fn a_deeper_dent_cracks_a_pane_further_until_it_breaks() {
    let stages = [0.005, 0.06, 0.12, 0.5].map(|depth| fracture(0.8, 0.0, depth, 1.0).stage);
    assert!(stages.is_sorted_by(|a, b| a < b), "{stages:?}");
    assert_eq!((stages[0], stages[3]), (0, BROKEN));
    assert!(fracture(0.8, 0.0, 0.12, 3.0).stage < stages[2]);
    assert_eq!(fracture(0.8, 1.8, 0.3, 1.0).stage, 0);
}

#[test]
fn cracks_start_on_the_pane_towards_the_dent() {
    for z in [-0.4, 0.4] {
        let point = fracture(0.8, z, 0.1, 1.0).point;
        assert!((0.2..1.0).contains(&(point.z / z)), "{point}");
        assert!((0.05..0.25).contains(&point.y), "{point}");
    }
}

#[test]
fn glass_never_mends_and_keeps_its_first_origin() {
    let at = |stage, point| Fracture { stage, point };
    assert_eq!(at(0, Vec3::X).worsened(at(2, Vec3::Y)), at(2, Vec3::Y));
    assert_eq!(at(2, Vec3::X).worsened(at(5, Vec3::Y)), at(5, Vec3::X));
    assert_eq!(at(5, Vec3::X).worsened(at(2, Vec3::Y)), at(5, Vec3::X));
}

#[test]
fn a_windscreen_stays_in_at_100_kilometres_an_hour_and_is_out_at_180() {
    let stage = |kmh: f32| {
        let mut car = Car::sedan();
        let crash = Crash::round(&car.settings.dents, NOSE, Vec3::NEG_Z, kmh / 3.6, 3.0);
        car.damage.apply(&car.settings, &Event::Crash(crash));
        let screen = sheet(
            NOSE - Vec3::Z * 1.5 + Vec3::Y * 0.35,
            Vec3::X * 0.8,
            Vec3::Y * 0.3,
        );
        panes(&[screen])[0]
            .fracture(car.damage.lattice(), 1.0)
            .stage
    };
    assert!((1..BROKEN).contains(&stage(100.0)));
    assert_eq!(stage(180.0), BROKEN);
}

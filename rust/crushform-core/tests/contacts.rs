//! From contacts to energy, and from energy to crashes.

mod common;

use common::{Car, NOSE, SIZE, assert_near, blow, wall};
use crushform_core::Bounds;
use crushform_core::contact::{Blow, Collider, ColliderKind, Contact, Motion, estimate};
use glam::{Affine3A, Mat3, Vec3};

const DT: f32 = 1.0 / 60.0;
const BACK: Vec3 = Vec3::NEG_Z;
const WALL: Collider = Collider {
    id: 1,
    motion: Motion::FIXED,
    dents: false,
    kind: ColliderKind::Ordinary,
};

fn solid_box(mass: f32, center_of_mass: Vec3, linear_velocity: Vec3) -> Motion {
    let squares = SIZE * SIZE;
    let inertia = (squares.element_sum() - squares) * mass / 12.0;
    Motion {
        center_of_mass,
        linear_velocity,
        angular_velocity: Vec3::ZERO,
        inverse_mass: 1.0 / mass,
        inverse_inertia: Mat3::from_diagonal(1.0 / inertia),
    }
}

fn car(speed: f32) -> Motion {
    solid_box(1200.0, Vec3::ZERO, Vec3::Z * speed)
}

/// The four corners of the end that `normal` points into.
fn end_on(collider: Collider, normal: Vec3) -> Vec<Contact> {
    let corners = [(0.9, 0.6), (-0.9, 0.6), (0.9, -0.6), (-0.9, -0.6)];
    corners
        .map(|(x, y)| Contact::new(collider, Vec3::new(x, y, -2.2 * normal.z), normal))
        .to_vec()
}

fn barrier_speeds(body: &Motion, contacts: &[Contact]) -> Vec<f32> {
    estimate(body, 1200.0, contacts, DT)
        .iter()
        .map(|blow| blow.speed_squared.sqrt())
        .collect()
}

#[track_caller]
fn assert_one_blow(body: &Motion, contacts: &[Contact], speed: f32) {
    let speeds = barrier_speeds(body, contacts);
    assert_eq!(speeds.len(), 1);
    assert_near(speeds[0], speed, speed * 0.01);
}

#[test]
fn a_wall_takes_all_the_energy_however_many_points_report_it() {
    assert_one_blow(&car(15.0), &end_on(WALL, BACK), 15.0);
    assert_one_blow(&car(15.0), &end_on(WALL, BACK).repeat(7), 15.0);
    assert_one_blow(&car(15.0), &[Contact::new(WALL, NOSE, BACK)], 15.0);
}

#[test]
fn a_corner_takes_less_because_the_body_spins() {
    // The effective mass is m / (1 + m r² / I).
    let share: f32 = 1.0 / (1.0 + 0.81 * 12.0 / (1.8 * 1.8 + 4.4 * 4.4));
    assert_one_blow(
        &car(15.0),
        &[Contact::new(WALL, NOSE + Vec3::X * 0.9, BACK)],
        15.0 * share.sqrt(),
    );
}

#[test]
fn twins_share_the_energy_only_if_both_dent() {
    let motion = solid_box(1200.0, NOSE * 2.0, BACK * 15.0);
    let twin = |dents| {
        end_on(
            Collider {
                id: 2,
                motion,
                dents,
                kind: ColliderKind::Ordinary,
            },
            BACK,
        )
    };
    assert_one_blow(&car(15.0), &twin(true), 15.0);
    assert_one_blow(&car(15.0), &twin(false), 15.0 * 2.0_f32.sqrt());
}

#[test]
fn a_held_body_dents_by_the_energy_of_what_hit_it_and_by_its_own_mass() {
    let ram = |mass, dents| {
        let motion = solid_box(mass, NOSE * 2.0, BACK * 12.0);
        end_on(
            Collider {
                id: 2,
                motion,
                dents,
                kind: ColliderKind::Ordinary,
            },
            BACK,
        )
    };
    assert_one_blow(&Motion::FIXED, &ram(1200.0, false), 12.0);
    assert_one_blow(&Motion::FIXED, &ram(300.0, false), 6.0);
    assert_one_blow(&Motion::FIXED, &ram(600.0, true), 6.0);
}

#[test]
fn a_body_rammed_against_a_wall_takes_a_blow_at_each_end() {
    let ram = Collider {
        id: 2,
        motion: solid_box(1200.0, NOSE * -2.0, Vec3::Z * 10.0),
        dents: false,
        kind: ColliderKind::Ordinary,
    };
    let speeds = barrier_speeds(
        &car(0.0),
        &[end_on(ram, Vec3::Z), end_on(WALL, BACK)].concat(),
    );
    assert_eq!(speeds.len(), 2);
    speeds
        .iter()
        .for_each(|&speed| assert_near(speed, 50.0_f32.sqrt(), 0.1));
}

#[test]
fn resting_sliding_parting_and_distant_contacts_deal_nothing() {
    let distant = Contact {
        gap: 0.3,
        ..Contact::new(WALL, NOSE, BACK)
    };
    assert!(barrier_speeds(&car(0.3), &end_on(WALL, BACK)).is_empty());
    assert!(
        barrier_speeds(
            &car(30.0),
            &[Contact::new(WALL, Vec3::NEG_Y * 0.6, Vec3::Y)]
        )
        .is_empty()
    );
    assert!(barrier_speeds(&car(-15.0), &end_on(WALL, BACK)).is_empty());
    assert!(barrier_speeds(&car(15.0), &[distant]).is_empty());
}

#[test]
fn a_contact_with_a_nan_deals_nothing() {
    assert!(barrier_speeds(&car(15.0), &[Contact::new(WALL, Vec3::NAN, BACK)]).is_empty());
    assert!(barrier_speeds(&car(f32::INFINITY), &end_on(WALL, BACK)).is_empty());
}

#[test]
fn a_buried_contact_surfaces_where_it_came_in() {
    let ball = Collider {
        id: 2,
        motion: solid_box(5.0, Vec3::ZERO, Vec3::new(-30.0, 0.0, 10.0)),
        dents: false,
        kind: ColliderKind::Ordinary,
    };
    let buried = Contact::new(ball, Vec3::new(0.6, 0.1, 1.0), Vec3::Y);
    let surfaced = buried
        .surfaced(
            &car(0.0),
            &Bounds::centered(Vec3::ZERO, SIZE),
            Affine3A::IDENTITY,
        )
        .unwrap();
    assert!(surfaced.point.abs_diff_eq(Vec3::new(0.9, 0.1, 0.9), 1e-4));
    assert_eq!(surfaced.normal, Vec3::NEG_X);
}

/// Deals one blow a tick, and returns how many crashes were reported.
fn play(car: &mut Car, ticks: &[Option<Blow>]) -> usize {
    let mut reports = 0;
    for blow in ticks.iter().chain([&None; 20]) {
        if let Some(blow) = blow {
            car.absorb(blow, &wall(NOSE, BACK));
        }
        reports += car.crashes.end_tick(DT).dents.len();
    }
    reports
}

#[test]
fn a_crash_over_several_ticks_is_one_crash_of_the_whole_energy() {
    let part = |share: f32| {
        Some(Blow {
            speed_squared: 225.0 * share,
            ..blow(NOSE, BACK, 15.0)
        })
    };
    let mut car = Car::sedan();
    assert_eq!(
        play(
            &mut car,
            &[
                part(0.01),
                part(0.49),
                None,
                None,
                None,
                part(0.3),
                part(0.2)
            ]
        ),
        1
    );
    assert_near(car.depth(NOSE, BACK), 0.4375, 0.02);
}

#[test]
fn a_pause_of_over_a_tenth_of_a_second_starts_a_new_crash() {
    let mut ticks = vec![None; 9];
    (ticks[0], ticks[8]) = (Some(blow(NOSE, BACK, 10.0)), Some(blow(NOSE, BACK, 10.0)));
    let mut car = Car::sedan();
    assert_eq!(play(&mut car, &ticks), 2);
    assert_near(car.depth(NOSE, BACK), 0.2625 * 2.0_f32.sqrt(), 0.02);
}

#[test]
fn a_slow_closing_speed_never_dents_however_much_energy_comes() {
    let heavy = Blow {
        speed_squared: 400.0,
        ..blow(NOSE, BACK, 2.4)
    };
    let mut car = Car::sedan();
    car.absorb(&heavy, &common::pole(NOSE, BACK, 0.05));
    assert_eq!(play(&mut car, &vec![Some(heavy); 50]), 0);
    assert!(!car.damage.lattice().is_dented());
}

#[test]
fn a_collider_that_no_ray_finds_is_flat_between_its_contacts() {
    let points = end_on(WALL, BACK)
        .iter()
        .map(|contact| contact.point)
        .collect();
    let mut car = Car::sedan();
    car.absorb(
        &Blow {
            points,
            ..blow(NOSE, BACK, 15.0)
        },
        &|_| 100.0,
    );
    assert_near(car.depth(NOSE + Vec3::X * 0.7, BACK), 0.4375, 0.06);
}

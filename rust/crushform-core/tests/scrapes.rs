//! What slides do to the paint.

mod common;

use common::{Car, DOOR, SIZE, assert_near};
use crushform_core::contact::{Collider, ColliderKind, Contact, Motion, Slides, rubs};
use crushform_core::{Damage, Event, Profile, Scrape, Soiling, Stripe};
use glam::{Affine3A, Vec3};

const WALL: Collider = Collider {
    id: 1,
    motion: Motion::FIXED,
    dents: false,
    kind: ColliderKind::Ordinary,
};

/// Caps that are out of the way.
fn uncapped() -> Car {
    Car::new(
        SIZE,
        Profile {
            max_paint_wear: 1.0,
            max_scratch: 1.0,
            ..Profile::default()
        },
    )
}

/// The four corners of the car's side.
fn side(_: f32) -> Vec<Vec3> {
    [(0.6, 2.2), (0.6, -2.2), (-0.6, 2.2), (-0.6, -2.2)]
        .map(|(y, z)| Vec3::new(0.9, y, z))
        .to_vec()
}

/// A post that stands still while the car goes by.
fn post(travelled: f32) -> Vec<Vec3> {
    vec![DOOR + Vec3::Z * (2.2 - travelled)]
}

/// Drives `metres` along +Z, touching at `points(metres so far)`. Returns the number of reports.
fn slide(
    car: &mut Car,
    speed: f32,
    metres: f32,
    hertz: f32,
    gap: f32,
    points: impl Fn(f32) -> Vec<Vec3>,
) -> usize {
    let body = Motion {
        linear_velocity: Vec3::Z * speed,
        inverse_mass: 1e-3,
        ..Motion::FIXED
    };
    let (mut slides, mut reports) = (Slides::default(), 0);
    let ticks = (metres / speed * hertz).round() as usize;
    for tick in 0..ticks + hertz as usize * 2 {
        let touch = |point| Contact {
            gap,
            ..Contact::new(WALL, point, Vec3::NEG_X)
        };
        let points = if tick < ticks {
            points(tick as f32 * speed / hertz)
        } else {
            Vec::new()
        };
        let contacts: Vec<Contact> = points.into_iter().map(touch).collect();
        for (scrape, rub) in slides.tick(
            &rubs(&body, &contacts, Affine3A::IDENTITY),
            1.0 / hertz,
            &car.settings,
        ) {
            let stripe = Event::Stripe(Stripe::new(scrape, rub.normal));
            car.damage.apply(&car.settings, &stripe);
            reports += 1;
        }
    }
    reports
}

fn scrape(car: &mut Car, point: Vec3, velocity: Vec3, seconds: f32) {
    if let Some(scrape) = Scrape::at(
        car.damage.lattice(),
        &car.settings,
        point,
        velocity,
        seconds,
    ) {
        car.damage.apply(&car.settings, &Event::Scrape(scrape));
    }
}

fn lines(car: &Car, point: Vec3) -> f32 {
    car.damage.lattice().scratch_at(point)
}

fn axis(car: &Car, point: Vec3) -> Vec3 {
    car.damage.lattice().scratch_direction_at(point).abs()
}

fn along_the_side() -> impl Iterator<Item = Vec3> {
    (-17..=17).map(|step| DOOR + Vec3::Z * (step as f32 * 0.1))
}

#[test]
fn two_metres_along_a_wall_wear_a_tenth_of_the_whole_side_at_any_tick_rate() {
    for hertz in [30.0, 60.0, 240.0] {
        let mut car = Car::sedan();
        assert_eq!(slide(&mut car, 4.0, 2.0, hertz, 0.0, side), 5);
        along_the_side().for_each(|point| assert_near(car.wear(point), 0.1, 0.001));
        assert_eq!(car.wear(DOOR - Vec3::X * 0.6), 0.0);
        assert!(!car.damage.lattice().is_dented());
    }
}

#[test]
fn the_number_of_contact_points_does_not_matter() {
    let (mut few, mut many) = (Car::sedan(), Car::sedan());
    slide(&mut few, 4.0, 2.0, 60.0, 0.0, side);
    slide(&mut many, 4.0, 2.0, 60.0, 0.0, |at| side(at).repeat(7));
    assert_eq!(few.damage, many.damage);
}

#[test]
fn contacts_that_flicker_between_corners_still_wear_the_whole_side() {
    let mut car = Car::sedan();
    slide(&mut car, 4.0, 2.0, 60.0, 0.0, |at| {
        vec![side(at)[(at * 15.0).round() as usize % 4]]
    });
    along_the_side().for_each(|point| assert_near(car.wear(point), 0.1, 0.001));
}

#[test]
fn a_slow_slide_or_a_near_miss_leaves_nothing() {
    let mut car = Car::sedan();
    assert_eq!(slide(&mut car, 1.4, 2.0, 60.0, 0.0, side), 0);
    assert_eq!(slide(&mut car, 10.0, 2.0, 60.0, 0.006, side), 0);
    scrape(&mut car, DOOR, Vec3::Z * 1.4, 0.2);
    assert_eq!(car.damage, Damage::new(*car.layout()));
}

#[test]
fn a_post_leaves_an_unbroken_stripe_of_0_03_at_any_speed() {
    for speed in [2.0, 10.0, 30.0] {
        let mut car = uncapped();
        slide(&mut car, speed, 4.4, 60.0, 0.0, post);
        for point in along_the_side() {
            assert_near(lines(&car, point), 0.03, 0.002);
            assert_near(car.wear(point), 0.03, 0.002);
            assert_eq!(axis(&car, point), Vec3::Z);
            assert_eq!(car.wear(point + Vec3::Y * 0.55), 0.0);
        }
    }
}

#[test]
fn a_rail_leaves_a_stripe_as_tall_as_itself_however_long_the_slide() {
    for (height, metres) in [(0.1, 60.0), (0.2, 2.0), (0.2, 200.0), (0.5, 60.0)] {
        for step in 0..8 {
            let (mut car, middle) = (Car::sedan(), DOOR + Vec3::Y * (step as f32 * 0.02 - 0.08));
            let rail = |at| {
                let squash =
                    |corner: Vec3| middle + (corner - DOOR) * Vec3::new(1.0, height / 1.2, 1.0);
                side(at).into_iter().map(squash).collect()
            };
            slide(&mut car, 20.0, metres, 60.0, 0.0, rail);
            let (full, cell) = ((metres * 0.05_f32).min(0.2), car.layout().cell().y);
            assert_near(car.wear(middle), full, 0.001);
            for way in [Vec3::Y, Vec3::NEG_Y] {
                let beyond = |cells: f32| car.wear(middle + way * (height / 2.0 + cells * cell));
                assert!(beyond(-0.25) >= full * 0.49);
                assert!(beyond(1.25) <= full * 0.5);
                assert_eq!(beyond(1.75), 0.0);
            }
        }
    }
}

#[test]
fn two_passes_reach_the_scratch_cap() {
    let mut car = Car::sedan();
    (0..2).for_each(|_| _ = slide(&mut car, 10.0, 4.4, 60.0, 0.0, post));
    assert_near(lines(&car, DOOR), 0.033, 1e-4);
}

#[test]
fn a_long_slide_stops_at_max_paint_wear() {
    let mut car = Car::sedan();
    slide(&mut car, 10.0, 30.0, 60.0, 0.0, side);
    assert_near(car.wear(DOOR), 0.2, 1e-4);
}

#[test]
fn one_report_counts_at_most_max_scrape_dt() {
    let (mut called, mut driven) = (uncapped(), uncapped());
    scrape(&mut called, DOOR, Vec3::Z * 4.0, 10.0);
    assert_near(called.wear(DOOR), 0.05, 0.001);
    driven.settings.reports.interval = 1.0;
    assert_eq!(slide(&mut driven, 4.0, 4.0, 60.0, 0.0, side), 1);
    assert_near(driven.wear(DOOR), 0.05, 0.001);
}

#[test]
fn the_largest_slide_sets_the_axis_and_smaller_ones_add_cover() {
    let mut car = uncapped();
    scrape(&mut car, DOOR, Vec3::NEG_Z * 10.0, 0.1);
    scrape(&mut car, DOOR, Vec3::Y * 5.0, 0.1);
    assert_eq!(axis(&car, DOOR), Vec3::Z);
    assert_near(lines(&car, DOOR), 0.075, 0.001);
    scrape(&mut car, DOOR, Vec3::Y * 12.0, 0.1);
    assert_eq!(axis(&car, DOOR), Vec3::Y);
}

#[test]
fn a_long_slow_slide_outranks_a_short_fast_one() {
    let mut car = Car::sedan();
    scrape(&mut car, DOOR, Vec3::Y * 10.0, 0.1);
    slide(&mut car, 2.0, 3.0, 60.0, 0.0, side);
    assert_eq!(axis(&car, DOOR), Vec3::Z);
}

#[test]
fn a_scratch_rate_of_zero_gives_wear_and_no_lines() {
    let mut car = Car::new(
        SIZE,
        Profile {
            scratch_rate: 0.0,
            ..Profile::default()
        },
    );
    scrape(&mut car, DOOR, Vec3::Z * 10.0, 0.2);
    assert_near(car.wear(DOOR), 0.1, 0.001);
    assert_eq!((lines(&car, DOOR), axis(&car, DOOR)), (0.0, Vec3::ZERO));
}

#[test]
fn a_scrape_finds_the_metal_of_a_dent_from_either_skin() {
    for aims_at_the_dent in [false, true] {
        let mut car = uncapped();
        car.poke(DOOR, Vec3::NEG_X, 0.5);
        let aim = if aims_at_the_dent {
            DOOR + car.moved(DOOR)
        } else {
            DOOR
        };
        scrape(&mut car, aim, Vec3::Z * 10.0, 0.1);
        assert_near(lines(&car, DOOR), 0.05, 0.001);
    }
}

#[test]
fn with_dents_off_a_scrape_only_rubs_dirt_away() {
    let mut car = Car::new(
        SIZE,
        Profile {
            dents: false,
            ..Profile::default()
        },
    );
    car.damage
        .apply(&car.settings, &Event::Dirt(Soiling::Coat([800; 4])));
    scrape(&mut car, DOOR, Vec3::Z * 10.0, 0.2);
    assert_eq!((car.wear(DOOR), lines(&car, DOOR)), (0.0, 0.0));
    assert!(car.damage.lattice().dirt_at(DOOR).max_element() < 0.01);
    assert_near(car.damage.lattice().dirt_at(-DOOR).min_element(), 0.8, 1e-4);
}

#[test]
fn repair_clears_lines_and_resampling_keeps_them() {
    let mut car = Car::sedan();
    scrape(&mut car, DOOR, Vec3::Z * 10.0, 0.2);
    let finer = Car::new(
        SIZE,
        Profile {
            cell_size: 0.08,
            ..Profile::default()
        },
    );
    car.damage = car.damage.resampled(*finer.layout());
    assert_near(lines(&car, DOOR), 0.033, 0.001);
    assert_eq!(axis(&car, DOOR), Vec3::Z);
    car.damage.apply(&car.settings, &Event::Repair);
    assert_eq!(car.damage, finer.damage);
}

#[test]
fn any_scrape_that_a_script_can_ask_for_stays_in_range() {
    let mut car = uncapped();
    for point in [DOOR, Vec3::splat(3e38), Vec3::splat(-1e5)] {
        for velocity in [Vec3::splat(3e38), Vec3::X * -2.0] {
            for seconds in [0.0, 1e-30, f32::INFINITY] {
                scrape(&mut car, point, velocity, seconds);
            }
        }
    }
    assert_near(car.wear(DOOR), 1.0, 1e-5);
    assert_eq!(car.wear(-DOOR), 0.0);
}

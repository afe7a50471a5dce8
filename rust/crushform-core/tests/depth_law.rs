//! On any body and lattice, depth follows the law up to its limit, and a harder hit is no shallower.

mod common;

use common::wrecks::{Dice, is_thorough};
use common::{Car, blow, least_volume, pole, wall, zone};
use crushform_core::wreck::Blast;
use crushform_core::zones::Zone;
use crushform_core::{Event, Footprint, Impact, Profile};
use glam::Vec3;

const KART: Vec3 = Vec3::new(1.3, 0.5, 1.8);
const BIKE: Vec3 = Vec3::new(0.5, 1.0, 2.0);
/// The depths tried on each body, as shares of its limit.
const STRENGTHS: [f32; 6] = [0.3, 0.5, 0.7, 0.85, 1.0, 1.3];
/// How far a depth may be from the law's, and below that of a softer hit, as shares.
const LAW_TOLERANCE: f32 = 0.15;
const FALL_TOLERANCE: f32 = 0.05;

/// A body, and a spot on one of its faces.
struct Trial {
    size: Vec3,
    profile: Profile,
    point: Vec3,
    /// Straight into the face, and at a slant.
    square: Vec3,
    slanting: Vec3,
    radius: f32,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut vector = |low, high| Vec3::from_array([(); 3].map(|()| dice.between(low, high)));
        let (any_size, place, slant) = (vector(0.4, 3.0), vector(-0.4, 0.4), vector(-0.6, 0.6));
        let size = [KART, BIKE, common::SIZE, any_size, any_size * 0.15][dice.below(5)];
        let most_nodes = if is_thorough() { 150_000.0 } else { 30_000.0 };
        let cell_size = (size.element_product() / dice.between(3000.0, most_nodes)).cbrt();
        let profile = Profile {
            cell_size: [0.0, cell_size.into()][dice.below(2)],
            lattice_margin: (size.min_element() * dice.between(0.0, 0.1)).into(),
            max_displacement: dice.between(0.3, 1.5).into(),
            dent_radius: dice.between(0.05, 0.6).into(),
            ..Profile::default()
        };
        let square = Vec3::AXES[dice.below(3)] * [1.0, -1.0][dice.below(2)];
        Self {
            size,
            profile,
            point: (place * (1.0 - square.abs()) - square / 2.0) * size,
            square,
            slanting: (square + slant * dice.between(0.0, 1.0)).normalize(),
            radius: dice.between(0.03, 0.5),
        }
    }

    fn limit(&self, share_of_thickness: f32, inward: Vec3) -> f32 {
        let by_size = (self.size * share_of_thickness / inward.abs()).min_element();
        by_size.min(self.profile.max_displacement as f32)
    }

    /// `hit` is given a new car and a depth, and returns the depth that the law gives.
    fn check(&self, inward: Vec3, limit: f32, hit: impl Fn(&mut Car, f32) -> f32) {
        let mut deepest = 0.0_f32;
        for strength in STRENGTHS {
            let mut car = Car::new(self.size, self.profile.clone());
            let law = hit(&mut car, limit * strength).min(limit);
            let depth = car.depth(self.point, inward);
            let story = format!("{depth} m for {law} on {} at {}", self.size, self.point);
            assert!((depth - law).abs() <= law * LAW_TOLERANCE, "{story}");
            assert!(depth >= deepest * (1.0 - FALL_TOLERANCE), "{story}");
            assert!(strength < 1.0 || least_volume(&car) > 0.0, "{story}");
            deepest = deepest.max(depth);
        }
    }
}

fn trials(first_seed: u64) -> impl Iterator<Item = Trial> {
    let count = if is_thorough() { 300 } else { 20 };
    (first_seed..first_seed + count).map(Trial::new)
}

fn speed_for(car: &Car, depth: f32) -> f32 {
    car.settings.dents.min_impact_speed + depth / car.settings.dents.depth_per_speed
}

fn depth_of(event: Option<Event>) -> f32 {
    match event {
        Some(Event::Impact(impact)) => impact.depth(),
        _ => 0.0,
    }
}

#[test]
fn round_hits_from_any_direction() {
    for trial in trials(0) {
        let (inward, footprint) = (trial.slanting, Footprint::round(trial.radius));
        trial.check(inward, trial.limit(0.45, inward), |car, depth| {
            let impact = Impact::new(trial.point, inward, depth, footprint.clone());
            car.damage.apply(&car.settings, &Event::Impact(impact));
            depth
        });
    }
}

#[test]
fn walls_met_over_several_ticks() {
    for trial in trials(1000) {
        let (point, inward) = (trial.point, trial.square);
        trial.check(inward, trial.limit(0.45, inward), |car, depth| {
            let speed = speed_for(car, depth);
            for share in [0.3, 0.45, 0.25] {
                let mut blow = blow(point, inward, speed);
                blow.speed_squared *= share;
                car.absorb(&blow, &wall(point, inward));
            }
            depth
        });
    }
}

#[test]
fn poles() {
    for trial in trials(2000).filter(|trial| trial.square.y == 0.0) {
        let (point, inward) = (trial.point, trial.square);
        let pole = pole(point, inward, trial.radius / 2.0);
        trial.check(inward, trial.limit(0.45, inward), |car, depth| {
            depth_of(car.crash(point, inward, speed_for(car, depth / 2.0), &pole))
        });
    }
}

#[test]
fn explosions() {
    for trial in trials(3000) {
        trial.check(
            trial.square,
            trial.limit(0.45, trial.square),
            |car, depth| {
                let blast = Blast {
                    center: trial.point,
                    speed: speed_for(car, depth),
                    radius: trial.size.max_element() * (1.0 + trial.radius),
                };
                for impact in blast.impacts(car.body, &car.settings.dents) {
                    car.damage.apply(&car.settings, &Event::Impact(impact));
                }
                depth
            },
        );
    }
}

#[test]
fn presses_that_are_sudden_or_slow() {
    for (trial, steps) in trials(4000).zip([1_u8, 5].into_iter().cycle()) {
        let inward = trial.square;
        trial.check(inward, trial.limit(0.66, inward), |car, depth| {
            for step in 1..=steps {
                let depth = depth * f32::from(step) / f32::from(steps);
                car.crush(trial.point + inward * depth, inward);
            }
            depth
        });
    }
}

#[test]
fn a_slanting_hit_that_a_cap_behind_it_stops_goes_as_deep_as_there_is_room() {
    let cage = Zone {
        max_depth: 0.12,
        ..zone([0.07, -0.02, -0.79], [0.75, 0.18, 0.54], 2.0)
    };
    let profile = Profile {
        cell_size: 0.06,
        zones: vec![Some(cage)],
        ..Profile::default()
    };
    let (point, inward) = (Vec3::new(0.65, -0.054, 0.01), Vec3::new(-0.93, 0.28, -0.23));
    let mut deepest = 0.0_f32;
    for depth in [0.2, 0.3, 0.4, 0.5, 0.7] {
        let mut car = Car::new(KART, profile.clone());
        let added = car.poke(point, inward, depth);
        assert!(
            added >= deepest.max(0.19) * (1.0 - FALL_TOLERANCE),
            "{added}"
        );
        assert!(least_volume(&car) > 0.0);
        deepest = deepest.max(added);
    }
}

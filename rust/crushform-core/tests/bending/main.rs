//! A hard crash bends the frame. The body is the box of a sedan whose nose is +Z.

#[path = "../common/mod.rs"]
mod common;

mod crash_tests;
mod followers;
mod rules;
mod storing;

use common::{Car, pole, wall};
use crushform_core::{Event, Profile};
use glam::Vec3;

const SEDAN: Vec3 = Vec3::new(1.82, 1.3, 4.8);
const SIDE: Vec3 = Vec3::new(0.91, 0.0, 0.0);
const FRONT: Vec3 = Vec3::new(0.0, 0.0, 2.4);
/// Metres a second in a kilometre an hour.
const KMH: f32 = 1.0 / 3.6;

fn sedan() -> Car {
    Car::new(SEDAN, Profile::default())
}

impl Car {
    /// A pole of 254 mm meets a side, square on.
    fn side_pole(&mut self, point: Vec3, speed: f32) -> (Event, f32) {
        let inward = Vec3::NEG_X * point.x.signum();
        let pole = pole(point, inward, 0.127);
        self.wreck(point, inward, speed, &pole).unwrap()
    }

    fn flat_wall(&mut self, point: Vec3, inward: Vec3, speed: f32) {
        self.wreck(point, inward, speed, &wall(point, inward));
    }

    /// A wall covers this share of the nose, from the +X side.
    fn offset_wall(&mut self, overlap: f32, speed: f32) {
        let max = self.body.max;
        let edge = max.x * (1.0 - 2.0 * overlap);
        let point = Vec3::new((edge + max.x) / 2.0, 0.0, max.z);
        self.wreck(point, Vec3::NEG_Z, speed, &|at| {
            (max.z - at.z).max(edge - at.x)
        });
    }

    fn now(&self, point: Vec3) -> Vec3 {
        point + self.moved(point)
    }

    fn shortened(&self, from: Vec3, to: Vec3) -> f32 {
        from.distance(to) - self.now(from).distance(self.now(to))
    }

    fn wheelbase_lost(&self, x: f32) -> f32 {
        self.shortened(Vec3::new(x, -0.3, -1.4), Vec3::new(x, -0.3, 1.4))
    }

    /// Between the frames of the two ends of the longest axis.
    fn degrees_bent(&self) -> f32 {
        let end = Vec3::AXES[self.body.size().max_position()] * self.body.max;
        let [a, b] = [end, -end].map(|at| self.damage.lattice().bend_turn_at(at) * end);
        a.cross(b).length().atan2(a.dot(b)).to_degrees()
    }

    /// What the bend alone does to a point.
    fn carried(&self, point: Vec3) -> Vec3 {
        self.damage.lattice().bent_point(point) - point
    }
}

fn after_pole(kmh: f32) -> Car {
    let mut car = sedan();
    car.side_pole(SIDE, kmh * KMH);
    car
}

#[track_caller]
fn assert_within(value: f32, range: std::ops::Range<f32>) {
    assert!(range.contains(&value), "{value} is not in {range:?}");
}

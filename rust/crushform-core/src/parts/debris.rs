//! The rigid body that a fallen part becomes.

use glam::{Affine3A, IVec3, Vec3};

use crate::Bounds;

/// How many pieces the whole game keeps, and for how many seconds.
pub const DEFAULT_MAX_COUNT: u32 = 32;
pub const DEFAULT_LIFETIME: f64 = 30.0;
/// A piece shrinks away over the last of its life, for this many seconds at most.
pub const SHRINK_SECONDS: f64 = 0.5;
pub const FRICTION: f32 = 0.7;
pub const BOUNCE: f32 = 0.2;
/// For each second. A panel catches the air.
pub const LINEAR_DAMP: f32 = 0.3;
pub const ANGULAR_DAMP: f32 = 0.8;
/// The same for a wheel, which rolls on.
pub const ROLLING_DAMP: f32 = 0.3;

/// Kilograms for each square metre of a part's widest side, and the least that a part weighs.
const PANEL_MASS: f32 = 12.0;
const LIGHTEST: f32 = 0.2;
/// The least thickness of a piece's collision, in metres. Neither engine can rest a flat shape.
const THINNEST: f32 = 0.03;
/// In metres a second: how fast a piece springs away from its body, and upward.
const SPRING_OUT: f32 = 1.6;
const SPRING_UP: f32 = 2.0;
/// How fast it tumbles, in radians a second.
const TUMBLE: f32 = 4.0;

pub fn mass_of(bounds: Bounds) -> f32 {
    let size = bounds.size();
    let widest = (size * Vec3::new(size.y, size.z, size.x)).max_element();
    (widest * PANEL_MASS).max(LIGHTEST)
}

/// At most 26 corners of a convex shape round these points, which has a volume even if they are flat.
pub fn hull_of(points: &[Vec3]) -> Vec<Vec3> {
    let Some(bounds) = Bounds::around(points, Affine3A::IDENTITY) else {
        return Vec::new();
    };
    let mut hull = Vec::new();
    for index in (0..27).filter(|&index| index != 13) {
        let way = (IVec3::new(index % 3, index / 3 % 3, index / 9) - 1).as_vec3();
        // Measured in the box's own proportions, so that a thin panel keeps its corners.
        let axis = way / bounds.size().max(Vec3::splat(THINNEST));
        let furthest = points
            .iter()
            .max_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis)));
        hull.extend(furthest.map(|point| point + way.normalize() * THINNEST / 2.0));
    }
    hull
}

/// The velocity and the spin that a part gains as it tears off at `torn_at`, in the body's frame.
pub fn throw(part: Bounds, skin: Bounds, torn_at: Vec3) -> (Vec3, Vec3) {
    let outward = -skin.inward_at(part.center());
    let outward = outward.with_y(0.0).normalize_or_zero();
    let velocity = outward * SPRING_OUT + Vec3::Y * SPRING_UP;
    let axis = (torn_at - part.center()).cross(velocity);
    (velocity, axis.normalize_or(Vec3::Y.cross(outward)) * TUMBLE)
}

/// The velocity and the spin of a part that a crash squeezes out. It was pushed in along `push`, so
/// it leaves across that, and never into what hit it. Each `seed` leaves in its own way.
pub fn scatter(part: Bounds, skin: Bounds, push: Vec3, seed: u32) -> (Vec3, Vec3) {
    let [a, b, c, d] = seed.to_le_bytes().map(|byte| f32::from(byte) / 127.5 - 1.0);
    let sideways = push.cross(Vec3::Y).normalize_or(Vec3::X);
    let offset = (part.center() - skin.center()).dot(sideways);
    let side = sideways * (offset + a * 0.1).signum();
    let velocity = side * SPRING_OUT * (1.6 + 0.6 * b) + Vec3::Y * SPRING_UP * (1.2 + 0.4 * c);
    (velocity, Vec3::new(a, b, d).normalize_or_zero() * TUMBLE)
}

/// The velocity of a piece once what pushed it along `push` has stopped it.
pub fn stopped(velocity: Vec3, push: Vec3) -> Vec3 {
    // Taking away only the part along a slanting push would fling it off like a ramp.
    let head_on = velocity.normalize_or_zero().dot(push).min(0.0);
    velocity * (1.0 + head_on)
}

//! When a car must look closely at what lies ahead. In the open, one cheap look serves many ticks.

use glam::{Affine3A, Vec3};

use crate::Bounds;

/// How far ahead one look reaches, in seconds. Longer costs fewer looks in the open, and finds more
/// that is near.
const AHEAD: f32 = 0.25;
/// How long a car that is near something waits before it looks around again, in seconds.
const NEAR_FOR: f32 = 0.15;
/// How far a look reaches to the sides, in metres, so that the car can steer within it.
const LEEWAY: f32 = 0.4;
/// The sizes of looks are rounded up to steps, in metres, so that few query shapes serve all cars.
const SIZE_STEPS: Vec3 = Vec3::new(0.5, 0.25, 0.5);

/// What is lower than this, on a hull of this height, is a kerb.
pub fn kerb_height(height: f32) -> f32 {
    (0.2 * height).min(0.3)
}

/// A box to look for obstacles in.
pub struct Outlook {
    pub size: Vec3,
    /// From its middle to the world.
    pub pose: Affine3A,
}

#[derive(Default)]
pub struct Lookout {
    /// A box with nothing in it, and the way from the world to its space.
    clear: Option<(Bounds, Affine3A)>,
    /// Seconds until the next look is due.
    left: f32,
    /// What the world's count of changes was at the last look.
    changes: u64,
}

impl Lookout {
    /// Whether anything may lie in the car's way in this tick. `changes` counts the bodies that
    /// have come into the world, and `is_clear` asks the physics engine.
    pub fn is_near(
        &mut self,
        (hull, pose): (Bounds, Affine3A),
        velocity: Vec3,
        dt: f32,
        changes: u64,
        is_clear: impl FnOnce(Outlook) -> bool,
    ) -> bool {
        let kerb = kerb_height(hull.size().y);
        let above = |share: f32| Bounds {
            min: hull.min + Vec3::Y * kerb * share,
            ..hull
        };
        self.left -= dt;
        match self.clear {
            Some((clear, from_world)) if self.left > 0.0 && changes == self.changes => {
                let step = from_world.transform_vector3(velocity) * 1.5 * dt;
                let next = above(1.0).transformed(from_world * pose).shifted(step);
                if clear.contains(next.min) && clear.contains(next.max) {
                    return false;
                }
            }
            None if self.left > 0.0 => return true,
            _ => {}
        }

        let from_world = pose.inverse();
        let way = from_world.transform_vector3(velocity) * (AHEAD + 1.5 * dt);
        let mut wide = hull.grown(LEEWAY);
        wide.min.y = above(0.4).min.y;
        // Suspension bobs, and the ground under a car is no obstacle.
        let way = way.with_y(if way.y > -2.0 * AHEAD {
            way.y.max(0.0)
        } else {
            way.y
        });
        let swept = wide.union(wide.shifted(way));
        let size = (swept.size() / SIZE_STEPS).ceil() * SIZE_STEPS;
        let middle = swept.center().with_y(swept.min.y + size.y / 2.0);
        let outlook = Outlook {
            size,
            pose: pose * Affine3A::from_translation(middle),
        };
        let is_clear = size.is_finite() && is_clear(outlook);
        self.clear = is_clear.then(|| (Bounds::centered(middle, size), from_world));
        (self.left, self.changes) = (if is_clear { AHEAD } else { NEAR_FOR }, changes);
        !is_clear
    }
}

/// The places of the boxes that overlap, in pairs with the lower place first.
pub fn near_pairs(boxes: &[Bounds]) -> Vec<[usize; 2]> {
    let spread = boxes
        .iter()
        .copied()
        .reduce(Bounds::union)
        .unwrap_or_default();
    let axis = spread.size().max_position();
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_unstable_by(|a, b| boxes[*a].min[axis].total_cmp(&boxes[*b].min[axis]));
    let mut pairs = Vec::new();
    for (rank, &one) in order.iter().enumerate() {
        let in_reach = |other: &&usize| boxes[**other].min[axis] <= boxes[one].max[axis];
        for &other in order[rank + 1..].iter().take_while(in_reach) {
            if boxes[one].intersection(boxes[other]).size().min_element() >= 0.0 {
                pairs.push([one.min(other), one.max(other)]);
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

//! A part's stages, and the dents that bring them on.

use glam::{UVec3, Vec3};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Bounds, Lattice};

/// Points read along each side of a part's box. More find a smaller dent, and cost time at each hit.
const MOST_SAMPLES: f32 = 12.0;
/// A dent that grows by less than this, in metres, has only been rounded another way.
const LEAST_GROWTH: f32 = 1e-6;
/// How far rounding may take a mark from the point where it was made, in metres.
const SAME_POINT: f32 = 0.001;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    #[default]
    Attached,
    Loose,
    Detached,
}

impl Stage {
    /// The stage that a mark holds.
    pub fn of(stage: u8) -> Self {
        match stage {
            0 => Self::Attached,
            1 => Self::Loose,
            _ => Self::Detached,
        }
    }
}

/// The id of the mark of the part with this path from its body.
pub fn id_of(path: &str) -> u32 {
    xxh3_64(format!("part:{path}").as_bytes()) as u32
}

/// What makes one part give way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixing {
    /// The part at rest, in the body's frame.
    pub bounds: Bounds,
    /// In metres. At 0, no dent brings that stage on.
    pub loosen_depth: f32,
    pub detach_depth: f32,
}

impl Fixing {
    /// The stage that the dents call for, and where the deepest of them is.
    pub fn stage_in(&self, lattice: &Lattice) -> (Stage, Vec3) {
        let (depth, point) = deepest(lattice, self.bounds);
        (self.stage_at(depth), point)
    }

    /// How deep the deepest dent in its box is.
    pub fn depth_in(&self, lattice: &Lattice) -> f32 {
        deepest(lattice, self.bounds).0
    }

    /// As [`Self::stage_in`], if its dent has grown deeper than `depth`, which is brought up to
    /// date. A hit elsewhere does nothing to a part, however deep its old dents are.
    pub fn stage_if_deeper(&self, lattice: &Lattice, depth: &mut f32) -> Option<(Stage, Vec3)> {
        let (now, point) = deepest(lattice, self.bounds);
        (now > std::mem::replace(depth, now) + LEAST_GROWTH).then(|| (self.stage_at(now), point))
    }

    /// The shallowest dent that takes it past a stage, if any does.
    pub(super) fn depth_after(&self, stage: Stage) -> Option<f32> {
        let depths = [self.loosen_depth, self.detach_depth].into_iter();
        let later = depths.skip(stage as usize).filter(|depth| *depth > 0.0);
        later.reduce(f32::min)
    }

    pub(super) fn stage_at(&self, depth: f32) -> Stage {
        let reaches = |needed: f32| needed > 0.0 && depth >= needed;
        if reaches(self.detach_depth) {
            Stage::Detached
        } else if reaches(self.loosen_depth) {
            Stage::Loose
        } else {
            Stage::Attached
        }
    }

    /// Whether `point` is one that [`Self::stage_in`] can give, on a lattice of any cell size.
    pub(crate) fn could_mark(&self, point: Vec3) -> bool {
        let (offset, size) = (point - self.bounds.min, self.bounds.size());
        let is_sampled = |axis: usize| {
            (1..MOST_SAMPLES as u8).map(f32::from).any(|gaps| {
                let step = size[axis] / gaps;
                let slot = (offset[axis] / step).round().max(0.0).min(gaps);
                (offset[axis] - slot * step).abs() <= SAME_POINT
            })
        };
        (0..3).all(is_sampled)
    }
}

/// The deepest dent in a box, and where its metal rested. With no dent, the box's middle.
fn deepest(lattice: &Lattice, bounds: Bounds) -> (f32, Vec3) {
    let depth = |point| lattice.dent_at(point).length();
    deepest_of(lattice, bounds, MOST_SAMPLES, depth)
}

/// The greatest of a depth in a box, and where that is. It is read at up to `most` points a side.
pub(super) fn deepest_of(
    lattice: &Lattice,
    bounds: Bounds,
    most: f32,
    depth_at: impl Fn(Vec3) -> f32,
) -> (f32, Vec3) {
    let counts = (bounds.size() / lattice.layout().cell()).ceil() + 1.0;
    let counts = counts.max(Vec3::splat(2.0)).min(Vec3::splat(most));
    let (step, counts) = (bounds.size() / (counts - 1.0), counts.as_uvec3());
    let mut deepest = (0.0, bounds.center());
    for index in 0..counts.element_product() {
        let slot = UVec3::new(index, index / counts.x, index / (counts.x * counts.y)) % counts;
        let point = bounds.min + slot.as_vec3() * step;
        let depth = depth_at(point);
        if depth > deepest.0 {
            deepest = (depth, point);
        }
    }
    deepest
}

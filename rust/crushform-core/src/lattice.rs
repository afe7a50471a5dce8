//! The grid that holds a body's damage and dirt.

use glam::{IVec3, Mat3, Vec3, Vec4};
use xxhash_rust::xxh3::Xxh3Default;

use crate::codec::append;
use crate::dirt_layer::DirtLayer;
use crate::offsets::Offsets;
use crate::scratches::Scratch;
use crate::share::Share;
use crate::sparse::Sparse;
use crate::spine::{Spine, Warp};
use crate::{Bounds, Layout};

/// Everything at a node is a whole number, so that a copy can be exact. A layer takes no memory
/// until something is in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    layout: Layout,
    /// The dents, as they would lie if the body were not bent.
    pub(crate) offsets: Offsets,
    pub(crate) bent: Option<Box<Bent>>,
    pub(crate) wear: Sparse<Share>,
    pub(crate) scratches: Sparse<Scratch>,
    pub(crate) dirt: DirtLayer,
    /// The ways in which a press has pushed: bits 0 to 2 for +X, +Y and +Z, and 3 to 5 for the reverse.
    pub(crate) crushed_ways: u8,
}

/// A bend, and what follows from it and the dents.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bent {
    pub spine: Spine,
    pub warp: Warp,
    /// The dents, carried along by the warp.
    pub offsets: Offsets,
}

impl Lattice {
    pub(crate) fn new(layout: Layout) -> Self {
        let nodes = layout.node_count();
        Self {
            layout,
            offsets: Offsets::default(),
            bent: None,
            wear: Sparse::blank(nodes),
            scratches: Sparse::blank(nodes),
            dirt: DirtLayer::clean(nodes),
            crushed_ways: 0,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn is_dented(&self) -> bool {
        self.is_bent() || !self.offsets.are_at_rest()
    }

    pub fn is_bent(&self) -> bool {
        self.bent.is_some()
    }

    /// No point has moved further than this.
    pub fn reach(&self) -> f32 {
        self.moves().extent().length() * self.layout.step()
    }

    /// How far the metal that rested at `point` has moved, by dents and bending together.
    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        self.blend(point, |node| self.displacement(node))
    }

    /// The local damage at `point`: how far its metal would have moved if the body had not bent.
    /// Metal that a bend has only carried along has none.
    pub fn dent_at(&self, point: Vec3) -> Vec3 {
        self.blend(point, |node| self.dent(node))
    }

    /// False only if [`Self::dent_at`] is shorter than `depth` throughout a box. It reads the nodes
    /// around the box, which is much faster than reading points in it.
    pub(crate) fn may_have_dent_in(&self, bounds: Bounds, depth: f32) -> bool {
        let grid = self.layout.bounds();
        let around = Bounds {
            min: grid.closest_point(bounds.min) - self.layout.cell(),
            max: grid.closest_point(bounds.max) + self.layout.cell(),
        };
        // Blending rounds, so a node that is nearly deep enough counts.
        let least = 0.99 * depth / self.layout.step();
        (self.layout.rows_in(around)).any(|(nodes, _)| self.offsets.any_beyond(nodes, least))
    }

    /// How far the bend alone has forced a box out of shape: the most metres that any of its edges
    /// and diagonals has gained or lost. It is 0 for a box that was only carried along.
    pub fn distortion_of(&self, bounds: Bounds) -> f32 {
        let Some(warp) = self.warp() else { return 0.0 };
        let corners = bounds.corners().map(|rest| (rest, warp.place(rest)));
        let pairs = corners
            .iter()
            .flat_map(|a| corners.iter().map(move |b| (a, b)));
        let changes = pairs.map(|(a, b)| (a.0.distance(b.0) - a.1.distance(b.1)).abs());
        changes.fold(0.0, f32::max)
    }

    /// Where the bend takes a point of the straight body.
    pub fn bent_point(&self, point: Vec3) -> Vec3 {
        self.warp().map_or(point, |warp| warp.place(point))
    }

    /// Where a point of the bent body would be if that were straight.
    pub fn straight_point(&self, point: Vec3) -> Vec3 {
        self.warp().map_or(point, |warp| warp.origin_of(point))
    }

    /// How the bend has turned the frame at a point of the straight body.
    pub fn bend_turn_at(&self, point: Vec3) -> Mat3 {
        self.warp()
            .map_or(Mat3::IDENTITY, |warp| warp.turn_at(point))
    }

    /// The share of the paint lost at `point`, 0 to 1.
    pub fn wear_at(&self, point: Vec3) -> f32 {
        self.blend(point, |node| self.wear.get(node).get())
    }

    /// The share of the paint that scratch lines cover at `point`, 0 to 1.
    pub fn scratch_at(&self, point: Vec3) -> f32 {
        self.blend(point, |node| self.scratches.get(node).cover.get())
    }

    /// The axis of the strongest lines at `point`: a unit vector, or zero where there are none.
    pub fn scratch_direction_at(&self, point: Vec3) -> Vec3 {
        self.strongest_scratch(point).axis()
    }

    /// Each [`DirtKind`](crate::DirtKind) in turn, 0 to 1.
    pub fn dirt_at(&self, point: Vec3) -> Vec4 {
        self.blend(point, |node| self.dirt.get(node))
    }

    /// Equal for equal damage and dirt, on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        let nodes = 0..self.layout.node_count();
        let words = nodes.clone().map(|node| {
            self.offset(node)
                .extend(self.wear.get(node).bits().into())
                .to_array()
                .map(i32::to_le_bytes)
        });
        hasher.update(words.collect::<Vec<_>>().as_flattened().as_flattened());
        (nodes.clone()).for_each(|node| self.scratches.get(node).hash_into(&mut hasher));
        self.dirt.hash_into(nodes, &mut hasher);
        hasher.update(&[self.crushed_ways]);
        if let Some(spine) = self.spine() {
            hasher.update(&append(spine, Vec::new()));
        }
        hasher.digest()
    }

    /// In units of [`Layout::step`].
    pub(crate) fn offset(&self, node: usize) -> IVec3 {
        self.offsets.get(node).as_ivec3()
    }

    /// For a node that is at rest.
    pub(crate) fn set_offset(&mut self, node: usize, offset: IVec3) {
        if offset != IVec3::ZERO {
            self.offsets.allocate(&self.layout);
            self.offsets.set(node, offset.as_vec3());
        }
    }

    pub(crate) fn dent(&self, node: usize) -> Vec3 {
        self.offsets.get(node) * self.layout.step()
    }

    pub(crate) fn displacement(&self, node: usize) -> Vec3 {
        self.moves().get(node) * self.layout.step()
    }

    /// How far each node has moved in all.
    pub(crate) fn moves(&self) -> &Offsets {
        self.bent.as_ref().map_or(&self.offsets, |it| &it.offsets)
    }

    pub(crate) fn spine(&self) -> Option<&Spine> {
        self.bent.as_ref().map(|bent| &bent.spine)
    }

    pub(crate) fn warp(&self) -> Option<&Warp> {
        self.bent.as_ref().map(|bent| &bent.warp)
    }

    fn blend<T: std::ops::Mul<f32, Output = T> + std::iter::Sum>(
        &self,
        point: Vec3,
        value: impl Fn(usize) -> T,
    ) -> T {
        self.layout
            .weights(point)
            .iter()
            .map(|&(node, weight)| value(node) * weight)
            .sum()
    }

    pub(crate) fn strongest_scratch(&self, point: Vec3) -> Scratch {
        let around = self.layout.weights(point).map(|(node, weight)| {
            (
                self.scratches.get(node),
                self.scratches.get(node).cover.get() * weight,
            )
        });
        around
            .into_iter()
            .fold((Scratch::default(), 0.0), |best, next| {
                if next.1 > best.1 { next } else { best }
            })
            .0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Settings;

    const CAR: Vec3 = Vec3::new(1.8, 1.2, 4.4);

    fn point(reach: f32) -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(-reach..reach).prop_map(Vec3::from_array)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_box_may_have_every_dent_that_it_has_and_none_far_off(at in point(0.7), corner in 0..8_usize, size in point(0.3)) {
            let car = Bounds::centered(Vec3::ZERO, CAR);
            let layout = Layout::fit(&Settings::default().lattice, car, car).unwrap();
            let (mut lattice, at) = (Lattice::new(layout), at * CAR);
            let node = layout.weights(at)[corner].0;
            lattice.offsets.allocate(&layout);
            lattice.offsets.set(node, Vec3::new(300.0, -400.0, 0.0));
            let bounds = Bounds { min: at.min(at + size), max: at.max(at + size) };
            let depth = lattice.dent_at(at).length();
            prop_assert!(depth == 0.0 || lattice.may_have_dent_in(bounds, depth));
            prop_assert!(!lattice.may_have_dent_in(bounds, 510.0 * layout.step()));
            let away = bounds.shifted(Vec3::Z * -2.0 * at.z.signum());
            prop_assert!(!lattice.may_have_dent_in(away, layout.step()));
        }
    }
}

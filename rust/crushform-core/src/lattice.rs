//! The grid that holds a body's damage.

use glam::{IVec3, Vec3};
use half::f16;
use xxhash_rust::xxh3::Xxh3Default;

use crate::Layout;

const FULL_WEAR: f32 = u16::MAX as f32;

/// Displacement and wear at each node. Both are whole numbers, so a copy can be exact.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    layout: Layout,
    /// In units of [`Layout::step`].
    pub(crate) offsets: Vec<IVec3>,
    wear: Vec<u16>,
}

impl Lattice {
    pub(crate) fn new(layout: Layout) -> Self {
        let nodes = layout.node_count();
        Self {
            layout,
            offsets: vec![IVec3::ZERO; nodes],
            wear: vec![0; nodes],
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn is_whole(&self) -> bool {
        self.offsets.iter().all(|&offset| offset == IVec3::ZERO)
            && self.wear.iter().all(|&w| w == 0)
    }

    /// How far the metal that rested at `point` has moved.
    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        self.layout
            .weights(point)
            .iter()
            .map(|&(i, weight)| self.displacement(i) * weight)
            .sum()
    }

    /// The share of the paint lost at `point`, 0 to 1.
    pub fn wear_at(&self, point: Vec3) -> f32 {
        self.layout
            .weights(point)
            .iter()
            .map(|&(i, weight)| self.wear(i) * weight)
            .sum()
    }

    /// The 3D texture that the shader reads: displacement in RGB, wear in A.
    pub fn texels(&self) -> Vec<[f16; 4]> {
        (0..self.offsets.len())
            .map(|i| {
                self.displacement(i)
                    .extend(self.wear(i))
                    .to_array()
                    .map(f16::from_f32)
            })
            .collect()
    }

    /// Equal for equal damage, on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        for (offset, &wear) in self.offsets.iter().zip(&self.wear) {
            hasher.update(
                offset
                    .extend(wear.into())
                    .to_array()
                    .map(i32::to_le_bytes)
                    .as_flattened(),
            );
        }
        hasher.digest()
    }

    pub(crate) fn displacement(&self, node: usize) -> Vec3 {
        self.offsets[node].as_vec3() * self.layout.step()
    }

    fn wear(&self, node: usize) -> f32 {
        f32::from(self.wear[node]) / FULL_WEAR
    }

    /// Adds wear up to `cap`. Wear that is already past the cap stays.
    pub(crate) fn add_wear(&mut self, node: usize, amount: f32, cap: f32) {
        let worn = self.wear[node].saturating_add((amount * FULL_WEAR).round() as u16);
        self.wear[node] = worn.min((cap * FULL_WEAR) as u16).max(self.wear[node]);
    }
}

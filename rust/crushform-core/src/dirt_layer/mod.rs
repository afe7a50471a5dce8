//! The dirt at each node.

mod amounts;
mod doses;
mod kind;
mod rounding;

use glam::Vec4;
use half::f16;
use half::slice::HalfFloatSliceExt;
use xxhash_rust::xxh3::Xxh3Default;

pub(crate) use amounts::{FULL, fade, in_steps, pay};
pub use doses::Dose;
pub(crate) use doses::Doses;
pub use kind::DirtKind;
pub use rounding::Rounding;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DirtLayer {
    nodes: Vec<[i16; 4]>,
    /// Counted as they change, so that a dry body is never searched.
    wet_nodes: usize,
    pub doses: Doses,
}

impl DirtLayer {
    pub fn clean(nodes: usize) -> Self {
        Self {
            nodes: vec![[0; 4]; nodes],
            wet_nodes: 0,
            doses: Doses::default(),
        }
    }

    pub fn is_wet(&self) -> bool {
        self.wet_nodes > 0
    }

    /// A body that has come clean owes nothing, and so is the same as a new one.
    pub fn forgive_if_clean(&mut self) {
        if self.doses != Doses::default() && self.nodes.iter().all(|&node| node == [0; 4]) {
            self.doses = Doses::default();
        }
    }

    /// Each kind, in thousandths.
    pub fn steps(&self, node: usize) -> [i16; 4] {
        self.nodes[node]
    }

    /// Each kind, from 0 to 1.
    pub fn get(&self, node: usize) -> Vec4 {
        Vec4::from_array(self.nodes[node].map(f32::from)) / f32::from(FULL)
    }

    pub fn set(&mut self, node: usize, amounts: Vec4) {
        self.put(node, amounts.to_array().map(in_steps));
    }

    /// In thousandths.
    pub fn add(&mut self, node: usize, amounts: [i16; 4]) {
        let held = self.nodes[node];
        self.put(
            node,
            std::array::from_fn(|i| held[i].saturating_add(amounts[i])),
        );
    }

    /// In thousandths. What is already past the cap stays.
    pub fn add_up_to(&mut self, node: usize, kind: DirtKind, added: i16, cap: i16) {
        let mut amounts = self.nodes[node];
        let held = &mut amounts[kind as usize];
        *held = held.saturating_add(added).min(cap.max(*held));
        self.put(node, amounts);
    }

    /// Takes `amount`, from 0 to 1, of every kind.
    pub fn rub(&mut self, node: usize, amount: f32) {
        self.add(node, [in_steps(-amount); 4]);
    }

    pub fn texels(&self) -> Vec<[f16; 4]> {
        let mut texels = vec![[f16::ZERO; 4]; self.nodes.len()];
        let steps = self.nodes.as_flattened();
        if steps.iter().fold(0, |bits, steps| bits | steps) != 0 {
            let level = |&steps: &i16| f32::from(steps) / FULL as f32;
            let levels: Vec<f32> = steps.iter().map(level).collect();
            texels.as_flattened_mut().convert_from_f32_slice(&levels);
        }
        texels
    }

    pub fn hash_into(&self, hasher: &mut Xxh3Default) {
        self.nodes
            .iter()
            .for_each(|node| hasher.update(node.map(i16::to_le_bytes).as_flattened()));
        if self.doses != Doses::default() {
            hasher.update(&crate::codec::append(&self.doses, Vec::new()));
        }
    }

    fn put(&mut self, node: usize, amounts: [i16; 4]) {
        let wet = |amounts: [i16; 4]| usize::from(amounts[DirtKind::Wet as usize] > 0);
        self.wet_nodes = self.wet_nodes + wet(amounts) - wet(self.nodes[node]);
        self.nodes[node] = amounts.map(|amount| amount.clamp(0, FULL));
    }
}

//! The dirt at each node.

use glam::Vec4;
use xxhash_rust::xxh3::Xxh3Default;

/// The stored value of a full coat. Finer steps would make a saved body larger.
const FULL: i16 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DirtLayer(Vec<[i16; 4]>);

impl DirtLayer {
    pub fn clean(nodes: usize) -> Self {
        Self(vec![[0; 4]; nodes])
    }

    /// Each kind, from 0 to 1.
    pub fn get(&self, node: usize) -> Vec4 {
        Vec4::from_array(self.0[node].map(f32::from)) / f32::from(FULL)
    }

    pub fn set(&mut self, node: usize, amounts: Vec4) {
        self.0[node] = (amounts * f32::from(FULL))
            .round()
            .to_array()
            .map(|amount| amount as i16);
    }

    /// In thousandths.
    pub fn add(&mut self, node: usize, amounts: [i16; 4]) {
        for (held, amount) in self.0[node].iter_mut().zip(amounts) {
            *held = held.saturating_add(amount).clamp(0, FULL);
        }
    }

    /// Takes `amount`, from 0 to 1, of every kind.
    pub fn rub(&mut self, node: usize, amount: f32) {
        self.add(node, [(-amount * f32::from(FULL)).round() as i16; 4]);
    }

    pub fn texels(&self) -> Vec<[u8; 4]> {
        (0..self.0.len())
            .map(|node| {
                (self.get(node) * 255.0)
                    .round()
                    .to_array()
                    .map(|level| level as u8)
            })
            .collect()
    }

    pub fn hash_into(&self, hasher: &mut Xxh3Default) {
        self.0
            .iter()
            .for_each(|node| hasher.update(node.map(i16::to_le_bytes).as_flattened()));
    }
}

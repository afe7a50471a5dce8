//! The dirt at each node.

mod amounts;
mod doses;
mod kind;
mod rounding;

use std::ops::Range;

use glam::Vec4;
use xxhash_rust::xxh3::Xxh3Default;

use crate::lanes::WIDTH;
use crate::sparse::Sparse;
pub(crate) use amounts::{FULL, Steps, fade, in_steps, nearest_of_each, pay};
pub use doses::Dose;
pub(crate) use doses::Doses;
pub use kind::DirtKind;
pub use rounding::Rounding;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DirtLayer {
    /// Thousandths of each kind. There is room for a whole batch that starts at the last node.
    kinds: [Sparse<i16>; 4],
    pub doses: Doses,
}

impl DirtLayer {
    pub fn clean(nodes: usize) -> Self {
        Self {
            kinds: std::array::from_fn(|_| Sparse::blank(nodes + WIDTH)),
            doses: Doses::default(),
        }
    }

    pub fn is_wet(&self) -> bool {
        !self.kinds[DirtKind::Wet as usize].is_blank()
    }

    pub fn is_clean(&self) -> bool {
        self.kinds.iter().all(Sparse::is_blank)
    }

    /// Call it at the end of any event that may have removed dirt.
    pub fn trim(&mut self) {
        self.kinds.iter_mut().for_each(Sparse::trim);
    }

    /// A body that has come clean owes nothing, and so is the same as a new one.
    pub fn forgive_if_clean(&mut self) {
        self.trim();
        if self.is_clean() {
            self.doses = Doses::default();
        }
    }

    /// Each kind, in thousandths.
    pub fn steps(&self, node: usize) -> [i16; 4] {
        self.kinds.each_ref().map(|kind| kind.get(node))
    }

    /// The thousandths at every node, or none if the body has no dirt of this kind.
    pub fn of_kind(&self, kind: DirtKind) -> &[i16] {
        self.kinds[kind as usize].values()
    }

    /// Each kind, from 0 to 1.
    pub fn get(&self, node: usize) -> Vec4 {
        Vec4::from_array(self.steps(node).map(f32::from)) / f32::from(FULL)
    }

    pub fn set(&mut self, node: usize, amounts: Vec4) {
        for (kind, amount) in self.kinds.iter_mut().zip(amounts.to_array()) {
            kind.set(node, in_steps(amount).clamp(0, FULL));
        }
    }

    /// In thousandths.
    pub fn add(&mut self, node: usize, amounts: [i16; 4]) {
        for (kind, amount) in self.kinds.iter_mut().zip(amounts) {
            kind.update(node, |held| *held = with_added(*held, amount));
        }
    }

    /// The same for the first `count` nodes.
    pub fn coat(&mut self, count: usize, amounts: [i16; 4]) {
        for (kind, amount) in self.kinds.iter_mut().zip(amounts) {
            if amount > 0 || amount < 0 && !kind.is_blank() {
                let nodes = kind.values_mut()[..count].iter_mut();
                nodes.for_each(|held| *held = with_added(*held, amount));
            }
        }
    }

    /// In thousandths. What is already past the cap stays.
    pub fn add_up_to(&mut self, node: usize, kind: DirtKind, added: i16, cap: i16) {
        self.kinds[kind as usize].update(node, |held| *held = capped(*held, added, cap));
    }

    /// The same for the eight nodes from `first` on.
    #[inline(always)]
    pub fn add_batch_up_to(&mut self, first: usize, kind: DirtKind, added: Steps, caps: Steps) {
        let nodes = &mut self.kinds[kind as usize].values_mut()[first..first + WIDTH];
        for (lane, held) in nodes.iter_mut().enumerate() {
            *held = capped(*held, added[lane], caps[lane]);
        }
    }

    /// Takes `amount`, from 0 to 1, of every kind.
    pub fn rub(&mut self, node: usize, amount: f32) {
        self.add(node, [in_steps(-amount); 4]);
    }

    pub fn hash_into(&self, nodes: Range<usize>, hasher: &mut Xxh3Default) {
        nodes.for_each(|node| hasher.update(self.steps(node).map(i16::to_le_bytes).as_flattened()));
        if self.doses != Doses::default() {
            hasher.update(&crate::codec::append(&self.doses, Vec::new()));
        }
    }
}

#[inline(always)]
fn with_added(held: i16, added: i16) -> i16 {
    held.saturating_add(added).clamp(0, FULL)
}

#[inline(always)]
fn capped(held: i16, added: i16, cap: i16) -> i16 {
    with_added(held, added).min(cap.max(held))
}

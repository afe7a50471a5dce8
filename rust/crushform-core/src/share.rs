//! An amount from 0 to 1 that only grows.

const FULL: f32 = u16::MAX as f32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Share(u16);

impl Share {
    pub fn get(self) -> f32 {
        f32::from(self.0) / FULL
    }

    pub fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    /// Adds up to `cap`. What is already past the cap stays.
    pub fn add(&mut self, amount: f32, cap: f32) {
        let grown = self.0.saturating_add((amount * FULL).round() as u16);
        self.0 = grown.min((cap * FULL) as u16).max(self.0);
    }
}

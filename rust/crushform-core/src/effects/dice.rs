//! Seeded chance, so that a sound or a sprite is the same in every run.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, rolls: 0 }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.rolls += 1;
        let bits = xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.seed) >> 40;
        low + (high - low) * bits as f32 / (1 << 24) as f32
    }

    /// Every octave between the two is as likely.
    pub fn pitch(&mut self, low: f32, high: f32) -> f32 {
        low * (high / low).powf(self.between(0.0, 1.0))
    }
}

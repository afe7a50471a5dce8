//! The rules of sparks, flakes, crumbs, smoke and sound, and the samples and pixels that they use.

mod dice;
mod engine;
pub mod pool;
mod puff;
mod sounds;
mod sprays;

pub use engine::{Smoke, smoke};
pub use puff::{PUFF_SIDE, puff};
pub use sounds::{Playing, SAMPLE_RATE, Sound};
pub use sprays::{Spray, lens_colour, usual_colour};

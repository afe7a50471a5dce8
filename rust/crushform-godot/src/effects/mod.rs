//! The particles and sounds of CrushformEffects, and the pool that all cars share them from.

mod paint;
pub mod particles;
pub mod pool;
pub mod sounds;
mod warm_up;

pub use paint::paint_colour;
pub use warm_up::WarmUp;

/// Makes what all cars share, so that the first crash does not wait for it.
pub fn prepare() {
    particles::prepare();
    sounds::prepare();
}

pub fn shut_down() {
    particles::clear_cache();
    sounds::shut_down();
}

//! The physics tick, read from the engine once for all bodies.

use std::cell::Cell;

use godot::classes::Engine;
use godot::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Tick {
    pub number: u64,
    /// In seconds.
    pub dt: f32,
}

thread_local! {
    static NOW: Cell<Tick> = Cell::default();
}

/// Holds while any deformer is at work.
pub fn now() -> Tick {
    NOW.get()
}

/// Call it as each tick begins.
pub fn set(tree: &Gd<SceneTree>) {
    let dt = tree
        .get_root()
        .map(|root| root.get_physics_process_delta_time());
    NOW.set(Tick {
        number: Engine::singleton().get_physics_frames(),
        dt: dt.unwrap_or(0.0) as f32,
    });
}

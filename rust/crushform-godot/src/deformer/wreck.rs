//! The deformer's methods for damage that matters to a game.

use super::*;

pub fn default_thresholds() -> PackedFloat64Array {
    [0.25, 0.5, 0.75].into()
}

#[derive(Default)]
pub struct State {}

impl CrushformDeformer {
    /// Late in every physics tick, while the deformer is at work.
    pub(super) fn wreck_tick(&mut self, _dt: f32) {}

    /// Just before `damage_changed` is emitted.
    pub(super) fn wreck_changed(&mut self) {}

    /// The deformer is leaving its body.
    pub(super) fn release_wreck(&mut self) {}
}

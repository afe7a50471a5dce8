//! The deformer's part in what is drawn: glass, and dents that ease in.

use super::*;

pub const DEFAULT_EASE_TIME: f64 = 0.1;

#[derive(Default)]
pub struct State {}

impl CrushformDeformer {
    /// Every frame, while the deformer is at work.
    pub(super) fn looks_frame(&mut self) {}

    /// At the end of a frame or tick in which something changed.
    pub(super) fn show(&mut self, _is_reshaped: bool) {
        self.body.iter_mut().for_each(Body::upload);
    }
}

//! Keeps a node's configuration warnings up to date in the editor, which hears of no edit of another
//! node, a shape or a material.

use godot::prelude::*;

/// Seconds between checks.
const INTERVAL: f64 = 1.0;

#[derive(Default)]
pub struct EditorWarnings {
    shown: PackedStringArray,
    seconds: f64,
}

impl EditorWarnings {
    /// Call it in every frame.
    pub fn is_due(&mut self, node: &Gd<Node>) -> bool {
        self.seconds += node.get_process_delta_time();
        self.seconds >= INTERVAL
    }

    pub fn show(&mut self, warnings: PackedStringArray, node: &mut Gd<Node>) {
        self.seconds = 0.0;
        if std::mem::replace(&mut self.shown, warnings) != self.shown {
            node.call_deferred("update_configuration_warnings", &[]);
        }
    }
}

//! Keeps Godot from crashing at the end of the first `--import` of a project with this addon.
//!
//! When the editor finds a new extension, it reloads its help on a thread, and leaves the last step
//! to a deferred call. If the editor quits before that thread ends, the call is made after the help
//! has been freed (godotengine/godot#111048). Waiting for the thread gets the call made in time.

use godot::classes::{EditorInterface, EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

/// The editor adds this by itself, whether or not the addon's own plugin is on.
#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorPlugin)]
struct CrushformFirstImport {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for CrushformFirstImport {
    /// Godot adds an extension's plugins by a deferred call, so the thread has started by now.
    fn enter_tree(&mut self) {
        wait_for_help();
    }
}

/// Godot has no call for this alone, but it waits before it looks for the help of a script.
fn wait_for_help() {
    let mut unlisted = GDScript::new_gd();
    unlisted.set_source_code("extends RefCounted");
    unlisted.reload();
    if let Some(mut editor) = EditorInterface::singleton().get_script_editor() {
        editor.clear_docs_from_script(&unlisted);
    }
}

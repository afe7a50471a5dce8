//! The GDExtension: it converts Godot's data, calls the core, and emits signals.

pub mod materials;
pub mod wiring;

#[allow(unsafe_code, reason = "gdext's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Crushform;

    #[gdextension]
    unsafe impl ExtensionLibrary for Crushform {}
}

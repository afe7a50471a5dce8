//! The GDExtension: it converts Godot's data, calls the core, and emits signals.

mod body;
mod contacts;
mod convert;
mod deformer;
mod dirt;
mod hull;
mod materials;
mod profile;
mod project_settings;
mod texture;
mod watch;
mod wiring;

#[allow(unsafe_code, reason = "gdext's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Crushform;

    #[gdextension]
    unsafe impl ExtensionLibrary for Crushform {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::project_settings::register();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::MainLoop {
                crate::wiring::clear_caches();
                crate::materials::clear_caches();
            }
        }
    }
}

//! The GDExtension: it converts Godot's data, calls the core, and emits signals.

mod body;
mod contacts;
mod convert;
mod debug;
mod deformer;
mod dirt;
mod display;
mod export;
mod help;
mod hull;
mod materials;
mod net;
mod parts;
mod preview;
mod profile;
mod project_settings;
mod texture;
mod watch;
mod wiring;
mod wreck;
mod zone;

#[allow(unsafe_code, reason = "gdext's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Crushform;

    #[gdextension]
    unsafe impl ExtensionLibrary for Crushform {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Core {
                crate::help::allow_in_exports();
            }
            if stage == InitStage::Editor {
                crate::help::describe_zone_box();
            }
            if stage == InitStage::Scene {
                crate::project_settings::register();
                crate::parts::register_settings();
            }
            if stage == InitStage::MainLoop {
                crate::net::start_up();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::MainLoop {
                crate::parts::shut_down();
                crate::wiring::clear_caches();
                crate::materials::clear_caches();
            }
        }
    }
}

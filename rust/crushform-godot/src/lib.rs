//! The GDExtension: it converts Godot's data, calls the core, and emits signals.

mod body;
mod clock;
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
mod monitors;
mod net;
mod parts;
mod preview;
mod profile;
mod project_settings;
mod task;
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
                crate::monitors::start_up();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::MainLoop {
                crate::task::shut_down();
                crate::monitors::shut_down();
                crate::parts::shut_down();
                crate::texture::clear_caches();
                crate::wiring::clear_caches();
                crate::materials::clear_caches();
            }
        }
    }
}

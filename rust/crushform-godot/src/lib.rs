//! The GDExtension: it converts Godot's data, calls the core, and emits signals.

#![allow(
    clippy::arc_with_non_send_sync,
    reason = "a car outside the tree may be freed on any thread, so what it shares is counted atomically"
)]

mod effects;
mod engine;
mod model;
mod net;
mod nodes;
mod physics;
mod render;
mod settings;
mod tools;
mod world;

#[allow(unsafe_code, reason = "gdext's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Crushform;

    #[gdextension]
    unsafe impl ExtensionLibrary for Crushform {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Core {
                crate::tools::help::allow_in_exports();
            }
            if stage == InitStage::Editor {
                crate::tools::help::describe_zone_box();
            }
            if stage == InitStage::Scene {
                crate::settings::project::register();
            }
            if stage == InitStage::MainLoop {
                crate::world::start_up();
                crate::engine::counters::start_up();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::MainLoop {
                crate::engine::task::shut_down();
                crate::engine::counters::shut_down();
                crate::world::shut_down();
                crate::effects::shut_down();
                crate::render::texture::clear_caches();
                crate::model::clear_caches();
                crate::model::ShaderUse::clear_cache();
                crate::render::materials::clear_caches();
            }
        }
    }
}

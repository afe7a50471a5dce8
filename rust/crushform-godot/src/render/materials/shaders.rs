//! Shares each generated shader between all the materials that need it.

use std::cell::RefCell;
use std::collections::HashMap;

use crushform_core::shading::{Limits, Recipe, Renderer};
use godot::classes::{RenderingServer, Shader};
use godot::prelude::*;
use godot::sys::GdextBuild;

/// `RenderingDevice.LIMIT_MAX_SHADER_VARYINGS`, which Godot answers but does not list.
const LIMIT_MAX_SHADER_VARYINGS: i32 = 48;

thread_local! {
    /// Kept after their last material goes, so that a respawn compiles nothing.
    static SHADERS: RefCell<HashMap<Recipe, Gd<Shader>>> = RefCell::default();
}

/// What this game's GPU leaves for a material.
pub fn limits() -> Limits {
    let server = RenderingServer::singleton();
    let (major, minor, _) = GdextBuild::godot_runtime_version_triple();
    let varyings = (server.get_rendering_device())
        .map(|mut device| device.call("limit_get", vslice![LIMIT_MAX_SHADER_VARYINGS]));
    Limits {
        renderer: Renderer::named(&server.get_current_rendering_method().to_string()),
        version: (major, minor),
        varyings: varyings.and_then(|count| usize::try_from(count.try_to::<i64>().ok()?).ok()),
    }
}

pub fn shared(recipe: Recipe) -> Gd<Shader> {
    // Another thread's cache could not be cleared before the engine shuts down.
    if !godot::sys::is_main_thread() {
        return assemble(&recipe);
    }
    SHADERS.with_borrow_mut(|shaders| shaders.entry(recipe).or_insert_with_key(assemble).clone())
}

pub fn backing_shader() -> Gd<Shader> {
    shared(Recipe::backing())
}

/// Frees the shared shaders. Call it when the extension unloads.
pub fn clear_caches() {
    SHADERS.take();
}

fn assemble(recipe: &Recipe) -> Gd<Shader> {
    let mut shader = Shader::new_gd();
    shader.set_code(&recipe.code());
    shader
}

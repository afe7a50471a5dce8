//! Assembles generated shaders, and shares each between all the materials that need it.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::Shader;
use godot::prelude::*;

use super::Marks;

// Inlined, because an export leaves out files that only text made at run time includes.
const DEFORM: &str = include_str!("../../../../shaders/cf_deform.gdshaderinc");
pub const PAINT: &str = include_str!("../../../../shaders/cf_paint.gdshaderinc");
const NO_MATERIAL: &str = include_str!("../../../../shaders/templates/no_material.gdshaderinc");
const STANDARD: &str = concat!(
    include_str!("../../../../shaders/templates/standard_common.gdshaderinc"),
    include_str!("../../../../shaders/templates/standard_vertex.gdshaderinc"),
    include_str!("../../../../shaders/templates/standard_fragment.gdshaderinc"),
);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Template {
    NoMaterial,
    Standard,
}

#[derive(PartialEq, Eq, Hash)]
struct Recipe {
    template: Template,
    header: String,
    marks: Marks,
}

thread_local! {
    /// Kept after their last material goes, so that a respawn compiles nothing.
    static SHADERS: RefCell<HashMap<Recipe, Gd<Shader>>> = RefCell::default();
}

pub fn shared(template: Template, header: String, marks: Marks) -> Gd<Shader> {
    let recipe = Recipe {
        template,
        header,
        marks,
    };
    // Another thread's cache could not be cleared before the engine shuts down.
    if !godot::sys::is_main_thread() {
        return assemble(&recipe);
    }
    SHADERS.with_borrow_mut(|shaders| shaders.entry(recipe).or_insert_with_key(assemble).clone())
}

/// Frees the shared shaders. Call it when the extension unloads.
pub fn clear_caches() {
    SHADERS.take();
}

fn assemble(recipe: &Recipe) -> Gd<Shader> {
    let Recipe { header, marks, .. } = recipe;
    let paint = if *marks == Marks::None { "" } else { PAINT };
    let body = match recipe.template {
        Template::NoMaterial => NO_MATERIAL,
        Template::Standard => STANDARD,
    };
    let (with_dirt, with_paint) = (
        u8::from(*marks != Marks::None),
        u8::from(*marks == Marks::Paint),
    );
    let mut shader = Shader::new_gd();
    shader.set_code(&format!(
        "shader_type spatial;\n{header}#define CF_WITH_DIRT {with_dirt}\n#define CF_WITH_PAINT {with_paint}\n{DEFORM}\n{paint}\n{body}"
    ));
    shader
}

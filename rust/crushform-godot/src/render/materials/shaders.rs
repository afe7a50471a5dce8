//! Assembles generated shaders, and shares each between all the materials that need it.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::Shader;
use godot::prelude::*;

use super::coating::{Coating, Extras};

// Inlined, because an export leaves out files that only text made at run time includes.
const DEFORM: &str = include_str!("../../../../../shaders/cf_deform.gdshaderinc");
const PAINT: &str = include_str!("../../../../../shaders/cf_paint.gdshaderinc");
const GLASS: &str = include_str!("../../../../../shaders/cf_glass.gdshaderinc");
const NO_MATERIAL: &str = include_str!("../../../../../shaders/templates/no_material.gdshaderinc");
const STANDARD: &str = concat!(
    include_str!("../../../../../shaders/templates/standard_common.gdshaderinc"),
    include_str!("../../../../../shaders/templates/standard_vertex.gdshaderinc"),
    include_str!("../../../../../shaders/templates/standard_fragment.gdshaderinc"),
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
    extras: Extras,
}

thread_local! {
    /// Kept after their last material goes, so that a respawn compiles nothing.
    static SHADERS: RefCell<HashMap<Recipe, Gd<Shader>>> = RefCell::default();
}

pub fn shared(template: Template, header: String, extras: Extras) -> Gd<Shader> {
    let recipe = Recipe {
        template,
        header,
        extras,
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
    let Extras {
        coating,
        is_skinned,
    } = recipe.extras;
    let only_if = |is_wanted, text| if is_wanted { text } else { "" };
    let switch = |name, is_on| format!("#define CF_WITH_{name} {}\n", u8::from(is_on));
    let body = match recipe.template {
        Template::NoMaterial => NO_MATERIAL,
        Template::Standard => STANDARD,
    };
    let code = [
        "shader_type spatial;\n",
        &recipe.header,
        &switch("DIRT", coating != Coating::None),
        &switch("PAINT", coating == Coating::Paint),
        &switch("GLASS", coating == Coating::Glass),
        only_if(is_skinned, "#define CF_SKINNED\n"),
        DEFORM,
        only_if(coating != Coating::None, PAINT),
        only_if(coating == Coating::Glass, GLASS),
        body,
    ];
    let mut shader = Shader::new_gd();
    shader.set_code(&code.concat());
    shader
}

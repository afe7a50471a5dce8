//! Why a material on a painted surface may not wear as its author expects.

/// A pass that draws Paint.
pub struct PaintPass {
    /// How a message names its material.
    pub label: String,
    /// Its shader includes Paint by hand.
    pub is_custom: bool,
    pub wears: bool,
}

/// For the material called `name`. `calls_deform`: its shader is wired by hand.
pub fn wear_hint(name: &str, calls_deform: bool, passes: &[PaintPass]) -> Option<String> {
    let wearing: Vec<_> = passes.iter().filter(|pass| pass.wears).collect();
    match wearing[..] {
        [] if !passes.is_empty() => Some(format!(
            "Material {name} never wears: its cf_paint_wear is 0. Raise it, or set the material to Trim under Roles."
        )),
        [] if calls_deform => Some(format!(
            "Material {name} never wears: its shader has Deform but no Paint. Add \
             `#include \"res://addons/crushform/shaders/cf_paint.gdshaderinc\"` and `CF_PAINT_FRAGMENT`, \
             or in a VisualShader the node CrushformPaint; or set the material to Trim under Roles."
        )),
        // Generated passes wear alike, as a sticker over paint should.
        [_, .., last] if wearing.iter().any(|pass| pass.is_custom) => Some(format!(
            "Material {name} shows two sets of scratch lines: its next pass {} draws Paint again. Set that \
             pass's cf_paint_wear to 0: a parameter of a ShaderMaterial, metadata of any other.",
            last.label
        )),
        _ => None,
    }
}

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
            "Material {name} never wears, because its cf_paint_wear is 0. Increase it, or set the \
             material to Trim under Roles."
        )),
        [] if calls_deform => Some(format!(
            "Material {name} never wears, because its shader includes cf_deform but not cf_paint. \
             Add `#include \"res://addons/crushform/shaders/cf_paint.gdshaderinc\"` and \
             `CF_PAINT_FRAGMENT`, or add a CrushformPaint node in a VisualShader. If it should \
             not wear, set the material to Trim under Roles."
        )),
        // Generated passes wear alike, as a sticker over paint should.
        [_, .., last] if wearing.iter().any(|pass| pass.is_custom) => Some(format!(
            "Material {name} shows two sets of scratches, because its next pass {} draws the \
             paint wear again. Set that pass's cf_paint_wear to 0. It is a shader parameter on a \
             ShaderMaterial, and metadata on any other material.",
            last.label
        )),
        _ => None,
    }
}

//! Why a material on a painted surface may not wear as its author expects.

use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;

use super::custom::DeformUse;
use super::reading::Reading;
use super::style::{PAINT_WEAR, wear_scale_of};
use super::warnings::{INCLUDES, label};
use super::{Marks, chain, standard};

/// A pass that draws Paint.
struct Coat {
    material: Gd<Material>,
    is_custom: bool,
    wears: bool,
}

pub fn paint_hint(source: &Gd<Material>) -> Option<String> {
    let passes = chain(source).into_iter().enumerate();
    let coats: Vec<_> = passes
        .filter_map(|(index, pass)| coat(pass, index == 0))
        .collect();
    let wearing: Vec<_> = coats.iter().filter(|coat| coat.wears).collect();
    let name = label(source);
    match wearing[..] {
        [] if !coats.is_empty() => Some(format!(
            "Material {name} never wears: its cf_paint_wear is 0. Raise it, or set the material to Trim under Roles."
        )),
        // One that does not even dent has a warning that says so.
        [] => deform_use(source).filter(|found| found.moves_vertices).map(|_| format!(
            "Material {name} never wears: its shader has Deform but no Paint. Add \
             `#include \"{INCLUDES}/cf_paint.gdshaderinc\"` and `CF_PAINT_FRAGMENT`, or in a VisualShader \
             the node CrushformPaint; or set the material to Trim under Roles."
        )),
        // Generated passes wear alike, as a sticker over paint should.
        [_, .., last] if wearing.iter().any(|coat| coat.is_custom) => Some(format!(
            "Material {name} shows two sets of scratch lines: its next pass {} draws Paint again. Set that \
             pass's cf_paint_wear to 0: a parameter of a ShaderMaterial, metadata of any other.",
            label(&last.material)
        )),
        _ => None,
    }
}

fn coat(material: Gd<Material>, is_first: bool) -> Option<Coat> {
    let is_custom = !material.is_class("BaseMaterial3D");
    let (has_paint, wears) = if is_custom {
        let custom = material.clone().try_cast::<ShaderMaterial>().ok()?;
        let wear = custom.get_shader_parameter(PAINT_WEAR);
        (
            deform_use(&material)?.paints,
            wear.is_nil() || wear.booleanize(),
        )
    } else {
        let marks = standard::marks_of(&mut Reading::new(&material), Marks::Paint, is_first);
        (marks == Marks::Paint, wear_scale_of(&material) > 0.0)
    };
    has_paint.then_some(Coat {
        material,
        is_custom,
        wears,
    })
}

/// Whether it has a shader of the user's that draws Glass.
pub fn draws_glass(material: &Gd<Material>) -> bool {
    deform_use(material).is_some_and(|found| found.cracks)
}

fn deform_use(material: &Gd<Material>) -> Option<DeformUse> {
    let custom = material.clone().try_cast::<ShaderMaterial>().ok()?;
    Some(DeformUse::of(&custom.get_shader()?))
}

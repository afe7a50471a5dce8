//! Why a material on a painted surface may not wear as its author expects.

use std::collections::HashSet;

use crushform_core::roles::Role;
use godot::classes::Material;
use godot::prelude::*;

use super::coating::Coating;
use super::reading::Reading;
use super::style::wear_scale_of;
use super::warnings::label;
use super::wired::chain;
use crate::model::{Model, ModelMesh, ShaderUse};
use crate::settings::paint_style::PAINT_WEAR;

/// A pass that draws Paint.
struct Coat {
    material: Gd<Material>,
    is_custom: bool,
    wears: bool,
}

/// Why the model's paint may not wear as expected. Each of these can also be meant.
pub fn paint_hints(model: &Model) -> Vec<String> {
    let meshes = || model.meshes.iter().map(AsRef::as_ref);
    let has_paint = meshes().any(|mesh: &ModelMesh| mesh.roles.contains(&Role::Paint));
    if !has_paint && meshes().any(ModelMesh::dents) {
        return vec![
            "No surface has the Paint role, so nothing wears. If something should, set it to Paint under Roles.".into(),
        ];
    }
    let mut seen = HashSet::new();
    meshes()
        .flat_map(|mesh| mesh.setup.materials.iter().zip(&mesh.roles))
        .filter_map(|(material, role)| material.as_ref().filter(|_| *role == Role::Paint))
        .filter(|material| seen.insert(material.instance_id()))
        .filter_map(paint_hint)
        .collect()
}

fn paint_hint(source: &Gd<Material>) -> Option<String> {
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
        [] => ShaderUse::is(source, |it| it.calls_deform()).then(|| format!(
            "Material {name} never wears: its shader has Deform but no Paint. Add \
             `#include \"res://addons/crushform/shaders/cf_paint.gdshaderinc\"` and `CF_PAINT_FRAGMENT`, or in a VisualShader \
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
    let is_custom = ShaderUse::is(&material, |shader| shader.draws_paint());
    let has_paint = if material.is_class("BaseMaterial3D") {
        Coating::Paint.on_pass(&mut Reading::new(&material), is_first) == Coating::Paint
    } else {
        ShaderUse::is(&material, |shader| shader.gains_paint(is_first))
    };
    let wear = material.get(&format!("shader_parameter/{PAINT_WEAR}"));
    (has_paint || is_custom).then(|| Coat {
        wears: (wear.is_nil() || wear.booleanize()) && wear_scale_of(&material) > 0.0,
        material,
        is_custom,
    })
}

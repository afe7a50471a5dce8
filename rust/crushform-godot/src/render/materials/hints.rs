//! Why a material on a painted surface may not wear as its author expects.

use std::collections::HashSet;

use crushform_core::roles::Role;
use crushform_core::shading::{Coating, PAINT_WEAR, PaintPass, wear_hint};
use godot::classes::Material;
use godot::prelude::*;

use super::reading::Reading;
use super::style::wear_scale_of;
use super::warnings::label;
use super::wired::chain;
use crate::model::{Model, ModelMesh, ShaderUse};

/// Why the model's paint may not wear as expected. Each of these can also be meant.
pub fn paint_hints(model: &Model) -> Vec<String> {
    let meshes = || model.meshes.iter().map(AsRef::as_ref);
    let has_paint = meshes().any(|mesh: &ModelMesh| mesh.roles.contains(&Role::Paint));
    if !has_paint && meshes().any(ModelMesh::dents) {
        return vec![
            "No surface has the Paint role, so no paint will wear off. Under Roles, set the \
             body's material to Paint."
                .into(),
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
    let passes: Vec<_> = (passes.filter_map(|(index, it)| paint_pass(&it, index == 0))).collect();
    let calls_deform = ShaderUse::is(source, |shader| shader.calls_deform());
    wear_hint(&label(source), calls_deform, &passes)
}

fn paint_pass(material: &Gd<Material>, is_first: bool) -> Option<PaintPass> {
    let is_custom = ShaderUse::is(material, |shader| shader.draws_paint());
    let has_paint = if material.is_class("BaseMaterial3D") {
        Coating::Paint.on_pass(&mut Reading::new(material), is_first) == Coating::Paint
    } else {
        ShaderUse::is(material, |shader| shader.gains_paint(is_first))
    };
    let wear = material.get(&format!("shader_parameter/{PAINT_WEAR}"));
    (has_paint || is_custom).then(|| PaintPass {
        wears: (wear.is_nil() || wear.booleanize()) && wear_scale_of(material) > 0.0,
        label: label(material),
        is_custom,
    })
}

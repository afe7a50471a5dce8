//! Says what a copy of a material cannot carry over, and how to fix it.

use std::collections::HashSet;
use std::sync::LazyLock;

use crushform_core::roles::Role;
use crushform_core::shading::is_known_property;
use godot::classes::base_material_3d::{BillboardMode, Flags};
use godot::classes::shader::Mode;
use godot::classes::{BaseMaterial3D, ClassDb, Material, ShaderMaterial};
use godot::prelude::*;

use super::shaders::limits;
use super::wired::chain;
use crate::model::{Model, ShaderUse};

/// One line for each thing in the model's materials that will not dent, or not look the same.
pub fn warnings(model: &Model) -> Vec<String> {
    let mut seen = HashSet::new();
    let sources = model.meshes.iter().flat_map(|mesh| {
        let surfaces = mesh.setup.materials.iter().zip(&mesh.roles);
        let copied = surfaces.filter(|(_, role)| **role != Role::Ignore);
        copied.flat_map(|(material, _)| [material, &mesh.setup.overlay])
    });
    let sources = sources.flatten().filter(|it| seen.insert(it.instance_id()));
    sources.flat_map(warnings_for).collect()
}

fn warnings_for(source: &Gd<Material>) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, pass) in chain(source).iter().enumerate() {
        let subject = match index {
            0 => format!("Material {}", label(source)),
            _ => format!(
                "Material {} (next pass {index} of {})",
                label(pass),
                label(source)
            ),
        };
        lines.extend(
            faults(pass)
                .iter()
                .map(|fault| format!("{subject} {fault}")),
        );
    }
    lines
}

pub fn label(material: &Gd<Material>) -> String {
    let names = [material.get_name(), material.get_path()];
    match names.iter().find(|name| !name.is_empty()) {
        Some(name) => format!("\"{name}\""),
        None => format!("<unnamed {}>", material.get_class()),
    }
}

fn faults(material: &Gd<Material>) -> Vec<String> {
    if let Ok(standard) = material.clone().try_cast::<BaseMaterial3D>() {
        lost_features(&standard)
    } else if let Ok(custom) = material.clone().try_cast::<ShaderMaterial>() {
        shader_fault(&custom).into_iter().collect()
    } else if material.is_class("PlaceholderMaterial") {
        // What a dedicated server has in place of every material.
        Vec::new()
    } else {
        vec![format!(
            "is a {}, which cannot dent. Use a StandardMaterial3D, an ORMMaterial3D or a ShaderMaterial.",
            material.get_class()
        )]
    }
}

fn lost_features(material: &Gd<BaseMaterial3D>) -> Vec<String> {
    let unsupported = [
        (
            "use_particle_trails",
            material.get_flag(Flags::PARTICLE_TRAILS_MODE),
        ),
        (
            "billboard_mode Particle Billboard",
            material.get("billboard_mode") == BillboardMode::PARTICLES.to_variant(),
        ),
    ];
    let used = unsupported
        .into_iter()
        .filter(|(_, is_used)| *is_used)
        .map(|(name, _)| name.to_owned());
    used.chain(newer_features(material))
        .map(|feature| format!(
            "uses {feature}, which is not drawn on a damaged car. Turn that off, or convert the \
             material to a ShaderMaterial."
        ))
        .collect()
}

/// Properties in use that a later Godot has added.
fn newer_features(material: &Gd<BaseMaterial3D>) -> impl Iterator<Item = String> {
    static UNKNOWN: LazyLock<Vec<String>> = LazyLock::new(unknown_properties);
    let is_changed = |name: &&String| {
        let class = StringName::from(&material.get_class());
        material.get(*name) != ClassDb::singleton().class_get_property_default_value(&class, *name)
    };
    UNKNOWN.iter().filter(is_changed).cloned()
}

fn unknown_properties() -> Vec<String> {
    ClassDb::singleton()
        .class_get_property_list_ex("BaseMaterial3D")
        .no_inheritance(true)
        .done()
        .iter_shared()
        // Groups are listed too, with no type.
        .filter(|property| property.get_or_nil("type").booleanize())
        .map(|property| property.get_or_nil("name").to_string())
        .filter(|name| !is_known_property(name))
        .collect()
}

fn shader_fault(material: &Gd<ShaderMaterial>) -> Option<String> {
    let Some(shader) = material.get_shader() else {
        return Some(
            "has no shader, so it cannot dent. Give it one, or use a StandardMaterial3D.".into(),
        );
    };
    if shader.get_mode() != Mode::SPATIAL {
        return Some("has a shader that is not for 3D, so it cannot dent. Start the shader with `shader_type spatial;`.".into());
    }
    let known = ShaderUse::of(&material.clone().upcast())?;
    match &known.text {
        Err(error) => Some(format!(
            "will not dent, because its shader has an error: {error}."
        )),
        Ok(text) => text.fault(&limits()),
    }
}

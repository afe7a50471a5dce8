//! The deformer's inspector rows: one for each material and each mesh, over `role_overrides`.

use std::collections::BTreeMap;

use crushform_core::model::mesh_key;
use crushform_core::roles::Role;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::overrides::{MaterialKeys, role_of};
use super::survey::Model;

/// A row's name is this, then the key of its override.
const PREFIX: &str = "roles/";

pub fn role_rows(body: &Gd<Node3D>) -> Vec<PropertyInfo> {
    let mut model = Model::new(body.clone());
    model.survey(&VarDictionary::new());
    let meshes = model.meshes;
    let keys = MaterialKeys::of(&meshes);
    let mut guesses: BTreeMap<String, Vec<Role>> = BTreeMap::new();
    for mesh in &meshes {
        guesses
            .entry(mesh_key(&mesh.found.path))
            .or_default()
            .extend(&mesh.roles);
        for (material, role) in mesh.setup.materials.iter().zip(&mesh.roles) {
            if let Some(key) = material.as_ref().and_then(|material| keys.get(material)) {
                guesses.entry(key.into()).or_default().push(*role);
            }
        }
    }
    for found in model.others {
        guesses.entry(mesh_key(&found.path)).or_default();
    }
    guesses
        .iter()
        .map(|(key, guessed)| row(key, guessed))
        .collect()
}

fn row(key: &str, guessed: &[Role]) -> PropertyInfo {
    let title = |role: Role| GString::from(role.name()).capitalize().to_string();
    let guessed: Vec<String> = Role::ALL
        .into_iter()
        .filter(|role| guessed.contains(role))
        .map(title)
        .collect();
    let auto = if guessed.is_empty() {
        "cannot dent".into()
    } else {
        guessed.join(" + ")
    };
    let choices = format!("Auto ({auto}),{}", Role::ALL.map(title).join(","));
    PropertyInfo {
        usage: PropertyUsageFlags::EDITOR,
        ..PropertyInfo::new_var::<i64>(&format!("{PREFIX}{key}")).with_hint_info(PropertyHintInfo {
            hint: PropertyHint::ENUM,
            hint_string: GString::from(&choices),
        })
    }
}

/// A row reads 0 for Auto, or else the role's place in its menu.
pub fn get_role_row(overrides: &VarDictionary, property: &StringName) -> Option<Variant> {
    let chosen = overrides
        .get(&key_of(property)?)
        .and_then(|value| role_of(&value));
    let place = (1_i64..)
        .zip(Role::ALL)
        .find(|(_, role)| Some(*role) == chosen);
    Some(place.map_or(0, |(place, _)| place).to_variant())
}

/// False if the property is no row, or the value is not in its menu.
pub fn set_role_row(overrides: &mut VarDictionary, property: &StringName, value: &Variant) -> bool {
    let (Some(key), Ok(place)) = (key_of(property), value.try_to::<u8>()) else {
        return false;
    };
    // The dictionary may be shared with other instances of the scene, or be a constant.
    let mut changed = overrides.duplicate_shallow();
    match usize::from(place)
        .checked_sub(1)
        .map(|index| Role::ALL.get(index))
    {
        None => drop(changed.remove(&key)),
        Some(Some(role)) => changed.set(&key, role.name()),
        Some(None) => return false,
    }
    *overrides = changed;
    true
}

fn key_of(property: &StringName) -> Option<Variant> {
    property
        .to_string()
        .strip_prefix(PREFIX)
        .map(|key| key.to_variant())
}

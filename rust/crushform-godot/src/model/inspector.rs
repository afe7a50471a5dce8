//! The deformer's inspector rows: one for each material and each mesh, over `role_overrides`, and one
//! for each found part, over `part_overrides`.

use std::collections::BTreeMap;

use crushform_core::model::mesh_key;
use crushform_core::parts::found::{Choice, PartKind};
use crushform_core::roles::Role;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::overrides::{MaterialKeys, role_of};
use super::parts::choice_of;
use super::survey::Model;

/// A row's name is one of these, then the key of its override.
const ROLES: &str = "roles/";
const PARTS: &str = "parts/";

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
    menu(&format!("{ROLES}{key}"), &auto, &Role::ALL.map(title))
}

/// The model's parts must have been looked for.
pub fn part_rows(model: &Model) -> Vec<PropertyInfo> {
    let title = |choice: Choice| GString::from(choice.name()).capitalize().to_string();
    let row = |(name, kind): &(String, PartKind)| {
        let auto = title(Choice(Some(*kind)));
        menu(&format!("{PARTS}{name}"), &auto, &Choice::ALL.map(title))
    };
    model.found_parts.found.guesses.iter().map(row).collect()
}

fn menu(name: &str, auto: &str, choices: &[String]) -> PropertyInfo {
    PropertyInfo {
        usage: PropertyUsageFlags::EDITOR,
        ..PropertyInfo::new_var::<i64>(name).with_hint_info(PropertyHintInfo {
            hint: PropertyHint::ENUM,
            hint_string: GString::from(&format!("Auto ({auto}),{}", choices.join(","))),
        })
    }
}

/// A row reads 0 for Auto, or else the role's place in its menu.
pub fn get_role_row(overrides: &VarDictionary, property: &StringName) -> Option<Variant> {
    let chosen = overrides.get(&key_of(property, ROLES)?);
    Some(place_in(&Role::ALL, chosen.and_then(|it| role_of(&it))))
}

pub fn get_part_row(overrides: &VarDictionary, property: &StringName) -> Option<Variant> {
    let chosen = overrides.get(&key_of(property, PARTS)?);
    Some(place_in(&Choice::ALL, chosen.and_then(|it| choice_of(&it))))
}

fn place_in<T: PartialEq>(menu: &[T], chosen: Option<T>) -> Variant {
    let place = menu.iter().position(|it| Some(it) == chosen.as_ref());
    place.map_or(0, |place| place as i64 + 1).to_variant()
}

/// False if the property is no row, or the value is not in its menu.
pub fn set_role_row(overrides: &mut VarDictionary, property: &StringName, value: &Variant) -> bool {
    set_row(
        overrides,
        key_of(property, ROLES),
        value,
        &Role::ALL.map(Role::name),
    )
}

pub fn set_part_row(overrides: &mut VarDictionary, property: &StringName, value: &Variant) -> bool {
    set_row(
        overrides,
        key_of(property, PARTS),
        value,
        &Choice::ALL.map(Choice::name),
    )
}

fn set_row(
    overrides: &mut VarDictionary,
    key: Option<Variant>,
    value: &Variant,
    menu: &[&str],
) -> bool {
    let (Some(key), Ok(place)) = (key, value.try_to::<u8>()) else {
        return false;
    };
    // The dictionary may be shared with other instances of the scene, or be a constant.
    let mut changed = overrides.duplicate_shallow();
    match usize::from(place)
        .checked_sub(1)
        .map(|index| menu.get(index))
    {
        None => drop(changed.remove(&key)),
        Some(Some(name)) => changed.set(&key, *name),
        Some(None) => return false,
    }
    *overrides = changed;
    true
}

fn key_of(property: &StringName, prefix: &str) -> Option<Variant> {
    property
        .to_string()
        .strip_prefix(prefix)
        .map(|key| key.to_variant())
}

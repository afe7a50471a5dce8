//! The user's choices of role, keyed `meshes/<path from the body>` or `materials/<name>`.

use std::collections::HashMap;
use std::rc::Rc;

use crushform_core::roles::Role;
use godot::classes::Material;
use godot::prelude::*;

use super::mesh::ModelMesh;

#[derive(Clone, Default, PartialEq)]
pub struct Overrides(HashMap<String, Role>);

impl Overrides {
    /// Entries that make no sense are skipped here, and named in the warnings.
    pub fn read(overrides: &VarDictionary) -> Self {
        let entry = |(key, value): (Variant, Variant)| Some((text_of(&key)?, role_of(&value)?));
        Self(overrides.iter_shared().filter_map(entry).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, key: &str) -> Option<Role> {
        self.0.get(key).copied()
    }

    /// The choice for the node, or else for its nearest ancestor that has one.
    pub fn for_mesh(&self, path: &[String]) -> Option<Role> {
        if self.is_empty() {
            return None;
        }
        mesh_keys(path).find_map(|key| self.get(&key))
    }
}

pub fn text_of(value: &Variant) -> Option<String> {
    let is_text = matches!(
        value.get_type(),
        VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH
    );
    is_text.then(|| value.stringify().to_string())
}

pub fn role_of(value: &Variant) -> Option<Role> {
    Role::from_name(&text_of(value)?)
}

pub fn mesh_key(path: &[String]) -> String {
    format!("meshes/{}", label(path))
}

/// Every key that reaches the node: its own, then its ancestors'.
pub fn mesh_keys(path: &[String]) -> impl Iterator<Item = String> {
    (0..=path.len()).rev().map(|depth| mesh_key(&path[..depth]))
}

/// The path as a NodePath writes it.
pub fn label(path: &[String]) -> String {
    if path.is_empty() {
        ".".into()
    } else {
        path.join("/")
    }
}

/// The key of each material of a body. One with no name is called after its first surface.
pub struct MaterialKeys(HashMap<InstanceId, String>);

impl MaterialKeys {
    pub fn of(meshes: &[Rc<ModelMesh>]) -> Self {
        let mut keys = HashMap::new();
        for mesh in meshes {
            for (surface, material) in mesh.setup.materials.iter().enumerate() {
                let Some(material) = material else { continue };
                keys.entry(material.instance_id()).or_insert_with(|| {
                    let mut name = name_of(material);
                    if name.is_empty() {
                        name = format!("{} surface {surface}", mesh.found.path.join(" "));
                    }
                    // The inspector reads these two as the start of a sub-property.
                    format!("materials/{}", name.replace(['/', ':'], "_"))
                });
            }
        }
        Self(keys)
    }

    pub fn get(&self, material: &Gd<Material>) -> Option<&str> {
        self.0.get(&material.instance_id()).map(String::as_str)
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.0.values()
    }
}

/// Its resource name, or else the name of the file that it has to itself.
pub fn name_of(material: &Gd<Material>) -> String {
    let (name, path) = (material.get_name(), material.get_path());
    let is_own_file = name.is_empty() && !path.contains("::");
    if is_own_file {
        path.get_file().get_basename()
    } else {
        name
    }
    .to_string()
}

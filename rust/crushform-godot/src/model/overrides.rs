//! Reads the user's choices of role, and names the materials for them.

use std::collections::HashMap;
use std::rc::Rc;

use crushform_core::model::Overrides;
use crushform_core::roles::Role;
use godot::classes::Material;
use godot::prelude::*;

use super::mesh::ModelMesh;

/// Entries that make no sense are skipped here, and named in the warnings.
pub fn read(overrides: &VarDictionary) -> Overrides {
    let entry = |(key, value): (Variant, Variant)| Some((text_of(&key)?, role_of(&value)?));
    Overrides(overrides.iter_shared().filter_map(entry).collect())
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

//! Notices edits to a material, which Godot does not signal.

use crushform_core::shading::{SourceMaterial, Value};
use godot::classes::Material;
use godot::prelude::*;

/// The properties that were read from a material, and what they held.
pub struct Reading {
    material: Gd<Material>,
    seen: Vec<(&'static str, StringName, Variant)>,
}

impl Reading {
    pub fn new(material: &Gd<Material>) -> Self {
        Self {
            material: material.clone(),
            seen: Vec::new(),
        }
    }

    pub fn get(&mut self, property: &'static str) -> Variant {
        if let Some((.., value)) = self.seen.iter().find(|(seen, ..)| *seen == property) {
            return value.clone();
        }
        let name = StringName::from(property);
        let value = self.material.get(&name);
        self.seen.push((property, name, value.clone()));
        value
    }

    pub fn is_stale(&self) -> bool {
        self.seen
            .iter()
            .any(|(_, name, value)| self.material.get(name) != *value)
    }
}

impl SourceMaterial for Reading {
    fn value(&mut self, property: &'static str) -> Value {
        let value = self.get(property);
        match value.get_type() {
            VariantType::BOOL => Value::Flag(value.to()),
            VariantType::INT => Value::Whole(value.to()),
            VariantType::FLOAT => Value::Float,
            VariantType::VECTOR3 => Value::Vector,
            VariantType::COLOR => Value::Color,
            _ => (value.object_id()).map_or(Value::Empty, |id| Value::Texture(id.to_i64())),
        }
    }

    fn is_orm(&self) -> bool {
        self.material.is_class("ORMMaterial3D")
    }
}

//! Notices edits to a material, which Godot does not signal.

use crushform_core::shading::{SourceMaterial, Value};
use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;

/// The properties and shader parameters that were read from a material, and what they held.
pub struct Reading {
    material: Gd<Material>,
    custom: Option<Gd<ShaderMaterial>>,
    pub seen: Vec<Seen>,
}

pub struct Seen {
    /// `None` for a shader parameter.
    property: Option<&'static str>,
    pub name: StringName,
    pub value: Variant,
    /// It is of a kind that games animate, or it has changed before.
    pub is_lively: bool,
    /// The place of the copy's parameter that takes it, if nothing else depends on it.
    pub feeds: Option<usize>,
}

impl Reading {
    pub fn new(material: &Gd<Material>) -> Self {
        Self {
            material: material.clone(),
            custom: material.clone().try_cast().ok(),
            seen: Vec::new(),
        }
    }

    pub fn get(&mut self, property: &'static str) -> &mut Seen {
        let known = (self.seen.iter()).position(|seen| seen.property == Some(property));
        match known {
            Some(index) => &mut self.seen[index],
            None => self.add(Some(property), property.into()),
        }
    }

    /// Reads a property, or else the shader parameter of this name.
    pub fn add(&mut self, property: Option<&'static str>, name: StringName) -> &mut Seen {
        let (value, index) = (self.read(property, &name), self.seen.len());
        self.seen.push(Seen {
            is_lively: property.is_none_or(|property| property.starts_with("emission"))
                || value.get_type() == VariantType::COLOR,
            value: detached(value),
            property,
            name,
            feeds: None,
        });
        &mut self.seen[index]
    }

    /// Reads what was seen at this place again, and returns it if it has changed.
    pub fn reread(&mut self, index: usize) -> Option<&Seen> {
        let seen = &self.seen[index];
        let value = self.read(seen.property, &seen.name);
        // NaN does not equal itself, but its hash does.
        if value == seen.value || value.hash_u32() == seen.value.hash_u32() {
            return None;
        }
        let seen = &mut self.seen[index];
        (seen.value, seen.is_lively) = (detached(value), true);
        Some(seen)
    }

    fn read(&self, property: Option<&str>, name: &StringName) -> Variant {
        match self.custom.as_ref().filter(|_| property.is_none()) {
            Some(custom) => custom.get_shader_parameter(name),
            None => self.material.get(name),
        }
    }
}

/// An array that stayed shared with the source would always equal it.
fn detached(value: Variant) -> Variant {
    match value.get_type().ord() >= VariantType::ARRAY.ord() {
        true => value.call("duplicate", &[]),
        false => value,
    }
}

impl SourceMaterial for Reading {
    fn value(&mut self, property: &'static str) -> Value {
        let value = &self.get(property).value;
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

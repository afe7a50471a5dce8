//! Notices edits to a material, which Godot does not signal.

use crushform_core::shading::{SourceMaterial, Value};
use crushform_core::watching::{Check, WatchedValue, WatchedValues};
use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;

#[derive(PartialEq)]
pub enum Input {
    Property(StringName),
    Parameter(StringName),
}

/// The properties and shader parameters that were read from a material, and what they held.
pub struct Reading {
    material: Gd<Material>,
    custom: Option<Gd<ShaderMaterial>>,
    pub values: WatchedValues<Input, Variant>,
}

impl Reading {
    pub fn new(material: &Gd<Material>) -> Self {
        Self {
            material: material.clone(),
            custom: material.clone().try_cast().ok(),
            values: WatchedValues::default(),
        }
    }

    pub fn get(&mut self, property: &str) -> &mut WatchedValue<Input, Variant> {
        self.values.get(Input::Property(property.into()), |_| {
            let value = self.material.get(property);
            let is_color = value.get_type() == VariantType::COLOR;
            (value, is_color || property.starts_with("emission"))
        })
    }

    pub fn parameter(&mut self, name: &str) -> &mut WatchedValue<Input, Variant> {
        let value = self.custom.as_ref().map(|it| it.get_shader_parameter(name));
        let value = detached(value.unwrap_or_default());
        (self.values).get(Input::Parameter(name.into()), |_| (value, true))
    }

    pub fn check(&mut self, check: Check) {
        self.values.check(check, |input, known| {
            let value = match input {
                Input::Property(name) => self.material.get(name),
                Input::Parameter(name) => self.custom.as_ref()?.get_shader_parameter(name),
            };
            // NaN does not equal itself, but its hash does. False and null have one hash.
            let print = |it: &Variant| (it.get_type(), it.hash_u32());
            (value != *known && print(&value) != print(known)).then(|| detached(value))
        });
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

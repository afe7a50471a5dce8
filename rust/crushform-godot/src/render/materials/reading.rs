//! Notices edits to a material, which Godot does not signal.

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

    /// An enum's number, or 0 or 1 for a flag.
    pub fn number(&mut self, property: &'static str) -> i64 {
        let value = self.get(property);
        value.try_to().unwrap_or_else(|_| value.booleanize().into())
    }

    pub fn is_on(&mut self, property: &'static str) -> bool {
        self.number(property) != 0
    }

    /// The word for an enum's value. Godot does not check those, so one out of range takes the first.
    pub fn pick(&mut self, property: &'static str, words: &[&'static str]) -> &'static str {
        let index = usize::try_from(self.number(property)).unwrap_or(0);
        words.get(index).unwrap_or(&words[0])
    }

    pub fn is_stale(&self) -> bool {
        self.seen
            .iter()
            .any(|(_, name, value)| self.material.get(name) != *value)
    }
}

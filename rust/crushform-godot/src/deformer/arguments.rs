//! Checks what scripts pass.

use crushform_core::DirtKind;
use glam::Vec3;
use godot::prelude::*;

use crate::convert::ToCore;

/// Checks the arguments of one method. Each check logs an error that names a bad one.
pub struct Arguments(pub &'static str);

impl Arguments {
    pub fn point(&self, name: &str, value: Vector3) -> Option<Vec3> {
        self.require(value.is_finite(), name, value, "finite")
            .then(|| value.core())
    }

    /// Returns a unit vector.
    pub fn direction(&self, name: &str, value: Vector3) -> Option<Vec3> {
        let direction = value.core().as_dvec3().try_normalize();
        self.require(direction.is_some(), name, value, "finite and not zero");
        Some(direction?.as_vec3())
    }

    pub fn amount(&self, name: &str, value: f64) -> Option<f32> {
        let is_valid = value.is_finite() && value >= 0.0;
        self.require(is_valid, name, value, "finite and not negative")
            .then_some(value as f32)
    }

    pub fn signed(&self, name: &str, value: f64) -> Option<f32> {
        self.require(value.is_finite(), name, value, "finite")
            .then_some(value as f32)
    }

    pub fn size(&self, name: &str, value: f64) -> Option<f32> {
        let is_valid = value.is_finite() && value > 0.0;
        self.require(is_valid, name, value, "finite and above 0")
            .then_some(value as f32)
    }

    pub fn dirt_kind(&self, value: i64) -> Option<DirtKind> {
        let kind = usize::try_from(value)
            .ok()
            .and_then(|index| DirtKind::ALL.get(index));
        self.require(
            kind.is_some(),
            "kind",
            value,
            "DIRT_DUST, DIRT_MUD, DIRT_SNOW or DIRT_WET",
        );
        kind.copied()
    }

    pub fn transform(&self, name: &str, value: Transform3D) -> Option<Transform3D> {
        let is_valid = value.is_finite() && value.core().inverse().is_finite();
        self.require(is_valid, name, value, "finite, with no scale of zero")
            .then_some(value)
    }

    pub fn object<T: GodotClass>(&self, name: &str, value: Option<Gd<T>>) -> Option<Gd<T>> {
        self.require(
            value.is_some(),
            name,
            "null",
            &format!("a {}", T::class_id()),
        );
        value
    }

    pub fn refuse(&self, reason: &str) {
        godot_error!("CrushformDeformer.{}: {reason}", self.0);
    }

    fn require(&self, holds: bool, name: &str, value: impl std::fmt::Display, rule: &str) -> bool {
        if !holds {
            self.refuse(&format!("{name} is {value}, and must be {rule}."));
        }
        holds
    }
}

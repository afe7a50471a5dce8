//! Checks what scripts pass, and from where they call.

use crushform_core::{DirtKind, Lattice};
use glam::{Mat3, Vec3};
use godot::prelude::*;

use super::class::CrushformDeformer;
use crate::engine::convert::ToCore;
use crate::world::{Car, CarHandle};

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

    /// The car, if this thread may change it. If not, the call is made again on the main thread.
    pub fn car_or_defer(
        &self,
        mut deformer: Gd<CrushformDeformer>,
        arguments: &[Variant],
    ) -> Option<CarHandle> {
        let car = deformer.bind().car();
        if !car.is_reachable() {
            deformer.call_deferred(self.0, arguments);
        }
        Some(car).filter(CarHandle::is_reachable)
    }

    /// The car, if this thread may change it. For a call that cannot wait, as its result matters.
    pub fn car_or_refuse(&self, deformer: &Gd<CrushformDeformer>) -> Option<CarHandle> {
        let car = Some(deformer.bind().car()).filter(CarHandle::is_reachable);
        if car.is_none() {
            self.refuse("the car is inside the scene tree, so only the main thread may call this. Use call_deferred().");
        }
        car
    }

    /// Damages a car that is at work, and returns the depth added. On a peer that is not the
    /// authority the call is no mistake, since every peer runs the same scripts.
    pub fn damage(
        &self,
        deformer: Gd<CrushformDeformer>,
        arguments: &[Variant],
        damage: impl FnOnce(&mut Car) -> Option<f32>,
    ) -> Option<f32> {
        let car = self.car_or_defer(deformer, arguments)?;
        car.call(|car| (self.is_working(car) && car.is_authority()).then(|| damage(car))?)
    }

    pub fn is_working(&self, car: &Car) -> bool {
        if !car.is_working {
            self.refuse(
                "the deformer is not at work. It must be inside the scene tree of a running game, \
                 as the only deformer of a body.",
            );
        }
        car.is_working
    }

    /// Reads the lattice at a point in the body's space, given the scale from there to its frame.
    pub fn sample<T: Default>(
        &self,
        deformer: &CrushformDeformer,
        local_point: Vector3,
        read: impl Fn(&Lattice, Vec3, Mat3) -> T,
    ) -> T {
        let Some(point) = self.point("local_point", local_point) else {
            return T::default();
        };
        let read = |car: &Car| {
            Some(read(
                car.damage.lattice()?,
                car.model.scale * point,
                car.model.scale,
            ))
        };
        let car = deformer.car();
        // Damage that was loaded before the first survey is not yet fitted to the model.
        let is_unfitted = car.read(|car| car.model.revision == 0 && car.damage.get().is_some());
        if is_unfitted {
            car.foresee(read)
        } else {
            car.read(read)
        }
        .unwrap_or_default()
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

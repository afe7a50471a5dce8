//! Checks what scripts pass, and from where they call.

use crushform_core::Lattice;
use crushform_core::arguments::{self, BadValue, Checked};
use glam::{Mat3, Vec3};
use godot::prelude::*;

use super::class::CrushformDeformer;
use crate::engine::convert::ToCore;
use crate::world::{Car, CarHandle};

/// A call of the method of this name, which its errors give.
pub struct Call(pub &'static str);

impl Call {
    /// Logs an error for a bad argument.
    pub fn check<T>(&self, argument: Checked<T>) -> Option<T> {
        argument.map_err(|error| self.refuse(error)).ok()
    }

    pub fn object<T: GodotClass>(&self, name: &'static str, value: Option<Gd<T>>) -> Option<Gd<T>> {
        self.check(value.ok_or_else(|| BadValue::new(name, "null", format!("a {}", T::class_id()))))
    }

    /// The car, if this thread may change it. If not, the call is made again on the main thread.
    pub fn car_or_defer(
        &self,
        mut deformer: Gd<CrushformDeformer>,
        arguments: &[Variant],
    ) -> Option<CarHandle> {
        let car = Some(deformer.bind().car()).filter(CarHandle::is_reachable);
        if car.is_none() {
            deformer.call_deferred(self.0, arguments);
        }
        car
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
        damage: impl FnOnce(&mut Car) -> Checked<Option<f32>>,
    ) -> f64 {
        let damage =
            |car: &mut Car| (self.is_working(car) && car.is_authority()).then(|| damage(car));
        let car = self.car_or_defer(deformer, arguments);
        let depth = car.and_then(|car| self.check(car.call(damage)?)?);
        depth.unwrap_or(0.0).into()
    }

    pub fn is_working(&self, car: &Car) -> bool {
        if !car.is_working {
            self.refuse(
                "the deformer is not active. It must be inside the scene tree of a running game, \
                 and be the only deformer of its body.",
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
        let point = self.check(arguments::point("local_point", local_point.core()));
        let read = |car: &Car| {
            let scale = car.model.scale;
            Some(read(car.damage.lattice()?, scale * point?, scale))
        };
        let car = deformer.car();
        // Damage that was loaded before the first survey is not yet fitted to the model.
        match car.read(|car| car.model.revision == 0 && car.damage.get().is_some()) {
            true => car.foresee(read).unwrap_or_default(),
            false => car.read(read).unwrap_or_default(),
        }
    }

    pub fn refuse(&self, reason: impl std::fmt::Display) {
        godot_error!("CrushformDeformer.{}: {reason}", self.0);
    }
}

//! The deformer's methods for its parts.

use godot::prelude::*;

use super::class::CrushformDeformer;
use crate::world::Car;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// Returns the found parts, the CrushformParts and the wheels, in a fixed order. Each has a
    /// `name`, a `kind`, the `position` of its middle on the undamaged body, and a `stage`, which is
    /// one of CrushformPart's `STAGE_` constants. A loose lamp is cracked, and a detached one is broken.
    #[func]
    fn get_parts(&self) -> Array<VarDictionary> {
        self.car().foresee(Car::describe_parts)
    }
}

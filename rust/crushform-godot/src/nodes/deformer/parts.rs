//! The deformer's methods for its parts.

use godot::prelude::*;

use super::call::Call;
use super::class::CrushformDeformer;
use crate::engine::convert::ToEngine;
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

    /// How the damage has moved and bent the wheel at a node, for a car with wheel code of its own.
    /// In the body's space, `origin` is how far its hub has moved, and `basis` how it has turned
    /// about the hub. A wheel that has gone is lifted clear of the road.
    #[func]
    fn get_wheel_offset(&self, node: Option<Gd<Node3D>>) -> Transform3D {
        let call = Call("get_wheel_offset");
        let Some(node) = call.object("node", node) else {
            return Transform3D::IDENTITY;
        };
        let offset = self.car().read(|car| car.wheel_offset(&node));
        if offset.is_none() {
            let name = node.get_name();
            call.refuse(format!("\"{name}\" is not under the deformer's body."));
        }
        offset.unwrap_or_default().engine()
    }
}

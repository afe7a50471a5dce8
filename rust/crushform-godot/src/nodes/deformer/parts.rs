//! The deformer's methods for its parts.

use godot::prelude::*;

use super::call::Call;
use super::class::CrushformDeformer;
use crate::engine::convert::ToEngine;
use crate::world::Car;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// Returns the panels and lamps that were found in the model, the [CrushformPart] nodes and the
    /// wheels, always in the same order. Each dictionary has these keys:
    ///
    /// - `name` is the name of the part's node. For a piece of a merged mesh it also says where the
    ///   piece is, as in `"HeadLight front left"`.
    /// - `kind` is `"lamp"`, `"mirror"`, `"spoiler"`, `"bumper"`, `"plate"`, `"lid"`, `"wing"` (a
    ///   fender), `"door"`, `"wheel"` or `"other"`.
    /// - `position` is the part's center on the undamaged car, in the body's local space.
    /// - `stage` is one of the `STAGE_` constants of [CrushformPart]. A loose lamp is cracked, and
    ///   a detached lamp is broken.
    #[func]
    fn get_parts(&self) -> Array<VarDictionary> {
        self.car().foresee(Car::describe_parts)
    }

    /// Returns how the damage has moved and bent the wheel at [param node], which must be under the
    /// body. Use it to make the wheels of a raycast car follow the damage.
    ///
    /// The result is in the body's local space. Its `origin` is how far the hub has moved, and its
    /// `basis` is how the wheel has turned around the hub. A wheel that has come off is lifted
    /// above the road. Moving [param node] does not change the result.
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

//! The deformer's methods for damage that matters to a game.

use crushform_core::arguments::{self, BadValue, amount, direction, point, size};
use crushform_core::wreck::Area;
use glam::Affine3A;
use godot::prelude::*;

use super::call::Call;
use super::class::CrushformDeformer;
use crate::engine::convert::ToCore;
use crate::world::Car;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// The skin's mean displacement over its cap: 0 when whole, and 1 if all of it is at its limit.
    #[func]
    fn get_damage(&self) -> f64 {
        self.severity(|_| Some(Area::Whole))
    }

    /// As `get_damage()`, for the skin inside the profile's zones of this name. A `side` of -1 or
    /// 1 picks the -X or +X half.
    #[func]
    fn get_zone_damage(&self, zone_name: GString, #[opt(default = 0)] side: i64) -> f64 {
        let (call, name) = (Call("get_zone_damage"), zone_name.to_string());
        let side = call.check(arguments::side(side));
        self.severity(|car| {
            let side = side.filter(|_| car.has_body())?;
            call.check(arguments::zone(name, side, &car.settings.zones))
        })
    }

    /// As `get_damage()`, for the side of the body that looks along `local_direction`.
    #[func]
    fn get_side_damage(&self, local_direction: Vector3) -> f64 {
        let way =
            Call("get_side_damage").check(direction("local_direction", local_direction.core()));
        self.severity(|car| Some(Area::Facing((car.model.scale * way?).normalize_or_zero())))
    }

    /// As `get_damage()`, for the skin inside a box in the body's space.
    #[func]
    fn get_region_damage(&self, local_box: Aabb) -> f64 {
        let region = local_box.core();
        if !region.has_volume() {
            let rule = "finite, with a size above 0 on each axis";
            Call("get_region_damage").refuse(BadValue::new("local_box", local_box, rule));
            return 0.0;
        }
        let in_frame = |car: &Car| region.transformed(Affine3A::from_mat3(car.model.scale));
        self.severity(|car| Some(Area::Inside(in_frame(car))))
    }

    /// Dents the sides that face a blast, and returns the greatest depth added. At the centre it
    /// is as hard as a barrier at `speed`, and it fades evenly to nothing at `radius`. It does not
    /// push the body.
    #[func(gd_self)]
    fn apply_explosion(this: Gd<Self>, global_point: Vector3, speed: f64, radius: f64) -> f64 {
        Call("apply_explosion").damage(this, vslice![global_point, speed, radius], |car| {
            let at = point("global_point", global_point.core())?;
            Ok(car.explode(at, amount("speed", speed)?, size("radius", radius)?))
        })
    }
}

impl CrushformDeformer {
    fn severity(&self, area: impl FnOnce(&Car) -> Option<Area>) -> f64 {
        let severity = |car: &Car| Some(car.damage.severity(&car.settings, area(car)?));
        self.car().foresee(severity).unwrap_or(0.0).into()
    }
}

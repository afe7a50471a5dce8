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
    /// Returns the average damage of the car's surface, from 0 for an undamaged car to 1 if every
    /// dent is as deep as it can be. A crash into a wall at 15 m/s gives between 0.1 and 0.3. The
    /// result is cached, so you can call this in every frame.
    ///
    /// Each point counts by the depth of its dent, relative to its depth limit. If
    /// [member CrushformProfile.max_displacement] is 0, a dent of 0.3 m counts as 0.5, and a dent
    /// of 0.6 m as about 0.9.
    #[func]
    fn get_damage(&self) -> f64 {
        self.severity(|_| Some(Area::Whole))
    }

    /// Returns the same measure as [method get_damage], for the surface inside the profile's zones
    /// that are named [param zone_name]. Set [param side] to -1 or 1 to measure only the -X or +X
    /// half. An unknown name logs an error.
    #[func]
    fn get_zone_damage(&self, zone_name: GString, #[opt(default = 0)] side: i64) -> f64 {
        let (call, name) = (Call("get_zone_damage"), zone_name.to_string());
        let side = call.check(arguments::side(side));
        self.severity(|car| {
            let side = side.filter(|_| car.has_body())?;
            call.check(arguments::zone(name, side, &car.settings.zones))
        })
    }

    /// Returns the same measure as [method get_damage], for the side of the car that faces
    /// [param local_direction].
    #[func]
    fn get_side_damage(&self, local_direction: Vector3) -> f64 {
        let way =
            Call("get_side_damage").check(direction("local_direction", local_direction.core()));
        self.severity(|car| Some(Area::Facing((car.model.scale * way?).normalize_or_zero())))
    }

    /// Returns the same measure as [method get_damage], for the surface inside [param local_box].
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

    /// Dents the sides of the car that face an explosion at [param global_point]. Returns the
    /// greatest depth that was added, in meters.
    ///
    /// At its center, the explosion is as hard as a crash into a solid wall at [param speed]. It
    /// fades linearly to nothing at [param radius]. It does not push the body, and walls do not
    /// block it.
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

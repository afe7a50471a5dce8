//! The deformer's methods for damage that matters to a game.

use crushform_core::wreck::{Area, Side};
use glam::Affine3A;
use godot::prelude::*;

use super::arguments::Arguments;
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
        self.severity(|car| zone(car, zone_name.to_string(), side))
    }

    /// As `get_damage()`, for the side of the body that looks along `local_direction`.
    #[func]
    fn get_side_damage(&self, local_direction: Vector3) -> f64 {
        let direction = Arguments("get_side_damage").direction("local_direction", local_direction);
        self.severity(|car| {
            Some(Area::Facing(
                (car.model.scale * direction?).normalize_or_zero(),
            ))
        })
    }

    /// As `get_damage()`, for the skin inside a box in the body's space.
    #[func]
    fn get_region_damage(&self, local_box: Aabb) -> f64 {
        let region = local_box.core();
        if !region.has_volume() {
            Arguments("get_region_damage").refuse(&format!(
                "local_box is {local_box}, and must be finite, with a size above 0 on each axis."
            ));
            return 0.0;
        }
        self.severity(|car| {
            Some(Area::Inside(
                region.transformed(Affine3A::from_mat3(car.model.scale)),
            ))
        })
    }

    /// Dents the sides that face a blast, and returns the greatest depth added. At the centre it
    /// is as hard as a barrier at `speed`, and it fades evenly to nothing at `radius`. It does not
    /// push the body.
    #[func(gd_self)]
    fn apply_explosion(this: Gd<Self>, global_point: Vector3, speed: f64, radius: f64) -> f64 {
        let check = Arguments("apply_explosion");
        let depth = check.damage(this, vslice![global_point, speed, radius], |car| {
            car.explode(
                check.point("global_point", global_point)?,
                check.amount("speed", speed)?,
                check.size("radius", radius)?,
            )
        });
        depth.unwrap_or(0.0).into()
    }
}

impl CrushformDeformer {
    fn severity(&self, area: impl FnOnce(&Car) -> Option<Area>) -> f64 {
        let severity = self
            .car()
            .foresee(|car| Some(car.damage.severity(&car.settings, area(car)?)));
        severity.unwrap_or(0.0).into()
    }
}

fn zone(car: &Car, name: String, side: i64) -> Option<Area> {
    let check = Arguments("get_zone_damage");
    let Some(side) = Side::ALL.into_iter().find(|known| *known as i64 == side) else {
        check.refuse(&format!("side is {side}, and must be -1, 0 or 1."));
        return None;
    };
    let zones = &Some(car).filter(|car| car.has_body())?.settings.zones;
    if !zones.iter().any(|zone| zone.name == name) {
        let mut names: Vec<&str> = zones.iter().map(|zone| zone.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        check.refuse(&format!(
            "zone_name is {name:?}, and must be the name of one of the profile's working \
                 zones: {names:?}."
        ));
        return None;
    }
    Some(Area::Zone(name, side))
}

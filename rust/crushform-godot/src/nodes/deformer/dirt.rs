//! The deformer's methods for dirt.

use crushform_core::DirtKind;
use crushform_core::arguments::{dirt_kind, point, signed, size};
use godot::prelude::*;

use super::call::Call;
use super::class::CrushformDeformer;
use crate::engine::convert::ToCore;
use crate::world::Car;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// A thin, dry layer of dust.
    #[constant]
    const DIRT_DUST: i64 = DirtKind::Dust as i64;
    /// Thick splashes of mud.
    #[constant]
    const DIRT_MUD: i64 = DirtKind::Mud as i64;
    /// Packed snow.
    #[constant]
    const DIRT_SNOW: i64 = DirtKind::Snow as i64;
    /// Water, which dries by itself.
    #[constant]
    const DIRT_WET: i64 = DirtKind::Wet as i64;

    /// Adds dirt to the whole car. [param kind] is one of the `DIRT_` constants. An [param amount]
    /// of 1 covers the car completely, and a negative amount removes dirt. Dirt is stored in steps
    /// of 0.001, and smaller amounts add up over several calls.
    #[func(gd_self)]
    fn add_dirt(this: Gd<Self>, kind: i64, amount: f64) {
        Call("add_dirt").damage(this, vslice![kind, amount], |car| {
            Ok(car.soil(dirt_kind(kind)?, signed("amount", amount)?, None))
        });
    }

    /// Adds dirt around [param global_point]. The full [param amount] lands within half of
    /// [param radius], and it fades to nothing at the radius, which counts as at least one lattice
    /// cell. A negative amount removes dirt. See also [method add_dirt].
    #[func(gd_self)]
    fn splash_dirt(this: Gd<Self>, kind: i64, global_point: Vector3, radius: f64, amount: f64) {
        Call("splash_dirt").damage(this, vslice![kind, global_point, radius, amount], |car| {
            let kind = dirt_kind(kind)?;
            let at = point("global_point", global_point.core())?;
            let around = Some((at, size("radius", radius)?));
            Ok(car.soil(kind, signed("amount", amount)?, around))
        });
    }

    /// Makes a wheel of a raycast car throw dirt. Call it in every physics tick for each wheel that
    /// touches the ground. [param ground] is the collider that the wheel's ray hit, or `null`. At
    /// most 64 calls count in one tick. A [VehicleWheel3D] does not need this call.
    #[func(gd_self)]
    fn report_wheel_contact(
        this: Gd<Self>,
        global_point: Vector3,
        ground: Option<Gd<Object>>,
        #[opt(default = 0.33)] wheel_radius: f64,
    ) {
        let call = Call("report_wheel_contact");
        if let Some(at) = call.check(point("global_point", global_point.core()))
            && let Some(radius) = call.check(size("wheel_radius", wheel_radius))
            && let Some(car) = call.car_or_defer(this, vslice![global_point, ground, wheel_radius])
        {
            let report = |car: &mut Car| car.report_wheel(at, radius, ground);
            car.edit(|car| call.is_working(car).then(|| report(car)));
        }
    }

    /// Returns the amount of one kind of dirt at [param local_point], from 0 to 1.
    #[func]
    fn get_dirt_at(&self, local_point: Vector3, kind: i64) -> f64 {
        let call = Call("get_dirt_at");
        call.check(dirt_kind(kind)).map_or(0.0, |kind| {
            call.sample(self, local_point, |lattice, point, _| {
                lattice.dirt_at(point)[kind as usize].into()
            })
        })
    }
}

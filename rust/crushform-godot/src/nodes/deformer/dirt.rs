//! The deformer's methods for dirt.

use crushform_core::DirtKind;
use godot::prelude::*;

use super::arguments::Arguments;
use super::class::CrushformDeformer;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// A thin, dry film.
    #[constant]
    const DIRT_DUST: i64 = DirtKind::Dust as i64;
    /// Thick splashes.
    #[constant]
    const DIRT_MUD: i64 = DirtKind::Mud as i64;
    /// Packed snow.
    #[constant]
    const DIRT_SNOW: i64 = DirtKind::Snow as i64;
    /// Water, which dries by itself.
    #[constant]
    const DIRT_WET: i64 = DirtKind::Wet as i64;

    /// Adds dirt over the whole body. 1 is a full coat, and a negative amount removes it.
    #[func(gd_self)]
    fn add_dirt(this: Gd<Self>, kind: i64, amount: f64) {
        let check = Arguments("add_dirt");
        check.damage(this, vslice![kind, amount], |car| {
            car.soil(
                check.dirt_kind(kind)?,
                check.signed("amount", amount)?,
                None,
            )
        });
    }

    /// Adds dirt round a point: all of `amount` within half the radius, and none past the radius.
    /// A negative amount removes it.
    #[func(gd_self)]
    fn splash_dirt(this: Gd<Self>, kind: i64, global_point: Vector3, radius: f64, amount: f64) {
        let check = Arguments("splash_dirt");
        check.damage(this, vslice![kind, global_point, radius, amount], |car| {
            let kind = check.dirt_kind(kind)?;
            let around = (
                check.point("global_point", global_point)?,
                check.size("radius", radius)?,
            );
            car.soil(kind, check.signed("amount", amount)?, Some(around))
        });
    }

    /// For a raycast vehicle: call it each physics tick for each wheel that touches, with the
    /// collider that the wheel's ray met. A VehicleWheel3D needs no call.
    #[func(gd_self)]
    fn report_wheel_contact(
        this: Gd<Self>,
        global_point: Vector3,
        ground: Option<Gd<Object>>,
        #[opt(default = 0.33)] wheel_radius: f64,
    ) {
        let check = Arguments("report_wheel_contact");
        let point = check.point("global_point", global_point);
        if let Some((point, radius)) =
            point.and_then(|it| Some((it, check.size("wheel_radius", wheel_radius)?)))
            && let Some(car) = check.car_or_defer(this, vslice![global_point, ground, wheel_radius])
        {
            car.edit(|car| {
                check
                    .is_working(car)
                    .then(|| car.report_wheel(point, radius, ground))
            });
        }
    }

    /// How much of one kind of dirt lies at `local_point`, from 0 to 1.
    #[func]
    fn get_dirt_at(&self, local_point: Vector3, kind: i64) -> f64 {
        let check = Arguments("get_dirt_at");
        check.dirt_kind(kind).map_or(0.0, |kind| {
            check.sample(self, local_point, |lattice, point, _| {
                lattice.dirt_at(point)[kind as usize].into()
            })
        })
    }
}

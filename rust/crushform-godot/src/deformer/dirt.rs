//! The deformer's methods for dirt.

use crushform_core::{DirtKind, Event, Soiling};
use glam::Vec3;
use godot::prelude::*;

use super::announcing::announce;
use super::arguments::Arguments;
use super::*;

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
    fn add_dirt(mut this: Gd<Self>, kind: i64, amount: f64) {
        this.bind_mut().coat(kind, amount);
        announce(this);
    }

    /// Adds dirt round a point: all of `amount` within half the radius, and none past the radius.
    /// A negative amount removes it.
    #[func(gd_self)]
    fn splash_dirt(mut this: Gd<Self>, kind: i64, global_point: Vector3, radius: f64, amount: f64) {
        this.bind_mut().splash(kind, global_point, radius, amount);
        announce(this);
    }

    /// For a raycast vehicle: call it each physics tick for each wheel that touches, with the
    /// collider that the wheel's ray met. A VehicleWheel3D needs no call.
    #[func]
    fn report_wheel_contact(
        &mut self,
        global_point: Vector3,
        ground: Option<Gd<Object>>,
        #[opt(default = 0.33)] wheel_radius: f64,
    ) {
        self.wheel_contact(global_point, ground, wheel_radius);
    }

    /// How much of one kind of dirt lies at `local_point`, from 0 to 1.
    #[func]
    fn get_dirt_at(&mut self, local_point: Vector3, kind: i64) -> f64 {
        let Some(kind) = Arguments("get_dirt_at").dirt_kind(kind) else {
            return 0.0;
        };
        self.sample("get_dirt_at", local_point, |lattice, point, _| {
            lattice.dirt_at(point)[kind as usize]
        })
        .unwrap_or(0.0)
        .into()
    }
}

impl CrushformDeformer {
    fn coat(&mut self, kind: i64, amount: f64) -> Option<()> {
        let check = Arguments("add_dirt");
        let (kind, amount) = (check.dirt_kind(kind)?, check.signed("amount", amount)?);
        let body = self.body_to_soil(&check)?;
        let soiling = Soiling::dose(kind, amount)?;
        body.apply(&Event::Dirt(soiling));
        self.flush_later();
        Some(())
    }

    fn splash(&mut self, kind: i64, global_point: Vector3, radius: f64, amount: f64) -> Option<()> {
        let check = Arguments("splash_dirt");
        let kind = check.dirt_kind(kind)?;
        let point = check.point("global_point", global_point)?;
        let radius = check.size("radius", radius)?;
        let amount = check.signed("amount", amount)?;
        let body = self.body_to_soil(&check)?;
        let point = in_frame(body, point)?;
        let soiling = Soiling::splash(kind, point, radius, amount)?;
        body.apply(&Event::Dirt(soiling));
        self.flush_later();
        Some(())
    }

    fn wheel_contact(
        &mut self,
        global_point: Vector3,
        ground: Option<Gd<Object>>,
        wheel_radius: f64,
    ) -> Option<()> {
        let check = Arguments("report_wheel_contact");
        let point = check.point("global_point", global_point)?;
        let radius = check.size("wheel_radius", wheel_radius)?;
        let body = self.body_for(&check)?;
        let is_wanted = body.settings.dirt.enabled && body.is_authority();
        let point = in_frame(body, point).filter(|_| is_wanted)?;
        body.surroundings.wheels.report(point, radius, ground);
        Some(())
    }

    fn body_to_soil(&mut self, method: &Arguments) -> Option<&mut Body> {
        self.body_to_change(method)
            .filter(|body| body.settings.dirt.enabled)
    }
}

fn in_frame(body: &Body, global_point: Vec3) -> Option<Vec3> {
    Some(body.to_world().inverse().transform_point3(global_point)).filter(|point| point.is_finite())
}

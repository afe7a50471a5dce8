//! The deformer's methods for dents, paint and materials.

use crushform_core::{Damage, Event};
use godot::classes::{GeometryInstance3D, Material};
use godot::prelude::*;

use super::arguments::Arguments;
use super::class::CrushformDeformer;
use crate::engine::convert::ToEngine;
use crate::world::Car;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// A flat plate has advanced along the direction as far as the point, and flattens the body
    /// ahead of it. It ignores zones.
    #[func(gd_self)]
    fn apply_crush(this: Gd<Self>, global_point: Vector3, global_direction: Vector3) {
        let check = Arguments("apply_crush");
        check.damage(this, vslice![global_point, global_direction], |car| {
            car.crush(
                check.point("global_point", global_point)?,
                check.direction("global_direction", global_direction)?,
            )
        });
    }

    /// Makes a round dent, as deep as hitting a rigid barrier at `speed`, and returns the depth
    /// added. The direction points into the body. A radius of 0 is the profile's.
    #[func(gd_self)]
    fn apply_impact(
        this: Gd<Self>,
        global_point: Vector3,
        global_direction: Vector3,
        speed: f64,
        #[opt(default = 0.0)] radius: f64,
    ) -> f64 {
        let check = Arguments("apply_impact");
        let depth = check.damage(
            this,
            vslice![global_point, global_direction, speed, radius],
            |car| {
                let point = check.point("global_point", global_point)?;
                let direction = check.direction("global_direction", global_direction)?;
                car.hit(
                    point,
                    direction,
                    check.amount("speed", speed)?,
                    check.amount("radius", radius)?,
                )
            },
        );
        depth.unwrap_or(0.0).into()
    }

    /// One report of a slide: wears and lines the paint around the point, and rubs its dirt off.
    #[func(gd_self)]
    fn apply_scrape(this: Gd<Self>, global_point: Vector3, global_velocity: Vector3, seconds: f64) {
        let check = Arguments("apply_scrape");
        check.damage(
            this,
            vslice![global_point, global_velocity, seconds],
            |car| {
                let point = check.point("global_point", global_point)?;
                car.scrape(
                    point,
                    check.point("global_velocity", global_velocity)?,
                    check.amount("seconds", seconds)?,
                )
            },
        );
    }

    /// Clears dents, wear and scratch lines, mends glass, and puts parts back. It leaves dirt.
    #[func(gd_self)]
    fn repair(this: Gd<Self>) {
        let car = Arguments("repair").car_or_defer(this, &[]);
        car.inspect(|car| car.call(|car| car.clear(&Event::Repair)));
    }

    /// Clears dirt, and nothing else.
    #[func(gd_self)]
    fn wash(this: Gd<Self>) {
        let car = Arguments("wash").car_or_defer(this, &[]);
        car.inspect(|car| car.call(|car| car.clear(&Event::Wash)));
    }

    /// How far the metal that rested at `local_point` has moved, in the body's space.
    #[func]
    fn get_displacement_at(&self, local_point: Vector3) -> Vector3 {
        let moved =
            Arguments("get_displacement_at").sample(self, local_point, |lattice, point, scale| {
                scale.inverse() * lattice.displacement_at(point)
            });
        if moved.is_finite() {
            moved.engine()
        } else {
            Vector3::ZERO
        }
    }

    /// The share of the paint lost at `local_point`, from 0 to 1.
    #[func]
    fn get_wear_at(&self, local_point: Vector3) -> f64 {
        Arguments("get_wear_at").sample(self, local_point, |lattice, point, _| {
            lattice.wear_at(point).into()
        })
    }

    /// The share of the paint that scratch lines cover at `local_point`, from 0 to 1.
    #[func]
    fn get_scratch_at(&self, local_point: Vector3) -> f64 {
        Arguments("get_scratch_at").sample(self, local_point, |lattice, point, _| {
            lattice.scratch_at(point).into()
        })
    }

    /// The axis of the scratch lines at `local_point`: a unit vector in the body's space, of either
    /// sign. Zero where there are no lines.
    #[func]
    fn get_scratch_direction_at(&self, local_point: Vector3) -> Vector3 {
        Arguments("get_scratch_direction_at").sample(self, local_point, |lattice, point, scale| {
            (scale.inverse() * lattice.scratch_direction_at(point))
                .normalize_or_zero()
                .engine()
        })
    }

    /// How damaged the pane of glass at `local_point` is: 0 when whole or where there is no glass,
    /// more as it crazes, and 1 when it has broken.
    #[func]
    fn get_glass_damage_at(&self, local_point: Vector3) -> f64 {
        let point = Arguments("get_glass_damage_at").point("local_point", local_point);
        let share = self
            .car()
            .foresee(|car| car.glass_damage_at(car.model.scale * point?));
        share.unwrap_or(0.0).into()
    }

    /// A hash of all the damage and dirt. The same events give the same hash on every machine.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.car()
            .foresee(|car| car.damage.get().map_or(0, Damage::hash)) as i64
    }

    /// The lattice's box in the body's space, in metres. Empty until the body has a mesh or a shape.
    #[func]
    fn get_lattice_bounds(&self) -> Aabb {
        let bounds = self
            .car()
            .foresee(|car| Some(car.damage.lattice()?.layout().bounds()));
        bounds.unwrap_or_default().engine()
    }

    /// Has every edit or swap of the body's materials show at once. Without it, some take a quarter
    /// of a second.
    #[func(gd_self)]
    fn sync_materials(this: Gd<Self>) {
        let car = Arguments("sync_materials").car_or_defer(this, &[]);
        car.inspect(|car| car.call(Car::sync_materials));
    }

    /// A deforming copy of `material`, bound to this body, for what automatic wiring cannot
    /// reach. `mesh_to_body` is the transform of the mesh that will use it, relative to the body.
    #[func(gd_self)]
    fn wire_material(
        this: Gd<Self>,
        material: Option<Gd<Material>>,
        #[opt(default = true)] with_paint: bool,
        #[opt(default = Transform3D::IDENTITY)] mesh_to_body: Transform3D,
    ) -> Option<Gd<Material>> {
        let check = Arguments("wire_material");
        let material = check.object("material", material)?;
        let mesh_to_body = check.transform("mesh_to_body", mesh_to_body)?;
        check.car_or_refuse(&this)?.call(|car| {
            check
                .is_working(car)
                .then(|| car.wire_material(&material, with_paint, mesh_to_body))
        })
    }

    /// The deforming copy that a surface is drawn with, or null. From this call on, the body draws
    /// its copies even while it is whole.
    #[func(gd_self)]
    fn get_wired_material(
        this: Gd<Self>,
        node: Option<Gd<GeometryInstance3D>>,
        surface: i64,
    ) -> Option<Gd<Material>> {
        let check = Arguments("get_wired_material");
        let (node, surface) = (
            check.object("node", node)?.instance_id(),
            surface.try_into().ok()?,
        );
        let car = check
            .car_or_refuse(&this)
            .filter(|_| godot::init::is_main_thread())?;
        car.call(|car| car.wired_material(node, surface))
    }

    /// "paint", "glass", "trim", "interior", "wheel" or "ignore"; empty if the surface is not the body's.
    #[func]
    fn get_role(&self, node: Option<Gd<GeometryInstance3D>>, surface: i64) -> GString {
        let node = Arguments("get_role").object("node", node);
        let role = self.car().foresee(|car| {
            car.model
                .role(node?.instance_id(), surface.try_into().ok()?)
        });
        role.map_or("", |role| role.name()).into()
    }

    /// What is wrong with the set-up: the node's configuration warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }
}

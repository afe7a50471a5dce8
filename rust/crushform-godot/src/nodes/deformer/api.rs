//! The deformer's methods for dents, paint and materials.

use crushform_core::arguments::{BadValue, amount, direction, point};
use crushform_core::{Damage, Event};
use godot::classes::{GeometryInstance3D, Material};
use godot::prelude::*;

use super::call::Call;
use super::class::CrushformDeformer;
use crate::engine::convert::{ToCore, ToEngine};
use crate::world::Car;

#[godot_api(secondary)]
impl CrushformDeformer {
    /// A flat plate has advanced along the direction as far as the point, and flattens the body
    /// ahead of it. It ignores zones.
    #[func(gd_self)]
    fn apply_crush(this: Gd<Self>, global_point: Vector3, global_direction: Vector3) {
        Call("apply_crush").damage(this, vslice![global_point, global_direction], |car| {
            let at = point("global_point", global_point.core())?;
            Ok(car.crush(at, direction("global_direction", global_direction.core())?))
        });
    }

    /// Makes a round dent, as deep as hitting a rigid barrier at `speed`, and returns the depth
    /// added. The direction points into the body. A radius of 0 is the profile's. It never bends the frame.
    #[func(gd_self)]
    fn apply_impact(
        this: Gd<Self>,
        global_point: Vector3,
        global_direction: Vector3,
        speed: f64,
        #[opt(default = 0.0)] radius: f64,
    ) -> f64 {
        let arguments = vslice![global_point, global_direction, speed, radius];
        Call("apply_impact").damage(this, arguments, |car| {
            let at = point("global_point", global_point.core())?;
            let way = direction("global_direction", global_direction.core())?;
            Ok(car.hit(at, way, amount("speed", speed)?, amount("radius", radius)?))
        })
    }

    /// Does all that a crash at this barrier speed does: it dents, bends the frame if that is hard
    /// enough, and emits `crashed`. It does not push the body. The arguments are those of
    /// `apply_impact`, and it returns the depth added.
    #[func(gd_self)]
    fn apply_crash(
        this: Gd<Self>,
        global_point: Vector3,
        global_direction: Vector3,
        speed: f64,
        #[opt(default = 0.0)] radius: f64,
    ) -> f64 {
        let arguments = vslice![global_point, global_direction, speed, radius];
        Call("apply_crash").damage(this, arguments, |car| {
            let at = point("global_point", global_point.core())?;
            let way = direction("global_direction", global_direction.core())?;
            Ok(car.crash_at(at, way, amount("speed", speed)?, amount("radius", radius)?))
        })
    }

    /// One report of a slide: wears and lines the paint around the point, and rubs its dirt off.
    #[func(gd_self)]
    fn apply_scrape(this: Gd<Self>, global_point: Vector3, global_velocity: Vector3, seconds: f64) {
        let arguments = vslice![global_point, global_velocity, seconds];
        Call("apply_scrape").damage(this, arguments, |car| {
            let at = point("global_point", global_point.core())?;
            let velocity = point("global_velocity", global_velocity.core())?;
            Ok(car.scrape(at, velocity, amount("seconds", seconds)?))
        });
    }

    /// Clears dents, wear and scratch lines, restores glass, and puts parts back. It leaves dirt.
    #[func(gd_self)]
    fn repair(this: Gd<Self>) {
        let car = Call("repair").car_or_defer(this, &[]);
        car.inspect(|car| car.call(|car| car.clear(&Event::Repair)));
    }

    /// Clears dirt, and nothing else.
    #[func(gd_self)]
    fn wash(this: Gd<Self>) {
        let car = Call("wash").car_or_defer(this, &[]);
        car.inspect(|car| car.call(|car| car.clear(&Event::Wash)));
    }

    /// How far the metal that rested at `local_point` has moved, by dents and bending together, in
    /// the body's space.
    #[func]
    fn get_displacement_at(&self, local_point: Vector3) -> Vector3 {
        Call("get_displacement_at").sample(self, local_point, |lattice, point, scale| {
            let moved = (scale.inverse() * lattice.displacement_at(point)).engine();
            Some(moved).filter(|it| it.is_finite()).unwrap_or_default()
        })
    }

    /// The share of the paint lost at `local_point`, from 0 to 1.
    #[func]
    fn get_wear_at(&self, local_point: Vector3) -> f64 {
        Call("get_wear_at").sample(self, local_point, |lattice, point, _| {
            lattice.wear_at(point).into()
        })
    }

    /// The share of the paint that scratch lines cover at `local_point`, from 0 to 1.
    #[func]
    fn get_scratch_at(&self, local_point: Vector3) -> f64 {
        Call("get_scratch_at").sample(self, local_point, |lattice, point, _| {
            lattice.scratch_at(point).into()
        })
    }

    /// The axis of the scratch lines at `local_point`: a unit vector in the body's space, of either
    /// sign. Zero where there are no lines.
    #[func]
    fn get_scratch_direction_at(&self, local_point: Vector3) -> Vector3 {
        Call("get_scratch_direction_at").sample(self, local_point, |lattice, point, scale| {
            let axis = scale.inverse() * lattice.scratch_direction_at(point);
            axis.normalize_or_zero().engine()
        })
    }

    /// How damaged the pane of glass at `local_point` is: 0 when whole or where there is no glass,
    /// more as it crazes, and 1 when it has broken.
    #[func]
    fn get_glass_damage_at(&self, local_point: Vector3) -> f64 {
        let at = Call("get_glass_damage_at").check(point("local_point", local_point.core()));
        let share = |car: &Car| car.glass_damage_at(car.model.scale * at?);
        self.car().foresee(share).unwrap_or(0.0).into()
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
        let bounds = |car: &Car| Some(car.damage.lattice()?.layout().bounds());
        self.car().foresee(bounds).unwrap_or_default().engine()
    }

    /// Has every edit or swap of the body's materials show at once. Without it, some take a quarter
    /// of a second.
    #[func(gd_self)]
    fn sync_materials(this: Gd<Self>) {
        let car = Call("sync_materials").car_or_defer(this, &[]);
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
        let call = Call("wire_material");
        let material = call.object("material", material)?;
        if !(mesh_to_body.is_finite() && mesh_to_body.core().inverse().is_finite()) {
            let rule = "finite, with no scale of zero";
            return call.check(Err(BadValue::new("mesh_to_body", mesh_to_body, rule)));
        }
        let wire = |car: &mut Car| car.wire_material(&material, with_paint, mesh_to_body);
        let car = call.car_or_refuse(&this)?;
        car.call(|car| call.is_working(car).then(|| wire(car)))
    }

    /// The deforming copy that a surface is drawn with, or null. From this call on, the body draws
    /// its copies even while it is whole.
    #[func(gd_self)]
    fn get_wired_material(
        this: Gd<Self>,
        node: Option<Gd<GeometryInstance3D>>,
        surface: i64,
    ) -> Option<Gd<Material>> {
        let call = Call("get_wired_material");
        let node = call.object("node", node)?.instance_id();
        let (surface, car) = (surface.try_into().ok()?, call.car_or_refuse(&this)?);
        godot::init::is_main_thread().then(|| car.call(|car| car.wired_material(node, surface)))?
    }

    /// "paint", "glass", "trim", "interior", "wheel" or "ignore"; empty if the surface is not the body's.
    #[func]
    fn get_role(&self, node: Option<Gd<GeometryInstance3D>>, surface: i64) -> GString {
        let node = Call("get_role").object("node", node);
        let (node, surface) = (node.map(|it| it.instance_id()), surface.try_into().ok());
        let role = self.car().foresee(|car| car.model.role(node?, surface?));
        role.map_or("", |role| role.name()).into()
    }

    /// What is wrong with the set-up: the node's configuration warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }
}

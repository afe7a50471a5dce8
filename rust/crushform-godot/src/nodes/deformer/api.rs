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
    /// Flattens the car as a press would. The press is a flat plate that has moved along
    /// [param global_direction] as far as [param global_point]. Stiffness zones have no effect on
    /// it.
    #[func(gd_self)]
    fn apply_crush(this: Gd<Self>, global_point: Vector3, global_direction: Vector3) {
        Call("apply_crush").damage(this, vslice![global_point, global_direction], |car| {
            let at = point("global_point", global_point.core())?;
            Ok(car.crush(at, direction("global_direction", global_direction.core())?))
        });
    }

    /// Makes a round dent as deep as a crash into a solid wall at [param speed], in m/s. Returns
    /// the depth that was added, in meters.
    ///
    /// [param global_direction] points into the car. [param global_point] may be on the dented
    /// surface, on the undamaged surface, or in front of both. If [param radius] is 0,
    /// [member CrushformProfile.dent_radius] is used. To bend the frame as well, use
    /// [method apply_crash].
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

    /// Damages the car as a crash into a solid wall at [param speed] would. It makes a dent, bends
    /// the frame if the crash is hard enough, and emits [signal crashed]. It does not push the
    /// body. The parameters and the result are the same as for [method apply_impact].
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

    /// Scrapes a round patch around [param global_point], as if the car had slid at
    /// [param global_velocity] for [param seconds]. This wears and scratches the paint, and rubs
    /// off dirt. One call counts for at most the time in the project setting
    /// `crushform/max_scrape_dt`.
    #[func(gd_self)]
    fn apply_scrape(this: Gd<Self>, global_point: Vector3, global_velocity: Vector3, seconds: f64) {
        let arguments = vslice![global_point, global_velocity, seconds];
        Call("apply_scrape").damage(this, arguments, |car| {
            let at = point("global_point", global_point.core())?;
            let velocity = point("global_velocity", global_velocity.core())?;
            Ok(car.scrape(at, velocity, amount("seconds", seconds)?))
        });
    }

    /// Removes all dents, bending, paint wear and scratches, restores the glass and lamps, and puts
    /// all parts and wheels back. It does not remove dirt, or debris that has already fallen. It
    /// also works while the car is outside the scene tree. See also [method wash].
    #[func(gd_self)]
    fn repair(this: Gd<Self>) {
        let car = Call("repair").car_or_defer(this, &[]);
        car.inspect(|car| car.call(|car| car.clear(&Event::Repair)));
    }

    /// Removes all dirt, and leaves the damage as it is. It also works while the car is outside the
    /// scene tree. See also [method repair].
    #[func(gd_self)]
    fn wash(this: Gd<Self>) {
        let car = Call("wash").car_or_defer(this, &[]);
        car.inspect(|car| car.call(|car| car.clear(&Event::Wash)));
    }

    /// Returns how far dents and bending have moved the point that was at [param local_point] on
    /// the undamaged car. The result is in the body's local space.
    #[func]
    fn get_displacement_at(&self, local_point: Vector3) -> Vector3 {
        Call("get_displacement_at").sample(self, local_point, |lattice, point, scale| {
            let moved = (scale.inverse() * lattice.displacement_at(point)).engine();
            Some(moved).filter(|it| it.is_finite()).unwrap_or_default()
        })
    }

    /// Returns the fraction of the paint that has worn off at [param local_point], from 0 to 1.
    #[func]
    fn get_wear_at(&self, local_point: Vector3) -> f64 {
        Call("get_wear_at").sample(self, local_point, |lattice, point, _| {
            lattice.wear_at(point).into()
        })
    }

    /// Returns the fraction of the paint that scratches cover at [param local_point], from 0 to 1.
    #[func]
    fn get_scratch_at(&self, local_point: Vector3) -> f64 {
        Call("get_scratch_at").sample(self, local_point, |lattice, point, _| {
            lattice.scratch_at(point).into()
        })
    }

    /// Returns the direction of the scratches at [param local_point], as a unit vector in the
    /// body's local space. It may point either way along the scratches. Returns `Vector3.ZERO` if
    /// there are none.
    #[func]
    fn get_scratch_direction_at(&self, local_point: Vector3) -> Vector3 {
        Call("get_scratch_direction_at").sample(self, local_point, |lattice, point, scale| {
            let axis = scale.inverse() * lattice.scratch_direction_at(point);
            axis.normalize_or_zero().engine()
        })
    }

    /// Returns the damage of the pane of glass within 0.1 m of [param local_point]. The value is 0
    /// if the pane is undamaged or there is no pane, rises as the pane cracks, and is 1 once it has
    /// broken.
    #[func]
    fn get_glass_damage_at(&self, local_point: Vector3) -> f64 {
        let at = Call("get_glass_damage_at").check(point("local_point", local_point.core()));
        let share = |car: &Car| car.glass_damage_at(car.model.scale * at?);
        self.car().foresee(share).unwrap_or(0.0).into()
    }

    /// Returns a hash of all the damage and dirt. Equal states have equal hashes on every platform.
    ///
    /// Two cars that start from the same state and receive the same events through
    /// [method apply_event] keep equal hashes, if they use the same profile and the same version of
    /// Crushform. Repeating a collision or a call such as [method apply_impact] does not guarantee
    /// an equal hash, because physics and transforms can differ slightly between runs and machines.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.car()
            .foresee(|car| car.damage.get().map_or(0, Damage::hash)) as i64
    }

    /// Returns the box that the lattice covers, in meters along the body's axes. Nothing outside
    /// this box dents. The box is empty until the body has a mesh or a collision shape.
    #[func]
    fn get_lattice_bounds(&self) -> Aabb {
        let bounds = |car: &Car| Some(car.damage.lattice()?.layout().bounds());
        self.car().foresee(bounds).unwrap_or_default().engine()
    }

    /// Shows all changes to the car's materials immediately. Without this call, some changes take
    /// up to a quarter of a second to show on a damaged car.
    #[func(gd_self)]
    fn sync_materials(this: Gd<Self>) {
        let car = Call("sync_materials").car_or_defer(this, &[]);
        car.inspect(|car| car.call(Car::sync_materials));
    }

    /// Returns a copy of [param material] that shows this car's damage. Use it for a mesh that the
    /// deformer does not find, such as one outside the body. The mesh is not subdivided, and the
    /// copy follows later changes to [param material].
    ///
    /// [param mesh_to_body] is the transform of that mesh relative to the body. If
    /// [param with_paint] is `false`, the copy dents and gets dirty, but loses no paint.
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

    /// Returns the copy of the material that shows the damage on a surface of [param node], or
    /// `null` if there is none. After this call, the car is drawn with such copies even while it is
    /// undamaged.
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

    /// Returns the role of a surface of [param node]: `"paint"`, `"glass"`, `"trim"`, `"interior"`,
    /// `"wheel"` or `"ignore"`. Returns an empty string if the surface does not belong to this car.
    #[func]
    fn get_role(&self, node: Option<Gd<GeometryInstance3D>>, surface: i64) -> GString {
        let node = Call("get_role").object("node", node);
        let (node, surface) = (node.map(|it| it.instance_id()), surface.try_into().ok());
        let role = self.car().foresee(|car| car.model.role(node?, surface?));
        role.map_or("", |role| role.name()).into()
    }

    /// Returns the node's configuration warnings. A debug build also logs most of them once while
    /// the game runs.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }
}

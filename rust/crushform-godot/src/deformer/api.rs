//! The deformer's methods and signals.

use crushform_core::{Damage, Event};
use godot::classes::{GeometryInstance3D, Material};
use godot::prelude::*;

use super::announcing::{News, announce};
use super::arguments::Arguments;
use super::*;
use crate::convert::ToEngine;

#[godot_api]
impl CrushformDeformer {
    /// Once a crash, and once for each `apply_impact` that dents. `other` is what was hit, or null.
    #[signal]
    pub fn dented(
        global_point: Vector3,
        global_direction: Vector3,
        depth: f64,
        other: Option<Gd<Node>>,
    );

    /// Once for each report of a slide, for sparks and sound. The normal points into the body, and
    /// the velocity is the body's over `other`, which may be null.
    #[signal]
    pub fn scraped(
        global_point: Vector3,
        global_normal: Vector3,
        global_velocity: Vector3,
        other: Option<Gd<Node>>,
    );

    /// After each `wash()`.
    #[signal]
    pub fn washed();

    /// After each `repair()`.
    #[signal]
    pub fn repaired();

    /// At most once a frame or tick, after the dents, glass or parts changed for any reason.
    #[signal]
    pub fn damage_changed();

    /// For each change to the body, and each `dented` and `scraped`: a few bytes for `apply_event()`
    /// on another machine, or in a replay.
    #[signal]
    pub fn event_applied(bytes: PackedByteArray);

    /// After `load_state()`, and after a snapshot from the authority. No event tells of these.
    #[signal]
    pub fn state_replaced();

    /// A zone's damage has risen past one of `zone_thresholds`. `side` is -1 or 1 for the -X or +X
    /// half of a mirrored zone, and otherwise 0.
    #[signal]
    pub fn zone_threshold_passed(zone_name: GString, side: i64, threshold: f64);

    /// A pane of `mesh` has begun to craze from `global_point`. `mesh` may be null.
    #[signal]
    pub fn glass_cracked(global_point: Vector3, mesh: Option<Gd<Node>>);

    /// A pane of `mesh` has broken, for shards and sound. The point is its centre, the normal points
    /// out of the body, and `radius` is about half of its width. `mesh` may be null.
    #[signal]
    pub fn glass_broke(
        global_point: Vector3,
        global_normal: Vector3,
        radius: f64,
        mesh: Option<Gd<Node>>,
    );

    /// A flat plate has advanced along the direction as far as the point, and flattens the body
    /// ahead of it. It ignores zones.
    #[func(gd_self)]
    fn apply_crush(mut this: Gd<Self>, global_point: Vector3, global_direction: Vector3) {
        this.bind_mut().crush(global_point, global_direction);
        announce(this);
    }

    /// Makes a round dent, as deep as hitting a rigid barrier at `speed`, and returns the depth
    /// added. The direction points into the body. A radius of 0 is the profile's.
    #[func(gd_self)]
    fn apply_impact(
        mut this: Gd<Self>,
        global_point: Vector3,
        global_direction: Vector3,
        speed: f64,
        #[opt(default = 0.0)] radius: f64,
    ) -> f64 {
        let depth = this
            .bind_mut()
            .hit(global_point, global_direction, speed, radius);
        announce(this);
        depth.unwrap_or(0.0).into()
    }

    /// One report of a slide: wears and lines the paint around the point, and rubs its dirt off.
    #[func(gd_self)]
    fn apply_scrape(
        mut this: Gd<Self>,
        global_point: Vector3,
        global_velocity: Vector3,
        seconds: f64,
    ) {
        this.bind_mut()
            .scrape(global_point, global_velocity, seconds);
        announce(this);
    }

    /// Clears dents, wear and scratch lines. Leaves dirt.
    #[func(gd_self)]
    fn repair(mut this: Gd<Self>) {
        this.bind_mut().clear(&Event::Repair, News::Repaired);
        announce(this);
    }

    /// Clears dirt, and nothing else.
    #[func(gd_self)]
    fn wash(mut this: Gd<Self>) {
        this.bind_mut().clear(&Event::Wash, News::Washed);
        announce(this);
    }

    /// How far the metal that rested at `local_point` has moved, in the body's space.
    #[func]
    fn get_displacement_at(&mut self, local_point: Vector3) -> Vector3 {
        let moved = self.sample(
            "get_displacement_at",
            local_point,
            |lattice, point, scale| scale.inverse() * lattice.displacement_at(point),
        );
        moved
            .filter(|moved| moved.is_finite())
            .unwrap_or_default()
            .engine()
    }

    /// The share of the paint lost at `local_point`, from 0 to 1.
    #[func]
    fn get_wear_at(&mut self, local_point: Vector3) -> f64 {
        self.sample("get_wear_at", local_point, |lattice, point, _| {
            lattice.wear_at(point)
        })
        .unwrap_or(0.0)
        .into()
    }

    /// The share of the paint that scratch lines cover at `local_point`, from 0 to 1.
    #[func]
    fn get_scratch_at(&mut self, local_point: Vector3) -> f64 {
        self.sample("get_scratch_at", local_point, |lattice, point, _| {
            lattice.scratch_at(point)
        })
        .unwrap_or(0.0)
        .into()
    }

    /// The axis of the scratch lines at `local_point`: a unit vector in the body's space, of either
    /// sign. Zero where there are no lines.
    #[func]
    fn get_scratch_direction_at(&mut self, local_point: Vector3) -> Vector3 {
        let axis = self.sample(
            "get_scratch_direction_at",
            local_point,
            |lattice, point, scale| {
                (scale.inverse() * lattice.scratch_direction_at(point)).normalize_or_zero()
            },
        );
        axis.unwrap_or_default().engine()
    }

    /// A hash of all the damage and dirt. The same hits give the same hash on every machine.
    #[func]
    fn get_state_hash(&mut self) -> i64 {
        self.known_body()
            .and_then(|body| body.damage())
            .map_or(0, Damage::hash) as i64
    }

    /// The lattice's box in the body's space, in metres. Empty until the body has a mesh or a shape.
    #[func]
    fn get_lattice_bounds(&mut self) -> Aabb {
        let lattice = self.known_body().and_then(|body| body.lattice());
        lattice
            .map(|lattice| lattice.layout().bounds().engine())
            .unwrap_or_default()
    }

    /// Carries your later edits of the body's materials, such as a respray, over to what is drawn.
    #[func]
    fn sync_materials(&mut self) {
        self.is_survey_due = true;
        if let Some(body) = self.working_body() {
            body.wiring.sync_materials();
        }
    }

    /// A deforming copy of `material`, bound to this body, for what automatic wiring cannot
    /// reach. `mesh_to_body` is the transform of the mesh that will use it, relative to the body.
    #[func]
    fn wire_material(
        &mut self,
        material: Option<Gd<Material>>,
        #[opt(default = true)] with_paint: bool,
        #[opt(default = Transform3D::IDENTITY)] mesh_to_body: Transform3D,
    ) -> Option<Gd<Material>> {
        let check = Arguments("wire_material");
        let material = check.object("material", material)?;
        let mesh_to_body = check.transform("mesh_to_body", mesh_to_body)?;
        let body = self.body_for(&check)?;
        let scale = Transform3D::new(body.scale.engine(), Vector3::ZERO);
        Some(
            body.wiring
                .wire_material(&material, with_paint, scale * mesh_to_body),
        )
    }

    /// The deforming copy that a surface is drawn with, or null. From this call on, the body draws
    /// its copies even while it is whole.
    #[func]
    fn get_wired_material(
        &mut self,
        node: Option<Gd<GeometryInstance3D>>,
        surface: i64,
    ) -> Option<Gd<Material>> {
        let node = Arguments("get_wired_material").object("node", node)?;
        self.known_body()?
            .wiring
            .wired_material(&node, surface.try_into().ok()?)
    }

    /// "paint", "glass", "trim", "interior", "wheel" or "ignore"; empty if the surface is not the body's.
    #[func]
    fn get_role(&mut self, node: Option<Gd<GeometryInstance3D>>, surface: i64) -> GString {
        let node = Arguments("get_role").object("node", node);
        let role = node.and_then(|node| {
            self.known_body()?
                .wiring
                .role(&node, surface.try_into().ok()?)
        });
        role.map_or("", |role| role.name()).into()
    }

    /// What is wrong with the set-up: the node's configuration warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }

    #[func]
    pub fn set_role_overrides(&mut self, role_overrides: VarDictionary) {
        self.role_overrides = role_overrides;
        self.is_survey_due = true;
    }
}

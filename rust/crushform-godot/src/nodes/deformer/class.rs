//! The deformer's properties and signals, and its place in the scene tree's life cycle.

use std::sync::OnceLock;

use crushform_core::ease::EASE_TIME;
use crushform_core::wreck::DEFAULT_THRESHOLDS;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Material, PhysicsBody3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::convert::take_untyped;
use crate::engine::transforms::parent_of;
use crate::nodes::editor_warnings::EditorWarnings;
use crate::settings::{CrushformPaintStyle, CrushformProfile};
use crate::world::{self, Car, CarHandle, Cause, Options, deformer_on, inspector};

/// Add it as a child of a physics body, and the body dents when it crashes.
///
/// It changes no node, mesh, material or shape of yours, and removing it undoes all that it did.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CrushformDeformer {
    /// How the body dents. Empty: the project's default profile, else the built-in defaults.
    #[export]
    #[var(set)]
    profile: Option<Gd<CrushformProfile>>,
    /// The body whose contacts dent this car, when the deformer's parent is only its model. Empty: the
    /// nearest physics body above, or else the only one beside the parent or beside an ancestor.
    #[export]
    #[var(get, set)]
    contact_body: PhantomVar<Option<Gd<PhysicsBody3D>>>,
    /// The car's mass, if its body has none of its own, as a CharacterBody3D has not. At 0 it is
    /// estimated from the size: about 1,200 kg for a sedan.
    #[export(range = (0.0, 5000.0, 1.0, or_greater, suffix = "kg"))]
    #[var(set)]
    mass: f64,
    /// Box and convex collision shapes follow the dents, and the crush slows the car. Turn it off to
    /// leave collisions to the physics engine.
    #[export]
    #[var(set)]
    #[init(val = true)]
    deform_collision: bool,
    /// With a multiplayer peer active, the authority's damage reaches every peer.
    #[export]
    #[var(set)]
    #[init(val = true)]
    replicate: bool,
    /// Only `apply_event()` and `load_state()` change the body: for a replay, or a remote player's
    /// car under your own netcode. Contacts, weather and other calls do nothing.
    #[export]
    #[var(set)]
    events_only: bool,
    /// The levels of a zone's damage, from 0 to 1, at which `zone_threshold_passed` is emitted.
    #[export]
    #[var(set, hint = TYPE_STRING, hint_string = "3/1:0,1,0.01")]
    #[init(val = DEFAULT_THRESHOLDS.into())]
    zone_thresholds: PackedFloat64Array,
    /// How much a bent corner turns its VehicleWheel3D. At 0 the wheels stay straight.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "×"))]
    #[var(set)]
    steering_pull: f64,
    /// Glass crazes and breaks as its frame bends.
    #[export]
    #[var(set)]
    #[init(val = true)]
    breakable_glass: bool,
    /// How much bend glass takes before it cracks, and before it breaks. 2 takes twice as much.
    #[export(range = (0.1, 10.0, 0.01, or_greater, suffix = "×"))]
    #[var(set)]
    #[init(val = crushform_core::glass::STRENGTH)]
    glass_strength: f64,
    /// Bumpers, doors, lids, wings, mirrors, spoilers and plates are found in the model, come loose
    /// and fall off. A CrushformPart works either way.
    #[export]
    #[var(set)]
    #[init(val = true)]
    breakable_panels: bool,
    /// Lamps are found in the model, crack and go dark. A light at a broken lamp goes out.
    #[export]
    #[var(set)]
    #[init(val = true)]
    breakable_lamps: bool,
    /// A hard hit tears a wheel off, and it rolls away. Off, wheels only bend.
    #[export]
    #[var(set)]
    breakable_wheels: bool,
    /// How long a dent takes to appear on screen. The queries show it at once. A crash that slows
    /// the car is drawn as it happens instead.
    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
    #[var(set)]
    #[init(val = EASE_TIME)]
    ease_time: f64,
    /// How chips, scratch lines and dirt look. Empty: the defaults.
    #[export]
    #[var(set)]
    paint_style: Option<Gd<CrushformPaintStyle>>,
    /// Materials of yours on which any edit shows at once. Colours, emission and shader parameters
    /// do so without this, and other edits show within a quarter of a second.
    #[export]
    #[var(set)]
    live_materials: Array<Option<Gd<Material>>>,
    /// The roles chosen under Roles: `"materials/<name>"` or `"meshes/<path>"` to a role's name.
    #[var(set, usage_flags = [STORAGE])]
    role_overrides: VarDictionary,
    /// The kinds chosen under Parts: a found part's name, or `"meshes/<path>"`, to a kind or `"none"`.
    #[var(set, usage_flags = [STORAGE])]
    part_overrides: VarDictionary,

    /// The body may be freed before the deformer is.
    contact_body_id: Option<InstanceId>,
    /// Made at the first need of it.
    car: OnceLock<CarHandle>,
    editor_warnings: EditorWarnings,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CrushformDeformer {
    // Notifications, unlike virtual methods, still arrive when a script extends the node.
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as What;
        let in_editor = || Engine::singleton().is_editor_hint();
        match what {
            What::ENTER_TREE if in_editor() => self.base_mut().set_process_internal(true),
            What::INTERNAL_PROCESS => {
                let mut node = self.base().clone().upcast();
                if self.editor_warnings.is_due(&node) {
                    self.editor_warnings
                        .show(self.get_configuration_warnings(), &mut node);
                }
            }
            What::ENTER_WORLD if !in_editor() => world::join(&self.car()),
            What::EXIT_WORLD => world::leave(&self.car()),
            What::TRANSFORM_CHANGED | What::VISIBILITY_CHANGED | What::UNPAUSED | What::ENABLED => {
                self.car().alarm.ring()
            }
            What::PATH_RENAMED => {
                self.car().edit(Car::leave_network);
                self.car().alarm.ring();
            }
            What::UNPARENTED | What::PREDELETE => {
                let moves = self.car.get().map(|car| car.edit(Car::release));
                let _reentrant = self.base_mut();
                moves.into_iter().for_each(|moves| moves.apply());
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warnings = self.car().read(Car::warnings);
        warnings.iter().map(GString::from).collect()
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let is_in_editor = Engine::singleton().is_editor_hint();
        let body = is_in_editor.then(|| parent_of(&self.base())).flatten();
        let car = body
            .as_ref()
            .and_then(|_| self.car().read(Car::searched_afresh));
        let parts = car.iter().flat_map(|car| inspector::part_rows(&car.model));
        body.iter()
            .flat_map(inspector::role_rows)
            .chain(parts)
            .collect()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        inspector::get_role_row(&self.role_overrides, &property)
            .or_else(|| inspector::get_part_row(&self.part_overrides, &property))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let is_taken = if property == "live_materials" {
            take_untyped(&mut self.live_materials, &value)
        } else {
            inspector::set_role_row(&mut self.role_overrides, &property, &value)
                || inspector::set_part_row(&mut self.part_overrides, &property, &value)
        };
        if is_taken {
            self.hand_over(property != "live_materials");
        }
        is_taken
    }
}

#[godot_api]
impl CrushformDeformer {
    /// Emitted once at the start of each crash, even when nothing is left to dent. `speed` is that
    /// of an equally hard crash into a rigid wall, in metres a second. `other` is what was hit, or null.
    #[signal]
    fn crashed(
        global_point: Vector3,
        global_direction: Vector3,
        speed: f64,
        other: Option<Gd<Node>>,
    );

    /// Once a crash, and once for each `apply_impact` that dents. `other` is what was hit, or null.
    #[signal]
    fn dented(
        global_point: Vector3,
        global_direction: Vector3,
        depth: f64,
        other: Option<Gd<Node>>,
    );

    /// Once for each report of a slide, for sparks and sound. The normal points into the body, and
    /// the velocity is the body's over `other`, which may be null.
    #[signal]
    fn scraped(
        global_point: Vector3,
        global_normal: Vector3,
        global_velocity: Vector3,
        other: Option<Gd<Node>>,
    );

    /// After each `wash()`.
    #[signal]
    fn washed();

    /// After each `repair()`.
    #[signal]
    fn repaired();

    /// At most once a frame or tick, after the dents, glass or parts changed for any reason.
    #[signal]
    fn damage_changed();

    /// For each change to the body, and each `dented` and `scraped`: a few bytes for `apply_event()`
    /// on another machine, or in a replay.
    #[signal]
    fn event_applied(bytes: PackedByteArray);

    /// After `load_state()`, and after a snapshot from the authority. No event tells of these.
    #[signal]
    fn state_replaced();

    /// A zone's damage has risen past one of `zone_thresholds`. `side` is -1 or 1 for the -X or +X
    /// half of a mirrored zone, and otherwise 0.
    #[signal]
    fn zone_threshold_passed(zone_name: GString, side: i64, threshold: f64);

    /// A pane of `mesh` has begun to craze from `global_point`. `mesh` may be null.
    #[signal]
    fn glass_cracked(global_point: Vector3, mesh: Option<Gd<Node>>);

    /// A pane of `mesh` has broken, for shards and sound. The point is its centre, the normal points
    /// out of the body, and `radius` is about half of its width. `mesh` may be null.
    #[signal]
    fn glass_broke(
        global_point: Vector3,
        global_normal: Vector3,
        radius: f64,
        mesh: Option<Gd<Node>>,
    );

    /// Emitted when a part's stage has changed for any reason, a repair or a load included. `part` is
    /// as in `get_parts()`. `debris` is null unless the part has just fallen.
    #[signal]
    fn part_changed(part: VarDictionary, debris: Option<Gd<godot::classes::RigidBody3D>>);

    #[func]
    fn set_profile(&mut self, profile: Option<Gd<CrushformProfile>>) {
        self.profile = profile;
        self.hand_over(false);
    }

    #[func]
    fn get_contact_body(&self) -> Option<Gd<PhysicsBody3D>> {
        Gd::try_from_instance_id(self.contact_body_id?).ok()
    }

    #[func]
    fn set_contact_body(&mut self, contact_body: Option<Gd<PhysicsBody3D>>) {
        self.contact_body_id = contact_body.map(|body| body.instance_id());
        self.hand_over(true);
    }

    #[func]
    fn set_mass(&mut self, mass: f64) {
        if (mass as f32).is_finite() && mass >= 0.0 {
            self.mass = mass;
            self.hand_over(false);
        } else {
            godot_error!("CrushformDeformer: mass is {mass}, and must be finite and not negative.");
        }
    }

    #[func]
    fn set_deform_collision(&mut self, deform_collision: bool) {
        self.deform_collision = deform_collision;
        self.hand_over(false);
    }

    #[func]
    fn set_replicate(&mut self, replicate: bool) {
        self.replicate = replicate;
        self.hand_over(false);
    }

    #[func]
    fn set_events_only(&mut self, events_only: bool) {
        self.events_only = events_only;
        self.hand_over(false);
    }

    #[func]
    fn set_zone_thresholds(&mut self, zone_thresholds: PackedFloat64Array) {
        self.zone_thresholds = zone_thresholds;
        self.hand_over(false);
    }

    #[func]
    fn set_steering_pull(&mut self, steering_pull: f64) {
        self.steering_pull = steering_pull;
        self.hand_over(false);
    }

    #[func]
    fn set_breakable_glass(&mut self, breakable_glass: bool) {
        self.breakable_glass = breakable_glass;
        self.hand_over(false);
    }

    #[func]
    fn set_breakable_panels(&mut self, breakable_panels: bool) {
        self.breakable_panels = breakable_panels;
        self.hand_over(true);
    }

    #[func]
    fn set_breakable_lamps(&mut self, breakable_lamps: bool) {
        self.breakable_lamps = breakable_lamps;
        self.hand_over(true);
    }

    #[func]
    fn set_breakable_wheels(&mut self, breakable_wheels: bool) {
        self.breakable_wheels = breakable_wheels;
        self.hand_over(true);
    }

    #[func]
    fn set_part_overrides(&mut self, part_overrides: VarDictionary) {
        self.part_overrides = part_overrides;
        self.hand_over(true);
    }

    #[func]
    fn set_glass_strength(&mut self, glass_strength: f64) {
        self.glass_strength = glass_strength;
        self.hand_over(false);
    }

    #[func]
    fn set_ease_time(&mut self, ease_time: f64) {
        self.ease_time = ease_time;
        self.hand_over(false);
    }

    #[func]
    fn set_paint_style(&mut self, paint_style: Option<Gd<CrushformPaintStyle>>) {
        self.paint_style = paint_style;
        self.hand_over(false);
    }

    #[func]
    fn set_live_materials(&mut self, live_materials: Array<Option<Gd<Material>>>) {
        self.live_materials = live_materials;
        self.hand_over(false);
    }

    #[func]
    fn set_role_overrides(&mut self, role_overrides: VarDictionary) {
        self.role_overrides = role_overrides;
        self.hand_over(true);
    }
}

impl CrushformDeformer {
    /// The first deformer among a node's children that is not on its way out.
    pub fn on(body: &Gd<Node>) -> Option<Gd<Self>> {
        deformer_on(body)?.try_cast().ok()
    }

    pub fn car(&self) -> CarHandle {
        self.car
            .get_or_init(|| CarHandle::new(self.base().clone(), self.options()))
            .clone()
    }

    /// The car is locked meanwhile and only takes note, so any thread may set a property.
    fn hand_over(&self, needs_survey: bool) {
        if let Some(car) = self.car.get() {
            car.edit(|car| car.set_options(self.options()));
            if needs_survey {
                car.alarm.ring_for(Cause::NodesChanged);
            }
        }
    }

    fn options(&self) -> Options {
        Options {
            profile: self.profile.clone(),
            contact_body: self.contact_body_id,
            mass: self.mass as f32,
            deform_collision: self.deform_collision,
            replicate: self.replicate,
            events_only: self.events_only,
            zone_thresholds: self.zone_thresholds.clone(),
            steering_pull: Some(self.steering_pull as f32)
                .filter(|it| it.is_finite())
                .unwrap_or(0.0),
            glass_strength: self.breakable_glass.then_some(self.glass_strength as f32),
            breakable_panels: self.breakable_panels,
            breakable_lamps: self.breakable_lamps,
            breakable_wheels: self.breakable_wheels,
            ease_time: self.ease_time as f32,
            paint_style: self.paint_style.clone(),
            live_materials: self.live_materials.clone(),
            role_overrides: self.role_overrides.clone(),
            part_overrides: self.part_overrides.clone(),
        }
    }
}

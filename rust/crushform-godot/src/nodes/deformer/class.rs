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

/// Dents a car when it crashes, wears its paint, and breaks its glass, lamps and panels.
///
/// Add it as a child of a [RigidBody3D], [VehicleBody3D] or [CharacterBody3D]. If the car's model
/// follows a rolling sphere, add it as a child of the model. It does not modify your meshes,
/// materials or collision shapes, and removing it removes the damage.
///
/// The damage is stored in a lattice, which is a 3D grid of points around the body. A parameter
/// whose name starts with `global_` is in global space. One that starts with `local_` refers to the
/// undamaged car, in the local space of this node's parent. A method that is given an invalid
/// argument, such as `NAN`, logs an error and changes nothing.
///
/// In a multiplayer game, methods change the damage only on the peer that is this node's
/// multiplayer authority. The manual is in the folder `addons/crushform/docs`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CrushformDeformer {
    /// The settings for how the car dents, wears and gets dirty. If this is empty, the profile in
    /// the project setting `crushform/default_profile` is used. If that is empty too, the defaults
    /// of [CrushformProfile] are used.
    #[export]
    #[var(set)]
    profile: Option<Gd<CrushformProfile>>,
    /// The physics body whose collisions dent the car, for a car whose model is separate from its
    /// body. If this is empty, the deformer uses its nearest ancestor that is a physics body. If
    /// there is none, it uses the only physics body among the siblings of its parent or of another
    /// ancestor.
    #[export]
    #[var(get, set)]
    contact_body: PhantomVar<Option<Gd<PhysicsBody3D>>>,
    /// The mass of the car in kilograms, for a body that has no mass property, such as a
    /// [CharacterBody3D]. If this is 0, the mass is estimated from the car's size, which gives
    /// about 1,200 kg for a sedan.
    #[export(range = (0.0, 5000.0, 1.0, or_greater, suffix = "kg"))]
    #[var(set)]
    mass: f64,
    /// If `true`, box and convex collision shapes follow the dents, and the car slows down
    /// gradually in a crash as its metal is crushed. If `false`, the physics engine handles
    /// collisions as usual, and the car still dents.
    #[export]
    #[var(set)]
    #[init(val = true)]
    deform_collision: bool,
    /// If `true`, the damage is sent from the multiplayer authority to all other peers. If `false`,
    /// each peer keeps its own damage.
    #[export]
    #[var(set)]
    #[init(val = true)]
    replicate: bool,
    /// If `true`, only [method apply_event] and [method load_state] change the damage. Collisions,
    /// weather and other methods have no effect. Use this for replays, or for a remote player's car
    /// in your own networking code.
    #[export]
    #[var(set)]
    events_only: bool,
    /// The damage levels, from 0 to 1, at which [signal zone_threshold_passed] is emitted for a
    /// zone.
    #[export]
    #[var(set, hint = TYPE_STRING, hint_string = "3/1:0,1,0.01")]
    #[init(val = DEFAULT_THRESHOLDS.into())]
    zone_thresholds: PackedFloat64Array,
    /// How strongly a bent [VehicleWheel3D] pulls the car to its side. At 0, the wheels stay
    /// straight. At 1, a wheel turns by 0.08 radians for each wheel radius that it has been pushed,
    /// up to 0.12 radians. Your steering values are not changed.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "×"))]
    #[var(set)]
    steering_pull: f64,
    /// If `true`, windows crack and break when their frames bend. If `false`, they only bend.
    #[export]
    #[var(set)]
    #[init(val = true)]
    breakable_glass: bool,
    /// A multiplier for how far glass can bend before it cracks and breaks. At 1, a pane starts to
    /// crack when it is bent by 0.8% of its width, and breaks at 14%. A pane more than 0.9 m wide,
    /// such as a windshield, holds until 31%, or until its frame is crushed by 0.65 m.
    #[export(range = (0.1, 10.0, 0.01, or_greater, suffix = "×"))]
    #[var(set)]
    #[init(val = crushform_core::glass::STRENGTH)]
    glass_strength: f64,
    /// If `true`, the deformer finds the bumpers, doors, hood, trunk lid, fenders, mirrors,
    /// spoilers and license plates in the model. They come loose and fall off when a dent is deep
    /// enough. This property does not affect a [CrushformPart].
    #[export]
    #[var(set)]
    #[init(val = true)]
    breakable_panels: bool,
    /// If `true`, the deformer finds the lamps in the model. They crack and go dark when a dent
    /// reaches them, and a light at a broken lamp goes out.
    #[export]
    #[var(set)]
    #[init(val = true)]
    breakable_lamps: bool,
    /// If `true`, a dent of about 0.5 m at a wheel tears the wheel off, and it rolls away. If
    /// `false`, wheels only bend.
    #[export]
    #[var(set)]
    breakable_wheels: bool,
    /// The time in seconds that a new dent takes to appear on screen. Methods such as
    /// [method get_damage] report the full dent immediately. A crash that slows the car down
    /// ignores this time, and is drawn as it happens.
    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
    #[var(set)]
    #[init(val = EASE_TIME)]
    ease_time: f64,
    /// The colors and patterns of chipped paint, scratches and dirt. If this is empty, the defaults
    /// of [CrushformPaintStyle] are used.
    #[export]
    #[var(set)]
    paint_style: Option<Gd<CrushformPaintStyle>>,
    /// The materials whose changes must show on a damaged car immediately. You rarely need this:
    /// changes to colors, emission and shader parameters always show by the next frame, and other
    /// changes show within a quarter of a second.
    #[export]
    #[var(set)]
    live_materials: Array<Option<Gd<Material>>>,
    /// The choices made under Roles in the Inspector. Each key is `"materials/NAME"` or
    /// `"meshes/PATH"`, where the path starts at the body. Each value is one of the roles that
    /// [method get_role] returns. A mesh's entry also covers its children, and takes priority over
    /// a material's entry.
    #[var(set, usage_flags = [STORAGE])]
    role_overrides: VarDictionary,
    /// The choices made under Parts in the Inspector. Each key is a name from [method get_parts],
    /// or `"meshes/PATH"`, where the path starts at the body. Each value is a kind of part, or
    /// `"none"` for a part that must stay on.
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
    /// Emitted once at the start of each crash, even if the car cannot dent any further.
    /// [param speed] is the speed in m/s at which a crash into a solid wall would be equally hard,
    /// so it is a good measure for sounds, camera shake and health. [param other] is the node that
    /// was hit, or `null`.
    #[signal]
    fn crashed(
        global_point: Vector3,
        global_direction: Vector3,
        speed: f64,
        other: Option<Gd<Node>>,
    );

    /// Emitted once for each crash, explosion or scripted impact that leaves a dent.
    /// [param global_direction] points into the car, and [param depth] is in meters. [param other]
    /// is the node that was hit, or `null`.
    #[signal]
    fn dented(
        global_point: Vector3,
        global_direction: Vector3,
        depth: f64,
        other: Option<Gd<Node>>,
    );

    /// Emitted while the car slides along something, ten times per second by default, and for each
    /// [method apply_scrape] that is fast enough to leave a mark. [param global_normal] points into
    /// the car. [param global_velocity] is the car's velocity relative to [param other], which may
    /// be `null`.
    #[signal]
    fn scraped(
        global_point: Vector3,
        global_normal: Vector3,
        global_velocity: Vector3,
        other: Option<Gd<Node>>,
    );

    /// Emitted after [method wash].
    #[signal]
    fn washed();

    /// Emitted after [method repair].
    #[signal]
    fn repaired();

    /// Emitted after the dents, the glass or the parts have changed for any reason. It is emitted
    /// at most once per frame or physics tick.
    #[signal]
    fn damage_changed();

    /// Emitted for each change to the damage or dirt, and for each [signal crashed],
    /// [signal dented] and [signal scraped]. Pass [param bytes] to [method apply_event] on another
    /// deformer to repeat the event there. A change takes at most 128 bytes. A signal takes at most
    /// 48 bytes, plus the node path of what was hit.
    #[signal]
    fn event_applied(bytes: PackedByteArray);

    /// Emitted after [method load_state], and when the multiplayer authority has sent its complete
    /// state. [signal event_applied] is not emitted in these cases.
    #[signal]
    fn state_replaced();

    /// Emitted when the damage of a named zone rises past one of the [member zone_thresholds], also
    /// by a load or over the network. Each threshold is reported once, until the car is repaired.
    /// [param side] is -1 or 1 for the -X or +X half of a mirrored zone, and 0 for any other zone.
    #[signal]
    fn zone_threshold_passed(zone_name: GString, side: i64, threshold: f64);

    /// Emitted when a pane of glass starts to crack at [param global_point]. [param mesh] is the
    /// node that contains the pane, or `null`. Loading a state does not emit this signal.
    #[signal]
    fn glass_cracked(global_point: Vector3, mesh: Option<Gd<Node>>);

    /// Emitted when a pane of glass breaks and falls out. [param global_point] is its center,
    /// [param global_normal] points out of the car, and [param radius] is about half of its width.
    /// [param mesh] is the node that contained the pane, or `null`. Loading a state does not emit
    /// this signal.
    #[signal]
    fn glass_broke(
        global_point: Vector3,
        global_normal: Vector3,
        radius: f64,
        mesh: Option<Gd<Node>>,
    );

    /// Emitted at the end of the frame in which a part's stage has changed for any reason,
    /// including a repair or a load. [param part] has the keys that [method get_parts] describes.
    /// [param debris] is the body of the fallen piece, or `null` if the part has not just fallen
    /// off.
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

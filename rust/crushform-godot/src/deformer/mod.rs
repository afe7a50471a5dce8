//! The node that users add, and its place in the scene tree's life cycle.

mod announcing;
mod arguments;
mod calls;
mod relaying;
mod ticking;
mod upkeep;
mod warnings;

use std::collections::{HashSet, VecDeque};

use crushform_core::{Profile, ReportSettings, Settings};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Material};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::body::Body;
use crate::materials::CrushformPaintStyle;
use crate::profile::CrushformProfile;
use crate::watch::Watch;
use crate::wiring;
use announcing::News;

/// After the user's scripts, so that the sensor sees the velocities that they set.
const PHYSICS_PRIORITY: i32 = 1_000_000;

/// Add it as a child of a physics body, and the body dents when it crashes.
///
/// It changes no node, mesh, material or shape of yours, and removing it undoes all that it did.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CrushformDeformer {
    /// How the body dents. Empty: the project's default profile, else the built-in defaults.
    #[export]
    profile: Option<Gd<CrushformProfile>>,
    /// Box and convex collision shapes follow the dents.
    #[export]
    deform_collision: bool,
    /// With a multiplayer peer active, the authority's damage reaches every peer.
    #[export]
    #[init(val = true)]
    replicate: bool,
    /// Only `apply_event()` and `load_state()` change the body: for a replay, or a remote player's
    /// car under your own netcode. Contacts, weather and other calls do nothing.
    #[export]
    events_only: bool,
    /// The levels of a zone's damage, from 0 to 1, at which `zone_threshold_passed` is emitted.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "3/1:0,1,0.01")]
    #[init(val = wreck::default_thresholds())]
    zone_thresholds: PackedFloat64Array,
    /// How much a bent corner turns its VehicleWheel3D. At 0 the wheels stay straight.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "×"))]
    steering_pull: f64,
    /// Glass crazes and breaks as its frame bends.
    #[export]
    #[init(val = true)]
    breakable_glass: bool,
    /// How much bend glass takes before it cracks, and before it breaks. 2 takes twice as much.
    #[export(range = (0.1, 10.0, 0.01, or_greater, suffix = "×"))]
    #[init(val = crushform_core::glass::STRENGTH)]
    glass_strength: f64,
    /// How long a dent takes to appear on screen. The queries show it at once.
    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
    #[init(val = looks::DEFAULT_EASE_TIME)]
    ease_time: f64,
    /// How chips, scratch lines and dirt look. Empty: the defaults.
    #[export]
    paint_style: Option<Gd<CrushformPaintStyle>>,
    /// Materials of yours whose edits are carried over every frame, such as a brake light's.
    #[export]
    live_materials: Array<Option<Gd<Material>>>,
    /// The roles chosen under Roles: `"materials/<name>"` or `"meshes/<path>"` to a role's name.
    #[var(set, usage_flags = [STORAGE])]
    role_overrides: VarDictionary,

    /// `None` in the editor, and until the deformer has been in the tree under a Node3D.
    body: Option<Body>,
    /// `None` while the deformer is not at work.
    watch: Option<Watch>,
    default_profile: Option<Gd<CrushformProfile>>,
    reports: ReportSettings,
    wreck: wreck::State,
    looks: looks::State,
    /// The profile that the body's settings were made from, unless they are the defaults.
    profile_values: Option<Profile>,
    profile_errors: usize,
    /// Counts frames, from a start that spreads the bodies' checks over them.
    frames: usize,
    /// Godot still counts a node as inside the tree while it announces that the node has left.
    is_started: bool,
    is_survey_due: bool,
    is_flush_due: bool,
    flusher: std::cell::OnceCell<Callable>,
    news: VecDeque<News>,
    is_announcing: bool,
    /// The warnings last shown in the editor, or all that a game has logged.
    warned: HashSet<String>,
    seconds_since_check: f64,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CrushformDeformer {
    // Notifications, unlike virtual methods, still arrive when a script extends the node.
    fn on_notification(&mut self, what: Node3DNotification) {
        self.finish_tick();
        let in_editor = || self.body.is_none() && Engine::singleton().is_editor_hint();
        match what {
            Node3DNotification::ENTER_TREE if in_editor() => {
                self.base_mut().set_process_internal(true)
            }
            Node3DNotification::INTERNAL_PROCESS if in_editor() => self.recheck_warnings(),
            Node3DNotification::ENTER_TREE => self.start(),
            Node3DNotification::INTERNAL_PROCESS => self.frame(),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => drop(self.physics_tick()),
            Node3DNotification::EXIT_TREE => {
                (self.watch, self.is_started) = (None, false);
                self.wreck.leave_world();
                self.body.iter_mut().for_each(Body::leave_world);
            }
            Node3DNotification::PATH_RENAMED => self.body.iter_mut().for_each(Body::leave_seat),
            Node3DNotification::UNPARENTED | Node3DNotification::PREDELETE => {
                self.release_wreck();
                self.body.iter_mut().for_each(Body::release);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let body = self
            .parent()
            .filter(|_| Engine::singleton().is_editor_hint());
        body.as_ref().map(wiring::role_rows).unwrap_or_default()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        wiring::get_role_row(&self.role_overrides, &property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        if property == "live_materials" {
            return crate::convert::take_untyped(&mut self.live_materials, &value);
        }
        let is_row = wiring::set_role_row(&mut self.role_overrides, &property, &value);
        self.is_survey_due |= is_row;
        is_row
    }
}

// After the class, because gdext's macros for its signals are only visible below it.
mod api;
mod dirt;
mod looks;
mod saving;
mod severity;
mod wreck;

impl CrushformDeformer {
    /// The first deformer among a node's children that is not on its way out.
    pub fn on(body: &Gd<Node>) -> Option<Gd<Self>> {
        body.get_children()
            .iter_shared()
            .filter(|child| !child.is_queued_for_deletion())
            .find_map(|child| child.try_cast().ok())
    }

    /// Lends the body, if the deformer is at work. What is applied to it is shown and announced.
    pub fn with_body<T>(this: &mut Gd<Self>, work: impl FnOnce(&mut Body) -> T) -> Option<T> {
        let mut this = this.bind_mut();
        let body = this.working_body()?;
        let result = work(body);
        if body.needs_upload() {
            this.flush_later();
        }
        Some(result)
    }

    /// The settings of its own profile, or else of the project's default one. Works in the editor.
    pub fn settings(&self) -> Settings {
        let profile = self
            .profile
            .clone()
            .or_else(|| crate::project_settings::default_profile().ok()?);
        upkeep::profile_of(profile.as_ref()).check().0
    }

    /// Whether no deformer comes before this one under its parent.
    fn is_first(&self) -> bool {
        let first = self.base().get_parent().as_ref().and_then(Self::on);
        first.is_none_or(|first| first.instance_id() == self.base().instance_id())
    }

    fn parent(&self) -> Option<Gd<Node3D>> {
        self.base().get_parent()?.try_cast().ok()
    }
}

//! The node that makes a panel come loose and fall off.

use crushform_core::arguments::{choice, up_to};
use crushform_core::parts::{self, Kind, Stage};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Os, RigidBody3D};
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::deformer::CrushformDeformer;
use super::editor_warnings::EditorWarnings;
use super::properties::set_checked;
use crate::world::CarHandle;
use crate::world::parts::{
    NodeChanges, Part, PartNode, PartRef, PartSettings, advance, body_above, show, warnings,
};

/// By the value of `hinge`.
const KINDS: [Option<Kind>; 5] = [
    None,
    Some(Kind::Door),
    Some(Kind::Lid),
    Some(Kind::Bumper),
    Some(Kind::Custom),
];

/// Makes a mesh come loose on a hinge when it is dented, and fall off when the dent is deeper.
///
/// The deformer finds most doors, bumpers and lids by itself. Use this node for other meshes, or to
/// choose the hinge and strength yourself. Put it under a body that has a [CrushformDeformer]. Make
/// it the parent of the part's meshes or the child of one mesh, or list the meshes in
/// [member meshes].
///
/// While the part is loose, this node sets the transforms of its meshes, so stop any animation of
/// them on [signal loosened]. After the part has fallen off, this node hides them.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CrushformPart {
    /// Other nodes under the body that belong to this part, together with their children. To pick a
    /// node inside an imported scene, enable Editable Children on that scene.
    #[export]
    meshes: Array<NodePath>,
    /// How the part hangs when it is loose. This is one of the `HINGE_` constants.
    #[export(enum = (Automatic, Door, Lid, Bumper, Custom))]
    #[var(set)]
    hinge: i64,
    /// How far the part can swing open, in degrees. If this is 0, the limit is 65° for a door or a
    /// custom hinge, 55° for a lid and 9° for a bumper.
    #[export(range = (0.0, 180.0, 0.5, degrees))]
    #[var(set)]
    swing_limit: f64,
    /// The part comes loose when a dent anywhere in its bounding box is this deep, in meters. If
    /// this is 0, dents never loosen it.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = parts::DEFAULT_LOOSEN_DEPTH)]
    loosen_depth: f64,
    /// The part falls off when a dent anywhere in its bounding box is this deep, in meters. If this
    /// is 0, dents never detach it.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = parts::DEFAULT_DETACH_DEPTH)]
    detach_depth: f64,
    /// The mass of the part after it has fallen off, in kilograms. If this is 0, it is 12 kg per
    /// square meter of the part's largest side. The car's own mass does not change.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "kg"))]
    #[var(set)]
    mass: f64,

    /// Used internally. It records how this node has moved or hidden its meshes, so that a saved or
    /// duplicated wreck can still be repaired.
    #[var(get, usage_flags = [STORAGE])]
    stored_changes: VarDictionary,
    part: Part,
    editor_warnings: EditorWarnings,
    has_logged_warnings: bool,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CrushformPart {
    fn on_notification(&mut self, what: Node3DNotification) {
        let in_editor = || Engine::singleton().is_editor_hint();
        match what {
            Node3DNotification::ENTER_TREE if in_editor() => {
                self.base_mut().set_process_internal(true)
            }
            Node3DNotification::INTERNAL_PROCESS if in_editor() => {
                let mut node = self.base().clone().upcast();
                if self.editor_warnings.is_due(&node) {
                    self.editor_warnings
                        .show(self.get_configuration_warnings(), &mut node);
                }
            }
            Node3DNotification::ENTER_TREE => self.start(),
            Node3DNotification::EXIT_TREE => self.stop(),
            _ => {}
        }
    }

    // A script's array literal often has no type, which the generated setter refuses.
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let is_meshes = property == "meshes";
        if is_meshes {
            let path = |entry: Variant| entry.try_to_relaxed::<NodePath>().ok();
            let entries = value.try_to::<AnyArray>().ok();
            match entries.and_then(|entries| entries.iter_shared().map(path).collect()) {
                Some(paths) => self.meshes = paths,
                None => godot_error!(
                    "CrushformPart: meshes is {value}, and must be an array of NodePaths."
                ),
            }
        }
        is_meshes
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings(true).iter().map(GString::from).collect()
    }
}

#[godot_api]
impl CrushformPart {
    /// Chooses the hinge by the part's position. A part on the side of the car is a door, any other
    /// part in the top 60% of the car is a lid, and the rest are bumpers.
    #[constant]
    const HINGE_AUTOMATIC: i64 = 0;
    /// The part opens outward around its vertical front edge. If its mesh has its origin at one
    /// end, the hinge is at that end.
    #[constant]
    const HINGE_DOOR: i64 = 1;
    /// The part opens upward around the edge nearest to the car's center, like a hood or a trunk
    /// lid.
    #[constant]
    const HINGE_LID: i64 = 2;
    /// The part hangs by one end, and its more damaged end drops.
    #[constant]
    const HINGE_BUMPER: i64 = 3;
    /// The part rotates counterclockwise around this node's local Y axis.
    #[constant]
    const HINGE_CUSTOM: i64 = 4;

    /// The part is in its place.
    #[constant]
    const STAGE_ATTACHED: i64 = Stage::Attached as i64;
    /// The part swings on its hinge.
    #[constant]
    const STAGE_LOOSE: i64 = Stage::Loose as i64;
    /// The part has fallen off.
    #[constant]
    const STAGE_DETACHED: i64 = Stage::Detached as i64;

    /// Emitted when the part comes loose. It is not emitted when a state is loaded, or for a player
    /// who joins later.
    #[signal]
    pub fn loosened();

    /// Emitted when the part falls off. It is not emitted when a state is loaded, or for a player
    /// who joins later. [param debris] is the body of the fallen piece. It is `null` if the project
    /// setting `crushform/max_debris` is 0, or if none of the part's meshes was visible.
    #[signal]
    pub fn detached(debris: Option<Gd<RigidBody3D>>);

    /// Emitted when the part's stage has changed for any reason, including a repair or a load.
    #[signal]
    pub fn stage_changed(stage: i64);

    /// Makes the part hang on its hinge, unless it has already fallen off. Returns the same errors
    /// as [method detach].
    #[func(gd_self)]
    fn loosen(this: Gd<Self>) -> Error {
        Self::advance(this, Stage::Loose, "loosen")
    }

    /// Makes the part fall off. Only a repair or a load puts it back. Returns `ERR_UNAUTHORIZED` if
    /// another peer is the multiplayer authority, and `ERR_UNCONFIGURED` if the part has no mesh or
    /// no deformer.
    #[func(gd_self)]
    fn detach(this: Gd<Self>) -> Error {
        Self::advance(this, Stage::Detached, "detach")
    }

    /// Returns one of the `STAGE_` constants. The stage changes immediately, but the meshes move
    /// and the signals are emitted at the end of the frame.
    #[func]
    fn get_stage(&self) -> i64 {
        self.part.stage as i64
    }

    /// Returns how far the part has swung open, in radians. Returns 0 if the part is not loose.
    #[func]
    fn get_swing_angle(&self) -> f64 {
        let hanging = self.part.changes.hanging();
        hanging.map_or(0.0, |hanging| hanging.flap.angle().into())
    }

    /// Returns the node's configuration warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }

    #[func]
    fn get_stored_changes(&self) -> VarDictionary {
        match self.part.changes {
            NodeChanges::Attached => self.stored_changes.duplicate_shallow(),
            _ => self.part.changes.stored(&self.base()),
        }
    }

    #[func]
    fn set_hinge(&mut self, hinge: i64) {
        let checked = choice("hinge", hinge, &KINDS, "one of the HINGE_ constants");
        set_checked::<Self, _>(&mut self.hinge, checked.map(|_| hinge));
    }

    #[func]
    fn set_swing_limit(&mut self, degrees: f64) {
        let checked = up_to("swing_limit", degrees, parts::MAX_SWING);
        set_checked::<Self, _>(&mut self.swing_limit, checked);
    }

    #[func]
    fn set_loosen_depth(&mut self, depth: f64) {
        let checked = up_to("loosen_depth", depth, parts::MAX_DEPTH);
        set_checked::<Self, _>(&mut self.loosen_depth, checked);
    }

    #[func]
    fn set_detach_depth(&mut self, depth: f64) {
        let checked = up_to("detach_depth", depth, parts::MAX_DEPTH);
        set_checked::<Self, _>(&mut self.detach_depth, checked);
    }

    #[func]
    fn set_mass(&mut self, mass: f64) {
        let checked = up_to("mass", mass, parts::MAX_MASS);
        set_checked::<Self, _>(&mut self.mass, checked);
    }

    /// The part has entered the tree, or its deformer has left.
    #[func(gd_self)]
    fn _check(mut this: Gd<Self>) {
        if !this.is_inside_tree() {
            return;
        }
        if !std::mem::replace(&mut this.bind_mut().has_logged_warnings, true)
            && Os::singleton().is_debug_build()
        {
            for warning in this.bind().warnings(false) {
                godot_warn!("{}: {warning}", this.get_path());
            }
        }
        if this.bind().car().is_none() {
            show(as_part(this), None);
        }
    }
}

#[godot_dyn]
impl PartNode for CrushformPart {
    fn part(&mut self) -> &mut Part {
        self.part.settings = self.settings();
        &mut self.part
    }
}

impl CrushformPart {
    fn start(&mut self) {
        let stored = std::mem::take(&mut self.stored_changes);
        let node = self.base().clone();
        self.base_mut().call_deferred("_check", &[]);
        let _reentrant = self.base_mut();
        NodeChanges::undo_stored(&stored, &node);
    }

    fn stop(&mut self) {
        let changes = std::mem::take(&mut self.part.changes);
        let _reentrant = self.base_mut();
        changes.undo();
    }

    fn advance(mut this: Gd<Self>, stage: Stage, method: &str) -> Error {
        if this.is_inside_tree() && !is_main_thread() {
            this.call_deferred(method, &[]);
            return Error::OK;
        }
        let car = this.is_inside_tree().then(|| this.bind().car()).flatten();
        car.and_then(|car| car.call(|car| advance(as_part(this), car, stage)))
            .unwrap_or_else(|| {
                godot_error!(
                    "CrushformPart.{method}: the part is not active. It must have a mesh, and be \
                 under a body with a CrushformDeformer in the scene tree of a running game. That \
                 body must have fewer than {} damaged parts and panes of glass.",
                    crushform_core::Marks::MOST
                );
                Error::ERR_UNCONFIGURED
            })
    }

    fn car(&self) -> Option<CarHandle> {
        let deformer = CrushformDeformer::on(&body_above(&self.base())?.upcast())?;
        Some(deformer.bind().car())
    }

    fn settings(&self) -> PartSettings {
        PartSettings {
            meshes: self.meshes.clone(),
            hinge: KINDS[self.hinge as usize],
            swing_limit: self.swing_limit as f32,
            loosen_depth: self.loosen_depth as f32,
            detach_depth: self.detach_depth as f32,
            mass: self.mass as f32,
        }
    }

    fn warnings(&self, is_complete: bool) -> Vec<String> {
        let car = self.car().filter(|_| is_complete);
        let most = car.and_then(|it| it.read(|car| car.furthest_dent()));
        warnings(&self.base(), &self.settings(), most, is_complete)
    }
}

fn as_part(node: Gd<CrushformPart>) -> PartRef {
    node.into_dyn::<dyn PartNode>().upcast()
}

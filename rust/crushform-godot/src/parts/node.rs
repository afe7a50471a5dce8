//! The node that users add.

use std::cell::Cell;

use crushform_core::parts::{self, Fixing, Kind, Stage};
use crushform_core::{Bounds, Event, Mark, Point};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, RigidBody3D};
use godot::global::Error;
use godot::prelude::*;

use super::showing::{self, Shown};
use super::{carried, enrol, withdraw};
use crate::body::Body;
use crate::deformer::CrushformDeformer;
use crate::wiring::shed::Panel;

/// By the value of `hinge`.
const KINDS: [Option<Kind>; 5] = [
    None,
    Some(Kind::Door),
    Some(Kind::Lid),
    Some(Kind::Bumper),
    Some(Kind::Custom),
];

/// A bumper, door or lid that a dent loosens on a hinge, and a deeper one tears off as debris.
///
/// Put it anywhere under a body that has a CrushformDeformer. Make it the parent of its meshes, or
/// the child of one, or name them in `meshes`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CrushformPart {
    /// Nodes elsewhere under the body that belong to the part, with all that is under them.
    #[export]
    pub(super) meshes: Array<NodePath>,
    /// How it hangs when loose. Automatic goes by where it is on the body.
    #[export(enum = (Automatic, Door, Lid, Bumper, Custom))]
    #[var(set)]
    hinge: i64,
    /// How far it can swing, in degrees. 0 suits the hinge.
    #[export(range = (0.0, 180.0, 0.5, degrees))]
    #[var(set)]
    pub(super) swing_limit: f64,
    /// A dent this deep, anywhere in the part's box, loosens it. At 0, none does.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = parts::DEFAULT_LOOSEN_DEPTH)]
    pub(super) loosen_depth: f64,
    /// A dent this deep, anywhere in the part's box, tears it off. At 0, none does.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = parts::DEFAULT_DETACH_DEPTH)]
    pub(super) detach_depth: f64,
    /// The mass of its debris. 0 suits its size. The body's own mass does not change.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "kg"))]
    #[var(set)]
    pub(super) mass: f64,

    /// What it has done to its nodes. It is stored so that a saved or duplicated wreck does not take
    /// a lost or hanging part for its whole state.
    #[var(get, usage_flags = [STORAGE])]
    stored_changes: VarDictionary,
    /// The body that it was last on.
    body: Option<InstanceId>,
    id: Cell<Option<u32>>,
    /// Its mark was made as we watched, and has not been shown yet.
    pub(super) is_live: Cell<bool>,
    pub(super) shown: Shown,
    /// It hangs still, and waits for the body to move.
    pub(super) is_asleep: bool,
    pub(super) announced: Stage,
    /// The warnings last shown in the editor, or all that a game has logged.
    pub(super) warned: Option<Vec<String>>,
    pub(super) seconds_since_check: f64,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CrushformPart {
    fn on_notification(&mut self, what: Node3DNotification) {
        let in_editor = || Engine::singleton().is_editor_hint();
        match what {
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.swing(),
            Node3DNotification::TRANSFORM_CHANGED if self.is_asleep => self.wake(),
            Node3DNotification::ENTER_TREE if in_editor() => {
                self.base_mut().set_process_internal(true)
            }
            Node3DNotification::INTERNAL_PROCESS if in_editor() => self.recheck_warnings(),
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
    /// A door, a lid or a bumper, by where the part is on the body.
    #[constant]
    const HINGE_AUTOMATIC: i64 = 0;
    /// Opens outward about its upright front edge.
    #[constant]
    const HINGE_DOOR: i64 = 1;
    /// Opens upward about the edge nearest the body's middle, as a bonnet or a boot lid does.
    #[constant]
    const HINGE_LID: i64 = 2;
    /// Hangs by one end, and the more damaged end drops.
    #[constant]
    const HINGE_BUMPER: i64 = 3;
    /// Turns anticlockwise about this node's own Y axis.
    #[constant]
    const HINGE_CUSTOM: i64 = 4;

    /// In its place.
    #[constant]
    const STAGE_ATTACHED: i64 = Stage::Attached as i64;
    /// Swinging on its hinge.
    #[constant]
    const STAGE_LOOSE: i64 = Stage::Loose as i64;
    /// Gone from the body.
    #[constant]
    const STAGE_DETACHED: i64 = Stage::Detached as i64;

    /// It has just come loose, for a sound. A load or a late join does not emit it.
    #[signal]
    pub fn loosened();

    /// It has just fallen off. A load or a late join does not emit it. `debris` is null if the
    /// project allows none, or no mesh of the part was visible.
    #[signal]
    pub fn detached(debris: Option<Gd<RigidBody3D>>);

    /// Its stage has changed for any reason, a repair or a load included.
    #[signal]
    pub fn stage_changed(stage: i64);

    /// Lets it hang on its hinge, unless it is gone. Only the authority may.
    #[func(gd_self)]
    fn loosen(this: Gd<Self>) -> Error {
        Self::advance(&this, Stage::Loose, "loosen")
    }

    /// Tears it off. Only the authority may.
    #[func(gd_self)]
    fn detach(this: Gd<Self>) -> Error {
        Self::advance(&this, Stage::Detached, "detach")
    }

    /// One of the `STAGE_` constants. It changes at once; the nodes and signals follow at the end of the frame.
    #[func]
    fn get_stage(&self) -> i64 {
        let stage = self.with_body(|body| Some(body.damage()?.marks().stage(self.id())));
        stage.map_or(self.announced, Stage::of) as i64
    }

    /// How far it has swung from shut, in radians. 0 unless it is loose.
    #[func]
    fn get_swing_angle(&self) -> f64 {
        self.shown
            .hanging()
            .map_or(0.0, |hanging| hanging.swing.angle.into())
    }

    /// What is wrong with the set-up: the node's configuration warnings.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }

    #[func]
    fn get_stored_changes(&self) -> VarDictionary {
        match self.shown {
            Shown::Attached => self.stored_changes.duplicate_shallow(),
            _ => self.shown.stored(&self.node()),
        }
    }

    #[func]
    fn set_hinge(&mut self, hinge: i64) {
        if (0..KINDS.len() as i64).contains(&hinge) {
            self.hinge = hinge;
        } else {
            godot_error!(
                "CrushformPart: hinge is {hinge}, and must be one of the HINGE_ constants."
            );
        }
    }

    #[func]
    fn set_swing_limit(&mut self, degrees: f64) {
        set_within(
            &mut self.swing_limit,
            "swing_limit",
            degrees,
            parts::MAX_SWING,
        );
    }

    #[func]
    fn set_loosen_depth(&mut self, depth: f64) {
        set_within(
            &mut self.loosen_depth,
            "loosen_depth",
            depth,
            parts::MAX_DEPTH,
        );
    }

    #[func]
    fn set_detach_depth(&mut self, depth: f64) {
        set_within(
            &mut self.detach_depth,
            "detach_depth",
            depth,
            parts::MAX_DEPTH,
        );
    }

    #[func]
    fn set_mass(&mut self, mass: f64) {
        set_within(&mut self.mass, "mass", mass, parts::MAX_MASS);
    }

    #[func(gd_self)]
    fn _show(this: Gd<Self>) {
        showing::show(this);
    }
}

impl CrushformPart {
    fn start(&mut self) {
        let body = carried::body_above(&self.node()).map(|body| body.instance_id());
        if std::mem::replace(&mut self.body, body) != body {
            self.id.set(None);
        }
        if let Some(body) = body {
            enrol(body, self.base().instance_id());
        }
        self.base().callable("_show").call_deferred(&[]);
        let (stored, node) = (std::mem::take(&mut self.stored_changes), self.node());
        let _reentrant = self.base_mut();
        Shown::undo_stored(&stored, &node);
    }

    fn stop(&mut self) {
        if let Some(body) = self.body {
            withdraw(body, self.base().instance_id());
        }
        let shown = std::mem::take(&mut self.shown);
        let _reentrant = self.base_mut();
        shown.undo();
    }

    fn advance(this: &Gd<Self>, stage: Stage, method: &str) -> Error {
        let part = this.bind();
        let outcome = part.with_body(|body| {
            let (id, stage) = (part.id(), stage as u8);
            let point = Point::new(part.fixing(body)?.stage_in(body.lattice()?).1);
            if !body.is_authority() {
                return Some(Error::ERR_UNAUTHORIZED);
            }
            if body.damage()?.marks().stage(id) < stage {
                body.apply(&Event::Mark(Mark { id, stage, point }));
            }
            (body.damage()?.marks().stage(id) >= stage).then_some(Error::OK)
        });
        outcome.unwrap_or_else(|| {
            godot_error!(
                "CrushformPart.{method}: the part is not at work. It needs a mesh, inside the scene tree of \
                 a running game, under a body with a CrushformDeformer and fewer than {} damaged panes and parts.",
                crushform_core::Marks::MOST
            );
            Error::ERR_UNCONFIGURED
        })
    }

    pub(super) fn node(&self) -> Gd<Node3D> {
        self.base().clone()
    }

    /// The body, while the part is inside the tree.
    pub(super) fn body(&self) -> Option<Gd<Node3D>> {
        let id = self.body.filter(|_| self.base().is_inside_tree())?;
        Gd::try_from_instance_id(id).ok()
    }

    pub(super) fn with_body<T>(&self, work: impl FnOnce(&mut Body) -> Option<T>) -> Option<T> {
        let mut deformer = CrushformDeformer::on(&self.body()?.upcast())?;
        CrushformDeformer::with_body(&mut deformer, work)?
    }

    /// The id of its mark, which stays as it is for as long as the part is on one body.
    pub(super) fn id(&self) -> u32 {
        let from_path = || {
            Some(parts::id_of(&carried::lasting_path(
                &self.node(),
                &self.body()?,
            )))
        };
        self.id.update(|id| id.or_else(from_path));
        self.id.get().unwrap_or_default()
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        KINDS[self.hinge as usize]
    }

    pub(super) fn roots(&self, body: &Gd<Node3D>) -> Vec<Gd<Node3D>> {
        carried::roots(&self.node(), body, &self.meshes)
    }

    pub(super) fn panels<'a>(&self, body: &'a Body) -> Vec<Panel<'a>> {
        body.wiring
            .panels(&carried::meshes_under(&self.roots(&body.node)))
    }

    pub(super) fn fixing(&self, body: &Body) -> Option<Fixing> {
        Some(Fixing {
            bounds: self
                .panels(body)
                .iter()
                .map(Panel::bounds)
                .reduce(Bounds::union)?,
            loosen_depth: self.loosen_depth as f32,
            detach_depth: self.detach_depth as f32,
        })
    }
}

fn set_within(property: &mut f64, name: &str, value: f64, most: f64) {
    if (0.0..=most).contains(&value) {
        *property = value;
    } else {
        godot_error!("CrushformPart: {name} is {value}, and must be between 0 and {most}.");
    }
}

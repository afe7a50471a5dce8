//! What is known of each mesh, shared by every body that draws it.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crushform_core::Bounds;
use crushform_core::glass::Pane;
use crushform_core::model::{Measures, SurfaceMeasures};
use crushform_core::parts::found::{MeshParts, Shells};
use crushform_core::roles::islands;
use crushform_core::shading::Tag;
use crushform_core::subdivide::Triangles;
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::{ArrayMesh, Engine, Mesh};
use godot::prelude::*;

use super::arrays::{self, SurfaceData};
use crate::engine::convert::ToCore;

/// How many scales of one mesh are remembered. A body keeps the copy that it draws in any case.
const KEPT_COPIES: usize = 4;
/// A mesh that changes this many times running, each within `CALM_FRAMES` of the last, is being
/// animated. Its vertices are not read again until it has been still for that long.
const RESTLESS_CHANGES: u32 = 3;
const CALM_FRAMES: u64 = 20;

thread_local! {
    static KNOWN: RefCell<HashMap<InstanceId, Arc<KnownMesh>>> = RefCell::default();
}

static CHANGES: AtomicU64 = AtomicU64::new(0);

/// Grows whenever a known mesh changes, so that no body need look at each of its own until then.
pub fn change_count() -> u64 {
    CHANGES.load(Ordering::Acquire)
}

/// Hears a resource's `changed` signal. A closure would do, but the editor warns about those on exit.
#[derive(GodotClass)]
#[class(init, tool, internal)]
struct CrushformResourceChange {
    has_happened: Rc<Cell<bool>>,
}

#[godot_api]
impl CrushformResourceChange {
    #[func]
    fn note(&self) {
        self.has_happened.set(true);
        CHANGES.fetch_add(1, Ordering::Release);
    }
}

/// Tells whether a resource has changed since this was made.
pub struct ChangeFlag {
    _listener: Gd<CrushformResourceChange>,
    /// The listener's flag, which is read too often to cost a borrow.
    has_changed: Rc<Cell<bool>>,
}

impl ChangeFlag {
    pub fn on(mut resource: Gd<Resource>) -> Self {
        let listener = CrushformResourceChange::new_gd();
        resource.connect("changed", &listener.callable("note"));
        let has_changed = listener.bind().has_happened.clone();
        Self {
            _listener: listener,
            has_changed,
        }
    }

    pub fn is_set(&self) -> bool {
        self.has_changed.get()
    }
}

/// The panes that some surfaces of a mesh make, at one scale.
struct Glazing {
    surfaces: Vec<usize>,
    scale: Vec3,
    panes: Rc<[Pane]>,
}

/// By the finer copy that each was made from, if any, by its tag, and by the parts of its shells.
type TaggedCopies = HashMap<(Option<InstanceId>, Tag, Vec<Vec<u8>>), Gd<ArrayMesh>>;

/// One state of a mesh. It does not keep the mesh alive.
pub struct KnownMesh {
    pub measures: Arc<Measures>,
    mesh: InstanceId,
    /// Finer copies, newest last, each with the metric that it was cut by.
    copies: RefCell<Vec<(Mat3, Option<Gd<ArrayMesh>>)>>,
    tagged: RefCell<TaggedCopies>,
    glazings: RefCell<Vec<Glazing>>,
    shells: OnceCell<Arc<[Shells]>>,
    changed: ChangeFlag,
    frame: u64,
    quick_changes: u32,
}

impl PartialEq for KnownMesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl KnownMesh {
    pub fn of(mesh: &Gd<Mesh>) -> Arc<Self> {
        // A primitive with edits pending rebuilds itself here, and says so.
        let bounds = mesh.get_aabb().core();
        let id = mesh.instance_id();
        let quick_changes = match KNOWN.with_borrow(|known| known.get(&id).cloned()) {
            Some(known) if !known.is_stale() && known.measures.bounds == bounds => return known,
            Some(known) if known.age() < CALM_FRAMES => {
                known.quick_changes + u32::from(known.age() > 0)
            }
            _ => 0,
        };
        let surfaces = (quick_changes < RESTLESS_CHANGES).then(|| SurfaceData::all_of(mesh));
        let measure = |surface: &SurfaceData| {
            let (bones, weights) = surface.skin();
            SurfaceMeasures::new(
                &surface.triangles,
                bones.as_slice(),
                weights.as_slice(),
                surface.format,
            )
        };
        let measures =
            Measures::new(bounds, surfaces.iter().flatten().map(measure).collect()).into();
        let frame = Engine::singleton().get_process_frames();
        let known = Arc::new(Self {
            measures,
            mesh: id,
            copies: RefCell::default(),
            tagged: RefCell::default(),
            glazings: RefCell::default(),
            shells: OnceCell::new(),
            changed: ChangeFlag::on(mesh.clone().upcast()),
            frame,
            quick_changes,
        });
        KNOWN.with_borrow_mut(|all| all.insert(id, known.clone()));
        known
    }

    pub fn is_stale(&self) -> bool {
        self.changed.is_set() || self.is_restless() && self.age() >= CALM_FRAMES
    }

    fn is_restless(&self) -> bool {
        self.quick_changes >= RESTLESS_CHANGES
    }

    fn age(&self) -> u64 {
        Engine::singleton().get_process_frames() - self.frame
    }

    /// The mesh cut to `max_edge` in the body's frame, or `None` where the original will do.
    pub fn subdivided(&self, to_body: Mat3, max_edge: f32) -> Option<Gd<ArrayMesh>> {
        let mesh = self.unchanged()?;
        // Turning or mirroring a mesh changes no length, and leaves this as it is.
        let metric = (to_body / max_edge).transpose() * (to_body / max_edge);
        let mut copies = self.copies.borrow_mut();
        if let Some((_, copy)) = copies
            .iter()
            .find(|(other, _)| measure_alike(metric, *other))
        {
            return copy.clone();
        }
        let copy = arrays::subdivided(&mesh, to_body, max_edge);
        remember(&mut copies, (metric, copy.clone()));
        copy
    }

    /// The mesh, or a finer copy of it, with a tag in its vertices. It must have room for that.
    pub fn tagged(
        &self,
        fine: Option<&Gd<ArrayMesh>>,
        tag: Tag,
        parts: Option<&MeshParts>,
    ) -> Option<Gd<ArrayMesh>> {
        let numbers = parts.map(|it| it.numbers.clone()).unwrap_or_default();
        let (mut tagged, key) = (
            self.tagged.borrow_mut(),
            (fine.map(Gd::instance_id), tag, numbers),
        );
        if !tagged.contains_key(&key) {
            let own = self.unchanged()?;
            let copy = arrays::tagged(&fine.map_or(own, |it| it.clone().upcast()), tag, parts)?;
            tagged.retain(|_, other| other.get_reference_count() > 1);
            tagged.insert(key.clone(), copy);
        }
        tagged.get(&key).cloned()
    }

    /// The boxes of the parts of a surface that stand clear of each other.
    pub fn islands(&self, surface: usize) -> &[Bounds] {
        let known = self.measures.surfaces.get(surface).zip(self.unchanged());
        known.map_or(&[], |(known, mesh)| {
            let read = || islands(&SurfaceData::read(&mesh, surface as i32).triangles);
            known.islands.get_or_init(read)
        })
    }

    /// The connected pieces of each surface.
    pub fn shells(&self) -> Arc<[Shells]> {
        let surfaces = 0..self.measures.surfaces.len();
        let find = || surfaces.map(|it| Shells::of(&self.triangles(it))).collect();
        self.shells.get_or_init(find).clone()
    }

    /// Empty once its vertices are no longer those that were measured.
    pub fn triangles(&self, surface: usize) -> Triangles {
        let read = |mesh| SurfaceData::read(&mesh, surface as i32).triangles;
        self.unchanged().map(read).unwrap_or_default()
    }

    /// The mesh, while its vertices are still those that were measured.
    fn unchanged(&self) -> Option<Gd<Mesh>> {
        let mesh = Gd::try_from_instance_id(self.mesh).ok();
        mesh.filter(|_| !self.is_restless() && !self.is_stale())
    }

    /// The panes of these surfaces, in the body's frame.
    pub fn panes(&self, surfaces: &[usize], placement: Affine3A) -> Vec<Pane> {
        let axes = placement.matrix3;
        let scale = Vec3::new(
            axes.x_axis.length(),
            axes.y_axis.length(),
            axes.z_axis.length(),
        );
        let by = placement * Affine3A::from_scale(scale.recip());
        let panes = self.upright_panes(surfaces, scale).unwrap_or_default();
        panes.iter().map(|pane| pane.placed(by)).collect()
    }

    fn upright_panes(&self, surfaces: &[usize], scale: Vec3) -> Option<Rc<[Pane]>> {
        let mut glazings = self.glazings.borrow_mut();
        let fits = |known: &&Glazing| {
            known.surfaces == surfaces && (known.scale / scale).abs_diff_eq(Vec3::ONE, 1e-3)
        };
        if let Some(known) = glazings.iter().find(fits) {
            return Some(known.panes.clone());
        }
        let mesh = self.unchanged()?;
        let read = |&surface: &usize| SurfaceData::read(&mesh, surface as i32).triangles;
        let triangles: Vec<_> = surfaces.iter().map(read).collect();
        let panes: Rc<[Pane]> = Pane::find(&triangles, scale).into();
        remember(
            &mut glazings,
            Glazing {
                surfaces: surfaces.to_vec(),
                scale,
                panes: panes.clone(),
            },
        );
        Some(panes)
    }
}

fn remember<T>(kept: &mut Vec<T>, newest: T) {
    if kept.len() == KEPT_COPIES {
        kept.remove(0);
    }
    kept.push(newest);
}

fn measure_alike(a: Mat3, b: Mat3) -> bool {
    let is_alike = |i: usize, j: usize| {
        (a.col(i)[j] - b.col(i)[j]).abs() <= 1e-3 * (a.col(i)[i] * a.col(j)[j]).sqrt()
    };
    (0..3).all(|i| (0..3).all(|j| is_alike(i, j)))
}

pub fn forget_freed_meshes() {
    KNOWN.with_borrow_mut(|known| known.retain(|mesh, _| mesh.lookup_validity()));
}

/// Must run before the engine shuts down.
pub fn clear_caches() {
    KNOWN.take();
}

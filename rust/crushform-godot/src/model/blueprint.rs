//! What a survey found, as all the cars that are made alike share it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use crushform_core::Bounds;
use crushform_core::model::Overrides;
use crushform_core::parts::found::{FoundParts, Wanted};
use godot::prelude::*;

use super::mesh::{ModelMesh, SharedMesh};
use super::roles::finish;

thread_local! {
    /// Newest last.
    static KNOWN: RefCell<Vec<Weak<Blueprint>>> = RefCell::default();
}

/// The meshes of a model, with their rest poses and their roles. Two cars have the same one
/// exactly when they agree on all of those.
#[derive(Default)]
pub struct Blueprint {
    meshes: Vec<Entry>,
    /// The overrides and the hull with which a first survey gave these roles, if one has.
    judged_with: RefCell<Option<(Overrides, Option<Bounds>)>>,
    /// The last search for its parts.
    parts: RefCell<Option<(Wanted, Claims, Arc<FoundParts>)>>,
}

/// The numbers of the searched meshes that are in CrushformParts, and the boxes of those.
type Claims = Vec<(usize, Bounds)>;

struct Entry {
    path: Arc<[String]>,
    place: Place,
    shared: Arc<SharedMesh>,
    /// The number of the mesh that stands for its wheel.
    wheel: Option<usize>,
}

/// What the nodes above a mesh say of it, in a form that is the same on every car.
#[derive(PartialEq)]
struct Place {
    /// The number of the first mesh that has the same carrier.
    carrier: Option<usize>,
    flags: [bool; 4],
}

impl Place {
    fn of(mesh: &ModelMesh, all: &[Rc<ModelMesh>]) -> Self {
        let it = &mesh.found;
        let first = |id| all.iter().position(|it| it.found.carrier == Some(id));
        Self {
            carrier: it.carrier.and_then(first),
            flags: [it.is_detached, it.is_shown, it.is_attached, it.is_hinged],
        }
    }
}

impl Entry {
    /// Whether a search finds the same, whatever roles then follow.
    fn is_found_as(&self, mesh: &ModelMesh, all: &[Rc<ModelMesh>]) -> bool {
        let own = &self.shared;
        (Arc::ptr_eq(own, &mesh.shared) || own.setup == mesh.setup && own.rest == mesh.rest)
            && (Arc::ptr_eq(&self.path, &mesh.found.path) || self.path == mesh.found.path)
            && self.place == Place::of(mesh, all)
    }

    fn has_same(&self, mesh: &ModelMesh) -> bool {
        Arc::ptr_eq(&self.shared, &mesh.shared) || self.shared == mesh.shared
    }

    fn give_to(&self, mesh: &mut Rc<ModelMesh>) {
        if !Arc::ptr_eq(&self.shared, &mesh.shared) {
            let mesh = Rc::make_mut(mesh);
            (mesh.shared, mesh.found.path) = (self.shared.clone(), self.path.clone());
        }
    }
}

impl Blueprint {
    /// The one for meshes that have their roles. They share all that they can with it afterwards.
    pub(super) fn of(meshes: &mut [Rc<ModelMesh>]) -> Arc<Self> {
        let all = known(meshes.len());
        let is_same = |(entry, mesh): (&Entry, &Rc<ModelMesh>)| {
            entry.has_same(mesh)
                && entry.is_found_as(mesh, meshes)
                && entry.wheel.map(|tyre| meshes[tyre].id()) == mesh.wheel
        };
        let same = (all.iter()).find(|it| it.meshes.iter().zip(&*meshes).all(is_same));
        // A car that differs only in its paint still shares most of its meshes.
        if let Some(nearest) = same.or(all.first()) {
            for (entry, mesh) in nearest.meshes.iter().zip(&mut *meshes) {
                if entry.has_same(mesh) && entry.path == mesh.found.path {
                    entry.give_to(mesh);
                }
            }
        }
        same.cloned().unwrap_or_else(|| Self::new(meshes))
    }

    /// Gives new meshes the roles that the same ones were given on another car, if they were.
    pub(super) fn judging(
        meshes: &mut [Rc<ModelMesh>],
        overrides: &Overrides,
        hull: Option<Bounds>,
    ) -> Option<Arc<Self>> {
        let fits = |it: &Arc<Self>| {
            it.was_judged_with(overrides, hull)
                && (it.meshes.iter().zip(&*meshes)).all(|(it, mesh)| it.is_found_as(mesh, meshes))
                && it.has_current_finishes()
        };
        let found = known(meshes.len()).into_iter().find(fits)?;
        for (index, entry) in found.meshes.iter().enumerate() {
            entry.give_to(&mut meshes[index]);
            let wheel = entry.wheel.map(|tyre| meshes[tyre].id());
            Rc::make_mut(&mut meshes[index]).wheel = wheel;
        }
        Some(found)
    }

    /// Call it if a car's first survey has led to it.
    pub(super) fn note_judged(&self, overrides: &Overrides, hull: Option<Bounds>) {
        self.judged_with.replace(Some((overrides.clone(), hull)));
    }

    /// What `search` gives, or last gave for the same question.
    pub(super) fn parts_for(
        &self,
        wanted: &Wanted,
        claims: Claims,
        search: impl FnOnce() -> Arc<FoundParts>,
    ) -> Arc<FoundParts> {
        let mut last = self.parts.borrow_mut();
        last.take_if(|it| (&it.0, &it.1) != (wanted, &claims));
        (last
            .get_or_insert_with(|| (wanted.clone(), claims, search()))
            .2)
            .clone()
    }

    fn new(meshes: &[Rc<ModelMesh>]) -> Arc<Self> {
        let number = |id: InstanceId| meshes.iter().position(|it| it.id() == id);
        let entry = |mesh: &Rc<ModelMesh>| Entry {
            path: mesh.found.path.clone(),
            place: Place::of(mesh, meshes),
            shared: mesh.shared.clone(),
            wheel: mesh.wheel.and_then(number),
        };
        let new = Arc::new(Self {
            meshes: meshes.iter().map(entry).collect(),
            ..Self::default()
        });
        KNOWN.with_borrow_mut(|all| {
            all.retain(|it| it.strong_count() > 0);
            all.push(Arc::downgrade(&new));
        });
        new
    }

    /// The way that a body is turned changes the last bits of its hull.
    fn was_judged_with(&self, overrides: &Overrides, hull: Option<Bounds>) -> bool {
        let is_near = |own: Option<Bounds>| match own.zip(hull) {
            Some((a, b)) => a.min.abs_diff_eq(b.min, 1e-4) && a.max.abs_diff_eq(b.max, 1e-4),
            None => own == hull,
        };
        (self.judged_with.borrow().as_ref()).is_some_and(|it| it.0 == *overrides && is_near(it.1))
    }

    /// False if a material has been edited in a way that could change a role.
    fn has_current_finishes(&self) -> bool {
        let mut seen = Vec::new();
        let surfaces = (self.meshes.iter())
            .flat_map(|it| it.shared.setup.materials.iter().zip(&it.shared.finishes));
        let mut materials = surfaces.filter_map(|(it, then)| Some((it.as_ref()?, then)));
        materials.all(|(material, then)| {
            let id = material.instance_id_unchecked();
            seen.contains(&id) || {
                seen.push(id);
                finish(material) == *then
            }
        })
    }
}

/// Those with this many meshes, newest first.
fn known(meshes: usize) -> Vec<Arc<Blueprint>> {
    KNOWN.with_borrow(|all| {
        let alive = all.iter().rev().filter_map(Weak::upgrade);
        alive.filter(|it| it.meshes.len() == meshes).collect()
    })
}

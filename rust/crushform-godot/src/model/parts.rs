//! Describes a body's meshes to the core, which finds its panels and lamps.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crushform_core::Bounds;
use crushform_core::parts::found::{self, Choice, Choices, FoundParts, PartMesh, Wanted};
use crushform_core::roles::Role;
use godot::prelude::*;

use super::blueprint::Blueprint;
use super::mesh::ModelMesh;
use super::overrides::text_of;

/// A model's found parts, and what they were last looked for with.
#[derive(Clone, Default)]
pub struct ModelParts {
    pub wanted: Wanted,
    /// For each mesh of a CrushformPart, the box of that part.
    pub claims: HashMap<InstanceId, Bounds>,
    pub found: Arc<FoundParts>,
    /// The nodes of the meshes that were searched, in order.
    pub meshes: Vec<InstanceId>,
    /// A mesh has been given a new rest pose since.
    pub(super) is_stale: bool,
}

impl ModelParts {
    /// Tells each mesh of the parts that it has.
    pub(super) fn find(&mut self, meshes: &mut [Rc<ModelMesh>], blueprint: &Blueprint) {
        self.wanted.has_wheels |= meshes.iter().any(|it| it.roles.contains(&Role::Wheel));
        let is_wanted =
            self.wanted.panels || self.wanted.lamps || !self.wanted.stand_ins.is_empty();
        let is_searched = |mesh: &ModelMesh| is_wanted && mesh.dents() && mesh.at_rest().is_some();
        let searched = || meshes.iter().filter(|it| is_searched(it));
        self.meshes = searched().map(|it| it.id()).collect();
        let claims = self.meshes.iter().map(|it| self.claims.get(it).copied());
        let claims = claims.enumerate().filter_map(|(at, it)| Some((at, it?)));
        self.found = blueprint.parts_for(&self.wanted, claims.collect(), || {
            let describe = |mesh| Some((mesh, self.describe(Rc::as_ref(mesh))?));
            let (searched, facts): (Vec<_>, Vec<_>) = searched().filter_map(describe).unzip();
            let read = |mesh: usize, surface| {
                let known = searched[mesh].known.as_ref();
                known.map(|it| it.triangles(surface)).unwrap_or_default()
            };
            found::find(facts, self.wanted.clone(), &read)
        });
        self.is_stale = false;
        let mut of_meshes = self.found.of_meshes.iter().cloned();
        for mesh in meshes {
            let parts = is_searched(mesh).then(|| of_meshes.next()?).flatten();
            if parts.is_some() || mesh.parts.is_some() {
                Rc::make_mut(mesh).parts = parts;
            }
        }
    }

    fn describe(&self, mesh: &ModelMesh) -> Option<PartMesh> {
        let (rest, known) = mesh.at_rest().zip(mesh.known.as_ref())?;
        let (room, has_vertices) = (rest.tag_room(), !rest.measures.surfaces.is_empty());
        let has_room = [room.for_slot, room.for_bones][usize::from(rest.is_skinned())];
        // Godot numbers an unnamed node differently in each run.
        let lasting = |name: &String| match name.rsplit_once('@') {
            Some((class, _)) => class.to_owned(),
            None => name.clone(),
        };
        let finishes = mesh.finishes.iter().cloned();
        Some(PartMesh {
            path: mesh.found.path.iter().map(lasting).collect(),
            bounds: rest.bounds(),
            engine_bounds: rest.measures.bounds.transformed(rest.placement()),
            placement: rest.placement(),
            is_shown: mesh.found.is_shown,
            is_skinned: !rest.binds.is_empty(),
            is_fixed: has_vertices && !has_room,
            claim: self.claims.get(&mesh.id()).copied(),
            surfaces: mesh.roles.iter().copied().zip(finishes).collect(),
            shells: known.shells(),
        })
    }
}

/// Entries that make no sense are skipped here, and named in the warnings.
pub fn read_choices(overrides: &VarDictionary) -> Choices {
    let entry = |(key, value): (Variant, Variant)| Some((text_of(&key)?, choice_of(&value)?));
    overrides.iter_shared().filter_map(entry).collect()
}

pub fn choice_of(value: &Variant) -> Option<Choice> {
    Choice::from_name(&text_of(value)?)
}

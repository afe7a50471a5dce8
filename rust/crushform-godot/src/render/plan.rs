//! How a model's damage is drawn. It is worked out once, and all the cars of the model share it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use crushform_core::Bounds;
use crushform_core::model::has_same_scale;
use crushform_core::parts::found::FoundParts;
use crushform_core::roles::Role;
use crushform_core::shading::{Slot, Tag};
use crushform_core::subdivide::edge_length_for;
use glam::Mat3;
use godot::classes::ArrayMesh;
use godot::prelude::*;

use super::bones::Skins;
use super::copies::Copies;
use super::copy_key::CopyKey;
use super::slots::{self, CopyPlan, MeshSlot};
use super::warm_up::Samples;
use super::wheels::{self, WheelPlan};
use crate::model::{Blueprint, KnownMesh, Model, ModelMesh, RestMesh};

thread_local! {
    static KNOWN: RefCell<Vec<Weak<Plan>>> = RefCell::default();
}

pub struct Plan {
    inputs: Inputs,
    /// One for each of the model's meshes.
    pub meshes: Vec<Arc<MeshPlan>>,
    pub copies: Vec<CopyPlan>,
    pub wheels: Vec<WheelPlan>,
    pub samples: Samples,
}

/// All that a plan follows from.
struct Inputs {
    blueprint: Arc<Blueprint>,
    parts: Arc<FoundParts>,
    /// The longest edge of a subdivided mesh, in metres.
    max_edge: f32,
    /// Where each mesh's binds start among the car's bones.
    first_bones: Vec<Option<usize>>,
}

pub struct MeshPlan {
    /// The number of each surface's copy, and last that of its overlay. `None` keeps the original.
    pub copies: Vec<Option<usize>>,
    slot: Slot,
    /// `None` unless it dents.
    cut: Option<Cut>,
    /// What stands in for the original before a dent reshapes it, and after.
    stand_ins: [Option<Gd<ArrayMesh>>; 2],
    pub outline: Outline,
}

/// All that each hit reads of a mesh. A car keeps these side by side, where they are quick to read.
#[derive(Clone, Copy)]
pub struct Outline {
    /// Where it rests in the body's frame. `None` unless it dents.
    pub bounds: Option<Bounds>,
    /// In metres.
    pub longest_edge: f32,
    /// The rendering server adds a culling margin before it scales the box.
    pub units_per_metre: f32,
    /// A bit for the number of each found part that it has some of.
    pub part_mask: u64,
    pub has_bones: bool,
    pub has_wheel: bool,
    pub has_fine_mesh: bool,
}

#[derive(Clone)]
struct Cut {
    original: Arc<KnownMesh>,
    to_body: Mat3,
    max_edge: f32,
    /// `None` if the original is fine enough.
    fine_mesh: Option<Gd<ArrayMesh>>,
}

impl Plan {
    /// `wanted_edge` is the longest that still shows a dent. `earlier` gives what the car had for
    /// each node, of which a new plan keeps what it can. `lattice` is a texture to warm up with.
    pub fn of(
        model: &Model,
        (wanted_edge, lattice): (f32, &Variant),
        copies: &Copies,
        earlier: impl FnOnce() -> HashMap<InstanceId, Arc<MeshPlan>>,
    ) -> Arc<Self> {
        let mut skins = Skins::default();
        let inputs = Inputs {
            blueprint: model.blueprint.clone(),
            parts: model.found_parts.found.clone(),
            max_edge: edge_length_for(wanted_edge, model.denting().map(RestMesh::area).sum()),
            first_bones: model.meshes.iter().map(|it| skins.add(it)).collect(),
        };
        // Only this car knows what its lent copies were made from.
        let is_shared = !copies.has_lent_any();
        let fits = |it: &Arc<Self>| is_shared && it.inputs.is_same_as(&inputs);
        let known = KNOWN.with_borrow(|all| all.iter().filter_map(Weak::upgrade).find(fits));
        known.unwrap_or_else(|| {
            let new = Arc::new(Self::new(model, inputs, lattice, copies, earlier()));
            KNOWN.with_borrow_mut(|all| {
                all.retain(|it| it.strong_count() > 0);
                all.extend(is_shared.then(|| Arc::downgrade(&new)));
            });
            new
        })
    }

    pub fn max_edge(&self) -> f32 {
        self.inputs.max_edge
    }

    fn new(
        model: &Model,
        inputs: Inputs,
        lattice: &Variant,
        copies: &Copies,
        earlier: HashMap<InstanceId, Arc<MeshPlan>>,
    ) -> Self {
        let earlier = |number: usize| earlier.get(&model.meshes[number].id()).map(Arc::as_ref);
        let keys = (model.meshes.iter().enumerate())
            .map(|(number, mesh)| CopyKey::all_on(mesh, number, |key| copies.trace(key)));
        let wheels = wheels::find(&model.meshes);
        let slot_of = |number| earlier(number).map(|it| it.slot);
        let (slots, copies) = slots::assign(model, keys.collect(), slot_of, wheels.len());
        let plan = |(number, slot): (usize, MeshSlot)| {
            let mesh = &model.meshes[number];
            let tag = Tag {
                slot: slot.slot.index,
                first_bone: inputs.first_bones[number],
            };
            let is_shared = (slot.copies.iter().flatten()).any(|&it| copies[it].key.is_shared());
            let is_needed = is_shared && (mesh.parts.is_some() || tag != Tag::default());
            let cut = Cut::of(mesh, inputs.max_edge, earlier(number));
            Arc::new(MeshPlan::new(mesh, slot, is_needed.then_some(tag), cut))
        };
        let meshes = Vec::from_iter(slots.into_iter().enumerate().map(plan));
        let uses = (model.meshes.iter().zip(&meshes)).flat_map(|(mesh, plan)| plan.uses(mesh));
        Self {
            samples: Samples::new(&copies, uses, lattice),
            inputs,
            meshes,
            copies,
            wheels,
        }
    }
}

impl Inputs {
    fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.blueprint, &other.blueprint)
            && Arc::ptr_eq(&self.parts, &other.parts)
            && (self.max_edge, &self.first_bones) == (other.max_edge, &other.first_bones)
    }
}

impl Cut {
    /// A mesh whose scale only trembles is not cut again.
    fn of(mesh: &ModelMesh, max_edge: f32, earlier: Option<&MeshPlan>) -> Option<Self> {
        let (rest, known) = (
            mesh.at_rest().filter(|_| mesh.dents())?,
            mesh.known.as_ref()?,
        );
        let to_body = rest.to_body();
        let fits = |it: &Self| {
            (&it.original, it.max_edge) == (known, max_edge)
                && has_same_scale(it.to_body.into(), to_body.into())
        };
        let earlier = earlier.and_then(|it| it.cut.clone()).filter(fits);
        Some(earlier.unwrap_or_else(|| Self {
            original: known.clone(),
            to_body,
            max_edge,
            fine_mesh: known.subdivided(to_body, max_edge),
        }))
    }
}

impl MeshPlan {
    fn new(mesh: &ModelMesh, slot: MeshSlot, tag: Option<Tag>, cut: Option<Cut>) -> Self {
        let tagged = |fine| (mesh.known.as_ref()?).tagged(fine, tag?, mesh.parts.as_deref());
        let coarse = tagged(None);
        let fine = cut.as_ref().and_then(|it| it.fine_mesh.as_ref());
        let fine = fine.map(|fine| tagged(Some(fine)).unwrap_or_else(|| fine.clone()));
        let axes = (mesh.at_rest()).map_or(Mat3::IDENTITY, |it| it.pose().matrix3.into());
        let face = |axis: usize| axes.col(axis).cross(axes.col((axis + 1) % 3)).length();
        let outline = Outline {
            bounds: mesh
                .at_rest()
                .filter(|_| mesh.dents())
                .map(RestMesh::bounds),
            longest_edge: mesh.at_rest().map_or(0.0, RestMesh::longest_edge),
            units_per_metre: face(0).max(face(1)).max(face(2)) / axes.determinant().abs(),
            part_mask: mesh.part_mask(),
            has_bones: mesh.at_rest().is_some_and(|it| !it.binds.is_empty()),
            has_wheel: mesh.wheel.is_some() || mesh.roles.contains(&Role::Wheel),
            has_fine_mesh: fine.is_some(),
        };
        Self {
            copies: slot.copies,
            slot: slot.slot,
            stand_ins: [coarse.clone(), fine.or(coarse)],
            cut,
            outline,
        }
    }

    /// `None` is the node's own mesh.
    pub fn stand_in(&self, is_reshaped: bool) -> Option<&Gd<ArrayMesh>> {
        self.stand_ins[usize::from(is_reshaped)].as_ref()
    }

    /// The number of each copy that it is drawn with, and each vertex format that this meets.
    fn uses(&self, mesh: &ModelMesh) -> Vec<(usize, u64)> {
        let surfaces = mesh.at_rest().map_or(&[][..], |it| &it.measures.surfaces);
        let mut uses = Vec::new();
        for (index, surface) in surfaces.iter().enumerate() {
            let format_of = |it: &Gd<ArrayMesh>| it.surface_get_format(index as i32).ord();
            let formats =
                (self.stand_ins.each_ref()).map(|it| it.as_ref().map_or(surface.format, format_of));
            let passes = [self.copies.get(index), self.copies.last()];
            let copies = passes.into_iter().flatten().flatten();
            uses.extend(copies.flat_map(|&copy| formats.map(|format| (copy, format))));
        }
        uses
    }
}

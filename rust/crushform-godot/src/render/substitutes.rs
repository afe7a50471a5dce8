//! Makes a car's meshes draw its damage, without changing a node or a resource of the user's.
//!
//! The model's shaders and subdivided meshes are made ready by its first car. A car has copies of
//! its materials only while it has something to show, and draws each mesh once a dent reshapes it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use crushform_core::Lattice;
use crushform_core::dented::DentedRegion;
use crushform_core::glass::Fractures;
use crushform_core::parts::found::Wreckage;
use crushform_core::roles::Role;
use crushform_core::watching::Check;
use glam::{Vec3, Vec4};
use godot::classes::{Engine, Material};
use godot::prelude::*;

use super::backings::{BackingLook, Backings};
use super::bones::{CrushformBones, Skins};
use super::copies::Copies;
use super::frozen::DrawnMesh;
use super::lightmaps::BakedLight;
use super::panes;
use super::plan::Plan;
use super::slots::CopyPlan;
use super::substitute::Substitute;
use super::texture::{LATTICE, Look, SMOOTH_BLOCKS};
use super::warm_up::WarmUp;
use super::wheels::Wheels;
use crate::engine::convert::rows;
use crate::engine::transforms::in_world;
use crate::model::{Model, ModelMesh, RestMesh};
use crate::settings::Style;

#[derive(Default)]
pub struct Substitutes {
    /// The look and the plan, while one is bound. The look's uniforms have gone to the copies.
    bound: Option<(Look, Arc<Plan>)>,
    /// The node of each of the plan's meshes.
    nodes: Vec<InstanceId>,
    /// The revision of the model that the plan is for.
    pub revision: u64,
    /// One for each of the model's meshes, or none while no copy is drawn.
    all: Vec<Substitute>,
    copies: Copies,
    /// A shader of the user's includes Deform, so that its copy is drawn on an undamaged car too.
    has_any_always_drawn: bool,
    wheels: Wheels,
    /// A car with nothing to draw does not listen to its skeletons.
    bones: Option<Gd<CrushformBones>>,
    fractures: Fractures,
    /// Where the found parts are. Empty until one has moved.
    part_rows: Vec<Vec4>,
    /// The car has a dent, a crack or a loose part.
    is_damaged: bool,
    /// It has damage, wear, lines or dirt.
    is_marked: bool,
    /// A script has asked for a copy, and expects to see what it does to it.
    has_lent_copy: bool,
    /// The blocks of the lattice that have had no fold. `None` if all must be judged afresh.
    smooth_blocks: Option<u128>,
    /// Where the body was when its dents last moved on screen.
    last_pose: Transform3D,
    warm_up: WarmUp,
    /// A node was found to have changed since the survey, so it could not be drawn.
    pub needs_survey: bool,
}

impl Substitutes {
    /// Draws every mesh of the model with this look.
    pub fn bind(&mut self, model: &Model, mut look: Look) {
        for (name, value) in std::mem::take(&mut look.uniforms) {
            self.copies.set_uniform(name, value);
        }
        self.smooth_blocks = None;
        self.plan(model, look);
    }

    /// Catches up with a new revision of the model. The methods below expect that to be done.
    pub fn follow(&mut self, model: &Model) {
        if std::mem::replace(&mut self.revision, model.revision) != model.revision
            && let Some((look, _)) = &self.bound
        {
            self.plan(model, look.clone());
        }
    }

    /// Sets one of the look's uniforms anew.
    pub fn set_uniform(&mut self, name: StringName, value: Variant) {
        self.copies.set_uniform(name, value);
    }

    /// Prepares the car for a hit, a little in each frame. Returns whether there is more for the next frame.
    pub(super) fn warm_up(&mut self, model: &Model, backings: &mut Backings) -> bool {
        let Some((_, plan)) = &self.bound else {
            return false;
        };
        backings.prepare(model, plan.max_edge(), self.copies.uniforms())
            | (!self.draws_copies() && self.warm_up.step(model, &plan.samples, backings))
    }

    /// Call it when the car leaves its world.
    pub(super) fn stop_warming_up(&mut self) {
        self.warm_up.hide();
    }

    /// Turns the wheels' offsets with the body. Returns whether any wheel has one.
    pub fn turn_wheels(&mut self, model: &Model) -> bool {
        (self.wheels).show(model, plans_of(&self.bound), &mut self.copies);
        self.have_wheels_moved()
    }

    pub fn have_wheels_moved(&self) -> bool {
        self.wheels.have_moved()
    }

    /// Returns whether it is another than before.
    pub fn set_style(&mut self, style: Option<Style>) -> bool {
        self.copies.set_style(style)
    }

    /// Carries over the edits of one material, or of all.
    pub fn sync_materials(&mut self, source: Option<&Gd<Material>>, check: Check) {
        self.copies.sync(source, check);
    }

    /// Puts the copies back wherever a script may have displaced them. False if one has assigned
    /// something new. Meshes that are unlikely to change are checked while `spare` lasts.
    pub fn reassert(&self, is_awake: bool, spare: &mut usize) -> bool {
        self.all.iter().all(|it| it.keep(is_awake, spare))
    }

    /// Whether a mesh draws a copy, or a script has one.
    pub fn has_copies_in_use(&self) -> bool {
        self.draws_copies() || self.has_any_always_drawn || self.copies.has_lent_any()
    }

    /// A deforming copy bound to this car, for a mesh that sits at `mesh_to_body`.
    pub fn wire_material(
        &mut self,
        source: &Gd<Material>,
        with_paint: bool,
        mesh_to_body: Transform3D,
    ) -> Gd<Material> {
        let role = if with_paint { Role::Paint } else { Role::Trim };
        self.copies.lend(source, role, mesh_to_body)
    }

    /// The copy that this surface is drawn with, from now on if it was not.
    pub fn wired_material(
        &mut self,
        model: &Model,
        node: InstanceId,
        surface: usize,
    ) -> Option<Gd<Material>> {
        model
            .role(node, surface)
            .filter(|role| *role != Role::Ignore)?;
        let drew_copies = self.draws_copies();
        self.has_lent_copy = true;
        if !drew_copies {
            self.copies.sync(None, Check::Everything);
            self.take_meshes(model);
            self.draw(model, Check::Everything);
        }
        let DrawnMesh(substitute, _) = self.of(node).filter(|it| it.0.is_drawn())?;
        match substitute.plan.copies[surface] {
            Some(number) => self.copies.published(number),
            None => substitute.mesh.setup.materials[surface].clone(),
        }
    }

    /// Puts every original back.
    pub fn restore(&mut self) {
        self.put_back();
        self.warm_up.hide();
        (self.bound, self.has_any_always_drawn) = (None, false);
    }

    /// Whether the copies are drawn, and not the user's own materials.
    pub fn draws_copies(&self) -> bool {
        self.is_marked || self.has_lent_copy
    }

    /// `None` while the car draws no copy.
    pub fn of(&self, node: InstanceId) -> Option<DrawnMesh<'_>> {
        let found = self.all.iter().find(|it| it.mesh.id() == node);
        found.map(|it| DrawnMesh(it, &self.copies))
    }

    /// `is_damaged`: the car has a dent, a crack or a loose part. `is_marked`: that, or anything
    /// else to draw. `reshaped` is the lattice, if its dents may have changed.
    pub fn set_state(
        &mut self,
        model: &Model,
        is_damaged: bool,
        is_marked: bool,
        reshaped: Option<&Lattice>,
    ) {
        let is_redrawn = std::mem::replace(&mut self.is_marked, is_marked) != is_marked;
        if std::mem::replace(&mut self.is_damaged, is_damaged) != is_damaged {
            self.smooth_blocks = None;
        }
        if is_redrawn && self.all.is_empty() {
            self.take_meshes(model);
        }
        if let Some(lattice) = reshaped {
            self.wheels.aim(lattice);
            self.find_reached(lattice);
        }
        if is_redrawn {
            self.draw(model, all_of_this_frame());
        }
    }

    /// Call it at most once a frame, after the dents on screen changed.
    pub fn dents_moved(&mut self, model: &Model, displacement_at: &dyn Fn(Vec3) -> Vec3) {
        self.wheels.follow(displacement_at);
        // A body that moves has its shadows redrawn anyway.
        let pose = in_world(&model.body);
        let is_still = std::mem::replace(&mut self.last_pose, pose) == pose;
        for it in &mut self.all {
            let shift = if it.outline.has_wheel {
                self.wheels.shift_of(&it.mesh)
            } else {
                0.0
            };
            let has_shifted = std::mem::replace(&mut it.shift, shift) != shift;
            if has_shifted || is_still && it.reach > 0.0 {
                it.set_culling(is_still);
            }
        }
        self.turn_wheels(model);
    }

    /// Names the VehicleWheel3Ds whose nodes move with their arches, so that their meshes do not
    /// move twice. It counts from the next [`Self::dents_moved`].
    pub fn set_moved_carriers(&mut self, carriers: HashSet<InstanceId>) {
        self.wheels.moved_carriers = carriers;
    }

    /// Takes away the wheels that rest around these hubs.
    pub fn set_lost_wheels(&mut self, hubs: Vec<Vec3>) {
        self.wheels.set_lost(hubs);
    }

    pub fn set_fractures(&mut self, model: &Model, fractures: &Fractures) {
        if self.fractures != *fractures {
            self.fractures.clone_from(fractures);
            panes::show(model, fractures, plans_of(&self.bound), &mut self.copies);
        }
    }

    /// Swings the found parts that are loose, and takes away those that have gone.
    pub fn set_parts(&mut self, wreckage: &Wreckage) {
        let now = wreckage.rows();
        let before = |number: usize| self.part_rows.get(number).copied().unwrap_or_default();
        let changed = (0..now.len()).filter(|&number| now[number] != before(number));
        let mask = changed.fold(0, |mask, number| mask | 1 << number);
        if mask == 0 {
            return;
        }
        let used = now.iter().rposition(|row| *row != Vec4::ZERO);
        self.part_rows = now[..used.map_or(1, |last| last + 1)].to_vec();
        self.show_parts(mask);
        for it in (self.all.iter_mut()).filter(|it| it.outline.part_mask & mask != 0) {
            it.swing = wreckage.reach_of(it.outline.part_mask);
            it.set_culling(true);
        }
    }

    /// `None` while no look is bound.
    pub(super) fn backing_look(&self, lattice: &Lattice) -> Option<BackingLook<'_>> {
        let skin = lattice.layout().skin();
        Some(BackingLook {
            uniforms: self.copies.uniforms(),
            max_edge: self.bound.as_ref()?.1.max_edge(),
            bounds: skin.grown(skin.size().max_element() / 4.0),
        })
    }

    /// Tells the copies that draw the parts whose numbers are in `mask`.
    fn show_parts(&mut self, mask: u64) {
        (self.copies).set_parts(plans_of(&self.bound), mask, &rows(&self.part_rows));
    }

    fn plan(&mut self, model: &Model, look: Look) {
        let earlier = || {
            let meshes = self.bound.iter().flat_map(|(_, plan)| &plan.meshes);
            self.nodes.iter().copied().zip(meshes.cloned()).collect()
        };
        let lattice = self.copies.uniforms().iter().find(|it| it.0 == LATTICE);
        let lattice = lattice.map(|it| it.1.clone()).unwrap_or_default();
        let plan = Plan::of(model, (look.max_edge, &lattice), &self.copies, earlier);
        if !(self.bound.iter()).any(|it| Arc::ptr_eq(&it.1, &plan)) {
            self.warm_up.hide();
        }
        self.has_any_always_drawn = plan.copies.iter().any(|it| it.key.is_always_drawn());
        self.nodes = model.meshes.iter().map(|it| it.id()).collect();
        (self.bound, self.revision) = (Some((look, plan)), model.revision);
        self.take_meshes(model);
        self.draw(model, Check::Everything);
    }

    /// Has a substitute for each mesh, if any copy is to be drawn.
    fn take_meshes(&mut self, model: &Model) {
        let is_needed = self.draws_copies() || self.has_any_always_drawn;
        let Some((_, plan)) = self.bound.as_ref().filter(|_| is_needed) else {
            return;
        };
        let mut earlier: HashMap<_, _> = self.all.drain(..).map(|it| (it.mesh.id(), it)).collect();
        let substitute = |(mesh, plan): (&Rc<ModelMesh>, _)| match earlier.remove(&mesh.id()) {
            Some(mut known) => {
                known.follow(mesh, plan);
                known
            }
            None => Substitute::new(mesh.clone(), Arc::clone(plan)),
        };
        self.all = (model.meshes.iter().zip(&plan.meshes))
            .map(substitute)
            .collect();
        earlier.into_values().for_each(|mut gone| gone.restore());
        self.wheels.take_up(&plan.wheels, &model.meshes);
        let mut meshes = model.meshes.iter().filter_map(|mesh| mesh.at_rest());
        if meshes.any(RestMesh::can_be_baked) {
            let mut lights = BakedLight::around(&model.body);
            (self.all.iter_mut()).for_each(|it| it.baked_light = lights.remove(&it.mesh.id()));
        }
    }

    /// Draws the user's own meshes and materials, and frees what stood in for them.
    fn put_back(&mut self) {
        self.all.iter_mut().for_each(Substitute::restore);
        (self.all, self.bones, self.part_rows) = Default::default();
        self.wheels.take_up(&[], &[]);
        self.copies.provide(std::iter::empty(), Check::Nothing);
    }

    /// Brings the rendering server up to date. A new copy first looks for edits of its source.
    fn draw(&mut self, model: &Model, check: Check) {
        let draws_copies = self.draws_copies();
        let is_needed = draws_copies || self.has_any_always_drawn;
        let Some((_, plan)) = self.bound.as_ref().filter(|_| is_needed) else {
            return self.put_back();
        };
        if draws_copies {
            self.warm_up.hide();
        }
        let is_drawn = |it: &&CopyPlan| draws_copies || it.key.is_always_drawn();
        (self.copies).provide(
            plan.copies.iter().map(|it| Some(it).filter(is_drawn)),
            check,
        );
        let mut skins = Skins::default();
        let first_bones: Vec<_> = self.all.iter().map(|it| skins.add(&it.mesh)).collect();
        self.bones = (self.is_marked.then(|| CrushformBones::follow(skins))).flatten();
        let bones =
            (self.bones.as_ref()).map_or(Variant::nil(), |it| it.bind().texture.to_variant());
        for (substitute, first_bone) in self.all.iter_mut().zip(first_bones) {
            let (setup, mut has_copy) = (&substitute.mesh.setup, false);
            let choose = |(number, original): (&Option<usize>, &Option<_>)| {
                number.inspect(|&it| self.copies.set_bones(it, &bones, first_bone.unwrap_or(0)));
                let copy = number.and_then(|it| self.copies.get(it));
                has_copy |= copy.is_some();
                copy.or_else(|| original.clone())
            };
            let originals = setup.materials.iter().chain([&setup.overlay]);
            let materials = substitute
                .plan
                .copies
                .iter()
                .zip(originals)
                .map(choose)
                .collect();
            match has_copy {
                true => self.needs_survey |= !substitute.draw(materials),
                false => substitute.restore(),
            }
        }
        if !self.fractures.is_empty() {
            panes::show(model, &self.fractures, &plan.copies, &mut self.copies);
        }
        self.wheels.invalidate();
        self.turn_wheels(model);
        if !self.part_rows.is_empty() {
            self.show_parts(u64::MAX);
        }
    }

    /// Tells the meshes how the damage reaches them, and the copies where the metal is smooth.
    fn find_reached(&mut self, lattice: &Lattice) {
        let Some((look, _)) = &self.bound else { return };
        let dented = self.is_damaged.then(|| DentedRegion::of(lattice));
        for it in &mut self.all {
            if it.note_dents(dented.as_ref(), look, self.smooth_blocks.is_none()) {
                self.needs_survey |= !it.draw_reach();
            }
        }
        let now = dented.map_or(u128::MAX, |it| it.smooth_blocks());
        let smooth = self.smooth_blocks.map_or(now, |before| before & now);
        if self.smooth_blocks.replace(smooth) != Some(smooth) {
            let words = Vector4i::from_array([0, 32, 64, 96].map(|bit| (smooth >> bit) as i32));
            (self.copies).set_uniform(SMOOTH_BLOCKS.into(), words.to_variant());
        }
    }
}

fn plans_of(bound: &Option<(Look, Arc<Plan>)>) -> &[CopyPlan] {
    bound.as_ref().map_or(&[], |(_, plan)| &plan.copies)
}

/// Reads all of a material, once for all the cars that are first damaged in this frame.
fn all_of_this_frame() -> Check {
    let frame = Engine::singleton().get_process_frames();
    Check::Share { frame, share: 1.0 }
}

impl Drop for Substitutes {
    fn drop(&mut self) {
        self.restore();
    }
}

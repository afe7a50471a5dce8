//! Makes a car's meshes draw its damage, without changing a node or a resource of the user's.
//!
//! Deforming materials and subdivided meshes are made ready at the start. The materials are drawn
//! once the car has something to show, and each mesh once a dent reaches it.

use std::collections::{HashMap, HashSet};

use crushform_core::Lattice;
use crushform_core::dented::DentedRegion;
use crushform_core::glass::Fractures;
use crushform_core::parts::found::Wreckage;
use crushform_core::roles::Role;
use crushform_core::subdivide::edge_length_for;
use crushform_core::watching::Check;
use glam::{Vec3, Vec4};
use godot::classes::Material;
use godot::prelude::*;

use super::backings::{BackingLook, Backings};
use super::bones::{CrushformBones, Skins};
use super::copies::{Copies, CopyKey};
use super::lightmaps::BakedLight;
use super::substitute::{Drawn, Substitute};
use super::texture::Look;
use super::warm_up::WarmUp;
use super::wheels::Wheels;
use super::{panes, slots};
use crate::engine::convert::rows;
use crate::model::{Model, RestMesh};
use crate::settings::Style;

#[derive(Default)]
pub struct Substitutes {
    /// One for each of the model's meshes.
    all: Vec<Substitute>,
    /// The revision of the model that they stand for.
    pub revision: u64,
    copies: Copies,
    wheels: Wheels,
    /// A car with nothing to draw does not listen to its skeletons.
    bones: Option<Gd<CrushformBones>>,
    fractures: Fractures,
    /// Where the found parts are. Empty until one has moved.
    part_rows: Vec<Vec4>,
    /// The look, while one is bound. Its uniforms have gone to the copies.
    look: Option<Look>,
    /// The car has a dent, a crack or a loose part.
    is_damaged: bool,
    /// It has damage, wear, lines or dirt.
    is_marked: bool,
    /// A script has asked for a copy, and expects to see what it does to it.
    has_lent_copy: bool,
    /// What each mesh's `is_reached` was judged by. `None` if they must all be judged afresh.
    dented: Option<DentedRegion>,
    warm_up: WarmUp,
    /// A node was found to have changed since the survey, so it could not be drawn.
    pub needs_survey: bool,
}

impl Substitutes {
    /// Draws every mesh of the model with this look.
    pub fn bind(&mut self, model: &Model, mut look: Look) {
        self.copies.set_uniforms(std::mem::take(&mut look.uniforms));
        (self.look, self.dented) = (Some(look), None);
        self.take_meshes(model);
        self.subdivide(model);
    }

    /// Catches up with a new revision of the model. The methods below expect that to be done.
    pub fn follow(&mut self, model: &Model) {
        if self.revision != model.revision {
            self.take_meshes(model);
            self.draw(model);
        }
    }

    /// Prepares an undamaged car for its first hit, a little in each frame. Returns whether there is more for the next frame.
    pub(super) fn warm_up(&mut self, model: &Model, backings: &Backings) -> bool {
        !self.draws_copies()
            && (self.copies.catch_up()
                || self.warm_up.step(model, &self.all, &self.copies, backings))
    }

    /// Turns the wheels' offsets with the body. Returns whether any wheel has one.
    pub fn turn_wheels(&mut self, model: &Model) -> bool {
        self.wheels.show(model, &mut self.copies);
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
        self.draws_copies() || self.copies.has_any_in_use()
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
        if !self.draws_copies() {
            self.copies.sync(None, Check::Everything);
        }
        if !std::mem::replace(&mut self.has_lent_copy, true) {
            self.draw(model);
        }
        self.of(node)?.drawn()?.materials.get(surface)?.clone()
    }

    /// Puts every original back.
    pub fn restore(&mut self) {
        (self.look, self.bones) = (None, None);
        self.all.iter_mut().for_each(Substitute::restore);
        self.warm_up.invalidate();
        self.copies.set_tables(HashMap::new());
        self.copies.provide(false);
    }

    /// Whether the copies are drawn, and not the user's own materials.
    pub fn draws_copies(&self) -> bool {
        self.is_marked || self.has_lent_copy
    }

    pub fn of(&self, node: InstanceId) -> Option<&Substitute> {
        self.all
            .iter()
            .find(|substitute| substitute.mesh.id() == node)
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
        let is_new = (is_damaged, is_marked) != (self.is_damaged, self.is_marked);
        if is_new {
            if !self.draws_copies() {
                // The user's edits have been on screen, and must stay there.
                self.copies.sync(None, Check::Everything);
            }
            (self.is_damaged, self.is_marked, self.dented) = (is_damaged, is_marked, None);
        }
        reshaped.inspect(|lattice| self.wheels.aim(lattice));
        let has_spread = reshaped.is_some_and(|lattice| {
            self.find_reached(lattice) | self.look.as_mut().is_some_and(|it| it.widen(lattice))
        });
        if is_new {
            self.subdivide(model);
        } else if has_spread {
            self.draw_reach();
        }
    }

    /// Call it at most once a frame, after the dents on screen changed.
    pub fn dents_moved(&mut self, model: &Model, displacement_at: &dyn Fn(Vec3) -> Vec3) {
        self.wheels.follow(displacement_at);
        for substitute in &mut self.all {
            let shift = self.wheels.shift_of(&substitute.mesh);
            if std::mem::replace(&mut substitute.shift, shift) != shift || substitute.is_reached {
                substitute.set_margin();
            }
        }
        self.wheels.show(model, &mut self.copies);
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
            panes::show(&model.panes, fractures, &mut self.copies);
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
        self.part_rows = now.to_vec();
        self.show_parts(mask);
        for it in (self.all.iter_mut()).filter(|it| it.mesh.part_mask() & mask != 0) {
            it.swing = wreckage.reach_of(it.mesh.part_mask());
            it.set_margin();
        }
    }

    /// `None` while no look is bound.
    pub(super) fn backing_look(&self, model: &Model, lattice: &Lattice) -> Option<BackingLook<'_>> {
        let skin = lattice.layout().skin();
        Some(BackingLook {
            uniforms: self.copies.uniforms(),
            max_edge: self.max_edge(model)?,
            bounds: skin.grown(skin.size().max_element() / 4.0),
        })
    }

    /// Tells the copies that draw the parts whose numbers are in `mask`.
    fn show_parts(&mut self, mask: u64) {
        let rows = rows(&self.part_rows);
        let meshes = self.all.iter().filter(|it| it.mesh.part_mask() & mask != 0);
        for key in meshes.flat_map(|it| it.copies.iter().flatten()) {
            self.copies.set_parts(key, &rows);
        }
    }

    pub(super) fn max_edge(&self, model: &Model) -> Option<f32> {
        let area = model.denting().map(RestMesh::area).sum();
        Some(edge_length_for(self.look.as_ref()?.max_edge, area))
    }

    fn take_meshes(&mut self, model: &Model) {
        self.revision = model.revision;
        let mut earlier: HashMap<_, _> = self.all.drain(..).map(|it| (it.mesh.id(), it)).collect();
        for mesh in &model.meshes {
            let mut known = earlier.remove(&mesh.id());
            known.iter_mut().for_each(|known| known.follow(mesh));
            self.all
                .push(known.unwrap_or_else(|| Substitute::new(mesh.clone())));
        }
        earlier.into_values().for_each(|mut gone| gone.restore());
        let tables = slots::assign(&mut self.all, &model.panes, &self.copies);
        self.copies.set_tables(tables);
        self.wheels.find(&model.meshes);
        let mut meshes = model.meshes.iter().filter_map(|mesh| mesh.at_rest());
        if meshes.any(RestMesh::can_be_baked) {
            let mut lights = BakedLight::around(&model.body);
            (self.all.iter_mut()).for_each(|it| it.baked_light = lights.remove(&it.mesh.id()));
        }
    }

    fn subdivide(&mut self, model: &Model) {
        let Some(max_edge) = self.max_edge(model) else {
            return;
        };
        for substitute in &mut self.all {
            let rest = substitute
                .mesh
                .at_rest()
                .filter(|_| substitute.mesh.dents());
            let known = substitute.mesh.known.as_ref();
            substitute.fine_mesh =
                rest.and_then(|rest| known?.subdivided(rest.to_body(), max_edge));
        }
        self.draw(model);
    }

    /// Brings the rendering server up to date.
    fn draw(&mut self, model: &Model) {
        let Some(look) = &self.look else { return };
        let draws_copies = self.draws_copies();
        self.warm_up.invalidate();
        self.copies.provide(draws_copies);
        let mut skins = Skins::default();
        let first_bones: Vec<_> = self.all.iter().map(|it| skins.add(&it.mesh)).collect();
        self.bones = self
            .is_marked
            .then(|| CrushformBones::follow(skins))
            .flatten();
        let bones =
            (self.bones.as_ref()).map_or(Variant::nil(), |it| it.bind().texture.to_variant());
        for (substitute, first_bone) in self.all.iter_mut().zip(first_bones) {
            substitute.tag(first_bone);
            let mut uses = substitute.copies.clone();
            for used in &mut uses {
                used.take_if(|used| !draws_copies && !used.is_always_drawn());
                if let Some(used) = used {
                    self.copies.set_bones(used, &bones, first_bone.unwrap_or(0));
                }
            }
            if uses.iter().all(Option::is_none) {
                substitute.restore();
                continue;
            }
            let setup = &substitute.mesh.setup;
            let originals = setup.materials.iter().chain([&setup.overlay]);
            let choose = |(used, original): (&Option<CopyKey>, &Option<_>)| {
                used.as_ref()
                    .map_or(original.clone(), |used| self.copies.get(used))
            };
            let mut materials: Vec<_> = uses.iter().zip(originals).map(choose).collect();
            let overlay = materials.pop().flatten();
            let drawn = substitute.drawing(materials, overlay, look.cull_margin());
            self.needs_survey |= !substitute.draw(drawn);
        }
        panes::show(&model.panes, &self.fractures, &mut self.copies);
        self.wheels.invalidate();
        self.wheels.show(model, &mut self.copies);
        if !self.part_rows.is_empty() {
            self.show_parts(u64::MAX);
        }
    }

    /// Swaps the meshes that the dents have reached or left, and widens their culling margins.
    fn draw_reach(&mut self) {
        let Some(look) = &self.look else { return };
        for substitute in &mut self.all {
            let reach = substitute.is_reached.then(|| look.cull_margin());
            let is_due = |drawn: &&Drawn| drawn.reach != reach;
            if let Some(drawn) = substitute.drawn().filter(is_due).cloned() {
                let drawn = substitute.drawing(drawn.materials, drawn.overlay, look.cull_margin());
                self.needs_survey |= !substitute.draw(drawn);
            }
        }
    }

    /// Notes which meshes the dents reach, and says whether that changed.
    fn find_reached(&mut self, lattice: &Lattice) -> bool {
        let dented = self.is_damaged.then(|| DentedRegion::of(lattice));
        let (is_afresh, mut has_changed) = (self.dented.is_none(), false);
        if is_afresh || dented != self.dented {
            for substitute in
                (self.all.iter_mut()).filter(|substitute| is_afresh || !substitute.is_reached)
            {
                let rest = substitute
                    .mesh
                    .at_rest()
                    .filter(|_| substitute.mesh.dents());
                // Bones can take a vertex anywhere.
                let is_reached = rest.zip(dented.as_ref()).is_some_and(|(rest, dented)| {
                    !rest.binds.is_empty() || dented.reaches(rest.bounds())
                });
                has_changed |=
                    std::mem::replace(&mut substitute.is_reached, is_reached) != is_reached;
            }
        }
        self.dented = dented;
        has_changed
    }
}

impl Drop for Substitutes {
    fn drop(&mut self) {
        self.restore();
    }
}

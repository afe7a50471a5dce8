//! A body's deforming copies of the user's materials.

use crushform_core::roles::Role;
use crushform_core::shading::{Coating, Extras, SlotTable, SlotUniforms};
use crushform_core::watching::Check;
use godot::classes::{ImageTexture, Material};
use godot::prelude::*;

use super::copy::{MaterialCopy, Uniforms};
use super::copy_key::{CopyKey, Owner};
use super::slots::CopyPlan;
use crate::engine::convert::ToCore;
use crate::settings::Style;

#[derive(Default)]
pub struct Copies {
    uniforms: Vec<(StringName, Variant)>,
    style: Option<Style>,
    /// By their numbers in the plan. `None` for one that nothing draws yet.
    wired: Vec<Option<MaterialCopy>>,
    /// Those that scripts asked for. Each lasts while a script or a node holds it.
    lent: Vec<MaterialCopy>,
}

impl Copies {
    /// Sets one of the body's uniforms on every copy, now and later.
    pub fn set_uniform(&mut self, name: StringName, value: Variant) {
        let known = self.uniforms.iter().position(|it| it.0 == name);
        if known.is_none_or(|at| self.uniforms[at].1 != value) {
            (self.all()).for_each(|(copy, _)| copy.set_uniform(&name, &value));
            match known {
                Some(at) => self.uniforms[at].1 = value,
                None => self.uniforms.push((name, value)),
            }
        }
    }

    /// The body's uniforms.
    pub fn uniforms(&self) -> &Uniforms {
        &self.uniforms
    }

    pub fn set_style(&mut self, style: Option<Style>) -> bool {
        let is_new = std::mem::replace(&mut self.style, style) != style;
        if is_new {
            self.all().for_each(|(copy, _)| copy.set_style(style));
        }
        is_new
    }

    /// Has a copy at rest for each of the plans, and no other.
    pub fn provide<'a>(&mut self, plans: impl Iterator<Item = Option<&'a CopyPlan>>, check: Check) {
        let mut spare = Vec::from_iter(std::mem::take(&mut self.wired).into_iter().flatten());
        let mut take = |fits: &dyn Fn(&CopyKey) -> bool| {
            let place = spare.iter().position(|copy| fits(&copy.key))?;
            Some(spare.remove(place))
        };
        let mut with_own = |plan: &'a CopyPlan| (plan, take(&|it| *it == plan.key));
        let plans = Vec::from_iter(plans.map(|it| it.map(&mut with_own)));
        let mut provide = |(plan, own): (&CopyPlan, Option<MaterialCopy>)| {
            let (key, slots) = (&plan.key, plan.table.at_rest());
            // A mesh whose role or owner has changed takes its old copy along.
            match own.or_else(|| take(&|it| key.is_like(it))) {
                Some(mut copy) => {
                    copy.set_key(key, &self.uniforms);
                    copy.set_slots(slots);
                    copy
                }
                None => MaterialCopy::new(key.clone(), slots, (&self.uniforms, self.style), check),
            }
        };
        self.wired = plans.into_iter().map(|it| it.map(&mut provide)).collect();
    }

    pub fn get(&self, number: usize) -> Option<Gd<Material>> {
        Some(self.wired.get(number)?.as_ref()?.material())
    }

    /// The same, for a script.
    pub fn published(&mut self, number: usize) -> Option<Gd<Material>> {
        let copy = self.wired.get_mut(number)?.as_mut()?;
        Some(copy.published(&self.uniforms))
    }

    /// A material for debris, with these uniforms, and with its bones as they are now.
    pub fn frozen(&self, number: usize, uniforms: &Uniforms) -> Option<Gd<Material>> {
        let (copy, mut changes) = (self.wired.get(number)?.as_ref()?, uniforms.to_vec());
        changes.push(("cf_is_debris".into(), true.to_variant()));
        let bones = copy.own("cf_bones").and_then(|it| it.try_to().ok());
        if let Some(image) = bones.and_then(|it: Gd<ImageTexture>| it.get_image()) {
            let bones = ImageTexture::create_from_image(&image);
            changes.push(("cf_bones".into(), bones.to_variant()));
        }
        copy.frozen(&self.uniforms, &changes)
    }

    /// A copy for a script, whose mesh sits at `pose`.
    pub fn lend(&mut self, source: &Gd<Material>, role: Role, pose: Transform3D) -> Gd<Material> {
        let key = CopyKey {
            source: Some(source.clone()),
            role,
            extras: Extras::coated(Coating::of(role)),
            owner: Owner::Script(pose.core().to_cols_array().map(f32::to_bits)),
        };
        // Two references are ours: the copy's own, and the one that asks.
        (self.lent).retain(|copy| copy.material().get_reference_count() > 2);
        if let Some(known) = self.lent.iter().find(|copy| copy.key == key) {
            return known.material();
        }
        let slots = SlotUniforms {
            mesh_to_body: pose.core(),
            ..Default::default()
        };
        let mut copy =
            MaterialCopy::new(key, slots, (&self.uniforms, self.style), Check::Everything);
        let material = copy.published(&self.uniforms);
        self.lent.push(copy);
        material
    }

    pub fn has_lent_any(&self) -> bool {
        !self.lent.is_empty()
    }

    /// A lent copy that turns up on a mesh is wired again from its source, to sit where the mesh does.
    pub fn trace(&self, wanted: &mut CopyKey) {
        let is_it = |copy: &&MaterialCopy| Some(copy.material()) == wanted.source;
        if let Some(lent) = self.lent.iter().find(is_it) {
            wanted.source.clone_from(&lent.key.source);
            wanted.extras.coating = lent.key.extras.coating;
        }
    }

    /// Carries over the edits of one source, or of all.
    pub fn sync(&mut self, source: Option<&Gd<Material>>, check: Check) {
        for (copy, uniforms) in self.all() {
            if source.is_none_or(|source| copy.is_made_from(source)) {
                copy.sync(uniforms, check);
            }
        }
    }

    /// Tells the copies that have this role of their wheels or their cracks.
    pub fn show_slots(
        &mut self,
        plans: &[CopyPlan],
        role: Role,
        uniforms: impl Fn(&SlotTable) -> SlotUniforms,
    ) {
        for (copy, plan) in self.wired.iter_mut().zip(plans) {
            if let Some(copy) = copy.as_mut().filter(|_| plan.key.role == role) {
                copy.set_slots(uniforms(&plan.table));
            }
        }
    }

    /// Tells the copies that draw the found parts in `mask` where the parts are.
    pub fn set_parts(&mut self, plans: &[CopyPlan], mask: u64, rows: &Variant) {
        for (copy, plan) in self.wired.iter_mut().zip(plans) {
            if let Some(copy) = copy.as_mut().filter(|_| plan.part_mask & mask != 0) {
                copy.set_own("cf_parts", rows);
            }
        }
    }

    /// Gives a copy the car's bones, among which an untagged mesh's start at `first`.
    pub fn set_bones(&mut self, number: usize, texture: &Variant, first: usize) {
        let copy = self.wired.get_mut(number).and_then(Option::as_mut);
        if let Some(copy) = copy.filter(|it| it.key.extras.is_skinned) {
            let first = if copy.key.is_shared() {
                0
            } else {
                first as i32
            };
            copy.set_own("cf_bones", texture);
            copy.set_own("cf_first_bone", &first.to_variant());
        }
    }

    fn all(&mut self) -> impl Iterator<Item = (&mut MaterialCopy, &Uniforms)> {
        let all = self.wired.iter_mut().flatten().chain(&mut self.lent);
        all.map(|copy| (copy, self.uniforms.as_slice()))
    }
}

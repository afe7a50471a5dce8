//! Finds a car's parts, keeps them in step with its damage, and lists them.

use std::collections::HashMap;

use crushform_core::parts::found::{FoundPart, PartKind, Stance, Wanted};
use crushform_core::parts::{Fixing, Stage};
use crushform_core::{Bounds, Event, Lattice};
use glam::Vec3;
use godot::prelude::*;

use super::state::Car;
use crate::engine::convert::ToEngine;
use crate::engine::transforms::Poses;
use crate::model::{Model, ModelPane, read_choices};
use crate::world::options::Options;
use crate::world::parts::{CarWheel, ListedPart, Parts, gravity_at, steered_end};

/// How far under a model with no wheels the road is taken to be, in metres.
const CLEARANCE: f32 = 0.12;

impl Car {
    /// Call it after a survey. It changes nothing outside the car.
    pub fn find_parts(&mut self) {
        let (model, options) = (&mut self.model, &self.options);
        let mut claims = HashMap::new();
        self.breakup.listed = Parts::listed(model, &mut claims);
        self.wheels.all = CarWheel::all_of(model, &self.followers.mounts);
        let steered = steered_end(&model.body);
        let ahead = model.scale * steered - model.bounds().unwrap_or_default().center();
        let stand_in = |it: &ListedPart| {
            let (loosen_depth, detach_depth) = it.depths.filter(|_| self.breakup.is_rehearsal)?;
            let kind = Some(it.kind).filter(|kind| *kind != PartKind::Lamp);
            Some((
                kind.unwrap_or(PartKind::Other),
                Fixing {
                    bounds: it.bounds,
                    loosen_depth,
                    detach_depth,
                },
            ))
        };
        let wanted = Wanted {
            stand_ins: self.breakup.listed.iter().filter_map(stand_in).collect(),
            panels: options.breakable_panels,
            lamps: options.breakable_lamps,
            choices: read_choices(&options.part_overrides),
            has_wheels: steered != Vec3::ZERO,
            // Wheels move a little, and the same model must ask the same question.
            steered: ahead.with_y(0.0).normalize_or_zero().round()
                * f32::from(steered != Vec3::ZERO),
        };
        model.find_parts(wanted, claims);
    }

    /// Takes another car's choices of what breaks. Returns whether they are new.
    pub fn rehearse_with(&mut self, other: &Options) -> bool {
        let choices = |it: &Options| {
            let overrides = read_choices(&it.part_overrides);
            (
                it.glass_strength,
                it.breakable_panels,
                it.breakable_lamps,
                it.breakable_wheels,
                overrides,
            )
        };
        let is_new = choices(&self.options) != choices(other);
        self.options = Options {
            glass_strength: other.glass_strength,
            breakable_panels: other.breakable_panels,
            breakable_lamps: other.breakable_lamps,
            breakable_wheels: other.breakable_wheels,
            part_overrides: other.part_overrides.duplicate_shallow(),
            ..Options::default()
        };
        (self.glass.strength, self.breakup.is_rehearsal) = (other.glass_strength, true);
        is_new
    }

    /// Takes in what the damage has done to the found parts. Unless it `is_live`, nothing falls.
    pub(super) fn review_parts(&mut self, is_live: bool) {
        self.review_wheels(is_live);
        let (breakup, model, Some(damage)) = (&mut self.breakup, &self.model, self.damage.get())
        else {
            return;
        };
        let found = &model.found_parts.found;
        let is_live = is_live && !breakup.wreckage.found().parts.is_empty();
        breakup.wreckage.follow(found, damage);
        let is_placed = model.body.is_inside_tree();
        let stance = Stance {
            to_world: if is_placed {
                model.to_world()
            } else {
                Default::default()
            },
            road: road_under(model, damage.lattice()),
        };
        let changes = breakup.wreckage.review(damage, is_live, stance).into_iter();
        if changes.len() > 0 || !is_live {
            breakup.are_changes_live = is_live;
        }
        let changes = changes.filter(|_| self.is_working);
        breakup
            .changes
            .extend(changes.map(|it| (found.clone(), it)));
        breakup.is_due = true;
    }

    /// Draws the found parts and what rides on the panels, if they or the dents on screen have changed.
    pub(super) fn show_parts(&mut self, has_moved: bool) {
        let is_due = std::mem::take(&mut self.breakup.is_due) || has_moved;
        if !std::sync::Arc::ptr_eq(self.breakup.wreckage.found(), &self.model.found_parts.found) {
            self.review_parts(false);
        }
        if let Some(damage) = self.damage.get().filter(|_| is_due || self.breakup.is_due) {
            let (wreckage, breaks_lamps) = (&self.breakup.wreckage, self.options.breakable_lamps);
            (self.display).show_parts(&self.model, damage, wreckage, breaks_lamps);
        }
    }

    /// Swings the loose parts for a tick, and returns where the nodes among them must go.
    pub fn swing_parts(&mut self, dt: f32) -> Poses {
        self.swing_found_parts(dt);
        self.followers.parts.swing(&self.model.body, dt)
    }

    fn swing_found_parts(&mut self, dt: f32) {
        let (breakup, model) = (&mut self.breakup, &self.model);
        let is_loose = dt > 0.0 && breakup.wreckage.has_loose_parts();
        let pose = is_loose
            .then(|| model.to_world())
            .filter(|it| it.is_finite());
        breakup.is_swinging =
            pose.is_some_and(|pose| breakup.wreckage.swing(pose, gravity_at(&model.body), dt));
        if breakup.is_swinging {
            self.display.swing_parts(&breakup.wreckage);
            for mark in breakup.wreckage.dragged_off() {
                self.apply(&Event::Mark(mark));
            }
        }
    }

    /// Whether a pane left the car with a found part.
    pub(super) fn has_lost(&self, pane: &ModelPane) -> bool {
        let (wreckage, mesh) = (&self.breakup.wreckage, pane.node.instance_id_unchecked());
        let mask = self.model.mesh(mesh).map_or(0, |it| it.part_mask());
        let mut parts = wreckage.found().parts.iter().enumerate();
        parts.any(|(index, part)| {
            mask & 2 << index != 0
                && wreckage.is_gone(index)
                && part.reach.contains(pane.pane.center)
        })
    }

    /// Whether the found parts last changed by a hit, and not by a load or a snapshot.
    pub fn have_parts_just_broken(&self) -> bool {
        self.breakup.are_changes_live
    }

    /// What `get_parts()` returns.
    pub fn describe_parts(&self) -> Array<VarDictionary> {
        let (found, damage) = (&self.model.found_parts.found, self.damage.get());
        let stages = damage.map(|it| found.stages(it)).unwrap_or_default();
        let stages = stages.into_iter().chain(std::iter::repeat(Stage::Attached));
        let found = found.parts.iter().zip(stages);
        let found = found.map(|(part, stage)| self.describe_found(part, stage));
        let listed = self.breakup.listed.iter().map(|part| {
            let mark = damage.map(|it| it.marks().stage(part.id));
            self.describe_listed(part, Stage::of(mark.unwrap_or(0)))
        });
        let wheels = self.wheels.all.iter().filter(|it| !it.is_in_part);
        let wheels = wheels.map(|it| self.describe_listed(&it.listed(), self.wheel_stage(it)));
        found.chain(listed).chain(wheels).collect()
    }

    pub fn describe_found(&self, part: &FoundPart, stage: Stage) -> VarDictionary {
        self.describe(&part.name, part.kind, part.bounds, stage)
    }

    pub fn describe_listed(&self, part: &ListedPart, stage: Stage) -> VarDictionary {
        self.describe(&part.name, part.kind, part.bounds, stage)
    }

    fn describe(&self, name: &str, kind: PartKind, bounds: Bounds, stage: Stage) -> VarDictionary {
        vdict! {
            "name" => name,
            "kind" => kind.name(),
            "position" => (self.model.scale.inverse() * bounds.center()).engine(),
            "stage" => stage as i64,
        }
    }
}

fn road_under(model: &Model, lattice: &Lattice) -> f32 {
    let wheels = model.meshes.iter().filter(|it| it.wheel.is_some());
    let bottoms = wheels.filter_map(|it| Some(it.at_rest()?.bounds().min.y));
    let without_wheels = lattice.layout().skin().min.y - CLEARANCE;
    bottoms.reduce(f32::min).unwrap_or(without_wheels)
}

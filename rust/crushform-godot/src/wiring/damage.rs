//! What the wiring does as the body's damage changes.

use std::collections::{HashMap, HashSet};

use crushform_core::Lattice;
use crushform_core::dented::DentedRegion;
use crushform_core::glass::Fracture;
use crushform_core::panels::{self, Moved};
use glam::Vec3;
use godot::prelude::*;

use super::away::Away;
use super::bones::Bones;
use super::part::{Drawn, Part};
use super::{Glazed, Wiring};

impl Wiring {
    /// `is_damaged`: the body has a dent, a crack or a loose part. `is_marked`: that, or anything
    /// else to draw. `reshaped` is the lattice, if its dents may have changed.
    pub fn set_state(&mut self, is_damaged: bool, is_marked: bool, reshaped: Option<&Lattice>) {
        let is_new = (is_damaged, is_marked) != (self.is_damaged, self.is_marked);
        if is_new {
            self.settle_before_damage();
            if !self.is_wired() {
                // The user's edits have been on screen, and must stay there.
                self.copies.sync(None);
            }
            (self.is_damaged, self.is_marked, self.dented) = (is_damaged, is_marked, None);
        }
        let has_spread = reshaped.is_some_and(|lattice| self.find_reached(lattice));
        if is_new {
            self.subdivide();
        } else if has_spread {
            self.draw_reach();
        }
    }

    /// Swaps the meshes that the dents have reached or left, and keeps every material.
    fn draw_reach(&mut self) {
        let Some(look) = &self.look else { return };
        for part in &mut self.parts {
            let is_due = |drawn: &&Drawn| drawn.reach.is_some() != part.is_reached;
            if let Some(drawn) = part.drawn().filter(is_due).cloned() {
                let drawn = part.drawing(drawn.materials, drawn.overlay, look.cull_margin);
                self.is_scan_due |= !part.draw(drawn);
            }
        }
    }

    /// Notes which parts the dents reach, and says whether that changed.
    fn find_reached(&mut self, lattice: &Lattice) -> bool {
        let dented = self.is_damaged.then(|| DentedRegion::of(lattice));
        let (is_afresh, mut has_changed) = (self.dented.is_none(), false);
        if is_afresh || dented != self.dented {
            for part in (self.parts.iter_mut()).filter(|part| is_afresh || !part.is_reached) {
                let shape = part.drawn_shape().filter(|_| part.dents());
                // Bones can take a vertex anywhere.
                let is_reached = shape.zip(dented.as_ref()).is_some_and(|(shape, dented)| {
                    !shape.binds.is_empty() || dented.reaches(shape.bounds())
                });
                has_changed |= std::mem::replace(&mut part.is_reached, is_reached) != is_reached;
            }
        }
        self.dented = dented;
        has_changed
    }

    /// Takes note of the meshes that were moved since they were last checked.
    fn settle_before_damage(&mut self) {
        if let Some(body) = self.body() {
            // What the damage itself moves may have moved already.
            self.settle(&body, |_, part| {
                !(part.is_excluded || part.found.is_attached || part.found.is_hinged)
            });
        }
    }

    /// Puts our materials back, in case the user assigned the same ones to a node again.
    pub fn reassert(&self) {
        self.parts.iter().for_each(Part::reassert);
    }

    /// Call it at most once a frame, after the dents on screen changed.
    pub fn dents_moved(&mut self, displacement_at: &dyn Fn(Vec3) -> Vec3) {
        let Some(body) = self.body() else { return };
        self.wheels.follow(&self.parts, displacement_at);
        for part in &mut self.parts {
            let shift = self.wheels.shift_of(part);
            if std::mem::replace(&mut part.shift, shift) != shift || part.is_reached {
                part.set_margin();
            }
        }
        self.wheels.show(&body, &mut self.copies);
    }

    /// Names the VehicleWheel3Ds whose nodes move with their arches, so that their meshes do not
    /// move twice. It counts from the next [`Self::dents_moved`].
    pub fn set_moved_carriers(&mut self, carriers: HashSet<InstanceId>) {
        self.wheels.moved_carriers = carriers;
    }

    /// The panel that a hit at `point` in the body's frame lands on, if that is away from its rest.
    pub fn moved_panel_at(&mut self, lattice: &Lattice, point: Vec3) -> Option<Moved> {
        if self.away.as_ref().is_none_or(Away::is_stale) {
            self.settle_before_damage();
            self.away = Some(Away::find(&self.parts, &self.body()?));
        }
        panels::hit(lattice, &self.away.as_ref()?.panels, point)
    }

    pub fn panes(&self) -> &[Glazed] {
        &self.panes.all
    }

    /// Takes those of the panes that are not whole, by their ids.
    pub fn set_fractures(&mut self, fractures: &HashMap<u32, Fracture>) {
        if self.panes.fractures != *fractures {
            self.panes.fractures.clone_from(fractures);
            self.panes.show(&mut self.copies);
        }
    }

    /// A body with nothing to draw does not listen to its skeletons.
    pub(super) fn follow_bones(&mut self) {
        for part in &mut self.parts {
            let Some(shape) = part.shape.as_ref().filter(|shape| shape.is_skinned()) else {
                continue;
            };
            part.bones = part.bones.take().filter(|_| self.is_marked);
            if self.is_marked && part.bones.is_none() && part.drawn().is_some() {
                part.bones = Bones::follow(&part.found.node, &shape.binds);
            }
            let texture = part.bones.as_ref().map(Bones::texture).unwrap_or_default();
            self.copies.set_own(part.id(), "cf_bones", &texture);
        }
    }
}

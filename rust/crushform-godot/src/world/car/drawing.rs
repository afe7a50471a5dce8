//! What the phases of a frame do to one car.

use crushform_core::Bounds;
use crushform_core::glass::PaneChange;
use crushform_core::watching::Check;
use glam::Affine3A;
use godot::classes::Engine;
use godot::prelude::*;

use super::state::Car;
use crate::engine::convert::ToEngine;
use crate::model::ModelPane;

impl Car {
    /// Has the meshes draw the damage. The body must be inside the tree.
    pub fn bind(&mut self) {
        let Some(damage) = self.damage.get() else {
            return;
        };
        self.model.set_damaged(damage.is_damaged());
        let is_replaced = std::mem::take(&mut self.pending.replaced);
        self.display
            .bind(damage, &self.settings, &self.model, is_replaced);
        if is_replaced {
            self.glass.fractures.clear();
        }
        // Glass that comes with its damage was not broken just now.
        if is_replaced || !(self.pending.reshaped || self.pending.breakage) {
            self.review_glass();
            self.review_parts(!is_replaced);
        }
    }

    /// Works out what follows from new dents or marks: broken glass, zones' thresholds, and signals.
    pub fn review(&mut self) {
        self.pending.breakage |= self.pending.reshaped;
        if !self.crashing.is_folding && std::mem::take(&mut self.pending.breakage) {
            for (index, change) in self.review_glass() {
                let signal = self.glass_signal(&self.model.panes[index], change);
                signal.inspect(|(name, arguments)| self.signals.push(name, arguments));
            }
            self.review_parts(true);
        }
        if std::mem::take(&mut self.pending.reshaped) {
            let levels = self.options.zone_thresholds.as_slice();
            let update = |lattice| self.thresholds.update(lattice, &self.settings, levels);
            for it in self.damage.lattice().map(update).unwrap_or_default() {
                let arguments = vslice![it.zone, it.side as i64, it.threshold];
                self.signals.push("zone_threshold_passed", arguments);
            }
            let followers = &mut self.followers;
            if let Some(collision) = &mut followers.collision {
                collision.invalidate();
            }
            followers.mounts.invalidate();
            followers.is_dented = self.damage.is_dented();
            (followers.are_due, followers.parts.are_due) = (true, true);
            self.signals.owes_damage_changed = true;
        }
        if self.signals.owes_damage_changed {
            let engine = Engine::singleton();
            let tick = Some(engine.get_physics_frames()).filter(|_| engine.is_in_physics_frame());
            let now = Some((engine.get_process_frames(), tick));
            if std::mem::replace(&mut self.signals.damage_changed_at, now) != now {
                self.signals.owes_damage_changed = false;
                self.signals.push("damage_changed", &[]);
            }
        }
    }

    /// The work that a car has in every frame, for as long as it has any. Returns whether it has.
    pub fn tend(&mut self) -> bool {
        self.display.warm_up(&self.model)
            || self.display.substitutes.revision != self.model.revision
    }

    /// The car's box in the world, if any copy of a material is in use.
    pub fn place_of_copies(&self, to_world: impl FnOnce() -> Affine3A) -> Option<Bounds> {
        let has_copies = self.display.substitutes.has_copies_in_use();
        let lattice = self.damage.lattice().filter(|_| has_copies)?;
        Some(lattice.layout().skin().transformed(to_world()))
    }

    /// Looks for edits and swaps of materials: at all that are likely to change, and at this share
    /// of the rest.
    pub fn watch(&mut self, frame: u64, share: f32) {
        let check = Check::Share { frame, share };
        self.display.substitutes.sync_materials(None, check);
        self.sync_live_materials(frame);
        self.model.poll_share(share);
        if self.model.is_stale {
            self.catch_up(false);
        }
    }

    /// Puts the copies back where a script has assigned a material, new or not.
    pub fn keep_materials(&mut self, frame: u64, is_awake: bool, spare: &mut usize) {
        self.sync_live_materials(frame);
        if !self.display.substitutes.reassert(is_awake, spare) {
            self.model.is_stale = true;
            self.catch_up(false);
        }
    }

    /// Whether its materials need care before every frame, even while it sleeps.
    pub fn has_assigned_materials(&self) -> bool {
        !self.options.live_materials.is_empty()
            || self.model.meshes.iter().any(|mesh| mesh.is_assigned())
    }

    fn sync_live_materials(&mut self, frame: u64) {
        for material in self.options.live_materials.iter_shared().flatten() {
            let check = Check::Share { frame, share: 1.0 };
            (self.display.substitutes).sync_materials(Some(&material), check);
        }
    }

    /// Draws a frame of `dt` seconds. Returns whether the next frame has more to draw.
    pub fn draw(&mut self, dt: f32, is_awake: bool) -> bool {
        if let Some(damage) = self.damage.get() {
            let has_moved = (self.display).draw(damage, &self.model, dt, self.options.ease_time);
            // In a crash they move with the ticks.
            self.followers.are_due |= has_moved && !self.display.is_crushing();
            self.show_parts(has_moved);
        }
        let (display, model) = (&mut self.display, &self.model);
        // The wheels of a car that no camera sees are turned once it is seen or has stopped.
        let can_wait = display.is_unseen && is_awake && display.substitutes.have_wheels_moved();
        can_wait
            || display.substitutes.turn_wheels(model) && is_awake
            || display.substitutes.needs_survey
            || self.signals.owes_damage_changed
            // A deformer that is hidden itself does not hear of its body's being shown.
            || display.is_behind() && (model.body.is_visible_in_tree() || !self.deformer.is_visible())
    }

    /// Shows the damage in full, for a car that no world steps.
    pub fn draw_at_once(&mut self) {
        self.review_glass();
        if let Some(damage) = self.damage.get() {
            let has_moved = self.display.approach(damage, &self.model, 1.0);
            self.pending.breakage |= self.pending.reshaped;
            if !self.crashing.is_folding && std::mem::take(&mut self.pending.breakage) {
                self.review_parts(false);
            }
            self.show_parts(has_moved);
            self.display.place_carried();
        }
    }

    /// Returns what has just happened, to the panes at these places among the model's.
    fn review_glass(&mut self) -> Vec<(usize, PaneChange)> {
        let (mut changes, Some(damage)) = (Vec::new(), self.damage.get()) else {
            return Vec::new();
        };
        self.model.set_damaged(damage.is_damaged());
        let (model, substitutes) = (&self.model, &mut self.display.substitutes);
        let panes = model.panes.iter().filter(|_| damage.is_damaged());
        for (index, it) in panes.enumerate() {
            let of_pane = self.glass.review(damage, it.id, &it.pane);
            changes.extend(of_pane.into_iter().map(|it| (index, it)));
        }
        substitutes.follow(model);
        substitutes.set_fractures(model, &self.glass.fractures);
        changes
    }

    /// `None` for a pane that is no longer on the car, such as that of a lost door.
    fn glass_signal(
        &self,
        of: &ModelPane,
        change: PaneChange,
    ) -> Option<(&'static str, Vec<Variant>)> {
        let node =
            Some(&of.node).filter(|node| node.is_instance_valid() && node.is_inside_tree())?;
        if !node.is_visible_in_tree() && self.model.body.is_visible_in_tree() || self.has_lost(of) {
            return None;
        }
        let (lattice, pane) = (self.damage.lattice()?, &of.pane);
        let to_world = node.get_global_transform() * of.pose.inverse().engine();
        let placed = |point| to_world * (point + lattice.displacement_at(point)).engine();
        Some(match change {
            PaneChange::Cracked(point) => ("glass_cracked", vslice![placed(point), *node].to_vec()),
            PaneChange::Broke => {
                let normal = (to_world.basis * pane.outward(lattice).engine()).normalized_or_zero();
                let arguments = vslice![placed(pane.middle()), normal, pane.radius(), *node];
                ("glass_broke", arguments.to_vec())
            }
        })
    }
}

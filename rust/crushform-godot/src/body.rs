//! One body's damage while the game runs, kept in step with its meshes, shapes and profile.

mod seat;
mod state;
mod tick;

use std::collections::VecDeque;

use crushform_core::sync::{Record, Role};
use crushform_core::{Bounds, Damage, Event, Lattice, Layout, LayoutError, Settings};
use glam::{Affine3A, Mat3, Vec3};
use godot::prelude::*;

use crate::contacts::Contacts;
use crate::convert::ToCore;
use crate::dirt::Surroundings;
use crate::display::Display;
use crate::wiring::{self, Wiring};
use crate::{hull, monitors, parts};
use seat::Seat;
pub use state::Happening;
use state::Memo;

/// The lattice lives in the body's frame: the body's own space, but in metres whatever its scale.
pub struct Body {
    pub node: Gd<Node3D>,
    pub wiring: Wiring,
    pub settings: Settings,
    pub surroundings: Surroundings,
    /// From the body's space to its frame.
    pub scale: Mat3,
    /// The boxes of the collision shapes, as they are at rest.
    pub hull: Vec<Bounds>,
    pub display: Display,
    pub contacts: Contacts,
    /// `None` until the body has a mesh or a shape, and while `solving` has it.
    damage: Option<Damage>,
    solving: Option<tick::Solving>,
    /// The dents or the marks may have changed since that was last announced.
    pub is_reshaped: bool,
    pub is_surveyed: bool,
    /// Only events that were made elsewhere change it.
    pub is_events_only: bool,
    pub seat: Seat,
    pub happenings: VecDeque<Happening>,
    memo: Memo,
    /// The damage was replaced, and the meshes are still wired to the old.
    is_unbound: bool,
    /// The damage was loaded before there was a mesh or a shape to fit it to.
    awaits_fit: bool,
}

impl Body {
    pub fn new(node: Gd<Node3D>) -> Self {
        Self {
            node,
            wiring: Wiring::default(),
            settings: Settings::default(),
            surroundings: Surroundings::default(),
            scale: Mat3::IDENTITY,
            hull: Vec::new(),
            damage: None,
            solving: None,
            display: Display::default(),
            contacts: Contacts::default(),
            is_reshaped: false,
            is_surveyed: false,
            is_events_only: false,
            seat: Seat::default(),
            happenings: VecDeque::new(),
            memo: Memo::default(),
            is_unbound: false,
            awaits_fit: false,
        }
    }

    pub fn damage(&self) -> Option<&Damage> {
        self.damage.as_ref()
    }

    /// Whether this peer decides what happens to the body.
    pub fn is_authority(&self) -> bool {
        !self.is_events_only && !self.is_follower()
    }

    /// Whether another peer has authority over it.
    pub fn is_follower(&self) -> bool {
        matches!(self.seat.role(), Role::Follow(_))
    }

    pub fn lattice(&self) -> Option<&Lattice> {
        self.damage.as_ref().map(Damage::lattice)
    }

    /// The panel that a hit at `point` lands on, if that is away from its rest.
    pub fn moved_panel_at(&mut self, point: Vec3) -> Option<crushform_core::panels::Moved> {
        self.wiring
            .moved_panel_at(self.damage.as_ref()?.lattice(), point)
    }

    /// From the world to the body's frame, for a hit at `global_point`. A hit on an open door or a
    /// turned turret goes to where that rests.
    pub fn frame_at(&mut self, global_point: Vec3) -> Affine3A {
        let to_frame = self.to_world().inverse();
        let panel = self.moved_panel_at(to_frame.transform_point3(global_point));
        panel.map_or(to_frame, |panel| panel.to_rest * to_frame)
    }

    /// From the body's frame to the world. The body must be inside the tree.
    pub fn to_world(&self) -> Affine3A {
        wiring::frame_of(&self.node).core()
    }

    /// Finds the meshes and shapes, without touching them.
    pub fn survey(&mut self, overrides: &VarDictionary) {
        self.scale =
            wiring::turn_of(&self.node).core().transpose() * self.node.get_global_basis().core();
        self.wiring.scan(&self.node, overrides);
        self.hull = hull::of(&self.node, self.scale);
        self.surroundings.wheels.find(&self.node);
    }

    /// The lattice that suits what the last survey found, if it found anything.
    pub fn fitting_layout(&self, settings: &Settings) -> Option<Result<Layout, LayoutError>> {
        let hull = self.hull.iter().copied().reduce(Bounds::union);
        let skin = self
            .wiring
            .bounds()
            .map(ToCore::core)
            .or(hull)
            .or(settings.lattice.explicit_bounds)?;
        Some(Layout::fit(&settings.lattice, skin, hull.unwrap_or(skin)))
    }

    /// Whether the meshes or shapes changed while dents held the lattice fixed.
    pub fn is_ill_fitted(&self) -> bool {
        let fitting = self.fitting_layout(&self.settings).and_then(Result::ok);
        fitting
            .zip(self.lattice())
            .is_some_and(|(layout, lattice)| !layout.is_like(lattice.layout()))
    }

    /// Fits the lattice, wires the meshes to it, and starts to sense contacts.
    ///
    /// A dented body keeps its lattice when meshes come and go. One that is refused changes nothing.
    /// Only the authority refits: a dedicated server may measure a body differently from its clients.
    pub fn adopt(&mut self, settings: Settings) {
        let may_refit = settings.lattice != self.settings.lattice
            || self.awaits_fit
            || !self.lattice().is_some_and(Lattice::is_dented);
        if let Some(Ok(layout)) = self.fitting_layout(&settings).filter(|_| may_refit) {
            self.awaits_fit = false;
            match self.lattice() {
                Some(lattice) if layout.is_like(lattice.layout()) => {}
                None if !self.is_surveyed || !self.is_authority() => {
                    self.change(&Event::Refit(layout));
                }
                _ => drop(self.apply(&Event::Refit(layout))),
            }
        }
        if settings != self.settings {
            self.seat.settings_changed();
        }
        self.is_reshaped |= self.lattice().is_some_and(Lattice::is_dented);
        self.settings = settings;
        (self.is_surveyed, self.is_unbound) = (true, true);
        self.bind();
        self.contacts.start(&self.node);
    }

    /// Wires the meshes to the damage, if that was replaced. The body must be inside the tree.
    pub fn bind(&mut self) {
        if std::mem::take(&mut self.is_unbound)
            && let Some(damage) = &self.damage
        {
            self.display.bind(damage, &self.settings, &mut self.wiring);
        }
    }

    /// The damage has been replaced as a whole.
    fn show_afresh(&mut self) {
        self.display.replace();
        self.memo = Memo::default();
        self.is_unbound = true;
    }

    /// Puts back all that was changed on the body. The damage is kept.
    pub fn release(&mut self) {
        self.wiring.restore();
        parts::changed(&self.node);
        self.contacts = Contacts::default();
    }

    /// Ends the crashes and slides that the body is in, unannounced.
    pub fn leave_world(&mut self) {
        self.contacts.forget();
        self.leave_seat();
    }

    /// Returns the depth added. Only on the authority does it do anything.
    pub fn apply(&mut self, event: &Event) -> f32 {
        if !self.is_authority() {
            return 0.0;
        }
        self.publish(Record::Event(event.clone()));
        let depth = self.change(event);
        if matches!(event, Event::Impact(_) | Event::Crush(_)) {
            self.mark_parts();
        }
        depth
    }

    /// Applies an event, wherever it was made.
    fn change(&mut self, event: &Event) -> f32 {
        if let Event::Refit(layout) = event {
            self.is_reshaped |= self.lattice().is_some_and(Lattice::is_dented);
            self.damage.get_or_insert_with(|| Damage::new(*layout));
            self.show_afresh();
        } else if self.damage().is_some_and(|damage| damage.would_hide(event)) {
            self.memo = Memo::default();
        } else {
            self.note(event);
        }
        let apply = |damage: &mut Damage| monitors::solving(|| damage.apply(&self.settings, event));
        self.damage.as_mut().map_or(0.0, apply)
    }

    /// Cracks the glass, and loosens and tears off the parts, that new dents have reached.
    fn mark_parts(&mut self) {
        if self.is_authority() {
            self.crack_glass();
            for mark in parts::marks_due(self) {
                self.apply(&Event::Mark(mark));
            }
        }
    }

    /// Marks the panes that the dents have made worse.
    fn crack_glass(&mut self) {
        let Some(damage) = self.damage() else { return };
        let worse = self.wiring.panes().iter().filter_map(|glazed| {
            let fracture = self.display.glass.fracture(damage, glazed);
            (fracture.stage > damage.marks().stage(glazed.id)).then(|| fracture.mark(glazed.id))
        });
        for mark in worse.collect::<Vec<_>>() {
            self.apply(&Event::Mark(mark));
        }
    }

    /// Every event that shows passes through here, on every peer.
    fn note(&mut self, event: &Event) {
        self.memo = Memo::default();
        // What happened before these, and is not yet an event, must not land after them.
        match event {
            Event::Wash => self.surroundings.forget(),
            Event::Repair => self.contacts.forget(),
            _ => {}
        }
        self.is_reshaped |= event.reshapes();
        self.display.note(event);
        parts::note(&self.node, event);
    }

    pub fn needs_upload(&self) -> bool {
        self.is_reshaped || self.display.needs_upload() || !self.happenings.is_empty()
    }

    /// Shows the damage as it now is.
    pub fn upload(&mut self) {
        if let Some(damage) = &self.damage {
            self.display.upload(damage, &mut self.wiring);
        }
    }
}

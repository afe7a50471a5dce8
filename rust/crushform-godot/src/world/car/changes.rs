//! The ways in which a car's damage changes: by an event, or as a whole.

use crushform_core::edited::{self, Bearer};
use crushform_core::snapshot::{self, FormatError};
use crushform_core::sync::Record;
use crushform_core::{Damage, Event, Layout, Settings};
use godot::prelude::*;

use super::state::Car;
use crate::engine::counters;
use crate::world::parts::Parts;

impl Car {
    /// Returns the depth added. Only on the authority does it do anything.
    pub fn apply(&mut self, event: &Event) -> f32 {
        if !self.is_authority() {
            return 0.0;
        }
        self.publish(&Record::Event(event.clone()));
        let depth = self.change(event, None);
        if matches!(event, Event::Impact(_) | Event::Crash(_) | Event::Crush(_)) {
            self.break_glass_and_parts();
        }
        depth
    }

    /// Cracks the glass, and loosens and tears off the parts, that new dents have reached.
    pub fn break_glass_and_parts(&mut self) {
        let Some(damage) = self.damage.get() else {
            return;
        };
        self.model.set_damaged(damage.is_damaged());
        let panes = self.model.panes.iter().filter_map(|it| {
            let fracture = self.glass.fracture(damage, it.id, &it.pane);
            (fracture.stage > damage.marks().stage(it.id)).then(|| fracture.mark(it.id))
        });
        let marks: Vec<_> = panes
            .chain(self.followers.parts.marks_due(&self.model, damage))
            .chain(self.model.found_parts.found.marks_due(damage))
            .chain(self.wheel_marks_due(damage))
            .collect();
        for mark in marks {
            self.apply(&Event::Mark(mark));
        }
    }

    /// Replaces the state. It is fitted to the model as soon as there is one in a world.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let layout = self.damage.lattice().map(|lattice| *lattice.layout());
        let Some(loaded) = snapshot::load(bytes)?.or(layout.map(Damage::new)) else {
            return Ok(());
        };
        let fitting = self.model.fitting_layout(&self.settings);
        let fitting = fitting.and_then(Result::ok).filter(|_| self.is_working);
        // A lattice that this very car has kept needs no fitting.
        let own = layout.filter(|own| own == loaded.lattice().layout());
        self.replace_here(match fitting {
            Some(fitting) => self.fitted(loaded, &own.unwrap_or(fitting), &self.settings),
            None => loaded,
        });
        self.pending.fit = fitting.is_none();
        Ok(())
    }

    /// Saved damage as it lies on the model, which may have been edited since. A car that only
    /// follows events must find the lattice and the marks that they were made on.
    pub(super) fn fitted(&self, saved: Damage, fitting: &Layout, settings: &Settings) -> Damage {
        if !self.is_authority() {
            return saved;
        }
        let meshes: Vec<_> = self.model.denting().map(|mesh| mesh.bounds()).collect();
        let mut damage = edited::carried_over(saved, fitting, &settings.lattice, &meshes);
        let panes = (self.model.panes.iter()).map(|it| (it.id, Bearer::Pane(&it.pane)));
        let found = self.model.found_parts.found.parts.iter();
        let found = found.map(|it| (it.id, Bearer::Part(it.fixing())));
        let wheels = self.wheels.all.iter().filter(|it| !it.is_in_part);
        let wheels = wheels.map(|it| (it.id, Bearer::Part(it.fixing())));
        let bearers: Vec<_> = panes
            .chain(Parts::bearers(&self.model))
            .chain(found)
            .chain(wheels)
            .collect();
        edited::reassign_marks(&mut damage, &bearers);
        damage
    }

    /// Replaces the state, and tells the other peers.
    pub(super) fn replace_here(&mut self, damage: Damage) {
        self.replace(damage);
        self.replication.replica.replaced();
        self.replication.has_mail = true;
    }

    pub(super) fn replace(&mut self, damage: Damage) {
        self.forget_senses();
        (self.crashing.has_dent, self.crashing.was_repaired) = (false, true);
        if self.damage.get() != Some(&damage) {
            self.followers.parts.note(&self.model, &damage);
            *self.damage.edit() = Some(damage);
            (self.pending.reshaped, self.pending.replaced) = (true, true);
        }
        self.pending.fit = false;
        self.signals.push("state_replaced", &[]);
        self.alarm.ring();
    }

    /// Drops what has happened and is not yet an event.
    pub(super) fn forget_senses(&mut self) {
        self.senses.forget_contacts();
        self.senses.surroundings.forget();
    }

    /// Passes on a record that was made here, to the other peers and to `event_applied`.
    pub(super) fn publish(&mut self, record: &Record) {
        self.replication.replica.record(record);
        self.replication.has_mail = true;
        self.echo(record);
    }

    pub(super) fn echo(&mut self, record: &Record) {
        if self.deformer.has_connections("event_applied") {
            let bytes = PackedByteArray::from(snapshot::write_record(record));
            self.signals.push("event_applied", vslice![bytes]);
        }
    }

    /// Applies an event, wherever it was made. `rules` are those of another peer that made it.
    pub(super) fn change(&mut self, event: &Event, rules: Option<&Settings>) -> f32 {
        let is_hidden = self
            .damage
            .get()
            .is_some_and(|damage| damage.would_hide(event));
        if let Event::Refit(layout) = event {
            self.pending.reshaped |= self.damage.is_dented();
            self.pending.replaced = true;
            self.damage
                .edit()
                .get_or_insert_with(|| Damage::new(*layout));
        }
        let rules = rules.unwrap_or(&self.settings);
        let apply = |damage: &mut Damage| counters::solving(1, || damage.apply(rules, event));
        let depth = self.damage.edit().as_mut().map_or(0.0, apply);
        if !is_hidden {
            self.note(event);
        }
        depth
    }

    /// Every event that shows passes through here once it is applied, on every peer.
    pub(super) fn note(&mut self, event: &Event) {
        match event {
            // What happened before these, and is not yet an event, must not land after them.
            Event::Wash => self.senses.surroundings.forget(),
            Event::Crash(_) => self.crashing.has_dent = true,
            Event::Repair => {
                (self.crashing.has_dent, self.crashing.was_repaired) = (false, true);
                self.senses.forget_contacts();
                self.glass.fractures.clear();
                self.thresholds = Default::default();
                self.review_parts(false);
            }
            Event::Mark(mark) => self.followers.parts.note_live(mark.id),
            _ => {}
        }
        if let (Event::Repair | Event::Mark(_), Some(damage)) = (event, self.damage.get()) {
            self.followers.parts.note(&self.model, damage);
        }
        self.pending.reshaped |= event.reshapes() && !matches!(event, Event::Refit(_));
        self.display.note(event);
        self.alarm.ring();
    }
}

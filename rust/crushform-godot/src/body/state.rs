//! A body's state as a whole: saved, loaded, and followed from events that were made elsewhere.

use crushform_core::snapshot::{self, FormatError};
use crushform_core::sync::{Record, Store};
use crushform_core::{Damage, Event, Settings};

use super::Body;

/// What has happened to a body, and is yet to be announced.
pub enum Happening {
    /// Whoever made it raises its signal.
    Made(Record),
    Played(Record),
    Replaced,
}

/// What is costly to work out from the damage, kept until that changes.
#[derive(Default)]
pub struct Memo {
    exact_hash: Option<u64>,
    saved: Option<Vec<u8>>,
}

impl Body {
    pub fn save(&mut self) -> &[u8] {
        let damage = self.damage.as_ref();
        self.memo
            .saved
            .get_or_insert_with(|| snapshot::save(damage))
    }

    /// Replaces the state. It is resampled if the body has changed since it was saved, unless the
    /// body only follows events, which must find the lattice that they were made on.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let layout = self.lattice().map(|lattice| *lattice.layout());
        let Some(mut loaded) = snapshot::load(bytes)?.or(layout.map(Damage::new)) else {
            return Ok(());
        };
        let saved = *loaded.lattice().layout();
        let may_differ = !self.is_events_only && layout != Some(saved);
        let fitting = self.fitting_layout(&self.settings).and_then(Result::ok);
        if let Some(fitting) = fitting.filter(|fitting| may_differ && !fitting.is_like(&saved)) {
            loaded = loaded.resampled(fitting);
        }
        self.awaits_fit = fitting.is_none();
        self.replace(loaded);
        self.seat.replaced();
        Ok(())
    }

    fn replace(&mut self, damage: Damage) {
        // What was gathering for the old state must not land on the new one.
        self.surroundings.forget();
        self.contacts.forget();
        if self.damage.as_ref() != Some(&damage) {
            self.damage = Some(damage);
            self.is_reshaped = true;
            self.show_afresh();
        }
        self.happenings.push_back(Happening::Replaced);
    }

    /// Passes on a record that was made here, or given to `apply_event`.
    pub fn publish(&mut self, record: Record) {
        self.seat.record(&record);
        self.happenings.push_back(Happening::Made(record));
    }
}

impl Store for Body {
    fn hash(&mut self) -> u64 {
        let hash = || self.damage.as_ref().map_or(0, Damage::exact_hash);
        *self.memo.exact_hash.get_or_insert_with(hash)
    }

    fn snapshot(&mut self) -> Vec<u8> {
        self.save().to_vec()
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        if let Some(damage) = snapshot::load(bytes)? {
            self.replace(damage);
            self.awaits_fit = false;
        }
        Ok(())
    }

    fn play(&mut self, record: &Record) {
        if let Record::Event(event) = record {
            self.change(event);
        }
        self.happenings.push_back(Happening::Played(record.clone()));
    }

    fn redo(&mut self, event: &Event) {
        if let Some(damage) = &mut self.damage {
            damage.apply(&self.settings, event);
            self.is_reshaped = true;
            self.show_afresh();
        }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }
}

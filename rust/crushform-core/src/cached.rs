//! A body's damage, with what is costly to work out from it.

use std::cell::{OnceCell, RefCell};

use crate::wreck::{self, Area};
use crate::{Damage, Lattice, Settings, snapshot};

/// How many areas' answers are kept, for a display that asks every frame.
const MOST_AREAS: usize = 64;

/// The answers are kept until the damage changes. A body with no mesh or shape has no damage.
#[derive(Clone, Default)]
pub struct CachedDamage {
    damage: Option<Damage>,
    exact_hash: OnceCell<u64>,
    saved: OnceCell<Vec<u8>>,
    severities: RefCell<Vec<(Area, f32)>>,
}

impl CachedDamage {
    pub fn get(&self) -> Option<&Damage> {
        self.damage.as_ref()
    }

    pub fn lattice(&self) -> Option<&Lattice> {
        self.get().map(Damage::lattice)
    }

    pub fn is_dented(&self) -> bool {
        self.lattice().is_some_and(Lattice::is_dented)
    }

    /// Drops the answers. Call it when the settings change, too.
    pub fn edit(&mut self) -> &mut Option<Damage> {
        *self = Self {
            damage: self.damage.take(),
            ..Self::default()
        };
        &mut self.damage
    }

    pub fn exact_hash(&self) -> u64 {
        *self
            .exact_hash
            .get_or_init(|| self.get().map_or(0, Damage::exact_hash))
    }

    pub fn save(&self) -> &[u8] {
        self.saved.get_or_init(|| snapshot::save(self.get()))
    }

    pub fn severity(&self, settings: &Settings, area: Area) -> f32 {
        let mut kept = self.severities.borrow_mut();
        if let Some((_, severity)) = kept.iter().find(|(known, _)| *known == area) {
            return *severity;
        }
        if kept.len() == MOST_AREAS {
            kept.clear();
        }
        let read = |lattice| wreck::severity(lattice, settings, &area);
        let severity = self.lattice().map_or(0.0, read);
        kept.push((area, severity));
        severity
    }
}

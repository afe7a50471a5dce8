//! Which of a body's panes are cracked or broken.
//!
//! The authority records that in marks. A dedicated server has no vertices and so no panes, so
//! every peer also judges its own panes by the dents, and keeps whichever is worse.

use std::collections::HashMap;

use super::{BROKEN, Fracture, Pane};
use crate::Damage;

/// Of each pane that is not whole, by its id.
pub type Fractures = HashMap<u32, Fracture>;

/// What has just happened to a pane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaneChange {
    /// Its cracks start at this point on the undamaged body.
    Cracked(glam::Vec3),
    Broke,
}

#[derive(Clone, Debug, Default)]
pub struct Breakage {
    /// `None` while glass is unbreakable.
    pub strength: Option<f32>,
    pub fractures: Fractures,
}

impl Breakage {
    /// Takes in what the damage has done to a pane, and returns what is new.
    pub fn review(&mut self, damage: &Damage, id: u32, pane: &Pane) -> Vec<PaneChange> {
        let (before, now) = (self.known(id), self.fracture(damage, id, pane));
        if now.stage > 0 {
            self.fractures.insert(id, now);
        }
        let changes = [
            (1, PaneChange::Cracked(now.point)),
            (BROKEN, PaneChange::Broke),
        ];
        let is_new = |(stage, _): &(u8, _)| before.stage < *stage && now.stage >= *stage;
        changes
            .into_iter()
            .filter(is_new)
            .map(|(_, change)| change)
            .collect()
    }

    /// The worst of a pane's mark, of its last review, and of what the dents now do to it.
    pub fn fracture(&self, damage: &Damage, id: u32, pane: &Pane) -> Fracture {
        let marked = damage.marks().get(id).map(Fracture::of);
        let so_far = marked.unwrap_or_default().worsened(self.known(id));
        match self.strength.filter(|_| so_far.stage < BROKEN) {
            Some(strength) => so_far.worsened(pane.fracture(damage.lattice(), strength)),
            None => so_far,
        }
    }

    fn known(&self, id: u32) -> Fracture {
        self.fractures.get(&id).copied().unwrap_or_default()
    }
}

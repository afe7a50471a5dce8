//! Which of a body's panes are cracked or broken.
//!
//! The authority records that in marks. A dedicated server has no vertices and so no panes, so
//! every peer also judges its own panes by the dents, and shows whichever is worse.

use std::collections::HashMap;

use crushform_core::Damage;
use crushform_core::glass::{BROKEN, Fracture};

use crate::wiring::Glazed;

/// What has just happened to the pane with this id.
#[derive(Clone, Copy)]
pub enum GlassNews {
    Cracked(u32),
    Broke(u32),
}

#[derive(Default)]
pub struct Glass {
    /// `None` while glass is unbreakable.
    pub strength: Option<f32>,
    /// Of each pane that is not whole.
    fractures: HashMap<u32, Fracture>,
    news: Vec<GlassNews>,
}

impl Glass {
    pub fn fractures(&self) -> &HashMap<u32, Fracture> {
        &self.fractures
    }

    pub fn take_news(&mut self) -> Vec<GlassNews> {
        std::mem::take(&mut self.news)
    }

    pub(super) fn forget(&mut self) {
        self.fractures.clear();
        self.news.clear();
    }

    pub(super) fn review(&mut self, damage: &Damage, panes: &[Glazed]) {
        for glazed in panes {
            let (before, now) = (self.known(glazed), self.fracture(damage, glazed));
            if now.stage > 0 {
                self.fractures.insert(glazed.id, now);
            }
            let has_reached = |stage| before.stage < stage && now.stage >= stage;
            self.news
                .extend(has_reached(1).then_some(GlassNews::Cracked(glazed.id)));
            self.news
                .extend(has_reached(BROKEN).then_some(GlassNews::Broke(glazed.id)));
        }
    }

    /// The worst of its mark, of what was shown, and of what the dents now do to it.
    pub fn fracture(&self, damage: &Damage, glazed: &Glazed) -> Fracture {
        let marked = damage.marks().get(glazed.id).map(Fracture::of);
        let so_far = marked.unwrap_or_default().worsened(self.known(glazed));
        match self.strength.filter(|_| so_far.stage < BROKEN) {
            Some(strength) => so_far.worsened(glazed.pane.fracture(damage.lattice(), strength)),
            None => so_far,
        }
    }

    fn known(&self, glazed: &Glazed) -> Fracture {
        self.fractures.get(&glazed.id).copied().unwrap_or_default()
    }
}

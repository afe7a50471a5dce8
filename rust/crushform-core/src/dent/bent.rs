//! Composing a body's dents with its bend.

use glam::Vec3;

use super::guard::{self, Patience};
use super::{Edit, Limits};
use crate::lattice::Bent;
use crate::spine::{Spine, Warp};
use crate::{Lattice, Layout};

/// The shares of a bend that are tried in turn, until the dented cells have room for one.
const SHARES: [f32; 5] = [1.0, 0.8, 0.6, 0.3, 0.0];

impl Lattice {
    /// Straightens the body, changes its dents or its spine, and bends it again.
    pub(crate) fn reshape<T>(&mut self, change: impl FnOnce(&mut Self, &mut Spine) -> T) -> T {
        let straight = || Spine::straight(self.layout());
        let mut spine = self.spine().cloned().unwrap_or_else(straight);
        self.bent = None;
        let result = change(self, &mut spine);
        self.bend(spine);
        result
    }

    /// Gives a straight body this bend. The same dents and spine always give the same bits.
    pub(crate) fn bend(&mut self, spine: Spine) {
        if spine.is_straight() {
            return;
        }
        let (layout, limits) = (*self.layout(), Limits::of_a_bend(self, spine.limit()));
        let allowed = (spine.limit() / Warp::new(&spine, 1.0).reach().max(layout.step())).min(1.0);
        let mut edit = Edit::new(self, &limits);
        let sound = SHARES.into_iter().find_map(|share| {
            let warp = Warp::new(&spine, share * allowed);
            carry(&mut edit, &layout, &warp);
            let has_room = guard::settle(&mut edit, Vec3::ZERO, Patience::Yielding);
            let offsets = edit.undo();
            has_room.then_some((warp, offsets))
        });
        drop(edit);
        self.bent = sound.map(|(warp, offsets)| {
            Box::new(Bent {
                spine,
                warp,
                offsets,
            })
        });
    }
}

fn carry(edit: &mut Edit, layout: &Layout, warp: &Warp) {
    for (row, positions) in layout.batches() {
        let dented = positions + edit.old.load(row.start) * layout.step();
        edit.move_row(row, warp.place_all(dented) - dented);
    }
}

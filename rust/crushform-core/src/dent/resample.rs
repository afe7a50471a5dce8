//! Carries damage over to another layout.

use glam::Vec3;

use super::guard::{self, Patience};
use super::{Edit, Limits};
use crate::{Lattice, Layout};

impl Lattice {
    /// The same contents, moved by `shift`, as nearly as another layout can hold them.
    pub(crate) fn resampled(&self, layout: Layout, shift: Vec3) -> Self {
        // What a press did is past the limits of a hit.
        self.sampled(layout, shift, self.crushed_ways == 0)
    }

    /// The same for a layout that has all of this one's nodes. No dent is cut down to its limits.
    pub(crate) fn copied(&self, layout: Layout, shift: Vec3) -> Self {
        self.sampled(layout, shift, false)
    }

    fn sampled(&self, layout: Layout, shift: Vec3, is_limited: bool) -> Self {
        let mut lattice = Self::new(layout);
        let mut moves = Vec::with_capacity(layout.node_count());
        for node in 0..layout.node_count() {
            let position = layout.position(node) - shift;
            moves.push(self.dent_at(position));
            (lattice.wear).update(node, |it| it.add(self.wear_at(position), 1.0));
            let lines = self.strongest_scratch(position);
            (lattice.scratches).set(node, lines.with_cover(self.scratch_at(position)));
            lattice.dirt.set(node, self.dirt_at(position));
        }
        let mut limits = Limits::new(&lattice, None);
        if !is_limited {
            limits = limits.of_a_press(0);
        }
        let mut edit = Edit::new(&mut lattice, &limits);
        edit.move_all(&moves);
        guard::settle(&mut edit, Vec3::ZERO, Patience::GivingUp);
        drop(edit);
        lattice.crushed_ways = self.crushed_ways;
        let spine = self.spine().map(|spine| spine.shifted(shift));
        if let Some(spine) = spine.filter(|spine| spine.suits(&layout)) {
            lattice.bend(spine);
        }
        lattice
    }
}

//! Giving marks back to parts and panes whose paths have changed.

use std::collections::HashSet;

use crate::glass::Pane;
use crate::parts::{Fixing, Stage};
use crate::{Damage, Lattice, Mark};

/// How far from its pane a mark may lie, in metres.
const ON_PANE: f32 = 0.02;
/// How far from its old place a reshaped part may be and still be taken for the same, in metres.
const NEAR_PART: f32 = 0.1;

/// What can bear a mark, where it rests in the body's frame.
#[derive(Clone, Copy)]
pub enum Bearer<'a> {
    Part(Fixing),
    Pane(&'a Pane),
}

impl Bearer<'_> {
    /// `None` if the mark cannot be its own. Otherwise, the lower the surer.
    ///
    /// Lying inside a part's box is not enough: the mark of a door's window does, and so may that
    /// of a part that the model has lost.
    fn doubt(&self, mark: &Mark, lattice: &Lattice) -> Option<(u8, f32)> {
        let point = mark.point.get();
        match self {
            Self::Pane(pane) => {
                let is_on = pane.distance(point) <= ON_PANE;
                is_on.then(|| (1, pane.middle().distance(point)))
            }
            Self::Part(_) if mark.stage > Stage::Detached as u8 => None,
            Self::Part(fixing) => {
                let distance = fixing.bounds.center().distance(point);
                if fixing.could_mark(point) {
                    return Some((0, distance));
                }
                let is_due = fixing.bounds.grown(NEAR_PART).contains(point)
                    && fixing.stage_in(lattice).0 >= Stage::of(mark.stage);
                is_due.then_some((2, distance))
            }
        }
    }
}

/// Gives each mark to the part or pane that lies where the mark was made, whatever its id is now.
/// A mark that lies on none keeps its id: its bearer may have been moved, or may come back.
pub fn reassign_marks(damage: &mut Damage, bearers: &[(u32, Bearer)]) {
    let mut claims = Vec::new();
    for mark in damage.marks.iter() {
        for (id, bearer) in bearers {
            let doubt = bearer.doubt(mark, &damage.lattice);
            claims.extend(doubt.map(|doubt| ((*id != mark.id, doubt), *id, *mark)));
        }
    }
    claims.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));

    let (mut given, mut taken, mut marks) = (HashSet::new(), HashSet::new(), Vec::new());
    for (_, id, mark) in claims {
        if !given.contains(&mark.id) && taken.insert(id) {
            given.insert(mark.id);
            marks.push(Mark { id, ..mark });
        }
    }
    let is_left = |mark: &&Mark| !given.contains(&mark.id) && !taken.contains(&mark.id);
    marks.extend(damage.marks.iter().filter(is_left));
    damage.marks = marks.into_iter().collect();
}

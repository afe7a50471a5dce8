//! Making a push again, with broader folds, when the guard would take its depth away.

use glam::Vec3;

use super::Edit;
use super::guard::{self, Patience};

/// The share of a push's depth that the guard may take before the push is made again.
const MOST_LOSS: f32 = 0.05;
/// Metal that is already dented may lose this share of that dent too, up to [`MOST_LOST_CELLS`].
const MOST_LOSS_OF_OLD: f32 = 0.25;
const MOST_LOST_CELLS: f32 = 0.6;
/// The grain of broad folds, as a share of the dent's depth.
const BROAD_GRAIN: f32 = 0.35;
/// How often the search for the deepest push that has room halves its range.
const HALVINGS: usize = 5;

/// One way to make a push.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    /// The share of the push's depth.
    pub share: f32,
    /// The unit of the lengths of folds, in metres. It is a cell, unless the dent is so many cells
    /// deep that folds as fine as that would pass through each other.
    pub grain: f32,
}

/// Moves the nodes with `push`, and guards the cells. The depth is read at `contact`, and is to be
/// `depth` in all.
///
/// A push that loses depth is made again with broad folds. If there is no room for that either,
/// as before a zone's cap, it goes as deep as there is room for.
pub(crate) fn push_soundly(
    edit: &mut Edit,
    (contact, inward): (Vec3, Vec3),
    depth: f32,
    push: impl Fn(&mut Edit, Attempt),
) {
    let layout = *edit.lattice.layout();
    let depth_now = |edit: &Edit| edit.lattice.displacement_at(contact).dot(inward);
    let (old, cell_size) = (depth_now(edit), layout.cell_size());
    let slack = (old.abs() * MOST_LOSS_OF_OLD).min(cell_size * MOST_LOST_CELLS) + layout.step();
    // Returns the depth reached, if every cell had room, and whether that is about all of it.
    let attempt = |edit: &mut Edit, share: f32, patience: Patience| {
        let grain = match patience {
            Patience::Easing => cell_size,
            _ => cell_size.max(BROAD_GRAIN * depth * share),
        };
        push(edit, Attempt { share, grain });
        let wanted = depth_now(edit);
        let reached = guard::settle(edit, inward, patience).then(|| depth_now(edit));
        let least = wanted - (wanted - old).abs() * MOST_LOSS - slack;
        (reached, reached.is_some_and(|reached| reached >= least))
    };
    let mut best = None;
    let mut set_aside = |edit: &mut Edit, reached: Option<f32>| {
        let offsets = edit.undo();
        if reached > best.as_ref().map(|(known, _)| *known) {
            best = reached.zip(Some(offsets));
        }
    };

    for patience in [Patience::Easing, Patience::Yielding] {
        match attempt(edit, 1.0, patience) {
            (_, true) => return,
            (reached, false) => set_aside(edit, reached),
        }
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let share = (low + high) / 2.0;
        let (reached, has_room) = attempt(edit, share, Patience::Yielding);
        *(if has_room { &mut low } else { &mut high }) = share;
        set_aside(edit, reached);
    }
    if let Some((_, offsets)) = best {
        edit.lattice.offsets = offsets;
    }
}

//! Collision that follows the dents.
//!
//! A convex shape cannot hold a notch, so each dented shape is cut into convex pieces: again and
//! again through the spot where a piece stands furthest in front of the metal.

mod convex;
mod fit;
mod hull;
mod meeting;
mod piece;
mod schedule;
mod solid;

use glam::Vec3;

use crate::{Bounds, Lattice};
use convex::Convex;
use fit::Fit;
pub use fit::corners_of;
pub use hull::{HalfSpace, Hull, Keepout, Room};
pub use meeting::Overlap;
use piece::Piece;
pub use schedule::CarvingSchedule;
use solid::Solid;

/// Cutting stops when a body has this many pieces. More follow a total wreck more closely, and
/// cost every physics step.
pub const MOST_PIECES: usize = 64;
/// How far a piece may stand in front of the metal, in metres, and in cells for a small body.
const TOLERANCE: f32 = 0.035;
const TOLERANCE_CELLS: f32 = 0.25;

/// A convex shape, as its corners in the body's frame.
pub type Corners = Vec<Vec3>;

/// For each shape, the pieces that take its place; none for one that stays as it is.
/// `others` are the boxes of the body's shapes that cannot be carved.
pub fn carve(lattice: &Lattice, shapes: &[Corners], others: &[Bounds]) -> Vec<Vec<Corners>> {
    let mut carved = vec![Vec::new(); shapes.len()];
    let tolerance = TOLERANCE.min(TOLERANCE_CELLS * lattice.layout().cell_size());
    let slack = tolerance / 3.0;
    let mut all = shapes.concat();
    all.extend(others.iter().flat_map(corners_of));
    let Some(envelope) = Convex::around(&all, slack / 8.0) else {
        return carved;
    };
    let fit = Fit {
        lattice,
        envelope,
        tolerance,
        slack,
    };

    let (slots, solids): (Vec<usize>, Vec<Solid>) = (0..shapes.len())
        .filter_map(|slot| Some((slot, Solid::new(&shapes[slot], &fit)?)))
        .unzip();
    let whole = |(shape, solid): (usize, &Solid)| Piece::whole(shape, solid, &fit);
    let mut pieces: Vec<Piece> = solids.iter().enumerate().map(whole).collect();
    while pieces.len() < MOST_PIECES {
        let errors = pieces.iter().map(|piece| piece.error).enumerate();
        let Some((worst, _)) = errors
            .filter(|(_, error)| *error > tolerance)
            .max_by(|a, b| a.1.total_cmp(&b.1))
        else {
            break;
        };
        match pieces[worst].halves(&solids[pieces[worst].shape], &fit) {
            Some(halves) => drop(pieces.splice(worst..=worst, halves)),
            None => pieces[worst].error = 0.0,
        }
    }
    for piece in pieces {
        carved[slots[piece.shape]].extend(piece.hull.map(|hull| hull.corners));
    }
    carved
}

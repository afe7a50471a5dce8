//! What the pieces of a shape are fitted to, and how closely.

use glam::Vec3;

use super::convex::Convex;
use crate::lanes::{Lanes3, WIDTH};
use crate::{Bounds, Lattice};

pub(super) struct Fit<'a> {
    pub lattice: &'a Lattice,
    /// The hull of all the body's shapes at rest. Metal that buckles out of it is left behind: a
    /// piece that grew into the road or a wall would throw the body. It bends with the frame.
    pub envelope: Convex,
    pub tolerance: f32,
    /// How far a piece may fall short of its points, for the sake of fewer corners.
    pub slack: f32,
}

impl Fit<'_> {
    /// Where the pieces have the metal that rested at `point`, before they are bent.
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.placed(point, self.lattice.dent_at(point))
    }

    /// The same for a point whose dent is known.
    pub fn placed(&self, point: Vec3, moved: Vec3) -> Vec3 {
        // The twist of a hard crash is less than this, and would make a flat floor rock.
        let beyond = moved.length() / (0.65 * self.tolerance) - 1.0;
        if beyond <= 0.0 {
            return point;
        }
        // A hull rests on the peaks of a crumpled face. Sinking it a little shares out the error.
        // A press is measured by its touch, so there the hull stands a little proud instead.
        let sinking = if self.lattice.crushed_ways == 0 {
            self.slack
        } else {
            -self.slack
        };
        let sunk = moved.normalize() * sinking * beyond.min(1.0);
        self.envelope.pull_in(point + moved + sunk)
    }

    /// Adds each point to `bent`, as `first` and then the bend have moved it.
    #[inline(always)]
    pub fn bend_all(
        &self,
        points: &[Vec3],
        first: impl Fn(Lanes3) -> Lanes3,
        bent: &mut Vec<Vec3>,
    ) {
        for points in points.chunks(WIDTH) {
            let batch = first(Lanes3::padded(points));
            let batch = self
                .lattice
                .warp()
                .map_or(batch, |warp| warp.place_all(batch));
            bent.extend_from_slice(&batch.to_array()[..points.len()]);
        }
    }

    /// A point within this distance of a cut is on it.
    pub fn nearness(&self) -> f32 {
        self.slack / 16.0
    }
}

pub fn corners_of(bounds: &Bounds) -> [Vec3; 8] {
    bounds.corners()
}

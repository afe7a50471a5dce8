//! How deep an impact pushes each column of metal.

use glam::Vec2;

use crate::Footprint;
use crate::imprint::{Grid, Patch, SIDE};

/// How much further a dent drags its rim for each metre of depth.
const RIM_PER_DEPTH: f32 = 0.65;
/// The narrowest rim that the lattice can show, in cells.
const MIN_RIM_CELLS: f32 = 1.5;

/// A footprint pressed to a depth, with the rim of metal that it drags along.
pub(super) struct Die {
    patch: Patch,
    depths: Grid<f32>,
    /// How far past the patch the push keeps its full depth.
    core: f32,
    rim: f32,
}

impl Die {
    pub fn new(footprint: &Footprint, depth: f32, dent_radius: f32, cell_size: f32) -> Self {
        let rim_for = |radius: f32| radius.max(MIN_RIM_CELLS * cell_size) + RIM_PER_DEPTH * depth;
        match footprint {
            Footprint::Round { radius } => Self {
                patch: Patch::CONTACT,
                depths: [[depth; SIDE]; SIDE],
                // The nodes around the contact must all move, wherever it falls among them.
                core: cell_size / 2.0,
                rim: rim_for(radius.metres()),
            },
            Footprint::Imprint(imprint) => {
                let (patch, rim) = (imprint.patch(), rim_for(dent_radius));
                let pressed = imprint.pressed(depth);
                let depths = patch.grid(|column| {
                    let samples = patch.columns(SIDE).zip(pressed.as_flattened());
                    let dragged =
                        samples.map(|(at, depth)| depth * fade(at.distance(column) / rim));
                    dragged.fold(depth * fade(column.length() / rim), f32::max)
                });
                Self {
                    patch,
                    depths,
                    core: cell_size / 4.0,
                    rim,
                }
            }
        }
    }

    /// Without the rim.
    pub fn width(&self) -> f32 {
        self.patch.size().x
    }

    pub fn depth_at(&self, column: Vec2) -> f32 {
        let outside = (column.distance(self.patch.closest(column)) - self.core).max(0.0);
        if outside >= self.rim {
            return 0.0;
        }
        self.patch.interpolate(&self.depths, column) * fade(outside / self.rim)
    }
}

/// From 1 to 0 across a rim: a kink at the edge of the die, and none in the untouched panel.
pub(crate) fn fade(across: f32) -> f32 {
    let left = (1.0 - across).max(0.0);
    left * left * (1.0 + across)
}

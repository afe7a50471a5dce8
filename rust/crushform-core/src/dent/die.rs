//! How deep an impact pushes each column of metal.

use glam::Vec2;

use super::edit::batches;
use crate::Footprint;
use crate::imprint::{Grid, Patch, SIDE};
use crate::lanes::{self, Lanes, splat};

/// How much further a dent drags its rim for each metre of depth.
const RIM_PER_DEPTH: f32 = 0.65;
/// The narrowest rim that the lattice can show, in cells.
const MIN_RIM_CELLS: f32 = 1.5;

/// A footprint pressed to a depth, with the rim of metal that it drags along.
pub(super) struct Die {
    patch: Patch,
    /// The footprint alone, and with what it drags between its prongs.
    pressed: Grid<f32>,
    depths: Grid<f32>,
    /// How far past the patch the push keeps its full depth.
    core: f32,
    rim: f32,
}

impl Die {
    pub fn new(footprint: &Footprint, depth: f32, dent_radius: f32, cell_size: f32) -> Self {
        let rim_for = |radius: f32| rim(radius, depth, cell_size);
        match footprint {
            Footprint::Round { radius } => Self {
                patch: Patch::CONTACT,
                pressed: [[depth; SIDE]; SIDE],
                depths: [[depth; SIDE]; SIDE],
                // The nodes around the contact must all move, wherever it falls among them.
                core: cell_size / 2.0,
                rim: rim_for(radius.metres()),
            },
            Footprint::Imprint(imprint) => {
                let (patch, rim) = (imprint.patch(), rim_for(dent_radius));
                let pressed = imprint.pressed(depth);
                let pushes = patch.columns(SIDE).zip(pressed.into_iter().flatten());
                let pushes: Vec<_> = pushes
                    .filter(|&(_, depth)| depth > 0.0)
                    .chain([(Vec2::ZERO, depth)])
                    .collect();
                Self {
                    patch,
                    pressed,
                    depths: dragged(patch, &pushes, rim),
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

    /// With the rim.
    pub fn outline(&self) -> Patch {
        let reach = self.core + self.rim;
        Patch {
            min: self.patch.min - reach,
            max: self.patch.max + reach,
        }
    }

    /// Whether the footprint itself presses a column.
    pub fn presses(&self, column: Vec2) -> bool {
        column.distance(self.patch.closest(column)) <= self.core
            && self.patch.interpolate(&self.pressed, column) > 0.0
    }

    pub fn depth_at(&self, columns: [Vec2; lanes::WIDTH]) -> Lanes {
        let outside =
            lanes::each(|lane| columns[lane].distance_squared(self.patch.closest(columns[lane])))
                .sqrt();
        let depth = if self.patch.size() == Vec2::ZERO {
            splat(self.depths[0][0])
        } else {
            lanes::each(|lane| self.patch.interpolate(&self.depths, columns[lane]))
        };
        depth * fade((outside - self.core) * (1.0 / self.rim))
    }
}

/// For each sample of the patch, the deepest that any of the pushes drags it.
fn dragged(patch: Patch, pushes: &[(Vec2, f32)], rim: f32) -> Grid<f32> {
    let columns: Vec<Vec2> = patch.columns(SIDE).collect();
    let mut depths = Grid::<f32>::default();
    for batch in batches(columns.len()) {
        let [x, y] = [0, 1].map(|axis| lanes::each(|lane| columns[batch[lane]][axis]));
        let deepest = pushes.iter().fold(splat(0.0), |deepest, &(at, depth)| {
            let (x, y) = (x - at.x, y - at.y);
            deepest.fast_max(fade((x * x + y * y).sqrt() * (1.0 / rim)) * depth)
        });
        for (sample, depth) in batch.into_iter().zip(deepest.to_array()) {
            depths.as_flattened_mut()[sample] = depth;
        }
    }
    depths
}

/// From 1 to 0 across a rim: a kink at the edge of the die, and none in the untouched panel.
#[inline(always)]
pub(crate) fn fade(across: Lanes) -> Lanes {
    let left = lanes::clamp(1.0 - across, 0.0, 1.0);
    left * left * (2.0 - left)
}

/// How far past its edge a push of `depth` drags the metal.
pub(crate) fn rim(radius: f32, depth: f32, cell_size: f32) -> f32 {
    radius.max(MIN_RIM_CELLS * cell_size) + RIM_PER_DEPTH * depth
}

//! Where a lattice's nodes lie in the body's frame.

use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::codec::FormatError;
use crate::lanes::{self, Lanes3, WIDTH};
use crate::{Bounds, LatticeSettings};

/// Nodes at the automatic cell size. More show finer dents, and cost time, memory and bytes.
const AUTOMATIC_NODES: f32 = 6000.0;
pub const MAX_NODES: u32 = 262_144;
/// The longest side of a 3D texture that every renderer takes.
pub const MAX_NODES_A_SIDE: u32 = 256;
/// How far from its origin a body may reach, in metres.
const MAX_REACH: f32 = 10_000.0;
/// The thinnest lattice and the smallest cell, in metres.
const THINNEST: f32 = 0.001;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LayoutError {
    #[error(
        "The profile's cell_size of {0} m is too small for this body. The lattice can have at \
         most {MAX_NODES} points, and {MAX_NODES_A_SIDE} along one axis. Raise cell_size, or set \
         it to 0 to choose it automatically."
    )]
    TooManyNodes(f32),
    #[error(
        "The body reaches more than {MAX_REACH} m from its origin. Check the scale and position \
         of its meshes and shapes, and the profile's explicit_bounds."
    )]
    TooLarge,
}

/// The fixed geometry of one body's lattice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Layout {
    bounds: Bounds,
    counts: UVec3,
    cell: Vec3,
    skin: Bounds,
    /// How far each face of the collision lies inside the skin's, in 255ths of the skin's size:
    /// the low X, Y and Z faces, and then the high ones.
    pub(crate) insets: [u8; 6],
}

// No part of a layout is NaN.
impl Eq for Layout {}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    /// Of the lattice, and then of the skin.
    corners: [[f32; 3]; 4],
    cells: [u8; 3],
    insets: [u8; 6],
}

impl From<Layout> for Stored {
    fn from(layout: Layout) -> Self {
        let (bounds, skin) = (layout.bounds, layout.skin);
        Self {
            corners: [bounds.min, bounds.max, skin.min, skin.max].map(Vec3::into),
            cells: (layout.counts - 1).to_array().map(|cells| cells as u8),
            insets: layout.insets,
        }
    }
}

impl TryFrom<Stored> for Layout {
    type Error = FormatError;

    /// It must keep to the limits of a fitted layout.
    fn try_from(stored: Stored) -> Result<Self, FormatError> {
        let [bounds, skin] = [0, 2].map(|first| Bounds {
            min: stored.corners[first].into(),
            max: stored.corners[first + 1].into(),
        });
        let counts = UVec3::from_array(stored.cells.map(u32::from)) + 1;
        if !fits(counts.as_vec3(), MAX_NODES as f32) {
            return Err(FormatError::Inflates);
        }
        let allowed = Bounds::default().grown(MAX_REACH + THINNEST);
        let is_valid = (stored.corners.iter()).all(|&corner| allowed.contains(corner.into()))
            && skin.size().min(bounds.size()).min_element() >= 0.0
            && counts.min_element() >= 2;
        let layout = is_valid.then(|| Self::new(bounds, counts, skin, stored.insets));
        layout.ok_or(FormatError::Invalid(
            "its lattice is not a box near the body",
        ))
    }
}

impl Layout {
    /// Fits a lattice to a body: `skin` is the box of what dents, `hull` that of what collides.
    pub fn fit(
        settings: &LatticeSettings,
        skin: Bounds,
        hull: Bounds,
    ) -> Result<Self, LayoutError> {
        let bounds = settings
            .explicit_bounds
            .unwrap_or(skin.union(hull).grown(settings.margin));
        let allowed = Bounds::default().grown(MAX_REACH);
        if ![bounds.min, bounds.max, skin.min, skin.max]
            .iter()
            .all(|&c| allowed.contains(c))
        {
            return Err(LayoutError::TooLarge);
        }
        let size = bounds.size().max(Vec3::splat(THINNEST));
        let counts = if settings.cell_size > 0.0 {
            Some(counts_for(size, settings.cell_size.max(THINNEST)))
                .filter(|&counts| fits(counts, MAX_NODES as f32))
                .ok_or(LayoutError::TooManyNodes(settings.cell_size))?
        } else {
            automatic_counts(size)
        };
        let bounds = Bounds {
            min: bounds.min,
            max: bounds.min + size,
        };
        let insets = [hull.min - skin.min, skin.max - hull.max]
            .map(|inset| (inset / skin.size() * 255.0).ceil().to_array());
        let insets = std::array::from_fn(|face| insets[face / 3][face % 3] as u8);
        Ok(Self::new(bounds, counts.as_uvec3(), skin, insets))
    }

    fn new(bounds: Bounds, counts: UVec3, skin: Bounds, insets: [u8; 6]) -> Self {
        let cell = bounds.size().max(Vec3::splat(THINNEST)) / (counts - 1).as_vec3();
        Self {
            bounds,
            counts,
            cell,
            skin,
            insets,
        }
    }

    pub(crate) fn shifted(self, by: Vec3) -> Self {
        Self {
            bounds: self.bounds.shifted(by),
            skin: self.skin.shifted(by),
            ..self
        }
    }

    /// The same body in another grid, if that keeps to the limits of size.
    pub(crate) fn with_grid(&self, bounds: Bounds, counts: Vec3) -> Option<Self> {
        let layout = fits(counts, MAX_NODES as f32)
            .then(|| Self::new(bounds, counts.as_uvec3(), self.skin, self.insets))?;
        Self::try_from(Stored::from(layout)).ok()
    }

    /// Whether the two differ by no more than rounding can explain. The same body, turned another
    /// way in the world, measures a little differently.
    pub fn is_like(&self, other: &Self) -> bool {
        let corners = |of: &Self| [of.bounds.min, of.bounds.max, of.skin.min, of.skin.max];
        let mut corners = corners(self).into_iter().zip(corners(other));
        let mut insets = self.insets.into_iter().zip(other.insets);
        let counts = self.counts.as_ivec3() - other.counts.as_ivec3();
        corners.all(|(a, b)| a.abs_diff_eq(b, self.cell_size() / 500.0))
            && insets.all(|(a, b)| a.abs_diff(b) <= 1)
            && counts.abs().max_element() <= 1
    }

    /// The part of the skin's box that the collision shapes' box covers, rounded inward.
    pub fn collision(&self) -> Bounds {
        let inset = |first: usize| {
            Vec3::from_array(std::array::from_fn(|axis| {
                f32::from(self.insets[first + axis])
            })) / 255.0
                * self.skin.size()
        };
        Bounds {
            min: self.skin.min + inset(0),
            max: self.skin.max - inset(3),
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The box of the metal that dents.
    pub fn skin(&self) -> Bounds {
        self.skin
    }

    /// Nodes along each axis, at least 2.
    pub fn counts(&self) -> UVec3 {
        self.counts
    }

    pub fn cell(&self) -> Vec3 {
        self.cell
    }

    /// A cell's longest side.
    pub fn cell_size(&self) -> f32 {
        self.cell.max_element()
    }

    /// The longest edge that a mesh can have and still show a dent's folds.
    pub fn max_mesh_edge(&self) -> f32 {
        self.cell_size() / 2.0
    }

    /// The unit in which displacements are stored, in metres.
    pub(crate) fn step(&self) -> f32 {
        (self.cell_size() / 512.0).min(0.0005)
    }

    pub(crate) fn node_count(&self) -> usize {
        self.counts.element_product() as usize
    }

    /// Nodes are stored X first, then Y, then Z: the order of a 3D texture.
    pub(crate) fn index(&self, node: UVec3) -> usize {
        (node.x + self.counts.x * (node.y + self.counts.y * node.z)) as usize
    }

    pub(crate) fn node(&self, index: usize) -> UVec3 {
        let (index, n) = (index as u32, self.counts);
        UVec3::new(index % n.x, index / n.x % n.y, index / (n.x * n.y))
    }

    pub(crate) fn position(&self, index: usize) -> Vec3 {
        self.bounds.min + self.node(index).as_vec3() * self.cell
    }

    /// Every node, up to eight of a row at a time, with their positions.
    pub(crate) fn batches(self) -> impl Iterator<Item = (std::ops::Range<usize>, Lanes3)> {
        self.batches_of_rows(self.counts.x)
    }

    /// The same for the lowest nodes alone.
    pub(crate) fn floor_batches(self) -> impl Iterator<Item = (std::ops::Range<usize>, Lanes3)> {
        self.batches_of_rows(self.counts.x * self.counts.y)
    }

    /// Those of the rows that start this many nodes apart.
    fn batches_of_rows(
        self,
        stride: u32,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, Lanes3)> {
        let width = self.counts.x as usize;
        (0..self.node_count())
            .step_by(stride as usize)
            .flat_map(move |row| {
                let start = Lanes3::splat(self.position(row));
                (0..width).step_by(WIDTH).map(move |first| {
                    let x = start.x + lanes::each(|lane| (first + lane) as f32) * self.cell.x;
                    (
                        row + first..row + width.min(first + WIDTH),
                        Lanes3 { x, ..start },
                    )
                })
            })
    }

    /// The nodes inside a box.
    pub(crate) fn nodes_in(self, region: Bounds) -> impl Iterator<Item = usize> {
        self.rows_in(region).flat_map(|(nodes, _)| nodes)
    }

    /// The nodes inside a box, a row along X at a time, with the position of each row's first.
    pub(crate) fn rows_in(
        self,
        region: Bounds,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, Vec3)> {
        let in_cells = |point: Vec3| (point - self.bounds.min) / self.cell;
        let first = in_cells(region.min).ceil().as_uvec3();
        let end = (in_cells(region.max).floor() + 1.0)
            .as_uvec3()
            .min(self.counts);
        let rows = (first.z..end.z).flat_map(move |z| (first.y..end.y).map(move |y| (y, z)));
        rows.map(move |(y, z)| {
            let (row, start) = (self.index(UVec3::new(0, y, z)), UVec3::new(first.x, y, z));
            (
                row + first.x as usize..row + end.x as usize,
                self.bounds.min + start.as_vec3() * self.cell,
            )
        })
    }

    /// The nodes of the cell whose lowest is `first`. Bits 0, 1 and 2 of a slot are X, Y and Z.
    pub(crate) fn corners(&self, first: usize) -> [usize; 8] {
        let (row, slice) = (
            self.counts.x as usize,
            (self.counts.x * self.counts.y) as usize,
        );
        std::array::from_fn(|i| first + (i & 1) + (i >> 1 & 1) * row + (i >> 2) * slice)
    }

    /// The nodes that a point interpolates, with their weights. Outside, the nearest point's.
    pub(crate) fn weights(&self, point: Vec3) -> [(usize, f32); 8] {
        let at = (self.bounds.closest_point(point) - self.bounds.min) / self.cell;
        let first = at.as_uvec3().min(self.counts - 2);
        let high = (at - first.as_vec3()).min(Vec3::ONE);
        let sides = [1.0 - high, high];
        let corners = self.corners(self.index(first));
        std::array::from_fn(|i| {
            (
                corners[i],
                sides[i & 1].x * sides[i >> 1 & 1].y * sides[i >> 2].z,
            )
        })
    }
}

fn counts_for(size: Vec3, cell_size: f32) -> Vec3 {
    (size / cell_size).round().max(Vec3::ONE) + 1.0
}

fn fits(counts: Vec3, most: f32) -> bool {
    counts.element_product() <= most && counts.max_element() <= MAX_NODES_A_SIDE as f32
}

/// The finest near-cubic grid that stays close to [`AUTOMATIC_NODES`].
fn automatic_counts(size: Vec3) -> Vec3 {
    let (mut fine, mut coarse) = (0.0, size.max_element());
    for _ in 0..24 {
        let cell_size = (fine + coarse) / 2.0;
        if fits(counts_for(size, cell_size), AUTOMATIC_NODES * 1.05) {
            coarse = cell_size;
        } else {
            fine = cell_size;
        }
    }
    counts_for(size, coarse)
}

//! Where a body is out of shape, so that its meshes cost less to draw everywhere else.

use glam::{UVec3, Vec2, Vec3};

use crate::offsets::Offsets;
use crate::spine::{Beam, SLICES};
use crate::{Bounds, Lattice, Layout};

/// The blocks of [`DentedRegion::smooth_blocks`], along X and along Z.
pub const BLOCKS: [u32; 2] = [8, 16];
/// How far a straight edge may stray from a bent body, in metres. Raising it opens the seams
/// between a mesh that is subdivided and one that is not.
const MOST_STRAY: f32 = 0.0003;
/// Metal that is strained by less than this share of its length is well short of its first fold.
const SMOOTH_STRAIN: f32 = 0.025;

/// A hard impact twists the whole body, by no more than this many metres. Where that is more than
/// this share of its thickness, it counts as a dent.
const MOST_TWIST: [f32; 2] = [0.02, 0.015];

/// Which nodes are dented, how far they have moved, and how the frame is bent.
#[derive(Clone, Debug, PartialEq)]
pub struct DentedRegion {
    layout: Layout,
    /// No node that is only twisted has moved further than this, in metres.
    twist: f32,
    /// A bit for each node of each row along X that has. In a row of more than 64, neighbours share one.
    rows: Vec<u64>,
    /// For each layer of nodes along Z, in metres.
    reaches: Vec<f32>,
    bend: Option<(Beam, [Vec2; SLICES])>,
}

impl DentedRegion {
    pub fn of(lattice: &Lattice) -> Self {
        let (layout, twist) = (*lattice.layout(), twist_of(lattice));
        let (width, shift) = (layout.counts().x as usize, shift(&layout));
        let (slice, slight) = (
            width * layout.counts().y as usize,
            (twist / layout.step()).powi(2),
        );
        let mut rows = vec![0; layout.node_count() / width];
        let mut reaches = vec![0.0; layout.counts().z as usize];
        let mut squares = vec![0.0; slice];
        let layers = rows.chunks_mut(slice / width).zip(&mut reaches);
        for (first, (rows, reach)) in (0..).step_by(slice).zip(layers) {
            let mut most = measure(&lattice.offsets, first, &mut squares);
            if most > slight {
                for (bits, row) in rows.iter_mut().zip(squares.chunks(width)) {
                    let bit =
                        |(x, square): (usize, &f32)| u64::from(*square > slight) << (x >> shift);
                    *bits = row
                        .iter()
                        .enumerate()
                        .map(bit)
                        .fold(0, |bits, bit| bits | bit);
                }
            }
            if lattice.is_bent() {
                most = measure(lattice.moves(), first, &mut squares);
            }
            *reach = most.sqrt() * layout.step();
        }
        Self {
            layout,
            twist,
            rows,
            reaches,
            bend: lattice.warp().map(|warp| warp.unevenness()),
        }
    }

    /// No point of the box has moved further than this, in metres.
    pub fn reach_in(&self, area: Bounds) -> f32 {
        let (first, last) = self.nodes_around(area);
        let layers = &self.reaches[first.z as usize..=last.z as usize];
        let reach = layers.iter().copied().fold(0.0, f32::max);
        match reach <= self.twist || self.bend.is_some() || self.has_dent(first, last) {
            true => reach,
            false => self.twist,
        }
    }

    /// Whether a mesh in this box needs more vertices to follow the metal. One that is only carried
    /// along by a bend or a twist does not, unless its edges are long.
    pub fn reshapes(&self, area: Bounds, longest_edge: f32) -> bool {
        let size = self.layout.skin().size().max(self.layout.cell());
        let twisting = 8.0 * self.twist * size.max_element() / size.element_product();
        let mut stray = twisting * longest_edge / 8.0;
        if let Some((beam, uneven)) = self.bend_in(area) {
            stray += uneven.x * longest_edge.max(2.0 * beam.slice_length()) / 8.0 + uneven.y / 4.0;
        }
        // The rim of a dent moves no further than a twist does.
        let rim = if self.twist > 0.0 {
            self.layout.cell_size()
        } else {
            0.0
        };
        stray * longest_edge > MOST_STRAY || !self.is_smooth(area.grown(rim))
    }

    /// A bit for each upright block of the lattice in which the metal has no fold, along X first.
    pub fn smooth_blocks(&self) -> u128 {
        let (bounds, cell) = (self.layout.bounds(), self.layout.cell());
        let size = bounds.size() / Vec3::new(BLOCKS[0] as f32, 1.0, BLOCKS[1] as f32);
        let mut bits = 0;
        for z in 0..BLOCKS[1] {
            // Strain is read half a cell to each side.
            let block = |xs: [u32; 2]| Bounds {
                min: bounds.min + size * UVec3::new(xs[0], 0, z).as_vec3() - cell / 2.0,
                max: bounds.min + size * UVec3::new(xs[1], 1, z + 1).as_vec3() + cell / 2.0,
            };
            let is_all_smooth = self.is_smooth(block([0, BLOCKS[0]]));
            let smooth =
                (0..BLOCKS[0]).filter(|&x| is_all_smooth || self.is_smooth(block([x, x + 1])));
            bits = smooth.fold(bits, |bits, x| bits | 1 << (x + z * BLOCKS[0]));
        }
        bits
    }

    fn is_smooth(&self, area: Bounds) -> bool {
        let (first, last) = self.nodes_around(area);
        let is_slight = |(beam, uneven): (Beam, Vec2)| {
            let arm = Vec2::from(beam.across.map(|axis| beam.size[axis])).length() / 2.0;
            uneven.x * arm + uneven.y < SMOOTH_STRAIN
        };
        self.bend_in(area).is_none_or(is_slight) && !self.has_dent(first, last)
    }

    /// The most that any slice which the box reaches is out of shape.
    fn bend_in(&self, area: Bounds) -> Option<(Beam, Vec2)> {
        let (beam, slices) = self.bend.as_ref()?;
        let cell = self.layout.cell();
        let [first, last] = [area.min - cell, area.max + cell].map(|point| {
            ((beam.share_along(point - beam.center) * SLICES as f32) as usize).min(SLICES - 1)
        });
        let reached = slices.get(first..=last)?.iter();
        Some((*beam, reached.fold(Vec2::ZERO, |most, it| most.max(*it))))
    }

    /// The first and the last node that a point of the box reads.
    fn nodes_around(&self, area: Bounds) -> (UVec3, UVec3) {
        let layout = &self.layout;
        let in_cells = |point: Vec3| (point - layout.bounds().min) / layout.cell();
        // A point outside reads the nearest cell.
        let cell = |point: Vec3| in_cells(point).as_uvec3().min(layout.counts() - 2);
        (cell(area.min), cell(area.max) + 1)
    }

    fn has_dent(&self, first: UVec3, last: UVec3) -> bool {
        let (height, shift) = (self.layout.counts().y, shift(&self.layout));
        let span = (u64::MAX << (first.x >> shift)) & (u64::MAX >> (63 - (last.x >> shift)));
        (first.z..=last.z).any(|z| {
            let rows = &self.rows[(first.y + z * height) as usize..=(last.y + z * height) as usize];
            rows.iter().fold(0, |all, row| all | row) & span != 0
        })
    }
}

/// How far the corners of the lattice are twisted, in metres. No other node is twisted further.
fn twist_of(lattice: &Lattice) -> f32 {
    let layout = lattice.layout();
    let most = MOST_TWIST[0].min(MOST_TWIST[1] * layout.skin().size().min_element());
    let corners = layout
        .bounds()
        .corners()
        .map(|it| lattice.dent_at(it).length());
    let twist = corners
        .into_iter()
        .filter(|it| *it <= most)
        .fold(0.0, f32::max);
    match twist > layout.step() / 2.0 {
        true => twist + 2.0 * layout.step(),
        false => 0.0,
    }
}

/// Writes the squares of the offsets from the node `first` on, and returns the greatest.
fn measure(offsets: &Offsets, first: usize, squares: &mut [f32]) -> f32 {
    let nodes = first..first + squares.len();
    if !offsets.any_moved(nodes.clone()) {
        return 0.0;
    }
    let [xs, ys, zs] = offsets.run(nodes);
    for (square, ((x, y), z)) in squares.iter_mut().zip(xs.iter().zip(ys).zip(zs)) {
        *square = x * x + y * y + z * z;
    }
    // The bits of numbers with no sign are in the order of their sizes.
    f32::from_bits(squares.iter().fold(0, |most, it| most.max(it.to_bits())))
}

/// From a node's place along X to its bit.
fn shift(layout: &Layout) -> u32 {
    layout.counts().x.div_ceil(64).next_power_of_two().ilog2()
}

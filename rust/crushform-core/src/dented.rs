//! Where a body is dented at all, so that the meshes elsewhere can be drawn as they were.

use glam::Vec3;

use crate::{Bounds, Lattice, Layout};

/// Which nodes have moved. Equal regions reach the same boxes.
#[derive(Clone, Debug, PartialEq)]
pub struct DentedRegion {
    layout: Layout,
    /// A bit for each node of each row along X. In a row of more than 64, neighbours share one.
    rows: Vec<u64>,
}

impl DentedRegion {
    pub fn of(lattice: &Lattice) -> Self {
        let layout = *lattice.layout();
        let (width, shift) = (layout.counts().x as usize, shift(&layout));
        let row = |first: usize| {
            let [xs, ys, zs] = lattice.moves().run(first..first + width);
            let bit = |x: usize| {
                u64::from((xs[x] != 0.0) | (ys[x] != 0.0) | (zs[x] != 0.0)) << (x >> shift)
            };
            (0..width).fold(0, |bits, x| bits | bit(x))
        };
        let slice = width * layout.counts().y as usize;
        let mut rows = vec![0; layout.node_count() / width];
        for (first, rows) in (0..).step_by(slice).zip(rows.chunks_mut(slice / width)) {
            if lattice.moves().any_moved(first..first + slice) {
                for (first, bits) in (first..).step_by(width).zip(rows) {
                    *bits = row(first);
                }
            }
        }
        Self { layout, rows }
    }

    /// False only if no point of the box has moved.
    pub fn reaches(&self, area: Bounds) -> bool {
        let (layout, shift) = (&self.layout, shift(&self.layout));
        let in_cells = |point: Vec3| (point - layout.bounds().min) / layout.cell();
        // A point outside reads the nearest cell.
        let cell = |point: Vec3| in_cells(point).as_uvec3().min(layout.counts() - 2);
        let (first, last) = (cell(area.min), cell(area.max) + 1);
        let span = (u64::MAX << (first.x >> shift)) & (u64::MAX >> (63 - (last.x >> shift)));
        (first.z..=last.z).any(|z| {
            (first.y..=last.y).any(|y| self.rows[(y + z * layout.counts().y) as usize] & span != 0)
        })
    }
}

/// From a node's place along X to its bit.
fn shift(layout: &Layout) -> u32 {
    layout.counts().x.div_ceil(64).next_power_of_two().ilog2()
}

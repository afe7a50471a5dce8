//! The limits that outrank the depth law: no cell turns inside out, and no node goes too far.

use glam::{IVec3, UVec3, Vec3};

use crate::{Lattice, Layout};

/// Hits from one side total at most this share of the body's thickness.
const MAX_SHARE_OF_THICKNESS: f32 = 0.45;
/// The least share of its volume that any part of a cell keeps.
const MIN_VOLUME: f32 = 0.03;
/// Rounds in which a failing cell hands its squeeze to its neighbours, before its nodes are held
/// back. More keep deep, crossed dents nearer the law, and cost time on those hits alone.
const SPREADING_ROUNDS: u32 = 40;

/// How far a node may be from rest.
pub(crate) struct Limits {
    distance: f32,
    each_axis: Vec3,
    step: f32,
}

impl Limits {
    pub fn new(layout: &Layout, max_displacement: f32) -> Self {
        // A sheet with no thickness at all still dents a little.
        let thickness = layout
            .skin()
            .size()
            .max(Vec3::splat(layout.cell_size() / 4.0));
        Self {
            distance: max_displacement,
            each_axis: thickness * MAX_SHARE_OF_THICKNESS,
            step: layout.step(),
        }
    }

    /// The deepest dent along a unit direction.
    pub fn deepest(&self, direction: Vec3) -> f32 {
        (self.each_axis / direction.abs())
            .min_element()
            .min(self.distance)
    }

    /// The nearest allowed displacement, with room for rounding. A node that a changed profile
    /// left beyond the limits is not pulled back.
    pub fn clamp(&self, old: Vec3, wanted: Vec3) -> Vec3 {
        let each_axis = (self.each_axis - self.step).max(old.abs());
        wanted
            .max(-each_axis)
            .min(each_axis)
            .clamp_length_max((self.distance - self.step).max(old.length()))
    }

    /// A stored offset moved by `steps`, as far as the limits allow.
    fn moved(&self, old: IVec3, steps: Vec3) -> IVec3 {
        let from = old.as_vec3() * self.step;
        let new = (self.clamp(from, from + steps * self.step) / self.step)
            .round()
            .as_ivec3();
        let too_far = (new.as_vec3() * self.step).length() > self.distance.max(from.length());
        if too_far { old } else { new }
    }
}

/// The lattice's offsets after each node has made as much of its move as the limits allow.
pub(crate) fn settle(lattice: &Lattice, limits: &Limits, moves: &[Vec3]) -> Vec<IVec3> {
    let (layout, old) = (lattice.layout(), &lattice.offsets);
    let mut new: Vec<IVec3> = old
        .iter()
        .zip(moves)
        .map(|(&old, &by)| limits.moved(old, by / limits.step))
        .collect();
    let last = layout.counts() - 1;
    let mut suspects: Vec<usize> = (0..old.len())
        .filter(|&i| layout.node(i).cmplt(last).all())
        .collect();

    // Holding back takes moves towards none, where every cell was sound, so this ends.
    for round in 0.. {
        suspects.retain(|&cell| {
            let corners = layout.corners(cell);
            corners.iter().any(|&i| new[i] != old[i]) && !is_sound(layout, corners.map(|i| new[i]))
        });
        if suspects.is_empty() {
            break;
        }
        for &cell in &suspects {
            let corners = layout.corners(cell);
            let moved = corners.map(|i| (new[i] - old[i]).as_vec3());
            let mean = moved.iter().sum::<Vec3>() / 8.0;
            for (i, by) in corners.into_iter().zip(moved) {
                let by = if round < SPREADING_ROUNDS {
                    by + (mean - by) * 0.3
                } else {
                    (by * 0.7).trunc()
                };
                new[i] = limits.moved(old[i], by);
            }
        }
        suspects = suspects
            .iter()
            .flat_map(|&cell| cells_around(layout, cell))
            .collect();
        suspects.sort_unstable();
        suspects.dedup();
    }
    new
}

/// The cells that share a node with this one, itself included.
fn cells_around(layout: &Layout, cell: usize) -> impl Iterator<Item = usize> {
    let first = layout.node(cell).wrapping_sub(UVec3::ONE);
    (0..27)
        .map(move |i| first.wrapping_add(UVec3::new(i % 3, i / 3 % 3, i / 9)))
        .filter(|cell| cell.cmplt(layout.counts() - 1).all())
        .map(|cell| layout.index(cell))
}

/// Whether every point of a cell keeps [`MIN_VOLUME`].
///
/// The volume at a point is a weighted mean of the 64 triple products of one X, one Y and one Z
/// edge, so it is no less than the least of them. The eight corners alone would not prove that.
fn is_sound(layout: &Layout, offsets: [IVec3; 8]) -> bool {
    let to_cells = layout.step() / layout.cell();
    let bends = |starts: [usize; 4], stride: usize| {
        starts.map(|i| (offsets[i + stride] - offsets[i]).as_vec3() * to_cells)
    };
    let bends = [
        bends([0, 2, 4, 6], 1),
        bends([0, 1, 4, 5], 2),
        bends([0, 1, 2, 3], 4),
    ];
    // Edges this close to their rest keep at least 0.4³ of the volume.
    if bends
        .as_flattened()
        .iter()
        .all(|bend| bend.abs().element_sum() < 0.6)
    {
        return true;
    }
    let [xs, ys, zs] = [0, 1, 2].map(|axis| bends[axis].map(|bend| bend + Vec3::AXES[axis]));
    let mut faces = xs.iter().flat_map(|x| ys.iter().map(|y| x.cross(*y)));
    faces.all(|face| zs.iter().all(|z| face.dot(*z) >= MIN_VOLUME))
}

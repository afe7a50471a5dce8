//! The limits that outrank the depth law: no cell turns inside out, and no node goes too far.

use std::collections::VecDeque;

use glam::{IVec3, UVec3, Vec3};

use crate::{Lattice, Layout};

/// Hits from one side total at most this share of the body's thickness.
const MAX_SHARE_OF_THICKNESS: f32 = 0.45;
/// The least share of its volume that any part of a cell keeps.
const MIN_VOLUME: f32 = 0.03;
/// A failing cell first evens out its nodes' moves across the push, which costs no depth; then
/// along it too; then halves them; and at last gives them up. These are the counts of failures at
/// which each remedy ends. More keep deep, crossed dents nearer the law, and cost time on those alone.
const SMOOTHING_ENDS: u8 = 6;
const SPREADING_ENDS: u8 = 9;
const HALVING_ENDS: u8 = 11;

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

    pub fn for_crush(layout: &Layout, max_displacement: f32, _inward: Vec3) -> Self {
        Self {
            each_axis: Vec3::INFINITY,
            ..Self::new(layout, max_displacement)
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
        if steps == Vec3::ZERO {
            return old;
        }
        let from = old.as_vec3() * self.step;
        let new = (self.clamp(from, from + steps * self.step) / self.step)
            .round()
            .as_ivec3();
        let too_far = (new.as_vec3() * self.step).length() > self.distance.max(from.length());
        if too_far { old } else { new }
    }
}

/// The lattice's offsets after each node has made as much of its move as the limits allow.
/// `inward` is the direction of the push, or zero.
pub(crate) fn settle(
    lattice: &Lattice,
    limits: &Limits,
    moves: &[Vec3],
    inward: Vec3,
) -> Vec<IVec3> {
    let (layout, old) = (lattice.layout(), &lattice.offsets);
    let mut new: Vec<IVec3> = old
        .iter()
        .zip(moves)
        .map(|(&old, &by)| limits.moved(old, by / limits.step))
        .collect();
    let mut suspects = Suspects::new(layout);
    (0..old.len())
        .filter(|&i| new[i] != old[i])
        .for_each(|node| suspects.add_around(node));

    // A cell that keeps failing ends up as it was, and it was sound, so this ends.
    let mut failures = vec![0_u8; old.len()];
    while let Some(cell) = suspects.take() {
        let corners = layout.corners(cell);
        if is_sound(layout, corners.map(|i| new[i])) {
            continue;
        }
        let moved = corners.map(|i| (new[i] - old[i]).as_vec3());
        let mean = moved.iter().sum::<Vec3>() / 8.0;
        let failed = failures[cell];
        failures[cell] = failures[cell].saturating_add(1);
        for (i, by) in corners.into_iter().zip(moved) {
            let by = match failed {
                0..SMOOTHING_ENDS => by + (mean - by - inward * (mean - by).dot(inward)) * 0.6,
                SMOOTHING_ENDS..SPREADING_ENDS => by + (mean - by) * 0.5,
                SPREADING_ENDS..HALVING_ENDS => (by * 0.5).trunc(),
                HALVING_ENDS.. => Vec3::ZERO,
            };
            let offset = limits.moved(old[i], by);
            if std::mem::replace(&mut new[i], offset) != offset {
                suspects.add_around(i);
            }
        }
        suspects.add_if(cell, failed < HALVING_ENDS);
    }
    new
}

/// The cells still to be checked, oldest first. A cell is named by its lowest node.
struct Suspects<'a> {
    layout: &'a Layout,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl<'a> Suspects<'a> {
    fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            queue: VecDeque::new(),
            is_queued: vec![false; layout.node_count()],
        }
    }

    fn add_if(&mut self, cell: usize, is_suspect: bool) {
        if is_suspect && !std::mem::replace(&mut self.is_queued[cell], true) {
            self.queue.push_back(cell);
        }
    }

    fn add_around(&mut self, node: usize) {
        let node = self.layout.node(node);
        let last = self.layout.counts() - 2;
        for i in 0..8 {
            let cell = node
                .saturating_sub(UVec3::new(i & 1, i >> 1 & 1, i >> 2))
                .min(last);
            self.add_if(self.layout.index(cell), true);
        }
    }

    fn take(&mut self) -> Option<usize> {
        self.queue
            .pop_front()
            .inspect(|&cell| self.is_queued[cell] = false)
    }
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

//! How what is drawn catches up with a dent, whose state has changed at once.

use glam::Vec3;
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::lanes::{Lanes3, WIDTH, splat};
use crate::sparse::are_default;
use crate::texels::{BLANK, DentBatch, RUN, Texel};
use crate::{Lattice, Layer, Layout};

/// Seconds that a dent takes on screen: about as long as a real car takes to stop at a wall.
pub const EASE_TIME: f64 = 0.1;

/// The progress of one ease. The default has arrived.
///
/// Each frame, move whatever is shown the share that [`Self::step`] gives of the way to its target.
/// The target may then change at any time, and nothing jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ease {
    /// The share of the time that is left.
    left: f32,
}

impl Ease {
    /// Call it when the target has changed.
    pub fn restart(&mut self) {
        self.left = 1.0;
    }

    pub fn has_arrived(&self) -> bool {
        self.left == 0.0
    }

    /// Lets `dt` seconds pass, and returns the share of the remaining way to move: 1 on arrival.
    ///
    /// The metal slows evenly, as under a constant crushing force. Where no time passes, as at a
    /// time scale of 0, it arrives at once.
    pub fn step(&mut self, dt: f32, ease_time: f32) -> f32 {
        let before = self.left;
        let left = before - dt / ease_time;
        // Rounding must not cost a further frame.
        let is_under_way = left > 1e-3 && left < before;
        self.left = if is_under_way { left } else { 0.0 };
        let kept = if is_under_way { left / before } else { 0.0 };
        1.0 - kept * kept
    }
}

/// How far the crashes that a body is in have pushed its metal, in the last tick and in this one.
#[derive(Debug, Default)]
pub struct Crushing(Vec<(u64, Vec3, [f32; 2])>);

impl Crushing {
    /// Takes each crash's number, the way that it pushes, and the share of its dent that shows. One
    /// that is no longer told of shows in full, until all have ended.
    pub fn tick(&mut self, crashes: &[(u64, Vec3, f32)]) {
        self.0.retain(|_| !crashes.is_empty());
        for (_, _, shares) in &mut self.0 {
            *shares = [shares[1], 1.0];
        }
        for &(number, inward, share) in crashes {
            match self.0.iter_mut().find(|it| it.0 == number) {
                Some((_, _, shares)) => shares[1] = share,
                None => self.0.push((number, inward, [0.0, share])),
            }
        }
    }

    pub fn is_under_way(&self) -> bool {
        !self.0.is_empty()
    }

    /// Nodes between what they were and what the crashes will leave, `fraction` of the way from the
    /// last tick to this one. Each follows the crash that it has moved with most.
    #[inline(always)]
    fn crushed(&self, before: DentBatch, after: DentBatch, fraction: f32) -> DentBatch {
        let added = after.moves - before.moves;
        let (mut most, mut share) = (splat(f32::MIN), splat(1.0));
        let mut way = Lanes3::splat(Vec3::ZERO);
        for &(_, inward, [from, to]) in &self.0 {
            let along = added.toward(inward);
            let is_less = along.simd_lt(most);
            most = most.fast_max(along);
            share = is_less.select(share, splat(from + (to - from) * fraction));
            way = Lanes3::select(is_less, way, Lanes3::splat(inward));
        }
        // Only the squeeze springs back. Folds rise no higher than they will stay.
        let sprung = way * (most * (share - 1.0).fast_max(splat(0.0)));
        let share = share.fast_min(splat(1.0));
        DentBatch {
            moves: before.moves + added * share + sprung,
            wear: before.wear + (after.wear - before.wear) * share,
        }
    }

    /// The same for one displacement.
    fn crushed_point(&self, before: Vec3, after: Vec3, fraction: f32) -> Vec3 {
        let [before, after] = [before, after].map(|it| DentBatch {
            moves: Lanes3::splat(it),
            wear: splat(0.0),
        });
        self.crushed(before, after, fraction).moves.lane(0)
    }
}

/// A lattice's dents and wear as they are on screen.
#[derive(Clone, Debug, Default)]
pub struct DrawnDents {
    /// `None` while nothing has been shown.
    layout: Option<Layout>,
    /// As [`Lattice::texels`] of the dents.
    texels: Vec<Texel>,
    /// What was on screen when the crush that is under way began.
    uncrushed: Option<Vec<DentBatch>>,
}

impl DrawnDents {
    /// Moves `share` of the way to the lattice, and says whether any metal moved.
    pub fn approach(&mut self, lattice: &Lattice, share: f32) -> bool {
        self.fit(lattice);
        self.uncrushed = None;
        let mut has_moved = false;
        for (first, shown) in (0..).step_by(RUN).zip(self.texels.chunks_mut(RUN)) {
            let next = &mut [BLANK; RUN][..shown.len()];
            lattice.write_texels(Layer::Dents, first, next);
            if next.as_flattened().reinterpret_cast() == shown.as_flattened().reinterpret_cast() {
                continue;
            }
            let metal = |[x, y, z, _]: &Texel| (x.to_bits(), y.to_bits(), z.to_bits());
            has_moved = has_moved || next.iter().zip(&*shown).any(|(a, b)| metal(a) != metal(b));
            if share < 1.0 {
                hold_back(next.as_flattened_mut(), shown.as_flattened(), share);
            }
            shown.copy_from_slice(next);
        }
        has_moved
    }

    /// Shows crashes that are under way, `fraction` of the way from the last tick to this one.
    pub fn crush(&mut self, lattice: &Lattice, crashes: &Crushing, fraction: f32) {
        self.fit(lattice);
        let before = self
            .uncrushed
            .get_or_insert_with(|| batches_of(&self.texels));
        for (first, shown) in (0..).step_by(RUN).zip(self.texels.chunks_mut(RUN)) {
            let is_blank = are_default(shown.as_flattened().reinterpret_cast());
            if !(is_blank && lattice.is_undented(first, shown.len())) {
                let crushed = |node, after| crashes.crushed(before[node / WIDTH], after, fraction);
                lattice.write_dents(first, shown, crushed);
            }
        }
    }

    fn fit(&mut self, lattice: &Lattice) {
        let layout = *lattice.layout();
        if self.layout.replace(layout) != Some(layout) {
            self.texels = vec![BLANK; layout.node_count()];
            self.uncrushed = None;
        }
    }

    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        let Some(layout) = &self.layout else {
            return Vec3::ZERO;
        };
        let (weights, mut wide) = (layout.weights(point), [[0.0; 4]; WIDTH]);
        let texels = weights.map(|(node, _)| self.texels[node]);
        (texels.as_flattened()).convert_to_f32_slice(wide.as_flattened_mut());
        let around = wide.iter().zip(weights);
        around
            .map(|(at, (_, weight))| Vec3::from_slice(at) * weight)
            .sum()
    }

    /// What [`Self::crush`] would show at one point, as of this tick.
    pub fn crushed_at(&self, lattice: &Lattice, crashes: &Crushing, point: Vec3) -> Vec3 {
        let before = match self.layout.as_ref().zip(self.uncrushed.as_ref()) {
            Some((layout, before)) => {
                let at = |node: usize| before[node / WIDTH].moves.lane(node % WIDTH);
                let around = layout.weights(point).into_iter();
                around.map(|(node, weight)| at(node) * weight).sum()
            }
            None => self.displacement_at(point),
        };
        crashes.crushed_point(before, lattice.displacement_at(point), 1.0)
    }

    pub fn texels(&self) -> &[Texel] {
        &self.texels
    }
}

fn batches_of(texels: &[Texel]) -> Vec<DentBatch> {
    let batch = |texels: &[Texel]| {
        let mut wide = [[0.0; 4]; WIDTH];
        (texels.as_flattened()).convert_to_f32_slice(wide[..texels.len()].as_flattened_mut());
        DentBatch::of(&wide)
    };
    texels.chunks(WIDTH).map(batch).collect()
}

/// Leaves each target of a run only `share` of the way from what is shown.
fn hold_back(targets: &mut [f16], shown: &[f16], share: f32) {
    let (mut to, mut from) = ([0.0; 4 * RUN], [0.0; 4 * RUN]);
    let (to, from) = (&mut to[..shown.len()], &mut from[..shown.len()]);
    targets.convert_to_f32_slice(to);
    shown.convert_to_f32_slice(from);
    for (to, from) in to.iter_mut().zip(from) {
        // In this form a node that has arrived stays exactly where it is.
        *to += (*from - *to) * (1.0 - share);
    }
    targets.convert_from_f32_slice(to);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is shown after each frame of an ease from 0 to 1.
    fn frames(dt: f32, ease_time: f32) -> Vec<f32> {
        let (mut ease, mut shown, mut frames) = (Ease::default(), 0.0, Vec::new());
        ease.restart();
        while !ease.has_arrived() {
            shown += (1.0 - shown) * ease.step(dt, ease_time);
            frames.push(shown);
        }
        frames
    }

    #[test]
    fn the_curve_is_the_same_at_any_frame_rate() {
        for count in [2, 6, 24] {
            let shown = frames(0.1 / count as f32, 0.1);
            assert_eq!(shown.len(), count);
            assert!((shown[count / 2 - 1] - 0.75).abs() < 1e-4, "{shown:?}");
            assert_eq!(shown[count - 1], 1.0);
        }
    }

    #[test]
    fn a_crush_goes_past_its_dent_along_the_push_alone() {
        let (mut crushing, dent) = (Crushing::default(), Vec3::new(0.0, 0.3, -0.4));
        crushing.tick(&[(1, Vec3::NEG_Z, 0.5)]);
        assert_eq!(crushing.crushed_point(Vec3::ZERO, dent, 1.0), dent / 2.0);
        crushing.tick(&[(1, Vec3::NEG_Z, 1.5)]);
        assert_eq!(crushing.crushed_point(Vec3::ZERO, dent, 0.5), dent);
        let deepest = crushing.crushed_point(Vec3::ZERO, dent, 1.0);
        assert!(deepest.abs_diff_eq(dent.with_z(-0.6), 1e-6), "{deepest}");
    }

    #[test]
    fn a_time_that_cannot_pass_arrives_at_once() {
        for time in [0.0, -1.0, f32::NAN, f32::INFINITY] {
            assert_eq!(frames(0.01, time), [1.0]);
            assert_eq!(frames(time, 0.1), [1.0]);
        }
    }
}

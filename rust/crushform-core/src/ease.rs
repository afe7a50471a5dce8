//! How what is drawn catches up with a dent, whose state has changed at once.

use glam::{Vec3, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::lattice::RUN;
use crate::{Lattice, Layout};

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

    /// A texel between what it was and what the crashes will leave, `fraction` of the way from the
    /// last tick to this one. It follows the crash that it has moved with most.
    #[inline(always)]
    fn crushed(&self, before: Vec4, after: Vec4, fraction: f32) -> Vec4 {
        let added = after - before;
        let along = |inward: Vec3| inward.dot(added.truncate());
        let lead = self
            .0
            .iter()
            .max_by(|a, b| along(a.1).total_cmp(&along(b.1)));
        let Some(&(_, inward, [from, to])) = lead else {
            return after;
        };
        let share = from + (to - from) * fraction;
        // Only the squeeze springs back. Folds rise no higher than they will stay.
        let sprung = inward * along(inward) * (share - 1.0).max(0.0);
        before + added * share.min(1.0) + sprung.extend(0.0)
    }
}

/// A lattice's dents and wear as they are on screen.
#[derive(Clone, Debug, Default)]
pub struct DrawnDents {
    /// `None` while nothing has been shown.
    layout: Option<Layout>,
    /// As [`Lattice::dent_texels`].
    texels: Vec<[f16; 4]>,
    /// What was on screen when the crush that is under way began.
    uncrushed: Option<Vec<[f16; 4]>>,
}

impl DrawnDents {
    /// Moves `share` of the way to the lattice, and says whether any metal moved.
    pub fn approach(&mut self, lattice: &Lattice, share: f32) -> bool {
        self.fit(lattice);
        self.uncrushed = None;
        let (mut has_moved, mut next) = (false, [[f16::ZERO; 4]; RUN]);
        for (first, shown) in (0..).step_by(RUN).zip(self.texels.chunks_mut(RUN)) {
            let next = &mut next[..shown.len()];
            lattice.write_dent_texels(first, next);
            if next.as_flattened().reinterpret_cast() == shown.as_flattened().reinterpret_cast() {
                continue;
            }
            let metal = |[x, y, z, _]: &[f16; 4]| (x.to_bits(), y.to_bits(), z.to_bits());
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
        let uncrushed = self.uncrushed.get_or_insert_with(|| self.texels.clone());
        let runs = self.texels.chunks_mut(RUN).zip(uncrushed.chunks(RUN));
        let (mut to, mut from) = ([[0.0; 4]; RUN], [[0.0; 4]; RUN]);
        for (first, (shown, before)) in (0..).step_by(RUN).zip(runs) {
            lattice.write_dent_texels(first, shown);
            if shown.as_flattened().reinterpret_cast() == before.as_flattened().reinterpret_cast() {
                continue;
            }
            let (to, from) = (&mut to[..shown.len()], &mut from[..shown.len()]);
            shown
                .as_flattened()
                .convert_to_f32_slice(to.as_flattened_mut());
            before
                .as_flattened()
                .convert_to_f32_slice(from.as_flattened_mut());
            for (to, from) in to.iter_mut().zip(from.iter()) {
                *to = crashes
                    .crushed(Vec4::from(*from), Vec4::from(*to), fraction)
                    .into();
            }
            shown
                .as_flattened_mut()
                .convert_from_f32_slice(to.as_flattened());
        }
    }

    fn fit(&mut self, lattice: &Lattice) {
        let layout = *lattice.layout();
        if self.layout.replace(layout) != Some(layout) {
            self.texels = vec![[f16::ZERO; 4]; layout.node_count()];
            self.uncrushed = None;
        }
    }

    pub fn displacement_at(&self, point: Vec3) -> Vec3 {
        self.read(&self.texels, point)
    }

    /// What [`Self::crush`] would show at one point, as of this tick.
    pub fn crushed_at(&self, lattice: &Lattice, crashes: &Crushing, point: Vec3) -> Vec3 {
        let before = self.read(self.uncrushed.as_ref().unwrap_or(&self.texels), point);
        let after = lattice.displacement_at(point);
        crashes
            .crushed(before.extend(0.0), after.extend(0.0), 1.0)
            .truncate()
    }

    fn read(&self, texels: &[[f16; 4]], point: Vec3) -> Vec3 {
        let around = self.layout.iter().flat_map(|layout| layout.weights(point));
        let at = |node: usize| {
            let mut texel = [0.0; 4];
            texels[node].convert_to_f32_slice(&mut texel);
            Vec3::from_slice(&texel)
        };
        around.map(|(node, weight)| at(node) * weight).sum()
    }

    pub fn texels(&self) -> &[[f16; 4]] {
        &self.texels
    }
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
        let (mut crushing, dent) = (Crushing::default(), Vec4::new(0.0, 0.3, -0.4, 0.2));
        crushing.tick(&[(1, Vec3::NEG_Z, 0.5)]);
        assert_eq!(crushing.crushed(Vec4::ZERO, dent, 1.0), dent / 2.0);
        crushing.tick(&[(1, Vec3::NEG_Z, 1.5)]);
        assert_eq!(crushing.crushed(Vec4::ZERO, dent, 0.5), dent);
        let deepest = crushing.crushed(Vec4::ZERO, dent, 1.0);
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

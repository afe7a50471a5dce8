//! The dents of one crash, and the energy that they are made for.

use super::spring::Spring;
use crate::contact::{Blow, Report, SAME_FACE};

/// The dents are deepened when the crash turns out to hold this share more energy than was thought.
/// A smaller share costs more dents. Once the bodies have stopped, the second share counts.
const LEAST_MORE_ENERGY: [f32; 2] = [0.15, 0.04];

/// A body that has a deformer.
#[derive(Debug)]
pub(super) struct Side {
    /// In its frame, with no energy.
    pub blow: Blow,
    /// The square of its barrier speed, for each joule of the crash.
    pub speed_squared_per_joule: f32,
    pub yields: bool,
    /// What the crash's dent adds, and whether the body really has that dent.
    pub depth: f32,
    has_dent: bool,
}

impl Side {
    pub fn new(blow: Blow, speed_squared_per_joule: f32, yields: bool) -> Self {
        Self {
            blow,
            speed_squared_per_joule,
            yields,
            depth: 0.0,
            has_dent: true,
        }
    }
}

#[derive(Debug)]
pub(super) struct Dents {
    pub sides: [Option<Side>; 2],
    /// The energy that they are made for, what it was at the start, and the part of it that the
    /// bodies have yet to be told of.
    pub energy: f32,
    first_energy: f32,
    untold: f32,
}

impl Dents {
    pub fn new(sides: [Option<Side>; 2], energy: f32) -> Self {
        Self {
            sides,
            energy,
            first_energy: energy,
            untold: energy,
        }
    }

    /// The crash now looks like holding this much energy in all.
    pub fn expect(&mut self, energy: f32, is_last: bool) {
        if energy > self.energy * (1.0 + LEAST_MORE_ENERGY[usize::from(is_last)]) {
            (self.untold, self.energy) = (self.untold + energy - self.energy, energy);
        }
    }

    /// For each side, what its dent has yet to be made for.
    pub fn take_blows(&mut self, closing_speed: f32) -> [Option<Blow>; 2] {
        let energy = std::mem::take(&mut self.untold);
        self.sides.each_ref().map(|side| {
            side.as_ref().filter(|_| energy > 0.0).map(|it| Blow {
                speed_squared: energy * it.speed_squared_per_joule,
                closing_speed: it.blow.closing_speed.max(closing_speed),
                ..it.blow.clone()
            })
        })
    }

    pub fn note(&mut self, side: usize, deepened: &mut Vec<Report>, has_dent: bool) {
        if let Some(side) = &mut self.sides[side] {
            let blow = &side.blow;
            let is_own = |it: &mut Report| {
                it.collider == blow.collider && it.direction.dot(blow.direction) > SAME_FACE
            };
            let added: f32 = deepened.extract_if(.., is_own).map(|it| it.amount).sum();
            (side.depth, side.has_dent) = (side.depth + added, has_dent);
        }
    }

    /// `None` unless that side's shapes give way.
    pub fn yielding(&self, side: usize) -> Option<&Side> {
        self.sides[side].as_ref().filter(|it| it.yields)
    }

    /// For bodies that have proved `heft` times as heavy as they are alone.
    pub fn spring(&self, heft: f32) -> Spring {
        let depths = self.sides.iter().flatten().map(|it| it.depth);
        Spring::new(depths, self.energy.max(self.first_energy * heft))
    }

    /// Their depths together.
    pub fn depth(&self) -> f32 {
        self.sides.iter().flatten().map(|it| it.depth).sum()
    }

    /// The crush at which the bodies' real shapes touch.
    pub fn lasting(&self) -> f32 {
        let sides = self.sides.iter().flatten();
        sides.filter(|it| it.has_dent).map(|it| it.depth).sum()
    }

    /// One side's part of the crush.
    pub fn share(&self, side: usize) -> f32 {
        let depths = [0, 1].map(|it| self.yielding(it).map_or(0.0, |it| it.depth + 1e-3));
        depths[side] / (depths[0] + depths[1])
    }
}

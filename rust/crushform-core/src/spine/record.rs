//! What is kept of a bend: whole numbers, which a save holds as they are.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::cage::Cage;
use super::strain::Strain;
use crate::{Bounds, Layout, Length, Point};

/// A strain is kept in steps of one over this, so each of its numbers stops at 2.
const STEPS: f32 = 16384.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spine {
    /// The corners of the skin when it first bent, so that a later edit of the model changes nothing.
    skin: [Point; 2],
    /// How far the lattice then reached past the skin.
    margin: Length,
    /// The bend takes no point further from rest than this.
    limit: Length,
    pub cage: Cage,
    strain: Vec<i16>,
}

impl Spine {
    pub fn straight(layout: &Layout) -> Self {
        let (skin, bounds) = (layout.skin(), layout.bounds());
        let margin = (skin.min - bounds.min).max(bounds.max - skin.max);
        Self {
            skin: [skin.min, skin.max].map(Point::new),
            margin: Length::new(margin.max_element().clamp(0.0, skin.size().min_element())),
            limit: Length::new(0.0),
            cage: Cage::default(),
            strain: vec![0; Strain::COUNT],
        }
    }

    /// Whether it could be that of a body with this layout. Only what was read may fail.
    pub fn suits(&self, layout: &Layout) -> bool {
        let (skin, body) = (self.skin(), layout.skin().union(layout.bounds()));
        self.strain.len() == Strain::COUNT
            && skin.size().min_element() >= 0.0
            && skin.intersection(body.grown(0.001)).size().min_element() >= 0.0
            && self.margin().min(self.limit()) >= 0.0
    }

    pub fn is_straight(&self) -> bool {
        self.strain.iter().all(|&steps| steps == 0)
    }

    pub fn beam(&self) -> Beam {
        Beam::new(self.skin())
    }

    pub fn margin(&self) -> f32 {
        self.margin.metres()
    }

    pub fn limit(&self) -> f32 {
        self.limit.metres()
    }

    /// Takes a profile's `max_displacement`. False, with no change, for one that is lower than the
    /// limit was: what has bent is not pulled back.
    pub fn raise_limit(&mut self, max_displacement: Option<f32>) -> bool {
        let limit = Length::new(max_displacement.unwrap_or(f32::MAX));
        let is_raised = limit.metres() >= self.limit();
        if is_raised {
            self.limit = limit;
        }
        is_raised
    }

    pub fn strain(&self) -> Strain {
        Strain::from_numbers(|index| f32::from(self.strain[index]) / STEPS)
    }

    /// Adds what takes one strain to another. Each is rounded first, so that no error builds up
    /// over the steps of a crash.
    pub fn advance(&mut self, from: &Strain, to: &Strain) {
        let whole = |number: f32| i32::from((number * STEPS).round() as i16);
        for (steps, (from, to)) in self.strain.iter_mut().zip(from.numbers().zip(to.numbers())) {
            let sum = i32::from(*steps) + whole(to) - whole(from);
            *steps = sum.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16;
        }
    }

    pub fn shifted(&self, by: Vec3) -> Self {
        Self {
            skin: self.skin.map(|corner| Point::new(corner.get() + by)),
            ..self.clone()
        }
    }

    fn skin(&self) -> Bounds {
        let [min, max] = self.skin.map(Point::get);
        Bounds { min, max }
    }
}

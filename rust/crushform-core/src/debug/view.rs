//! What the debug view shows of a body, in the body's frame.

use std::collections::VecDeque;

use glam::{Vec3, Vec4};

use crate::dent::Limits;
use crate::{Bounds, Lattice, Settings};

/// sRGB and opacity, from a node that is whole to one at its limit. Whole ones are the most, and
/// would hide the rest if they were not faint.
const RAMP: [Vec4; 4] = [
    Vec4::new(0.35, 0.6, 1.0, 0.22),
    Vec4::new(0.2, 1.0, 0.5, 0.9),
    Vec4::new(1.0, 0.9, 0.1, 1.0),
    Vec4::new(1.0, 0.1, 0.1, 1.0),
];

/// Where each node now is, and its colour: by the larger of its dent and its wear, each as
/// a share of the profile's limit.
pub fn nodes<'a>(
    lattice: &'a Lattice,
    settings: &'a Settings,
) -> impl Iterator<Item = (Vec3, Vec4)> + 'a {
    let limits = Limits::new(lattice, settings.dents.max_displacement);
    (0..lattice.layout().node_count()).map(move |node| {
        let (moved, dent) = (lattice.displacement(node), lattice.dent(node));
        let dented = dent.length() / limits.deepest(dent.normalize_or_zero());
        let worn =
            lattice.wear.get(node).get() / settings.paint.max_paint_wear.max(f32::MIN_POSITIVE);
        let at = dented.max(worn).min(1.0) * (RAMP.len() - 1) as f32;
        let below = (at as usize).min(RAMP.len() - 2);
        let colour = RAMP[below].lerp(RAMP[below + 1], at - below as f32);
        (lattice.layout().position(node) + moved, colour)
    })
}

/// How far along the unit vector `direction` a ray from `eye` first meets one of a body's boxes.
/// An eye inside the body does not aim at it.
pub fn aim(boxes: &[Bounds], eye: Vec3, direction: Vec3) -> Option<f32> {
    let crossings = boxes.iter().filter_map(|of| of.crossing(eye, direction));
    let ahead = crossings.filter(|&(_, leave)| leave > 0.0);
    let nearest = ahead.map(|(enter, _)| enter).reduce(f32::min);
    nearest.filter(|&enter| enter > 0.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub point: Vec3,
    /// A unit vector into the body.
    pub direction: Vec3,
    pub depth: f32,
}

impl Hit {
    /// The lines of an arrow whose tip is at the point. It is longer for a deeper hit, and
    /// `cell_size` scales it to the body.
    pub fn arrow(&self, cell_size: f32) -> [Vec3; 10] {
        let back = -self.direction * cell_size;
        let (u, v) = self.direction.any_orthonormal_pair();
        let ends = [u, -u, v, -v].map(|side| self.point + back + side * cell_size * 0.4);
        std::array::from_fn(|i| match i {
            9 => self.tail(cell_size),
            _ if i % 2 == 0 => self.point,
            _ => ends[i / 2],
        })
    }

    pub fn tail(&self, cell_size: f32) -> Vec3 {
        self.point - self.direction * (cell_size * 3.0 + self.depth * 1.5)
    }

    pub fn label(&self) -> String {
        format!("{:.1} cm", self.depth * 100.0)
    }
}

/// A body's recent hits, oldest first, each with its age in seconds.
#[derive(Debug, Default)]
pub struct Hits(VecDeque<(Hit, f32)>);

impl Hits {
    pub const MOST: usize = 8;
    pub const SECONDS: f32 = 10.0;

    pub fn add(&mut self, hit: Hit) {
        self.0.push_back((hit, 0.0));
        if self.0.len() > Self::MOST {
            self.0.pop_front();
        }
    }

    /// Returns whether any was forgotten.
    pub fn age(&mut self, seconds: f32) -> bool {
        let before = self.0.len();
        self.0.retain_mut(|(_, age)| {
            *age += seconds;
            *age < Self::SECONDS
        });
        self.0.len() < before
    }

    pub fn iter(&self) -> impl Iterator<Item = &Hit> {
        self.0.iter().map(|(hit, _)| hit)
    }
}

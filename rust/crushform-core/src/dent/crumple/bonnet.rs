//! The tent that a bonnet or a boot lid folds into when its end of the body is crushed.
//!
//! No vertex is read, so the lid is taken to lie where a car has it: over the middle of the width,
//! on the last part of a long body.

use glam::Vec3;

use crate::Layout;
use crate::frame::Frame;
use crate::lanes::{Lanes, Lanes3, ramp, splat};

/// Where the tent starts, has its ridge and ends, as shares of the body's length from its end.
const START: f32 = 0.07;
const RIDGE: f32 = 0.155;
const END: f32 = 0.28;
/// The bumper takes this much crush, as a share of the body's length, before the lid folds.
const BUMPER: f32 = 0.02;
/// How far the ridge rises for each metre of crush after that.
const RISE: f32 = 0.9;
/// How far above its floor a car has its bonnet, as a share of its length.
const HEIGHT: f32 = 0.15;
/// The most that the ridge rises, as a share of the room from there to the roof, and of the length.
const MOST_OF_ROOM: f32 = 0.62;
const MOST_OF_LENGTH: f32 = 0.085;
/// How much less the lid's sides rise than its middle.
const CROWN: f32 = 0.25;
/// How much the flanks bow out. The squeeze is hardest at the ridge, and would hollow them.
const BOW: f32 = 0.25;
/// Where the lid meets the wings, as a share of the body's width from its middle.
const EDGE: f32 = 0.365;

pub(super) struct Bonnet {
    /// From the struck end to the other, and across the body.
    back: Vec3,
    side: Vec3,
    /// The tent's start, ridge and end, along `back`.
    lines: [f32; 3],
    /// The middle of the body along `side`, and how far from that the lid and its slope end.
    middle: f32,
    edges: [f32; 2],
    bumper: f32,
    highest: f32,
    /// From 0 to 1: how much the hit is one on the end of a car.
    strength: f32,
    reach: f32,
}

impl Bonnet {
    /// `None` unless the hit is on an end of a body that is long and level.
    pub fn struck(layout: &Layout, frame: &Frame) -> Option<Self> {
        let size = layout.skin().size().max(Vec3::splat(layout.cell_size()));
        let (axis, side) = if size.x > size.z {
            (Vec3::X, Vec3::Z)
        } else {
            (Vec3::Z, Vec3::X)
        };
        let back = axis * axis.dot(frame.inward).signum();
        let (length, width, end) = (size.dot(axis), size.dot(side), layout.skin().span(back).0);
        let ramp = |value: f32, from: f32, to: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let strength = ramp(length / width.max(size.y), 1.2, 1.7)
            * ramp(back.dot(frame.inward), 0.5, 0.85)
            * ramp((frame.origin.dot(back) - end) / length, END, RIDGE);

        // The ridge is sharp only if it lies on a plane of nodes.
        let (first, cell) = (layout.bounds().span(back).0, layout.cell().dot(axis));
        let ridge = first + ((end + RIDGE * length - first) / cell).round() * cell;
        let lines = [
            (end + START * length).min(ridge - cell),
            ridge,
            (end + END * length).max(ridge + cell),
        ];
        // The lid parts from the wings within one cell. That tears the skin, as if it stood open.
        let middle = layout.skin().center().dot(side);
        let (first, cell) = (layout.bounds().span(side).0, layout.cell().dot(side));
        let edge = first + ((middle + EDGE * width - first) / cell).floor() * cell - middle;
        let slant = (size - axis * length).dot(frame.inward.abs());
        (strength > 0.0).then_some(Self {
            back,
            side,
            lines,
            middle,
            edges: [edge, edge + cell],
            bumper: BUMPER * length,
            highest: (MOST_OF_ROOM * (size.y - HEIGHT * length))
                .clamp(0.0, MOST_OF_LENGTH * length),
            strength,
            reach: lines[2] - end + slant,
        })
    }

    /// How far behind the skin a push of `depth` moves it.
    #[inline(always)]
    pub fn reach(&self, depth: f32) -> f32 {
        if depth > self.bumper { self.reach } else { 0.0 }
    }

    /// How far the metal rises in all. `ridges` is how far it would rise with no lid: the wings
    /// stay down, so that applies only behind the tent.
    #[inline(always)]
    pub fn fold(
        &self,
        position: Lanes3,
        place: Lanes3,
        depth: Lanes,
        ridges: Lanes,
        droop: Lanes,
    ) -> Lanes {
        let ([start, ridge, end], along) = (self.lines, position.toward(self.back));
        let height = ((depth - self.bumper) * RISE)
            .fast_max(splat(0.0))
            .fast_min(splat(self.highest));
        let flank = ramp(along, start, ridge).fast_min(ramp(along, end, ridge));
        let aside = (position.toward(self.side) - self.middle).abs();
        let outward = ramp(aside, 0.0, self.edges[1]);
        let tent = (flank + flank * (1.0 - flank) * BOW)
            * ramp(aside, self.edges[1], self.edges[0])
            * (1.0 - outward * outward * CROWN)
            // The floor stays, and a roof is held by its pillars.
            * (ramp(place.y, -0.7, -0.2) - 0.4 * ramp(place.y, 0.35, 1.0));
        let held = ridges * ramp(along, end + (end - ridge), end);
        ridges + (tent * height - held - droop) * self.strength
    }
}

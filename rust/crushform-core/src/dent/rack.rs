//! The slight twist that a hard crash gives to the rest of the body.

use glam::Vec3;

use super::Edit;
use super::crumple::{FREE_GRAINS, Places, freedom};
use crate::PaintSettings;
use crate::frame::Frame;
use crate::lanes::{self, Lanes3, WIDTH, splat};

/// Twist at the far corners of the body, as a share of the crash's depth.
const RACK: f32 = 0.035;
/// The most that racking moves a point from rest, in metres.
const MAX_RACK: f32 = 0.02;

/// Twists the undented metal as a crash deepens from `old` to `new`.
pub(super) fn rack(edit: &mut Edit, frame: &Frame, (old, new): (f32, f32), paint: &PaintSettings) {
    let layout = *edit.lattice.layout();
    let (cell_size, step, places) = (layout.cell_size(), layout.step(), Places::new(&layout));
    let twist = RACK * (new.max(cell_size) - old.max(cell_size)) / step;
    // In steps, with one left for rounding.
    let most = MAX_RACK
        .min(paint.min_abrasion_depth * 0.7)
        .min(edit.limits.least())
        / step
        - 1.0;
    if twist < 0.5 || most <= 0.0 {
        return;
    }
    let (row, origin, cell) = (
        layout.counts().x as usize,
        layout.bounds().min,
        layout.cell(),
    );
    let mut first = 0;
    for (y, z) in (0..layout.counts().z).flat_map(|z| (0..layout.counts().y).map(move |y| (y, z))) {
        let start = origin + Vec3::new(0.0, y as f32, z as f32) * cell;
        let is_near_contact = (start - frame.origin).with_x(0.0).length() < FREE_GRAINS * cell_size;
        let start = Lanes3::splat(start);
        for x in (0..row).step_by(WIDTH) {
            let xs = lanes::each(|lane| lane as f32) + x as f32;
            let position = Lanes3 {
                x: start.x + xs * cell.x,
                ..start
            };
            let (place, before) = (places.of(position), edit.old.load(first + x));
            let mut strength = place.toward(frame.inward) * twist;
            if is_near_contact {
                strength *= freedom(position - frame.origin, cell_size);
            }
            let mut after = before + Lanes3::splat(frame.inward).cross(place) * strength;
            if splat(most * most).simd_lt(after.dot(after)).to_bitmask() != 0 {
                after = after.at_most(splat(most));
            }
            let is_racked = before
                .dot(before)
                .simd_lt(splat((most + 1.0) * (most + 1.0)))
                & xs.simd_lt(splat(row as f32));
            edit.lattice.offsets.store(
                first + x,
                Lanes3::select(is_racked, after.map(lanes::round), before),
            );
        }
        first += row;
    }
    edit.include(0..first);
}

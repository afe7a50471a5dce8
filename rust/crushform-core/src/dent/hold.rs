//! Stiffer metal beside and behind a footprint holds back from the push.

use glam::Vec3;

use super::Push;
use super::columns::Reached;
use crate::Layout;
use crate::zones::ZoneField;

/// How fast the hold may grow, in metres of push for each metre. Growth along the push adds to
/// the squeeze, so there is little room for it; growth across it only shears.
const SLOPE_ALONG: f32 = 0.2;
const SLOPE_ACROSS: f32 = 1.1;

/// The share of its move that each reached node makes, given how far the push would take it.
pub(super) fn shares(
    push: &Push,
    zones: &ZoneField,
    layout: &Layout,
    reached: &[Reached],
    pushes: &[f32],
) -> Vec<f32> {
    let frame = &push.frame;
    let (around_contact, skin_depth) = (
        layout.weights(frame.origin),
        layout.cell().dot(frame.inward.abs()),
    );
    let mut held = vec![0.0; layout.node_count()];
    for (at, &pushed) in reached.iter().zip(pushes) {
        let is_pressed =
            frame.depth(at.position) < skin_depth && push.die.presses(frame.column(at.position));
        if !is_pressed {
            let share = (push.stiffness / zones.stiffness_at(at.position)).sqrt();
            held[at.node] = pushed.max(0.0) * (1.0 - share).max(0.0);
        }
    }
    around_contact
        .iter()
        .for_each(|&(node, _)| held[node] = 0.0);

    // Each of the impacts that make up a crash has its part of the slope.
    let part = (push.contact.1 - push.contact.0) / push.contact.1.max(f32::MIN_POSITIVE);
    let room = |way: f32| {
        let along = (frame.inward * way).max(Vec3::ZERO);
        layout.cell() * part
            / (1.0 / SLOPE_ACROSS + along * (1.0 / SLOPE_ALONG - 1.0 / SLOPE_ACROSS))
    };
    let (rising, falling, corners) = (room(1.0), room(-1.0), layout.corners(0));
    for at in reached {
        for axis in (0..3).filter(|&axis| layout.node(at.node)[axis] > 0) {
            held[at.node] = held[at.node].min(held[at.node - corners[1 << axis]] + rising[axis]);
        }
    }
    for at in reached.iter().rev() {
        for axis in (0..3).filter(|&axis| layout.node(at.node)[axis] + 1 < layout.counts()[axis]) {
            held[at.node] = held[at.node].min(held[at.node + corners[1 << axis]] + falling[axis]);
        }
    }
    let each = reached.iter().zip(pushes);
    each.map(|(at, pushed)| 1.0 - held[at.node] / pushed.max(f32::MIN_POSITIVE))
        .collect()
}

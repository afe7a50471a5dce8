//! Finding the metal that a hit lands on.

use glam::Vec3;

use crate::Lattice;

/// Metal this share as deep as the dent in front of it still counts as that dent's skin.
const STILL_SKIN: f32 = 0.8;

/// A hit with less than this share of the body ahead of it, along its line, points out of the body.
const LEAST_AHEAD: f32 = 0.1;

/// The rest position of the metal that a hit at `point` meets, or `None` if it points away from
/// the body. The point may lie on the undamaged skin, on the dented one, or short of both, as they
/// would be if the body were not bent.
pub(crate) fn rest_point(lattice: &Lattice, point: Vec3, inward: Vec3) -> Option<Vec3> {
    let skin = lattice.layout().skin();
    let touching = skin.grown(lattice.layout().cell_size() / 4.0);
    let is_leaving = |(enter, leave): (f32, f32)| leave < (leave - enter) * LEAST_AHEAD;
    if point.dot(inward) > touching.span(inward).1
        || touching.crossing(point, inward).is_some_and(is_leaving)
    {
        return None;
    }
    let on_skin = |point: Vec3| {
        let short_by = match skin.crossing(point, inward) {
            Some((enter, _)) if !touching.contains(point) => enter,
            _ => skin.span(inward).0 - point.dot(inward),
        };
        point + inward * short_by.max(0.0)
    };
    let undamaged = on_skin(point);
    let dented = on_skin(origin_of(lattice, undamaged));

    // Everything outside a dented skin has moved as far as the skin, and everything inside less.
    // So a point that has moved much less than the metal now at it must be on the dented skin.
    let depth_at = |point| lattice.dent_at(point).dot(inward);
    let level = dented + inward * (undamaged - dented).dot(inward);
    let lands_on_box = !skin
        .grown(-lattice.layout().cell_size() / 8.0)
        .contains(dented);
    let landed = if lands_on_box || depth_at(level) < STILL_SKIN * depth_at(dented) {
        dented
    } else {
        level
    };
    // Where an earlier hit has swept all the metal off this line, the hit follows it.
    Some(if touching.contains(landed) {
        landed
    } else {
        undamaged
    })
}

/// Where the metal that is now at `point` came from.
fn origin_of(lattice: &Lattice, point: Vec3) -> Vec3 {
    // Damped, because the plain iteration overshoots where metal is stretched.
    (0..32).fold(point, |guess, _| {
        guess + (point - guess - lattice.dent_at(guess)) * 0.6
    })
}

//! Telling how far a model has moved from its body's origin, by its boxes before and after.

use glam::Vec3;

use crate::{Bounds, Layout};

/// Two faces this close are the same one, as a share of the body's length.
const SAME_FACE: f32 = 0.0002;
/// A layout knows its collision's faces only to a 255th of the skin's size. This allows for two.
const SAME_COLLISION: f32 = 2.0 / 255.0;

/// `meshes` are the boxes of the meshes that the model has now.
pub(super) fn shift(old: &Layout, new: &Layout, meshes: &[Bounds]) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|axis| shift_along(axis, old, new, meshes)))
}

/// A move shifts both ends of the skin's box alike, and a mesh that comes or goes shifts one.
/// After both edits, it takes other evidence to tell which end shows the move.
fn shift_along(axis: usize, old: &Layout, new: &Layout, meshes: &[Bounds]) -> f32 {
    let ends = |of: Bounds| [of.min[axis], of.max[axis]];
    let moves = |from: Bounds, to: Bounds| [0, 1].map(|end| ends(to)[end] - ends(from)[end]);
    let size = old.skin().size().max(new.skin().size());
    let is_same = |a: f32, b: f32| (a - b).abs() <= SAME_FACE * size.max_element();
    let [low, high] = moves(old.skin(), new.skin());
    if is_same(low, high) {
        return (low + high) / 2.0;
    }

    // Where a mesh was added, the ones that used to end the box are still there.
    let is_found = |shift: &f32| {
        let has_end = |end: usize| {
            let moved = ends(old.skin())[end] + shift;
            meshes.iter().any(|mesh| is_same(ends(*mesh)[end], moved))
        };
        has_end(0) && has_end(1)
    };
    // The collision shapes are often left as they were, but tell the move only roughly.
    let is_close = |a: f32, b: f32| (a - b).abs() <= SAME_COLLISION * size[axis];
    let [shape_low, shape_high] = moves(old.collision(), new.collision());
    let by_shapes = is_close(shape_low, shape_high).then_some((shape_low + shape_high) / 2.0);
    let agrees = |shift: &f32| by_shapes.is_some_and(|by_shapes| is_close(*shift, by_shapes));

    let likely = [0.0, low, high].into_iter();
    let to_meshes = meshes.iter().map(|mesh| moves(old.skin(), *mesh)[0]);
    let guess = (likely
        .clone()
        .chain(to_meshes)
        .filter(agrees)
        .find(is_found))
    .or_else(|| likely.clone().find(agrees))
    .or((is_same(low, 0.0) || is_same(high, 0.0)).then_some(0.0))
    .or(by_shapes)
    .or_else(|| likely.clone().find(is_found));
    guess.unwrap_or(match axis {
        // Vehicles are symmetrical, and what is added goes on top.
        0 => (low + high) / 2.0,
        _ if low * high < 0.0 => 0.0,
        1 => low,
        _ if low.abs() < high.abs() => low,
        _ => high,
    })
}

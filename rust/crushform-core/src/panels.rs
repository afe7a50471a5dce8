//! Panels that move on a body: doors, lids and turrets.
//!
//! The lattice holds a panel's dents at the place where the panel rests, whatever its pose now.

use glam::{Affine3A, Mat3A, Quat, Vec3};

use crate::{Bounds, Lattice};

/// A panel shorter than this share of the body, such as a track's link, takes no hit of its own.
const SMALLEST: f32 = 0.15;
/// A hit this near a panel's box, as a share of the panel's size, is on the panel.
const REACH: f32 = 0.04;

/// A panel that is not where it rests.
#[derive(Clone, Copy, Debug)]
pub struct Moved {
    /// Its box at rest.
    pub rest: Bounds,
    /// From where it is now to where it rests, in the body's frame.
    pub to_rest: Affine3A,
}

/// The one of these panels that a hit at `point` lands on.
pub fn hit(lattice: &Lattice, panels: &[Moved], point: Vec3) -> Option<Moved> {
    let smallest = SMALLEST * lattice.layout().skin().size().length();
    let miss = |panel: &Moved| {
        let (at, size) = (
            panel.to_rest.transform_point3(point),
            panel.rest.size().length(),
        );
        let off = |at: Vec3| panel.rest.closest_point(at).distance(at);
        // The point may be on the dented metal.
        let miss = off(at).min(off(
            at - lattice.displacement_at(panel.rest.closest_point(at))
        ));
        (size >= smallest && miss <= REACH * size).then_some((miss, *panel))
    };
    let nearest = panels
        .iter()
        .filter_map(miss)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, panel)| panel)
}

/// Whether a panel that has turned from the box `rest` to the box `now` has shut, so that it should
/// rest there. `hull` is the box of the body's main mesh.
pub fn has_shut(rest: Bounds, now: Bounds, hull: Bounds) -> bool {
    let overhang = |panel: Bounds| {
        (hull.min - panel.min)
            .max(panel.max - hull.max)
            .max(Vec3::ZERO)
    };
    // A turret stands clear of the hull however it turns, and so never shuts.
    overhang(now).element_sum() < 0.75 * overhang(rest).element_sum() - 0.001
}

/// Takes a contact of a body that only stands in for the car, such as a ball, to the car's `skin`.
/// The direction points into the car.
pub fn onto_skin(skin: Bounds, point: Vec3, direction: Vec3) -> Moved {
    let near = skin.closest_point(point);
    let entry = skin
        .crossing(near, direction)
        .map_or(0.0, |(enter, _)| enter);
    Moved {
        rest: skin,
        to_rest: Affine3A::from_translation(near + direction * entry - point),
    }
}

/// Makes one panel of all that have moved just as the largest has, such as a model that leans.
pub fn join_with_largest(panels: &mut Vec<Moved>) {
    let size = |panel: &Moved| panel.rest.size().length();
    let Some(mut whole) = panels
        .iter()
        .copied()
        .max_by(|a, b| size(a).total_cmp(&size(b)))
    else {
        return;
    };
    let to_rest = whole.to_rest;
    for panel in panels.extract_if(.., |it| it.to_rest.abs_diff_eq(to_rest, 1e-3)) {
        whole.rest = whole.rest.union(panel.rest);
    }
    panels.push(whole);
}

/// A model that turns by more than this, in radians, has been put another way round.
const MOST_LEAN: f32 = 1.1;

/// Whether the body's main mesh only leans, as a script tilts a car in a bend or a bike on its side.
/// `moved` takes it from its rest, where its box is `rest`, to where it is.
pub fn only_leans(rest: Bounds, moved: Affine3A) -> bool {
    let axes = moved.matrix3;
    let is_rigid =
        (axes.transpose() * axes).abs_diff_eq(Mat3A::IDENTITY, 0.02) && axes.determinant() > 0.0;
    let cosine = (axes.x_axis.x + axes.y_axis.y + axes.z_axis.z - 1.0) / 2.0;
    let travel = moved
        .transform_point3(rest.center())
        .distance(rest.center());
    is_rigid
        && !axes.abs_diff_eq(Mat3A::IDENTITY, 1e-4)
        && cosine > libm::cosf(MOST_LEAN)
        && travel < rest.size().length() / 3.0
}

/// The turn that stands a pose upright, if it is tilted from the nearest pose that is.
pub fn levelling(pose: Mat3A) -> Option<Quat> {
    let axes =
        [pose.x_axis, pose.y_axis, pose.z_axis].map(|axis| Vec3::from(axis).normalize_or_zero());
    let up = axes
        .into_iter()
        .max_by(|a, b| a.y.abs().total_cmp(&b.y.abs()))?;
    (0.5..0.9999)
        .contains(&up.y.abs())
        .then(|| Quat::from_rotation_arc(up * up.y.signum(), Vec3::Y))
}

//! Feeling out the shape of what was hit. Contact points cannot tell a wall from a pole.

use glam::{Vec2, Vec3};

use super::{Blow, Probed};
use crate::frame::Frame;
use crate::imprint::{Patch, SIDE};
use crate::ray::RayHit;
use crate::{Bounds, DentSettings, Footprint, Imprint, Layout};

/// The most that a narrow object multiplies the barrier speed. It fits NHTSA test 7523, in which a
/// pole left 394 mm in a sedan's side at 8.92 m/s.
pub(crate) const MAX_NARROWNESS: f32 = 1.5;
/// Rays a side in the search for the collider's outline.
const SEARCH_SIDE: usize = 5;
/// Rays spent on finding each edge of the outline. Each halves the error.
const EDGE_RAYS: usize = 5;
/// A surface that faces the push less than this cosine only grazes: the floor beside a wall.
const GRAZING: f32 = 0.15;
/// How far beside the contact to look when no ray through it finds the collider, in metres.
const BESIDE: f32 = 0.02;
/// A ray exactly along the seam of two blocks meets their sides, or nothing. Rays are nudged off
/// round numbers, and one that grazes is tried once more. In metres.
const NUDGES: [Vec2; 2] = [Vec2::new(0.0013, 0.0007), Vec2::new(-0.0029, -0.0037)];

/// The scene of a blow, in the body's frame at the time of the contact.
pub struct Target<'a> {
    /// The boxes of the body's own collision shapes.
    pub hull: &'a [Bounds],
    /// How far the two may overlap: rays start behind that.
    pub overlap: f32,
    /// The first point of the collider on the way from one point to another.
    pub cast: &'a mut dyn FnMut(Vec3, Vec3) -> Option<RayHit>,
}

/// Probes the collider of `blow`, for a barrier speed of about `speed`.
///
/// `None` for scenery that has no surface facing the blow: the engine has caught the body on an inner
/// edge of a smooth floor.
pub(crate) fn probe(
    blow: &Blow,
    speed: f32,
    target: &mut Target,
    layout: &Layout,
    settings: &DentSettings,
) -> Option<Probed> {
    let depth_at = |factor: f32| {
        settings
            .depth_at(speed * factor)
            .min(settings.furthest_along(layout.skin(), blow.direction))
            .max(layout.cell_size() / 8.0)
    };
    let (relief, likely_depth) = (depth_at(MAX_NARROWNESS), depth_at(1.4));
    let (hull, overlap) = (target.hull, target.overlap);
    let mut setback = |frame: &Frame, column: Vec2| {
        let reach = frame.inward * (overlap + relief);
        for nudge in NUDGES {
            let at = frame.point(column + nudge);
            let hit = (target.cast)(at + reach, at - reach)?;
            if hit.normal.dot(frame.inward).abs() > GRAZING {
                return Some(-frame.depth(hit.point));
            }
        }
        None
    };

    let body = hull.iter().copied().fold(layout.skin(), Bounds::union);
    let mut frame = Frame::new(blow.point, blow.direction);
    let columns: Vec<Vec2> = blow
        .points
        .iter()
        .map(|&point| frame.column(point))
        .collect();
    let mut search = |columns: &mut dyn Iterator<Item = Vec2>| -> Vec<(Vec2, f32)> {
        columns
            .filter_map(|column| Some((column, setback(&frame, column)?)))
            .collect()
    };
    let mut found = search(&mut [Vec2::ZERO].into_iter().chain(columns.iter().copied()));
    if found.is_empty() {
        // Contacts on the collider's very edge.
        let around = Patch {
            min: Vec2::splat(-BESIDE),
            max: Vec2::splat(BESIDE),
        };
        found = search(&mut around.columns(3));
    }
    // The centre of pressure can fall between two prongs; then the foremost contact leads.
    let foremost = found.iter().map(|found| found.1).fold(f32::MAX, f32::min);
    let imprint = match found
        .iter()
        .find(|found| found.1 <= foremost + likely_depth / 4.0)
    {
        Some(&(lead, level)) => {
            frame.origin = frame.point(lead);
            let mut touch = |column| {
                setback(&frame, column)
                    .map(|s| s - level)
                    .filter(|s| (-relief / 2.0..=relief).contains(s))
                    .map(|s| s.max(0.0))
            };
            let (min, max) = frame.outline(&body.grown(layout.cell_size()));
            let contacts = found.iter().map(|found| found.0 - lead);
            let patch = outline(Patch { min, max }, contacts, &mut |column| {
                touch(column).is_some()
            });
            // A prong may stand between two samples, so each contact counts at the nearest.
            let reach = patch.size() / (2 * (SIDE - 1)) as f32;
            Imprint::new(patch, relief, |column| {
                let near = found
                    .iter()
                    .filter(|found| (found.0 - lead - column).abs().cmple(reach).all());
                let setbacks = near.map(|found| (found.1 - level).max(0.0));
                setbacks.chain(touch(column)).reduce(f32::min)
            })
        }
        None if blow.is_scenery => return None,
        // No ray finds the collider, so it is taken as flat between its contacts.
        None => Imprint::new(
            columns.into_iter().fold(Patch::CONTACT, Patch::including),
            relief,
            |_| Some(0.0),
        ),
    };

    let near = |shape: &&Bounds| {
        shape.span(frame.inward).0 <= frame.origin.dot(frame.inward) + likely_depth
    };
    let face = hull
        .iter()
        .filter(near)
        .copied()
        .reduce(Bounds::union)
        .unwrap_or(body);
    let narrowness = narrowness(&frame, &imprint, &face, likely_depth, settings.dent_radius);
    Some(Probed {
        point: frame.origin,
        footprint: Footprint::Imprint(imprint),
        narrowness,
    })
}

/// The smallest patch of `whole` around the columns that touch.
pub(super) fn outline(
    whole: Patch,
    contacts: impl Iterator<Item = Vec2>,
    touches: &mut dyn FnMut(Vec2) -> bool,
) -> Patch {
    let mut touched = vec![Vec2::ZERO];
    touched.extend(
        contacts
            .chain(whole.columns(SEARCH_SIDE))
            .filter(|&column| touches(column)),
    );
    let spacing = whole.size() / (SEARCH_SIDE - 1) as f32;
    let mut patch = Patch::CONTACT;
    for outward in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let furthest = |a: Vec2, &b: &Vec2| {
            if b.dot(outward) > a.dot(outward) {
                b
            } else {
                a
            }
        };
        let mut inside = touched.iter().fold(Vec2::ZERO, furthest);
        let mut outside = whole.closest(inside + outward * spacing);
        for _ in 0..if outside == inside { 0 } else { EDGE_RAYS } {
            let middle = (inside + outside) / 2.0;
            if touches(middle) {
                inside = middle
            } else {
                outside = middle
            }
        }
        patch = patch.including(inside);
    }
    patch
}

/// √(the area of the body's face ÷ the area touched, grown by half of `dent_radius`).
fn narrowness(
    frame: &Frame,
    imprint: &Imprint,
    body: &Bounds,
    depth: f32,
    dent_radius: f32,
) -> f32 {
    let (patch, pressed) = (imprint.patch(), imprint.pressed(depth));
    let body_setback = |column| {
        body.crossing(frame.point(column), frame.inward)
            .map(|(enter, _)| enter)
    };
    let level = body.span(frame.inward).0 - frame.origin.dot(frame.inward);
    let level = body_setback(Vec2::ZERO).unwrap_or(level);
    let touched = patch
        .columns(25)
        .filter(|&column| {
            body_setback(column)
                .is_some_and(|s| (s - level).max(0.0) < patch.interpolate(&pressed, column))
        })
        .fold(Patch::CONTACT, Patch::including);

    let (min, max) = frame.outline(body);
    let grown =
        (touched.max + dent_radius / 2.0).min(max) - (touched.min - dent_radius / 2.0).max(min);
    let size = body.size();
    let face = Vec3::new(size.y * size.z, size.z * size.x, size.x * size.y)
        .dot(frame.inward * frame.inward);
    (face / grown.max(Vec2::splat(1e-4)).element_product())
        .sqrt()
        .clamp(1.0, MAX_NARROWNESS)
}

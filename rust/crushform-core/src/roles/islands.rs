//! Tells apart the wheels that share one mesh.

use glam::Affine3A;

use super::wheels::fits_inside;
use crate::Bounds;
use crate::subdivide::Triangles;

/// The boxes of the parts of a surface that stand clear of each other.
pub fn islands(triangles: &Triangles) -> Vec<Bounds> {
    let faces = triangles.faces();
    let boxes = faces.filter_map(|corners| Bounds::around(&corners, Affine3A::IDENTITY));
    joined(boxes.filter(Bounds::is_finite), touch)
}

/// Joins the islands of several surfaces, in the body's frame, so that a tyre takes in its rim.
pub fn wheels_among(islands: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    joined(islands, |a, b| {
        touch(a, b) || fits_inside(a, b) || fits_inside(b, a)
    })
}

fn touch(a: Bounds, b: Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

fn joined(
    boxes: impl Iterator<Item = Bounds>,
    belong_together: impl Fn(Bounds, Bounds) -> bool,
) -> Vec<Bounds> {
    let mut apart: Vec<Bounds> = Vec::new();
    for mut next in boxes {
        while let Some(at) = apart.iter().rposition(|it| belong_together(*it, next)) {
            next = next.union(apart.swap_remove(at));
        }
        apart.push(next);
    }
    apart
}

//! Sums up a mesh's vertices, so that it can be judged in any pose without reading them again.

use glam::{IVec3, Vec2, Vec3};

/// The points that reach furthest, in 98 directions. However they are turned, their box is within
/// a few percent of that of all the points, whereas a turned box grows by up to three quarters.
pub fn outline(points: &[Vec3]) -> Vec<Vec3> {
    let points: Vec<Vec3> = points
        .iter()
        .copied()
        .filter(|point| point.is_finite())
        .collect();
    let Some(&first) = points.first() else {
        return Vec::new();
    };
    // One of each opposite pair, on the surface of a cube five steps wide.
    let axes = (0..62)
        .map(|n| IVec3::new(n / 25, n / 5 % 5, n % 5) - 2)
        .filter(|axis| axis.abs().max_element() == 2);
    let mut outline = Vec::new();
    for axis in axes.map(|axis| axis.as_vec3()) {
        let (mut low, mut high) = ((axis.dot(first), first), (axis.dot(first), first));
        for &point in &points {
            let reach = axis.dot(point);
            if reach < low.0 {
                low = (reach, point);
            } else if reach > high.0 {
                high = (reach, point);
            }
        }
        for (_, point) in [low, high] {
            if !outline.contains(&point) {
                outline.push(point);
            }
        }
    }
    outline
}

/// The axes along which an outline looks round.
pub fn axles(outline: &[Vec3]) -> Vec<usize> {
    let min = outline
        .iter()
        .fold(Vec3::INFINITY, |min, point| min.min(*point));
    let max = outline
        .iter()
        .fold(Vec3::NEG_INFINITY, |max, point| max.max(*point));
    let is_axle = |axis: &usize| {
        let in_unit_box = outline
            .iter()
            .map(|point| (2.0 * point - min - max) / (max - min));
        fills_circle(
            in_unit_box.map(|point| Vec2::new(point[(axis + 1) % 3], point[(axis + 2) % 3])),
        )
    };
    (0..3).filter(is_axle).collect()
}

/// Whether no point is in a corner of the square from -1 to 1, and some lie towards each.
fn fills_circle(points: impl Iterator<Item = Vec2>) -> bool {
    let mut corners = [false; 4];
    for point in points {
        if point.length() > 1.12 {
            return false;
        }
        if point.abs().element_sum() > 1.25 {
            corners[usize::from(point.x > 0.0) + 2 * usize::from(point.y > 0.0)] = true;
        }
    }
    corners == [true; 4]
}

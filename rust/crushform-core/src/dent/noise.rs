//! Irregularity that is fixed to the body, and the same on every machine.

use glam::{IVec3, Vec3};

/// Three independent values from −1 to 1, straight between random knots one unit apart. The kinks
/// at the knots suit sheet metal better than smooth noise does.
pub(crate) fn kinked(at: Vec3) -> Vec3 {
    // Turned, so that the kinks follow none of the body's axes.
    let at = Vec3::new(
        at.dot(Vec3::new(0.90, 0.31, -0.30)),
        at.dot(Vec3::new(-0.21, 0.92, 0.33)),
        at.dot(Vec3::new(0.38, -0.23, 0.90)),
    );
    let (first, high) = (at.floor().as_ivec3(), at - at.floor());
    let sides = [1.0 - high, high];
    (0..8)
        .map(|i: usize| {
            let (x, y, z) = (i & 1, i >> 1 & 1, i >> 2);
            let corner = first.wrapping_add(IVec3::new(x as i32, y as i32, z as i32));
            knot(corner) * (sides[x].x * sides[y].y * sides[z].z)
        })
        .sum()
}

fn knot(at: IVec3) -> Vec3 {
    let bits = xxhash_rust::xxh3::xxh3_64(at.to_array().map(i32::to_le_bytes).as_flattened());
    Vec3::from_array([0, 16, 32].map(|shift| f32::from((bits >> shift) as i16))) / 32768.0
}

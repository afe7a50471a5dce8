//! Steam and smoke from a crushed engine bay.

use glam::{Vec3, Vec4};

use crate::Lattice;
use crate::model::Facing;

/// The shares of the body's length that its engine's end has lost when it begins to steam, when the
/// steam begins to darken, and when it is all smoke. A sedan loses 0.1 at 57 km/h.
const STEAMS_AT: f32 = 0.04;
const DARKENS_AT: f32 = 0.105;
const BLACK_AT: f32 = 0.17;
/// sRGB, and the opacity of one puff.
const WISP: Vec4 = Vec4::new(0.95, 0.96, 0.97, 0.1);
const STEAM: Vec4 = Vec4::new(0.95, 0.96, 0.97, 0.32);
const SOOT: Vec4 = Vec4::new(0.13, 0.13, 0.14, 0.6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoke {
    /// On the dented body, in its frame.
    pub at: Vec3,
    pub colour: Vec4,
    /// The width of a full-grown puff, in metres.
    pub size: f32,
}

/// `None` while the engine is sound. Where nothing tells the ends apart, the worse one holds it.
pub fn smoke(lattice: &Lattice, facing: &Facing) -> Option<Smoke> {
    let ends = match facing.engine_end {
        Some(end) => [end; 2],
        None => [facing.front, -facing.front],
    };
    let crushes = ends.map(|end| (end, crush(lattice, end)));
    let (end, crush) = crushes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let past = |from: f32, to: f32| ((crush - from) / (to - from)).clamp(0.0, 1.0);
    let steam = WISP.lerp(STEAM, past(STEAMS_AT, DARKENS_AT));
    let size = lattice.layout().skin().size();
    let bay = lattice.layout().skin().center() + (end * 0.38 + Vec3::Y * 0.05) * size;
    (crush >= STEAMS_AT).then(|| Smoke {
        at: bay + lattice.displacement_at(bay),
        colour: steam.lerp(SOOT, past(DARKENS_AT, BLACK_AT)),
        size: size.dot(end.abs()) * (0.3 + 0.25 * past(STEAMS_AT, BLACK_AT)),
    })
}

/// How much nearer the body's middle an end has come, as a share of the body's length. The squares
/// are averaged, so that a pole's notch counts for more than its width.
fn crush(lattice: &Lattice, end: Vec3) -> f32 {
    const ACROSS: [f32; 7] = [-0.36, -0.24, -0.12, 0.0, 0.12, 0.24, 0.36];
    let skin = lattice.layout().skin();
    let moved = |point| point + lattice.displacement_at(point);
    let lost = |across: f32| {
        let middle = skin.center() + (end.cross(Vec3::Y) * across - Vec3::Y * 0.1) * skin.size();
        let reach = end * skin.size() / 2.0;
        (0.5 - moved(middle + reach).distance(moved(middle)) / (2.0 * reach.length())).max(0.0)
    };
    let squares = ACROSS.map(|across| lost(across).powi(2));
    (squares.iter().sum::<f32>() / ACROSS.len() as f32).sqrt()
}

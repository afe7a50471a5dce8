//! How the editor and the debug view show a zone.

use glam::Vec3;

use super::{PlacedZone, Zone, ZoneField};
use crate::{Layout, Settings};

/// sRGB colours, evenly spaced in log stiffness from 0.25 to 4.
const RAMP: [Vec3; 7] = [
    Vec3::new(0.0, 0.0, 1.0),
    Vec3::new(0.0, 0.5, 1.0),
    Vec3::new(0.0, 1.0, 0.8),
    Vec3::new(0.0, 1.0, 0.0),
    Vec3::new(1.0, 1.0, 0.0),
    Vec3::new(1.0, 0.5, 0.0),
    Vec3::new(1.0, 0.0, 0.0),
];

/// Blue at 0.25 and below, green at 1, and through yellow and orange to red at 4 and above.
pub fn colour(stiffness: f32) -> Vec3 {
    let at = (libm::log2f(stiffness.clamp(0.25, 4.0)) + 2.0) * 1.5;
    let below = (at as usize).min(RAMP.len() - 2);
    RAMP[below].lerp(RAMP[below + 1], at - below as f32)
}

/// What a zone that reaches past the lattice says.
pub const OUTSIDE: &str =
    "outside the lattice. Move the zone, increase\nlattice_margin, or set explicit_bounds";

/// A zone's multiplier, and any depth cap.
pub fn detail(zone: &Zone) -> String {
    let short = |value: f64| (value * 1000.0).round() / 1000.0;
    let mut detail = format!("×{}", short(zone.stiffness));
    if zone.max_depth > 0.0 {
        detail += &format!(", at most {} m", short(zone.max_depth));
    }
    detail
}

/// Plain text: the zone's name, its [`detail`], and any trouble.
pub fn label(placed: &PlacedZone) -> String {
    let mut label = format!("{} {}", placed.zone.name, detail(placed.zone))
        .trim_start()
        .to_owned();
    if placed.is_outside {
        label.extend(["\n", OUTSIDE]);
    }
    label
}

/// The position and stiffness of every node, or of those in and next to one zone and its twin.
pub fn heatmap(settings: &Settings, layout: &Layout, around: Option<usize>) -> Vec<(Vec3, f32)> {
    let field = ZoneField::new(settings, layout);
    let mut near = settings.zones.placed(layout);
    near.retain(|placed| Some(placed.index) == around);
    let is_near = |point: &Vec3| {
        let holds = |placed: &PlacedZone| placed.bounds.grown(layout.cell_size()).contains(*point);
        around.is_none() || near.iter().any(holds)
    };
    (0..layout.node_count())
        .map(|node| layout.position(node))
        .filter(is_near)
        .map(|point| (point, field.stiffness_at(point)))
        .collect()
}

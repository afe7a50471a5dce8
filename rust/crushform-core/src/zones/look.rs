//! How the editor and the debug view show a zone.

use glam::Vec3;

use super::PlacedZone;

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

/// Plain text: the zone's name, its multiplier, any depth cap, and any trouble.
pub fn label(placed: &PlacedZone) -> String {
    let (zone, short) = (placed.zone, |value: f64| (value * 1000.0).round() / 1000.0);
    let mut label = format!("{} ×{}", zone.name, short(zone.stiffness))
        .trim_start()
        .to_owned();
    if zone.max_depth > 0.0 {
        label += &format!(", at most {} m", short(zone.max_depth));
    }
    if placed.is_outside {
        label += "\noutside the lattice: move it, widen\nlattice_margin, or set explicit_bounds";
    }
    label
}

//! Stiffness zones: boxes in the body's frame that make hits there shallower or deeper.

mod field;
mod look;
mod placed;
mod starting;

pub use crate::zone_list::{MAX_ZONES, Zone, ZoneError, Zones};
pub(crate) use field::Caps;
pub use field::ZoneField;
pub use look::{OUTSIDE, colour, detail, heatmap, label};
pub use placed::PlacedZone;
pub use starting::{new_bounds, usual};

/// The presets that a project starts with: a name, a stiffness and a depth cap.
pub const PRESETS: [(&str, f64, f64); 4] = [
    ("Frame", 3.0, 0.0),
    ("Cabin", 2.0, 0.12),
    ("Crumple", 0.5, 0.0),
    ("Neutral", 1.0, 0.0),
];

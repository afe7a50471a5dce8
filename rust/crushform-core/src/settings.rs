//! A checked profile: what the rules read.

use glam::Vec3;

use crate::Bounds;
use crate::zone_list::Zones;

/// Hits from one side total at most this share of the body's thickness.
pub(crate) const MAX_SHARE_OF_THICKNESS: f32 = 0.45;
/// A flat sheet counts as this share of its diagonal thick.
const THINNEST: f32 = 0.02;

/// Made by [`Profile::check`](crate::Profile::check), so every value is finite and in range.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub dents: DentSettings,
    pub lattice: LatticeSettings,
    pub paint: PaintSettings,
    pub dirt: DirtSettings,
    pub zones: Zones,
    pub reports: ReportSettings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DentSettings {
    pub enabled: bool,
    pub min_impact_speed: f32,
    pub depth_per_speed: f32,
    pub dent_radius: f32,
    /// `None` is automatic: only the size of the body limits a dent.
    pub max_displacement: Option<f32>,
    pub fold_amplitude: f32,
}

impl DentSettings {
    /// Lasting crush from meeting a rigid barrier (Campbell, SAE 740565).
    pub fn depth_at(&self, barrier_speed: f32) -> f32 {
        (barrier_speed - self.min_impact_speed).clamp(0.0, f32::MAX) * self.depth_per_speed
    }

    /// No hit moves a point of this skin further than this, whatever its direction.
    pub fn furthest(&self, skin: Bounds) -> f32 {
        (self.max_displacement).unwrap_or_else(|| automatic_limits(skin).length())
    }

    /// No hit along a unit direction goes deeper than this into this skin.
    pub fn furthest_along(&self, skin: Bounds, direction: Vec3) -> f32 {
        let automatic = || (automatic_limits(skin) / direction.abs()).min_element();
        (self.max_displacement).unwrap_or_else(automatic)
    }
}

fn automatic_limits(skin: Bounds) -> Vec3 {
    let size = skin.size();
    size.max(Vec3::splat(size.length() * THINNEST)) * MAX_SHARE_OF_THICKNESS
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LatticeSettings {
    /// 0 is automatic.
    pub cell_size: f32,
    pub margin: f32,
    pub explicit_bounds: Option<Bounds>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintSettings {
    pub dent_abrasion: f32,
    pub min_abrasion_depth: f32,
    pub max_paint_wear: f32,
    pub min_scrape_speed: f32,
    pub scrape_rate: f32,
    pub scratch_rate: f32,
    pub scrape_radius: f32,
    pub max_scratch: f32,
}

impl PaintSettings {
    /// Paint lost when a point's distance from rest grows from `before` to `after` metres.
    pub fn dent_wear(&self, before: f32, after: f32) -> f32 {
        let worn_from = before.max(self.min_abrasion_depth);
        (after - worn_from).max(0.0) * self.dent_abrasion
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DirtSettings {
    pub enabled: bool,
    pub dust_rate: f32,
    pub mud_rate: f32,
    pub snow_rate: f32,
    pub wet_rate: f32,
    pub dry_rate: f32,
    pub rub_rate: f32,
}

/// How slides are reported. These belong to the project, not to a profile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReportSettings {
    /// Seconds between the reports of one slide. Fewer cost more events and uploads.
    pub interval: f32,
    /// The most seconds that one report counts.
    pub max_scrape_dt: f32,
}

impl ReportSettings {
    pub const DEFAULT_INTERVAL: f64 = 0.1;
    pub const DEFAULT_MAX_SCRAPE_DT: f64 = 0.25;
}

impl Default for ReportSettings {
    fn default() -> Self {
        Self {
            interval: Self::DEFAULT_INTERVAL as f32,
            max_scrape_dt: Self::DEFAULT_MAX_SCRAPE_DT as f32,
        }
    }
}

//! A profile as its author wrote it, with every default, and its check.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::zones::{Zone, ZoneError, Zones};
use crate::{
    Cuboid, DentSettings, DirtSettings, LatticeSettings, PaintSettings, ReportSettings, Settings,
};

/// The tunables of one kind of body, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub dents: bool,
    pub min_impact_speed: f64,
    pub depth_per_speed: f64,
    pub dent_radius: f64,
    pub max_displacement: f64,
    pub fold_amplitude: f64,
    pub cell_size: f64,
    pub lattice_margin: f64,
    pub use_explicit_bounds: bool,
    pub explicit_bounds: Cuboid,
    pub dent_abrasion: f64,
    pub min_abrasion_depth: f64,
    pub max_paint_wear: f64,
    pub min_scrape_speed: f64,
    pub scrape_rate: f64,
    pub scratch_rate: f64,
    pub scrape_radius: f64,
    pub max_scratch: f64,
    pub dirt: bool,
    pub dust_rate: f64,
    pub mud_rate: f64,
    pub snow_rate: f64,
    pub wet_rate: f64,
    pub dry_rate: f64,
    pub rub_rate: f64,
    /// The inspector leaves an entry empty until it is filled.
    pub zones: Vec<Option<Zone>>,
}

impl Default for Profile {
    /// A sedan. The depth law fits NHTSA test 10146: 456 mm of crush from 15.86 m/s.
    fn default() -> Self {
        Self {
            dents: true,
            min_impact_speed: 2.5,
            depth_per_speed: 0.035,
            dent_radius: 0.3,
            max_displacement: 0.0,
            fold_amplitude: 0.03,
            cell_size: 0.0,
            lattice_margin: 0.1,
            use_explicit_bounds: false,
            explicit_bounds: Cuboid::default(),
            dent_abrasion: 0.2,
            min_abrasion_depth: 0.03,
            max_paint_wear: 0.2,
            min_scrape_speed: 1.5,
            scrape_rate: 0.05,
            scratch_rate: 0.05,
            scrape_radius: 0.3,
            max_scratch: 0.033,
            dirt: true,
            dust_rate: 0.015,
            mud_rate: 0.06,
            snow_rate: 0.04,
            wet_rate: 0.1,
            dry_rate: 0.02,
            rub_rate: 1.0,
            zones: Vec::new(),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Profile::default().check().0
    }
}

/// A value that cannot work, and how to fix it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProfileError {
    #[error(
        "The profile's {name} is {value}. Set it between {} and {}. Until then, {default} is \
         used.",
        range.start(), range.end()
    )]
    OutOfRange {
        name: &'static str,
        value: f64,
        range: RangeInclusive<f64>,
        default: f64,
    },
    #[error(
        "The profile's explicit_bounds has no volume. Give it a finite size above 0 on each axis, \
         or disable use_explicit_bounds. Until then, the lattice is fitted to the body."
    )]
    EmptyBounds,
    #[error(transparent)]
    Zone(#[from] ZoneError),
}

/// The longest length that a profile may hold, in metres.
const LONGEST: f64 = 100.0;

impl Profile {
    /// The settings to run with, in which each bad value has its default, and what was bad.
    pub fn check(&self) -> (Settings, Vec<ProfileError>) {
        let defaults = Self::default();
        let mut errors = Vec::new();
        macro_rules! checked {
            ($name:ident, $range:expr) => {{
                let (value, default, range) = (self.$name, defaults.$name, $range);
                if range.contains(&value) {
                    value as f32
                } else {
                    let name = stringify!($name);
                    errors.push(ProfileError::OutOfRange {
                        name,
                        value,
                        range,
                        default,
                    });
                    default as f32
                }
            }};
        }
        let (zones, zone_errors) = Zones::check(&self.zones);
        let mut settings = Settings {
            zones,
            dents: DentSettings {
                enabled: self.dents,
                min_impact_speed: checked!(min_impact_speed, 0.0..=10_000.0),
                depth_per_speed: checked!(depth_per_speed, 0.0..=LONGEST),
                dent_radius: checked!(dent_radius, 0.001..=LONGEST),
                max_displacement: Some(checked!(max_displacement, 0.0..=LONGEST))
                    .filter(|&most| most > 0.0),
                fold_amplitude: checked!(fold_amplitude, 0.0..=LONGEST),
            },
            lattice: LatticeSettings {
                cell_size: checked!(cell_size, 0.0..=LONGEST),
                margin: checked!(lattice_margin, 0.0..=LONGEST),
                explicit_bounds: None,
            },
            paint: PaintSettings {
                dent_abrasion: checked!(dent_abrasion, 0.0..=1000.0),
                min_abrasion_depth: checked!(min_abrasion_depth, 0.0..=LONGEST),
                max_paint_wear: checked!(max_paint_wear, 0.0..=1.0),
                min_scrape_speed: checked!(min_scrape_speed, 0.0..=10_000.0),
                scrape_rate: checked!(scrape_rate, 0.0..=1000.0),
                scratch_rate: checked!(scratch_rate, 0.0..=1000.0),
                scrape_radius: checked!(scrape_radius, 0.001..=LONGEST),
                max_scratch: checked!(max_scratch, 0.0..=1.0),
            },
            dirt: DirtSettings {
                enabled: self.dirt,
                dust_rate: checked!(dust_rate, 0.0..=1000.0),
                mud_rate: checked!(mud_rate, 0.0..=1000.0),
                snow_rate: checked!(snow_rate, 0.0..=1000.0),
                wet_rate: checked!(wet_rate, 0.0..=1000.0),
                dry_rate: checked!(dry_rate, 0.0..=1000.0),
                rub_rate: checked!(rub_rate, 0.0..=1000.0),
            },
            reports: ReportSettings::default(),
        };
        if self.use_explicit_bounds {
            let bounds = self.explicit_bounds.get();
            if bounds.has_volume() {
                settings.lattice.explicit_bounds = Some(bounds);
            } else {
                errors.push(ProfileError::EmptyBounds);
            }
        }
        errors.extend(zone_errors.into_iter().map(ProfileError::from));
        (settings, errors)
    }
}

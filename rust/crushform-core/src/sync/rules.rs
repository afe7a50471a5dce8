//! The settings that decide what an event does. A follower applies events by its leader's.

use crate::codec::{FormatError, append, parse};
use crate::zones::Zone;
use crate::{Profile, Settings};

/// Well above what the most zones take. A byte can stand for a whole empty zone in memory.
const MOST_BYTES: usize = 32 * 1024;

#[derive(Debug)]
pub(super) struct Rules {
    pub fingerprint: u32,
    pub settings: Settings,
}

impl Rules {
    pub fn of(settings: &Settings) -> Self {
        Self {
            fingerprint: fingerprint(settings),
            settings: settings.clone(),
        }
    }

    /// They are checked as any profile is.
    pub fn from_bytes(fingerprint: u32, bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() > MOST_BYTES {
            return Err(FormatError::Invalid("its profile is too large"));
        }
        Ok(Self {
            fingerprint,
            settings: parse::<Profile>(bytes)?.check().0,
        })
    }
}

/// Equal on two peers that turn the same events into the same state.
///
/// It reads the settings' `Debug` text, so that a new setting cannot be forgotten.
pub(super) fn fingerprint(settings: &Settings) -> u32 {
    let mut rules = settings.clone();
    rules.reports = Default::default();
    rules.dents.fold_amplitude = 0.0;
    let text = format!("{} {rules:?}", env!("CARGO_PKG_VERSION"));
    xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32
}

/// A profile by which events do what they do by `settings`.
pub(super) fn to_bytes(settings: &Settings) -> Vec<u8> {
    let Settings {
        dents,
        lattice,
        paint,
        dirt,
        ..
    } = settings;
    let unnamed = |zone: &Zone| {
        Some(Zone {
            name: String::new(),
            ..zone.clone()
        })
    };
    let profile = Profile {
        dents: dents.enabled,
        min_impact_speed: dents.min_impact_speed.into(),
        depth_per_speed: dents.depth_per_speed.into(),
        dent_radius: dents.dent_radius.into(),
        max_displacement: dents.max_displacement.unwrap_or(0.0).into(),
        fold_amplitude: dents.fold_amplitude.into(),
        cell_size: lattice.cell_size.into(),
        lattice_margin: lattice.margin.into(),
        use_explicit_bounds: lattice.explicit_bounds.is_some(),
        explicit_bounds: lattice.explicit_bounds.unwrap_or_default().into(),
        dent_abrasion: paint.dent_abrasion.into(),
        min_abrasion_depth: paint.min_abrasion_depth.into(),
        max_paint_wear: paint.max_paint_wear.into(),
        min_scrape_speed: paint.min_scrape_speed.into(),
        scrape_rate: paint.scrape_rate.into(),
        scratch_rate: paint.scratch_rate.into(),
        scrape_radius: paint.scrape_radius.into(),
        max_scratch: paint.max_scratch.into(),
        dirt: dirt.enabled,
        dust_rate: dirt.dust_rate.into(),
        mud_rate: dirt.mud_rate.into(),
        snow_rate: dirt.snow_rate.into(),
        wet_rate: dirt.wet_rate.into(),
        dry_rate: dirt.dry_rate.into(),
        rub_rate: dirt.rub_rate.into(),
        zones: settings.zones.iter().map(unnamed).collect(),
    };
    append(&profile, Vec::new())
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::Bounds;
    use crate::zones::MAX_ZONES;

    #[test]
    fn the_largest_profile_arrives_as_it_was_but_for_its_names() {
        let with_names = |name: &str| {
            let zone = Zone {
                name: name.into(),
                bounds: Bounds::centered(Vec3::ONE, Vec3::splat(0.3)).into(),
                stiffness: 1.7,
                ..Zone::default()
            };
            let profile = Profile {
                dent_radius: 0.001,
                dirt: false,
                zones: vec![Some(zone); MAX_ZONES],
                ..Profile::default()
            };
            profile.check().0
        };
        let bytes = to_bytes(&with_names(&"long ".repeat(100)));
        let arrived = Rules::from_bytes(0, &bytes).unwrap();
        assert_eq!(arrived.settings, with_names(""));
    }

    #[test]
    fn a_list_of_empty_zones_cannot_fill_the_memory() {
        let profile = Profile {
            zones: vec![None; MOST_BYTES],
            ..Profile::default()
        };
        assert!(Rules::from_bytes(0, &append(&profile, Vec::new())).is_err());
    }
}

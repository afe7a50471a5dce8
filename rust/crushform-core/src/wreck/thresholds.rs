//! Notices when a zone's damage rises past a level.

use super::{Area, Side, severity};
use crate::{Lattice, Settings};

pub const DEFAULT_THRESHOLDS: [f64; 3] = [0.25, 0.5, 0.75];

#[derive(Clone, Debug, PartialEq)]
pub struct Passed {
    pub zone: String,
    pub side: Side,
    pub threshold: f64,
}

/// The worst that each named zone, or each half of a mirrored one, has been since it was mended.
#[derive(Debug, Default)]
pub struct Thresholds {
    worst: Vec<(Area, f64)>,
}

/// A hit from another side can take a little off a zone's damage. A fall of more than this is a
/// mend, after which the zone's thresholds can be passed again.
const MEND: f64 = 0.05;

impl Thresholds {
    /// What has been passed since the last call, lowest first for each zone.
    pub fn update(
        &mut self,
        lattice: &Lattice,
        settings: &Settings,
        levels: &[f64],
    ) -> Vec<Passed> {
        let earlier = std::mem::take(&mut self.worst);
        let mut levels = levels.to_vec();
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        let mut passed = Vec::new();
        if levels.is_empty() || !lattice.is_dented() {
            return passed;
        }
        for zone in settings.zones.iter().filter(|zone| !zone.name.is_empty()) {
            let mut namesakes = settings
                .zones
                .iter()
                .filter(|other| other.name == zone.name);
            let is_mirrored = namesakes.any(|other| other.mirrored);
            let sides = Side::ALL.into_iter();
            for side in sides.filter(|side| (*side != Side::Both) == is_mirrored) {
                let area = Area::Zone(zone.name.clone(), side);
                if self.worst.iter().any(|(done, _)| *done == area) {
                    continue;
                }
                let now = f64::from(severity(lattice, settings, &area));
                let known = earlier.iter().find(|(known, _)| *known == area);
                let before = known.map_or(0.0, |(_, worst)| *worst);
                let is_passed = |level: &&f64| before <= **level && **level < now;
                passed.extend(levels.iter().filter(is_passed).map(|&threshold| Passed {
                    zone: zone.name.clone(),
                    side,
                    threshold,
                }));
                let is_mended = now < before - MEND;
                self.worst
                    .push((area, if is_mended { now } else { now.max(before) }));
            }
        }
        passed
    }
}

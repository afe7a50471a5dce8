//! Notices when a zone's damage rises past a level.

use std::collections::HashMap;

use super::Side;
use super::severity::Gauge;
use crate::zones::PlacedZone;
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
    worst: HashMap<(String, Side), f64>,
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
        let gauge = Gauge::new(lattice, settings);
        let named = (settings.zones).placed_if(lattice.layout(), |zone| !zone.name.is_empty());
        for namesakes in by_name(&named) {
            let name = &namesakes[0].zone.name;
            let is_mirrored = namesakes.iter().any(|placed| placed.zone.mirrored);
            let sides = Side::ALL.into_iter();
            for side in sides.filter(|side| (*side != Side::Both) == is_mirrored) {
                let (area, boxes) = ((name.clone(), side), namesakes.iter().map(|of| of.bounds));
                let now = f64::from(gauge.of_zones(boxes, side));
                let before = earlier.get(&area).copied().unwrap_or(0.0);
                let is_passed = |level: &&f64| before <= **level && **level < now;
                passed.extend(levels.iter().filter(is_passed).map(|&threshold| Passed {
                    zone: name.clone(),
                    side,
                    threshold,
                }));
                let is_mended = now < before - MEND;
                self.worst
                    .insert(area, if is_mended { now } else { now.max(before) });
            }
        }
        passed
    }
}

/// The zones of each name, in the order that the names first appear.
fn by_name<'a>(zones: &[PlacedZone<'a>]) -> Vec<Vec<PlacedZone<'a>>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for zone in zones {
        let place = *places.entry(&zone.zone.name).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(*zone);
    }
    groups
}

//! A profile's zones as its author wrote them, and their check.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Cuboid;

pub const MAX_ZONES: usize = 256;

/// A zone as its author wrote it, unchecked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Zone {
    pub name: String,
    #[serde(rename = "box")]
    pub bounds: Cuboid,
    /// Divides the depth of a hit.
    pub stiffness: f64,
    /// How far inside an inner face the zone reaches its full strength.
    pub edge_width: f64,
    /// 0 is the profile's `max_displacement`.
    pub max_depth: f64,
    /// A twin with X negated applies too.
    pub mirrored: bool,
}

impl Default for Zone {
    fn default() -> Self {
        Self {
            name: String::new(),
            bounds: Cuboid::default(),
            stiffness: 1.0,
            edge_width: 0.2,
            max_depth: 0.0,
            mirrored: false,
        }
    }
}

/// A zone that cannot work, and how to fix it. `zone` is its place in the list, with its name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ZoneError {
    #[error(
        "The profile has {0} zones, and the limit is {MAX_ZONES}. Remove some of them. Until \
         then, no zone has any effect."
    )]
    TooMany(usize),
    #[error(
        "The profile's zone {index} is empty (null). Put a CrushformZone there, or remove the entry."
    )]
    Null { index: usize },
    #[error(
        "The profile's zone {zone} has an empty or negative box, so it has no effect. Give the \
         box a finite size above 0 on each axis."
    )]
    NoVolume { index: usize, zone: String },
    #[error(
        "The profile's zone {zone} has a {name} of {value}, so it has no effect. Set it between \
         {} and {}.", range.start(), range.end()
    )]
    OutOfRange {
        index: usize,
        zone: String,
        name: &'static str,
        value: f64,
        range: RangeInclusive<f64>,
    },
}

impl Zone {
    /// `index` is its place in the profile's list.
    pub fn check(&self, index: usize) -> Result<(), ZoneError> {
        let zone = || match self.name.as_str() {
            "" => index.to_string(),
            name => format!("{index} (\"{name}\")"),
        };
        let numbers = [
            ("stiffness", self.stiffness, 0.001..=1000.0),
            ("edge_width", self.edge_width, 0.0..=100.0),
            ("max_depth", self.max_depth, 0.0..=100.0),
        ];
        match numbers
            .into_iter()
            .find(|(_, value, range)| !range.contains(value))
        {
            Some((name, value, range)) => Err(ZoneError::OutOfRange {
                index,
                zone: zone(),
                name,
                value,
                range,
            }),
            None if self.bounds.get().has_volume() => Ok(()),
            None => Err(ZoneError::NoVolume {
                index,
                zone: zone(),
            }),
        }
    }
}

/// The zones that work, each with its place in the profile's list, softest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zones(pub(crate) Arc<[(usize, Zone)]>);

impl Zones {
    pub fn check(written: &[Option<Zone>]) -> (Self, Vec<ZoneError>) {
        if written.len() > MAX_ZONES {
            return (Self::default(), vec![ZoneError::TooMany(written.len())]);
        }
        let (mut zones, mut errors) = (Vec::new(), Vec::new());
        for (index, zone) in written.iter().enumerate() {
            let zone = zone.as_ref().ok_or(ZoneError::Null { index });
            match zone.and_then(|zone| zone.check(index).map(|()| zone)) {
                Ok(zone) => zones.push((index, zone.clone())),
                Err(error) => errors.push(error),
            }
        }
        if zones.is_empty() {
            return (Self::default(), errors);
        }
        zones.sort_by(|a, b| a.1.stiffness.total_cmp(&b.1.stiffness));
        (Self(zones.into()), errors)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Zone> {
        self.0.iter().map(|(_, zone)| zone)
    }
}

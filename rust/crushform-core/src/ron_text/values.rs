//! The values that text may not give a profile.
//!
//! What is merely unfinished, such as an empty box or entry, is let through: it is what an omitted
//! field gives, and the deformer warns of it.

use std::ops::RangeInclusive;

use crate::zones::{MAX_ZONES, ZoneError};
use crate::{Cuboid, Profile, ProfileError};

/// A field's path, and the rest of a sentence about it.
type Fault = (String, String);

pub(super) fn first_bad(profile: &Profile) -> Option<Fault> {
    let mut zones = profile.zones.iter().enumerate();
    (profile.check().1.into_iter().find_map(fault_of))
        .or_else(|| bad_box("explicit_bounds", profile.explicit_bounds))
        .or_else(|| {
            zones.find_map(|(index, zone)| {
                let zone = zone.as_ref()?;
                let path = |field| format!("zones[{index}].{field}");
                let has_nul = zone.name.contains('\0');
                bad_box(&path("box"), zone.bounds)
                    .or(has_nul.then(|| (path("name"), "must not hold a NUL character".into())))
            })
        })
}

fn fault_of(error: ProfileError) -> Option<Fault> {
    match error {
        ProfileError::OutOfRange {
            name, value, range, ..
        } => Some((name.into(), outside(value, range))),
        ProfileError::Zone(ZoneError::OutOfRange {
            index,
            name,
            value,
            range,
            ..
        }) => Some((format!("zones[{index}].{name}"), outside(value, range))),
        ProfileError::Zone(ZoneError::TooMany(count)) => Some((
            "zones".into(),
            format!("has {count} entries, and the limit is {MAX_ZONES}"),
        )),
        ProfileError::EmptyBounds
        | ProfileError::Zone(ZoneError::Null { .. } | ZoneError::NoVolume { .. }) => None,
    }
}

fn outside(value: f64, range: RangeInclusive<f64>) -> String {
    format!(
        "is {value:?}, and must be between {} and {}",
        range.start(),
        range.end()
    )
}

fn bad_box(path: &str, cuboid: Cuboid) -> Option<Fault> {
    let (field, value, rule) = if !cuboid.position.is_finite() {
        ("position", cuboid.position, "finite")
    } else if !cuboid.get().is_finite() || cuboid.size.min_element() < 0.0 {
        ("size", cuboid.size, "finite and not negative")
    } else {
        return None;
    };
    let value: (f32, f32, f32) = value.into();
    Some((
        format!("{path}.{field}"),
        format!("is {value:?}, and must be {rule}"),
    ))
}

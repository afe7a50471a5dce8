//! The zone presets of the project's settings, which a team may have edited.

use crushform_core::Bounds;
use crushform_core::zones::{Zone, ZoneError};
use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::drawings;
use crate::settings::project::ZONE_PRESETS as SETTING;

pub fn all() -> Array<VarDictionary> {
    let setting = ProjectSettings::singleton().get_setting(SETTING);
    let presets: AnyDictionary = setting
        .try_to()
        .unwrap_or_else(|_| VarDictionary::new().upcast_any_dictionary());
    let each = presets.iter_shared().map(|(name, values)| {
        let read = read(&values);
        let zone = read.clone().unwrap_or_default();
        let mut preset = drawings::summary(0, Some(&zone));
        let fault = read
            .err()
            .map(|why| format!("In the project setting {SETTING}, {name} {why}."));
        preset.set("name", &name.stringify());
        preset.set("fault", fault.unwrap_or_default());
        preset.set("stiffness", zone.stiffness);
        preset.set("edge_width", zone.edge_width);
        preset.set("max_depth", zone.max_depth);
        preset
    });
    each.collect()
}

/// A field that is left out takes a zone's default.
fn read(values: &Variant) -> Result<Zone, String> {
    let values: AnyDictionary = values.try_to().map_err(|_| "is not a dictionary")?;
    let mut zone = Zone {
        bounds: Bounds::default().grown(1.0).into(),
        ..Zone::default()
    };
    for (key, value) in values.iter_shared() {
        let field = match key.stringify().to_string().as_str() {
            "stiffness" => &mut zone.stiffness,
            "edge_width" => &mut zone.edge_width,
            "max_depth" => &mut zone.max_depth,
            _ => return Err(format!("has {key}, not stiffness, edge_width or max_depth")),
        };
        *field = value
            .try_to_relaxed()
            .map_err(|_| format!("has a {key} that is no number"))?;
    }
    match zone.check(0) {
        Err(ZoneError::OutOfRange { name, range, .. }) => Err(format!(
            "needs a {name} between {} and {}",
            range.start(),
            range.end()
        )),
        _ => Ok(zone),
    }
}

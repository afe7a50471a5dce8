//! The settings under `crushform/`. They need no editor plugin.

use crushform_core::ReportSettings;
use crushform_core::project::{self, DebrisLimits, Written};
use crushform_core::zones::{self, Zone};
use godot::classes::{ProjectSettings, ResourceLoader};
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::settings::CrushformProfile;

const DEFAULT_PROFILE: &str = "crushform/default_profile";
pub const ZONE_PRESETS: &str = "crushform/zone_presets";

pub fn register() {
    add(ZONE_PRESETS, zone_presets(), PropertyHint::NONE, "");
    add(DEFAULT_PROFILE, "", PropertyHint::FILE, "*.tres,*.res");
    for seconds in [project::REPORT_INTERVAL, project::MAX_SCRAPE_DT] {
        let range = "0.01,1,0.01,or_greater,suffix:s";
        add(seconds.name, seconds.default, PropertyHint::RANGE, range);
    }
    let (count, range) = (project::MAX_DEBRIS, "0,256,1,or_greater");
    add(count.name, count.default as i64, PropertyHint::RANGE, range);
    let (life, range) = (project::DEBRIS_LIFETIME, "0.1,300,0.1,or_greater,suffix:s");
    add(life.name, life.default, PropertyHint::RANGE, range);
}

fn add(name: &str, default: impl ToGodot, hint: PropertyHint, hint_string: &str) {
    let default = default.to_variant();
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(name) {
        settings.set_setting(name, &default);
    }
    settings.set_initial_value(name, &default);
    settings.set_as_basic(name, true);
    let info = vdict! {
        "name" => name,
        "type" => default.get_type().ord(),
        "hint" => hint.ord(),
        "hint_string" => hint_string,
    };
    settings.add_property_info(&info);
}

/// Each preset's name, to the zone properties that it sets.
fn zone_presets() -> VarDictionary {
    let mut presets = VarDictionary::new();
    for (name, stiffness, max_depth) in zones::PRESETS {
        let values = vdict! {
            "stiffness" => stiffness,
            "edge_width" => Zone::default().edge_width,
            "max_depth" => max_depth,
        };
        presets.set(name, &values);
    }
    presets
}

/// As it is on this platform, or null.
pub fn setting(name: &str) -> Variant {
    let settings = ProjectSettings::singleton();
    if settings.has_setting(name) {
        settings.get_setting_with_override(name)
    } else {
        Variant::nil()
    }
}

/// How slides are reported, with the default in place of each bad value, and what was bad.
pub fn reports() -> (ReportSettings, Vec<String>) {
    project::reports(written)
}

pub fn debris_limits() -> DebrisLimits {
    project::debris_limits(written)
}

fn written(name: &str) -> Option<Written> {
    let value = Some(setting(name)).filter(|value| !value.is_nil())?;
    Some((value.try_to_relaxed().ok(), value.to_string()))
}

/// The profile of deformers that have none, if the project names one.
pub fn default_profile() -> Result<Option<Gd<CrushformProfile>>, String> {
    let setting = setting(DEFAULT_PROFILE);
    let path = setting.stringify();
    if setting.is_nil() || path.is_empty() {
        return Ok(None);
    }
    let exists = ResourceLoader::singleton().exists(&path);
    match exists.then(|| try_load::<CrushformProfile>(&path)) {
        Some(Ok(profile)) => Ok(Some(profile)),
        _ => Err(format!(
            "The project setting {DEFAULT_PROFILE} is \"{path}\", which is not a saved \
             CrushformProfile. Choose a profile, or clear the setting. Until then, the defaults \
             are used."
        )),
    }
}

//! The settings under `crushform/`. They need no editor plugin.

use crushform_core::ReportSettings;
use crushform_core::zones::{self, Zone};
use godot::classes::{ProjectSettings, ResourceLoader};
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::settings::CrushformProfile;

const DEFAULT_PROFILE: &str = "crushform/default_profile";
pub const ZONE_PRESETS: &str = "crushform/zone_presets";
const INTERVAL: (&str, f64) = (
    "crushform/scrape_report_interval",
    ReportSettings::DEFAULT_INTERVAL,
);
const MAX_SCRAPE_DT: (&str, f64) = (
    "crushform/max_scrape_dt",
    ReportSettings::DEFAULT_MAX_SCRAPE_DT,
);

pub fn register() {
    add(
        ZONE_PRESETS,
        zone_presets().to_variant(),
        PropertyHint::NONE,
        "",
    );
    add(
        DEFAULT_PROFILE,
        "".to_variant(),
        PropertyHint::FILE,
        "*.tres,*.res",
    );
    for (name, default) in [INTERVAL, MAX_SCRAPE_DT] {
        add(
            name,
            default.to_variant(),
            PropertyHint::RANGE,
            "0.01,1,0.01,or_greater,suffix:s",
        );
    }
}

pub fn add(name: &str, default: Variant, hint: PropertyHint, hint_string: &str) {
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
    let mut errors = Vec::new();
    let [interval, max_scrape_dt] = [INTERVAL, MAX_SCRAPE_DT].map(|(name, default)| {
        let value = setting(name);
        let seconds = value.try_to_relaxed::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds > 0.0);
        if seconds.is_none() && !value.is_nil() {
            errors.push(format!("The project setting {name} is {value}. Set it to some seconds above 0; until then {default} is used."));
        }
        seconds.unwrap_or(default) as f32
    });
    (
        ReportSettings {
            interval,
            max_scrape_dt,
        },
        errors,
    )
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
            "The project setting {DEFAULT_PROFILE} names \"{path}\", which is not a saved \
             CrushformProfile. Point it at one, or clear it; until then the defaults are used."
        )),
    }
}

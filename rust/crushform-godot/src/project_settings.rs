//! The settings under `crushform/`. They need no editor plugin.

use godot::classes::{ProjectSettings, ResourceLoader};
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::profile::CrushformProfile;

const DEFAULT_PROFILE: &str = "crushform/default_profile";

pub fn register() {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(DEFAULT_PROFILE) {
        settings.set_setting(DEFAULT_PROFILE, &"".to_variant());
    }
    settings.set_initial_value(DEFAULT_PROFILE, &"".to_variant());
    settings.set_as_basic(DEFAULT_PROFILE, true);
    let info = vdict! {
        "name" => DEFAULT_PROFILE,
        "type" => VariantType::STRING.ord(),
        "hint" => PropertyHint::FILE.ord(),
        "hint_string" => "*.tres,*.res",
    };
    settings.add_property_info(&info);
}

/// The profile of deformers that have none, if the project names one.
pub fn default_profile() -> Result<Option<Gd<CrushformProfile>>, String> {
    let setting = ProjectSettings::singleton().get_setting(DEFAULT_PROFILE);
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

//! What the user has set on a deformer, and the settings that follow from its profile.

use crushform_core::{Profile, ReportSettings, Settings};
use godot::classes::Material;
use godot::prelude::*;

use crate::settings::{CrushformPaintStyle, CrushformProfile, Style, project};

/// The deformer's properties of the same names.
#[derive(Clone, Default)]
pub struct Options {
    pub profile: Option<Gd<CrushformProfile>>,
    pub contact_body: Option<InstanceId>,
    pub mass: f32,
    pub deform_collision: bool,
    pub replicate: bool,
    pub events_only: bool,
    pub zone_thresholds: PackedFloat64Array,
    pub steering_pull: f32,
    /// `None` while glass is unbreakable.
    pub glass_strength: Option<f32>,
    pub breakable_panels: bool,
    pub breakable_lamps: bool,
    pub breakable_wheels: bool,
    pub ease_time: f32,
    pub paint_style: Option<Gd<CrushformPaintStyle>>,
    pub live_materials: Array<Option<Gd<Material>>>,
    pub role_overrides: VarDictionary,
    pub part_overrides: VarDictionary,
}

impl Options {
    pub fn style(&self) -> Option<Style> {
        self.paint_style
            .as_ref()
            .map(|style| style.bind().checked())
    }

    /// The settings as they are now, and what is wrong with the profile and the project's settings.
    pub fn checked_settings(&self) -> (Settings, Vec<String>) {
        let resource =
            (self.profile.clone()).map_or_else(project::default_profile, |own| Ok(Some(own)));
        let (mut settings, errors) =
            values_of(resource.as_ref().ok().and_then(Option::as_ref)).check();
        let (reports, report_errors) = project::reports();
        settings.reports = reports;
        let errors = errors.iter().map(ToString::to_string);
        (
            settings,
            resource
                .err()
                .into_iter()
                .chain(report_errors)
                .chain(errors)
                .collect(),
        )
    }
}

/// The profile as it was last read.
#[derive(Clone, Default)]
pub struct ProfileReading {
    default_profile: Option<Gd<CrushformProfile>>,
    reports: ReportSettings,
    /// `None` for the built-in defaults.
    values: Option<Profile>,
}

impl ProfileReading {
    pub fn read_project(&mut self) {
        self.default_profile = project::default_profile().ok().flatten();
        self.reports = project::reports().0;
    }

    pub fn is_current(&self, options: &Options) -> bool {
        match (self.resource(options), &self.values) {
            (Some(profile), Some(values)) => profile.bind().has_values(values),
            (profile, values) => profile.is_none() && values.is_none(),
        }
    }

    /// Also tells whether any value was bad.
    pub fn read(&mut self, options: &Options) -> (Settings, bool) {
        let values = values_of(self.resource(options));
        let (settings, errors) = values.check();
        self.values = self.resource(options).map(|_| values);
        (
            Settings {
                reports: self.reports,
                ..settings
            },
            !errors.is_empty(),
        )
    }

    fn resource<'a>(&'a self, options: &'a Options) -> Option<&'a Gd<CrushformProfile>> {
        options.profile.as_ref().or(self.default_profile.as_ref())
    }
}

fn values_of(resource: Option<&Gd<CrushformProfile>>) -> Profile {
    resource.map_or_else(Profile::default, |profile| profile.bind().values())
}

//! The numbers among the project's settings. A bad one gives its default, and an error.

use crate::ReportSettings;
use crate::parts::debris::{DEFAULT_LIFETIME, DEFAULT_MAX_COUNT};

/// A setting's value: the number that it is, if it is one, and how a message shows it.
pub type Written = (Option<f64>, String);

pub struct Setting {
    pub name: &'static str,
    pub default: f64,
    /// A count may be 0, and seconds may not.
    is_count: bool,
}

pub const REPORT_INTERVAL: Setting = Setting::seconds(
    "crushform/scrape_report_interval",
    ReportSettings::DEFAULT_INTERVAL,
);
pub const MAX_SCRAPE_DT: Setting = Setting::seconds(
    "crushform/max_scrape_dt",
    ReportSettings::DEFAULT_MAX_SCRAPE_DT,
);
pub const DEBRIS_LIFETIME: Setting =
    Setting::seconds("crushform/debris_lifetime", DEFAULT_LIFETIME);
pub const MAX_DEBRIS: Setting = Setting {
    name: "crushform/max_debris",
    default: DEFAULT_MAX_COUNT as f64,
    is_count: true,
};

impl Setting {
    const fn seconds(name: &'static str, default: f64) -> Self {
        Self {
            name,
            default,
            is_count: false,
        }
    }

    fn read(&self, find: impl Fn(&str) -> Option<Written>, errors: &mut Vec<String>) -> f64 {
        let (name, default) = (self.name, self.default);
        let is_good = |it: f64| it.is_finite() && (it > 0.0 || it == 0.0 && self.is_count);
        match find(name) {
            Some((Some(number), _)) if is_good(number) => return number,
            Some((_, value)) => errors.push(format!(
                "The project setting {name} is {value}. Set it to {}. Until then, {default} is \
                 used.",
                if self.is_count {
                    "0 or more"
                } else {
                    "a number of seconds above 0"
                }
            )),
            None => {}
        }
        default
    }
}

/// How slides are reported, and what was bad. `find` looks a setting up by its name.
pub fn reports(find: impl Fn(&str) -> Option<Written>) -> (ReportSettings, Vec<String>) {
    let mut errors = Vec::new();
    let reports = ReportSettings {
        interval: REPORT_INTERVAL.read(&find, &mut errors) as f32,
        max_scrape_dt: MAX_SCRAPE_DT.read(&find, &mut errors) as f32,
    };
    (reports, errors)
}

pub struct DebrisLimits {
    pub max_count: usize,
    pub lifetime: f64,
    pub errors: Vec<String>,
}

pub fn debris_limits(find: impl Fn(&str) -> Option<Written>) -> DebrisLimits {
    let mut errors = Vec::new();
    DebrisLimits {
        max_count: MAX_DEBRIS.read(&find, &mut errors) as usize,
        lifetime: DEBRIS_LIFETIME.read(&find, &mut errors),
        errors,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_be_zero_and_seconds_may_not() {
        let limits = debris_limits(|_| Some((Some(0.0), "0".into())));
        assert_eq!((limits.max_count, limits.lifetime), (0, DEFAULT_LIFETIME));
        assert_eq!(limits.errors.len(), 1);
        assert!(limits.errors[0].contains("crushform/debris_lifetime is 0."));
    }

    #[test]
    fn a_bad_value_is_an_error_and_a_missing_one_is_not() {
        for number in [None, Some(-1.0), Some(f64::NAN), Some(f64::INFINITY)] {
            let (read, errors) = reports(|_| Some((number, "bad".into())));
            assert_eq!((read, errors.len()), (ReportSettings::default(), 2));
        }
        assert_eq!(reports(|_| None), (ReportSettings::default(), Vec::new()));
    }
}

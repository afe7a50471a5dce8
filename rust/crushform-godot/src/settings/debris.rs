//! The project settings that bound debris.

use crushform_core::parts::debris::{DEFAULT_LIFETIME, DEFAULT_MAX_COUNT};
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::settings::project::{add, setting};

const MAX_COUNT: &str = "crushform/max_debris";
const LIFETIME: &str = "crushform/debris_lifetime";

pub fn register() {
    let (count, seconds) = ("0,256,1,or_greater", "0.1,300,0.1,or_greater,suffix:s");
    add(
        MAX_COUNT,
        DEFAULT_MAX_COUNT.to_variant(),
        PropertyHint::RANGE,
        count,
    );
    add(
        LIFETIME,
        DEFAULT_LIFETIME.to_variant(),
        PropertyHint::RANGE,
        seconds,
    );
}

/// With the default in place of each bad value.
pub struct DebrisLimits {
    pub max_count: usize,
    pub lifetime: f64,
    pub errors: Vec<String>,
}

impl DebrisLimits {
    pub fn read() -> Self {
        let mut errors = Vec::new();
        let mut read = |name: &str, default: f64, is_good: fn(f64) -> bool, mend: &str| {
            let value = setting(name);
            let number = value.try_to_relaxed::<f64>().ok();
            number.filter(|&number| number.is_finite() && is_good(number)).unwrap_or_else(|| {
                errors.push(format!(
                    "The project setting {name} is {value}. Set it to {mend}; until then {default} is used."
                ));
                default
            })
        };
        Self {
            max_count: read(
                MAX_COUNT,
                DEFAULT_MAX_COUNT.into(),
                |count| count >= 0.0,
                "0 or more",
            ) as usize,
            lifetime: read(
                LIFETIME,
                DEFAULT_LIFETIME,
                |seconds| seconds > 0.0,
                "some seconds above 0",
            ),
            errors,
        }
    }
}

//! Checks of what scripts pass and set. Each gives the value in the form that the rules take.

use std::fmt::Display;

use glam::Vec3;

use crate::DirtKind;
use crate::wreck::{Area, Side};
use crate::zones::Zones;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{name} is {value}, and must be {rule}.")]
pub struct BadValue {
    name: &'static str,
    value: String,
    rule: String,
}

impl BadValue {
    pub fn new(name: &'static str, value: impl Display, rule: impl Display) -> Self {
        let (value, rule) = (value.to_string(), rule.to_string());
        Self { name, value, rule }
    }
}

pub type Checked<T> = Result<T, BadValue>;

pub fn point(name: &'static str, value: Vec3) -> Checked<Vec3> {
    let point = value.is_finite().then_some(value);
    point.ok_or_else(|| BadValue::new(name, as_godot_prints(value), "finite"))
}

/// Gives a unit vector.
pub fn direction(name: &'static str, value: Vec3) -> Checked<Vec3> {
    let unit = value.as_dvec3().try_normalize().map(|unit| unit.as_vec3());
    unit.ok_or_else(|| BadValue::new(name, as_godot_prints(value), "finite and not zero"))
}

pub fn signed(name: &'static str, value: f64) -> Checked<f32> {
    number(name, value, true, "finite")
}

pub fn amount(name: &'static str, value: f64) -> Checked<f32> {
    number(name, value, value >= 0.0, "finite and not negative")
}

pub fn size(name: &'static str, value: f64) -> Checked<f32> {
    number(name, value, value > 0.0, "finite and above 0")
}

pub fn up_to(name: &'static str, value: f64, most: f64) -> Checked<f64> {
    let within = (0.0..=most).contains(&value).then_some(value);
    within.ok_or_else(|| BadValue::new(name, value, format!("between 0 and {most}")))
}

/// The choice at this place in `all`. `constants` names them for the error.
pub fn choice<T: Copy>(name: &'static str, value: i64, all: &[T], constants: &str) -> Checked<T> {
    let chosen = usize::try_from(value).ok().and_then(|index| all.get(index));
    chosen
        .copied()
        .ok_or_else(|| BadValue::new(name, value, constants))
}

pub fn dirt_kind(value: i64) -> Checked<DirtKind> {
    let constants = "DIRT_DUST, DIRT_MUD, DIRT_SNOW or DIRT_WET";
    choice("kind", value, &DirtKind::ALL, constants)
}

pub fn side(value: i64) -> Checked<Side> {
    let side = Side::ALL.into_iter().find(|side| *side as i64 == value);
    side.ok_or_else(|| BadValue::new("side", value, "-1, 0 or 1"))
}

pub fn zone(name: String, side: Side, zones: &Zones) -> Checked<Area> {
    if zones.iter().any(|zone| zone.name == name) {
        return Ok(Area::Zone(name, side));
    }
    let mut names: Vec<&str> = zones.iter().map(|zone| zone.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    let rule = format!("the name of one of the profile's working zones: {names:?}");
    Err(BadValue::new("zone_name", format!("{name:?}"), rule))
}

fn number(name: &'static str, value: f64, is_in_range: bool, rule: &str) -> Checked<f32> {
    let number = (value.is_finite() && is_in_range).then_some(value as f32);
    number.ok_or_else(|| BadValue::new(name, value, rule))
}

fn as_godot_prints(Vec3 { x, y, z }: Vec3) -> String {
    format!("({x}, {y}, {z})")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_has_its_range() {
        let taken = |value| {
            let checks = [signed("n", value), amount("n", value), size("n", value)];
            checks.map(|it| it.is_ok())
        };
        assert_eq!(taken(2.0), [true; 3]);
        assert_eq!(taken(0.0), [true, true, false]);
        assert_eq!(taken(-1.0), [true, false, false]);
        assert_eq!(taken(f64::NAN), [false; 3]);
        assert_eq!(taken(f64::INFINITY), [false; 3]);
        assert_eq!(up_to("n", 4.0, 4.0), Ok(4.0));
        assert!(up_to("n", f64::NAN, 4.0).is_err());
    }

    #[test]
    fn a_direction_of_any_length_becomes_a_unit() {
        for length in [1e-30, 1.0, 1e30] {
            assert_eq!(direction("d", Vec3::X * length), Ok(Vec3::X));
        }
    }

    #[test]
    fn an_error_names_the_value_and_its_rule() {
        let error = direction("d", Vec3::ZERO).unwrap_err().to_string();
        assert_eq!(error, "d is (0, 0, 0), and must be finite and not zero.");
        assert!(dirt_kind(-1).is_err() && dirt_kind(4).is_err() && side(2).is_err());
        let error = zone("Nose".into(), Side::Both, &Zones::default()).unwrap_err();
        assert!(error.to_string().starts_with("zone_name is \"Nose\", and"));
    }
}

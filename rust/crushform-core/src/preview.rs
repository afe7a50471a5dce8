//! What the editor says of a body's zones, the project's presets and the test hits.

use glam::{Affine3A, Vec3, Vec4};

use crate::zones::{self, MAX_ZONES, PlacedZone, Zone, ZoneError};
use crate::{Bounds, Crash, DentSettings, Event, Lattice, Layout, Profile, Settings};

/// In m/s: a city crash, well inside the default profile's range.
pub const DEFAULT_HIT_SPEED: f64 = 15.0;
/// The opacity of a heatmap's node that no zone changes. Thousands of them would hide the rest.
const NEUTRAL_OPACITY: f32 = 0.15;
/// sRGB, for a zone that does nothing.
const GREY: Vec3 = Vec3::splat(190.0 / 255.0);

/// The zones and the lattice that they lie on.
pub type Fitted<'a> = (&'a Settings, &'a Layout);

/// An entry of a profile's zones, in a few words.
#[derive(Debug, PartialEq)]
pub struct Summary {
    pub title: String,
    pub detail: String,
    pub colour: Vec4,
}

impl Summary {
    /// A zone with no name goes by its index, as it does in the warnings.
    pub fn of(index: usize, zone: Option<&Zone>) -> Self {
        let named = zone.filter(|zone| !zone.name.is_empty());
        let working = zone.filter(|zone| zone.check(index).is_ok());
        let colour = working.map_or(GREY, |zone| zones::colour(zone.stiffness as f32));
        Self {
            title: named.map_or_else(|| format!("[{index}]"), |zone| zone.name.clone()),
            detail: zone.map(zones::detail).unwrap_or_default(),
            colour: colour.extend(1.0),
        }
    }
}

/// On one line, as the editor wraps text itself.
pub fn warning(placed: &PlacedZone) -> Option<String> {
    placed.is_outside.then(|| zones::OUTSIDE.replace('\n', " "))
}

/// What is wrong with one entry of a profile's zones.
pub fn fault_of_one(profile: &Profile, index: usize, fitted: Option<Fitted>) -> Option<String> {
    let zone = profile.zones.get(index)?.as_ref();
    if let Err(error) = zone.map_or(Err(ZoneError::Null { index }), |zone| zone.check(index)) {
        return Some(error.to_string());
    }
    let (settings, layout) = fitted?;
    let placed = settings.zones.placed(layout);
    let twins = placed.iter().filter(|placed| placed.index == index);
    Some(format!(
        "Some of it is {}.",
        twins.filter_map(warning).next()?
    ))
}

pub fn fault_of_all(profile: &Profile, fitted: Option<Fitted>) -> Option<String> {
    if profile.zones.len() > MAX_ZONES {
        return Some(ZoneError::TooMany(profile.zones.len()).to_string());
    }
    fitted.is_none().then(|| {
        "The body has no lattice, so no zone is drawn. See the deformer's warning in the Scene dock."
            .into()
    })
}

/// The colour of a heatmap's node.
pub fn tint(stiffness: f32) -> Vec4 {
    let is_neutral = (stiffness - 1.0).abs() < 0.01;
    zones::colour(stiffness).extend(if is_neutral { NEUTRAL_OPACITY } else { 1.0 })
}

/// The zone that a preset's keys and numbers give, or else the end of a sentence about the preset.
/// A field that is left out takes a zone's default.
pub fn preset(fields: impl IntoIterator<Item = (String, Option<f64>)>) -> Result<Zone, String> {
    let mut zone = Zone {
        bounds: Bounds::default().grown(1.0).into(),
        ..Zone::default()
    };
    for (key, number) in fields {
        let field = match key.as_str() {
            "stiffness" => &mut zone.stiffness,
            "edge_width" => &mut zone.edge_width,
            "max_depth" => &mut zone.max_depth,
            _ => {
                return Err(format!(
                    "has the key {key}, but only stiffness, edge_width and max_depth are allowed"
                ));
            }
        };
        *field = number.ok_or_else(|| format!("needs a number as its {key}"))?;
    }
    if let Err(ZoneError::OutOfRange { name, range, .. }) = zone.check(0) {
        let (least, most) = range.into_inner();
        return Err(format!("needs its {name} between {least} and {most}"));
    }
    Ok(zone)
}

/// In the body's frame.
#[derive(Clone, Copy, Debug)]
pub struct TestHit {
    point: Vec3,
    direction: Vec3,
    speed: f32,
    /// What it added when last played.
    pub depth: f32,
}

impl TestHit {
    /// The point and the direction are in the world. `None` if they make no hit.
    pub fn new(to_world: Affine3A, point: Vec3, direction: Vec3, speed: f32) -> Option<Self> {
        let to_frame = to_world.inverse();
        let hit = Self {
            point: to_frame.transform_point3(point),
            direction: to_frame.transform_vector3(direction).try_normalize()?,
            speed,
            depth: 0.0,
        };
        (hit.point.is_finite() && speed.is_finite()).then_some(hit)
    }

    pub fn event(&self, dents: &DentSettings) -> Event {
        let (point, direction) = (self.point, self.direction);
        Event::Crash(Crash::round(dents, point, direction, self.speed, 0.0))
    }

    /// Where the metal that it hit is now.
    pub fn point_in(&self, lattice: Option<&Lattice>) -> Vec3 {
        self.point + lattice.map_or(Vec3::ZERO, |lattice| lattice.displacement_at(self.point))
    }

    pub fn text(&self) -> String {
        match self.depth {
            ..=0.0 => format!("{} m/s: no dent", self.speed),
            depth => format!("{} m/s: {depth:.2} m deep", self.speed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preset_takes_its_fields_or_names_the_bad_one() {
        let read = |key: &str, number| preset([(key.into(), number)]);
        let zone = read("max_depth", Some(0.1)).unwrap();
        assert_eq!((zone.max_depth, zone.stiffness), (0.1, 1.0));
        for (key, number, fault) in [
            ("stifness", Some(2.0), "has the key stifness, but only"),
            ("stiffness", None, "needs a number as its stiffness"),
            (
                "edge_width",
                Some(-1.0),
                "needs its edge_width between 0 and",
            ),
        ] {
            assert!(read(key, number).unwrap_err().starts_with(fault), "{key}");
        }
    }

    #[test]
    fn a_zone_that_does_nothing_is_grey_and_has_a_fault() {
        let profile = Profile {
            zones: vec![None, Some(Zone::default())],
            ..Profile::default()
        };
        for (index, zone) in profile.zones.iter().enumerate() {
            let summary = Summary::of(index, zone.as_ref());
            assert_eq!(summary.title, format!("[{index}]"));
            assert_eq!(summary.colour.truncate(), GREY);
            assert!(fault_of_one(&profile, index, None).is_some());
        }
        assert_eq!(fault_of_one(&profile, 2, None), None);
    }

    #[test]
    fn a_test_hit_is_kept_in_the_frame_and_needs_a_direction() {
        let to_world = Affine3A::from_translation(Vec3::X);
        let hit = TestHit::new(to_world, Vec3::ONE, Vec3::Y, 15.0).unwrap();
        assert_eq!(hit.point_in(None), Vec3::new(0.0, 1.0, 1.0));
        assert_eq!(hit.text(), "15 m/s: no dent");
        assert!(TestHit::new(to_world, Vec3::ONE, Vec3::ZERO, 15.0).is_none());
        assert!(TestHit::new(to_world, Vec3::NAN, Vec3::Y, 15.0).is_none());
    }
}

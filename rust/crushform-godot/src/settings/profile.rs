//! The resource that holds a profile.

use crushform_core::{Profile, ron_text};
use godot::global::Error;
use godot::prelude::*;

use super::zone::CrushformZone;
use crate::engine::convert::{ToEngine, take_untyped, written};

/// The settings for how a car dents, loses paint and gets dirty.
///
/// Assign it to [member CrushformDeformer.profile]. Cars can share a profile, and the defaults suit
/// a sedan. A value that is out of range gives a warning, and its default is used.
///
/// A change while the game runs affects only later hits. Changing a setting in the Lattice group
/// fits the existing damage to the new lattice.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CrushformProfile {
    /// If `true`, the car dents, and its paint wears and scratches. Dirt has its own setting,
    /// [member dirt].
    #[export_group(name = "Dents")]
    #[export]
    dents: bool,
    /// A crash into a solid wall that is slower than this, in m/s, leaves no dent. It must be
    /// between 0 and 10000.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    min_impact_speed: f64,
    /// The depth of a dent in meters, for each m/s above [member min_impact_speed]. Higher values
    /// make the car softer. It must be between 0 and 100.
    #[export(range = (0.0, 0.2, 0.001, or_greater, suffix = "m per m/s"))]
    depth_per_speed: f64,
    /// How far a shallow dent spreads past the edge of the object that made it, in meters. Deep
    /// dents spread farther. It must be between 0.001 and 100.
    #[export(range = (0.001, 2.0, 0.001, or_greater, suffix = "m"))]
    dent_radius: f64,
    /// The farthest that any point of the car can be pushed, in meters. If this is 0, the only
    /// limit is 45% of the car's size in the direction of the hit, or 66% in a press. It must be
    /// between 0 and 100.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "m"))]
    max_displacement: f64,
    /// The height of the small folds in crushed metal, in meters. At 0, dents are smooth. It must
    /// be between 0 and 100.
    #[export(range = (0.0, 0.2, 0.001, or_greater, suffix = "m"))]
    fold_amplitude: f64,

    /// The distance in meters between the points of the lattice, which is the grid that stores the
    /// damage. Smaller cells give finer dents, and make each hit slower. If this is 0, the lattice
    /// has about 6,000 points for a body of any size. It must be between 0 and 100.
    ///
    /// A lattice can have at most 262,144 points, and at most 256 along one axis.
    #[export_group(name = "Lattice")]
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    cell_size: f64,
    /// How far the lattice extends past the car's meshes and collision shapes, in meters. It must
    /// be between 0 and 100.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    lattice_margin: f64,
    /// If `true`, the lattice covers [member explicit_bounds]. If `false`, it fits itself to the
    /// car's meshes and collision shapes until the first dent, and again after a repair.
    #[export]
    use_explicit_bounds: bool,
    /// The box that the lattice covers if [member use_explicit_bounds] is `true`, in meters along
    /// the body's axes.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:m")]
    explicit_bounds: Aabb,

    /// The fraction of the paint that a dent removes, for each meter of depth past
    /// [member min_abrasion_depth]. It must be between 0 and 1000.
    #[export_group(name = "Paint")]
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "per m"))]
    dent_abrasion: f64,
    /// A dent that is shallower than this, in meters, removes no paint. It must be between 0
    /// and 100.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m"))]
    min_abrasion_depth: f64,
    /// The largest fraction of the paint that can wear off. At 1, the paint can wear off
    /// completely. It must be between 0 and 1.
    #[export(range = (0.0, 1.0, 0.001))]
    max_paint_wear: f64,
    /// Sliding along something at this speed or slower, in m/s, leaves no mark. It must be between
    /// 0 and 10000.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    min_scrape_speed: f64,
    /// The fraction of the paint that wears off for each meter of scraping. It must be between 0
    /// and 1000.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    scrape_rate: f64,
    /// The fraction of the paint that scratches cover for each meter of scraping. At 0, there are
    /// no scratches. It must be between 0 and 1000.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    scratch_rate: f64,
    /// How far from the contact point a scrape marks the paint, in meters. It counts as at least
    /// two lattice cells. A collision with a rail still leaves a stripe only as tall as the rail.
    /// It must be between 0.001 and 100.
    #[export(range = (0.001, 2.0, 0.001, or_greater, suffix = "m"))]
    scrape_radius: f64,
    /// The largest fraction of the paint that scratches can cover. Values above about 0.36 all look
    /// the same. It must be between 0 and 1.
    #[export(range = (0.0, 1.0, 0.001))]
    max_scratch: f64,

    /// If `true`, the car gets dirty and wet from the ground, from a [CrushformVolume] and from
    /// method calls.
    #[export_group(name = "Dirt")]
    #[export]
    dirt: bool,
    /// The amount of dust that lands behind a wheel for each meter driven on dusty ground. An
    /// amount of 1 covers the paint. It must be between 0 and 1000.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    dust_rate: f64,
    /// The amount of mud that lands behind a wheel for each meter driven on muddy ground. It must
    /// be between 0 and 1000.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    mud_rate: f64,
    /// The amount of snow that lands behind a wheel for each meter driven on snowy ground. It must
    /// be between 0 and 1000.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    snow_rate: f64,
    /// The amount of water that lands behind a wheel for each meter driven on wet ground. It must
    /// be between 0 and 1000.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    wet_rate: f64,
    /// The amount of water that dries each second, outside rain and car washes. It must be between
    /// 0 and 1000.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per s"))]
    dry_rate: f64,
    /// The amount of dirt that rubs off for each meter of scraping. It must be between 0 and 1000.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "per m"))]
    rub_rate: f64,

    /// The boxes in which the car is stiffer or softer. A profile can have at most 256 zones. If it
    /// has more, none of them applies.
    #[export_group(name = "Zones")]
    #[export]
    zones: Array<Option<Gd<CrushformZone>>>,

    ron_error: GString,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for CrushformProfile {
    fn init(base: Base<Resource>) -> Self {
        Self::holding(&Profile::default(), base)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        property == "zones" && take_untyped(&mut self.zones, &value)
    }
}

#[godot_api]
impl CrushformProfile {
    /// Returns all the properties, including the zones, as text in the RON format.
    /// [method from_ron] restores them exactly.
    #[func]
    fn to_ron(&self) -> GString {
        ron_text::write(&self.values()).as_str().into()
    }

    /// Sets all the properties from text in the RON format. A property that the text leaves out
    /// gets its default, and the zones are replaced with new resources.
    ///
    /// If the text is invalid or longer than 1 MiB, this changes nothing and returns
    /// `ERR_PARSE_ERROR`. Call [method get_ron_error] to find out why.
    #[func(gd_self)]
    fn from_ron(mut this: Gd<Self>, text: GString) -> Error {
        // No character is less than a byte, so a huge text is refused before it is converted.
        let read = match text.len() {
            ..=ron_text::MAX_BYTES => ron_text::read(&text.to_string()),
            _ => Err(ron_text::RonError::TooLong),
        };
        let fault = read.as_ref().err().map(ToString::to_string);
        this.bind_mut().ron_error = fault.unwrap_or_default().as_str().into();
        let Ok(profile) = read else {
            return Error::ERR_PARSE_ERROR;
        };
        this.bind_mut().take(&profile);
        this.notify_property_list_changed();
        this.emit_changed();
        Error::OK
    }

    /// Returns the reason why the last call to [method from_ron] failed, with the line, the column
    /// and the field. Returns an empty string if it succeeded.
    #[func]
    fn get_ron_error(&self) -> GString {
        self.ron_error.clone()
    }
}

fn zones_of(profile: &Profile) -> Array<Option<Gd<CrushformZone>>> {
    let zones = profile.zones.iter();
    zones
        .map(|zone| zone.as_ref().map(CrushformZone::from_values))
        .collect()
}

/// Copies between the resource and the core's profile. A field left out of the list does not compile.
macro_rules! copy_fields {
    ($($field:ident)*) => {
        impl CrushformProfile {
            pub fn values(&self) -> Profile {
                let zones = self.zones.iter_shared();
                Profile {
                    $($field: self.$field,)*
                    explicit_bounds: written(self.explicit_bounds),
                    zones: zones.map(|zone| Some(zone?.bind().values())).collect(),
                }
            }

            /// Whether it still has these values. Godot signals no edit of a property or an array.
            pub fn has_values(&self, profile: &Profile) -> bool {
                $(self.$field == profile.$field &&)*
                self.explicit_bounds == profile.explicit_bounds.engine()
                    && self.zones.len() == profile.zones.len()
                    && self.zones.iter_shared().zip(&profile.zones).all(|pair| match pair {
                        (Some(zone), Some(values)) => zone.bind().has_values(values),
                        (zone, values) => zone.is_none() && values.is_none(),
                    })
            }

            fn holding(profile: &Profile, base: Base<Resource>) -> Self {
                Self {
                    $($field: profile.$field,)*
                    explicit_bounds: profile.explicit_bounds.engine(),
                    zones: zones_of(profile),
                    ron_error: GString::new(),
                    base,
                }
            }

            fn take(&mut self, profile: &Profile) {
                $(self.$field = profile.$field;)*
                self.explicit_bounds = profile.explicit_bounds.engine();
                self.zones = zones_of(profile);
            }
        }
    };
}

copy_fields! {
    dents min_impact_speed depth_per_speed dent_radius max_displacement fold_amplitude
    cell_size lattice_margin use_explicit_bounds
    dent_abrasion min_abrasion_depth max_paint_wear min_scrape_speed scrape_rate scratch_rate
    scrape_radius max_scratch
    dirt dust_rate mud_rate snow_rate wet_rate dry_rate rub_rate
}

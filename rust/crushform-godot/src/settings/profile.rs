//! The resource that holds a profile.

use crushform_core::{Profile, ron_text};
use godot::global::Error;
use godot::prelude::*;

use super::zone::CrushformZone;
use crate::engine::convert::{ToEngine, take_untyped, written};

/// How one kind of body dents and wears. The defaults are a sedan's.
///
/// An edit at run time affects later hits only; a lattice setting resamples the damage.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CrushformProfile {
    /// Off, nothing dents, wears or scratches.
    #[export_group(name = "Dents")]
    #[export]
    dents: bool,
    /// The barrier speed below which nothing dents.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    min_impact_speed: f64,
    /// Depth for each m/s above `min_impact_speed`. Higher is softer.
    #[export(range = (0.0, 0.2, 0.001, or_greater, suffix = "m per m/s"))]
    depth_per_speed: f64,
    /// How far past the edge of what was hit a shallow dent fades. Deep dents spread further.
    #[export(range = (0.001, 2.0, 0.001, or_greater, suffix = "m"))]
    dent_radius: f64,
    /// The furthest that any point moves from rest. 0 is automatic: up to 45% of the body's size
    /// along the push, or 66% in a press.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "m"))]
    max_displacement: f64,
    /// The height of the fine folds in squeezed metal. 0 leaves dents smooth.
    #[export(range = (0.0, 0.2, 0.001, or_greater, suffix = "m"))]
    fold_amplitude: f64,

    /// The distance between lattice nodes. 0 gives about 6,000 nodes at any size of body.
    #[export_group(name = "Lattice")]
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    cell_size: f64,
    /// How far the lattice reaches past the body's meshes and collision shapes.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    lattice_margin: f64,
    /// The lattice spans `explicit_bounds` and does not fit itself to the body.
    #[export]
    use_explicit_bounds: bool,
    /// The lattice's box in the body's space, in metres.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:m")]
    explicit_bounds: Aabb,

    /// The share of the paint lost for each metre that a point moves past `min_abrasion_depth`.
    #[export_group(name = "Paint")]
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "per m"))]
    dent_abrasion: f64,
    /// Metal that has moved less than this keeps its paint.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m"))]
    min_abrasion_depth: f64,
    /// The largest share of the paint that wear can take.
    #[export(range = (0.0, 1.0, 0.001))]
    max_paint_wear: f64,
    /// A contact that slides no faster than this leaves no mark.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m/s"))]
    min_scrape_speed: f64,
    /// The share of the paint lost for each metre slid.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    scrape_rate: f64,
    /// The cover of scratch lines gained for each metre slid. 0 gives no lines.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    scratch_rate: f64,
    /// How far from a sliding contact the paint is marked. Across its travel, a physics contact
    /// marks only what it touches.
    #[export(range = (0.001, 2.0, 0.001, or_greater, suffix = "m"))]
    scrape_radius: f64,
    /// The largest share of the paint that scratch lines cover. The look saturates near 0.36.
    #[export(range = (0.0, 1.0, 0.001))]
    max_scratch: f64,

    /// Off, the body never gets dirty or wet.
    #[export_group(name = "Dirt")]
    #[export]
    dirt: bool,
    /// Dust gained behind a wheel for each metre driven on dusty ground.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    dust_rate: f64,
    /// Mud gained behind a wheel for each metre driven on muddy ground.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    mud_rate: f64,
    /// Snow gained behind a wheel for each metre driven on snowy ground.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    snow_rate: f64,
    /// Wet gained behind a wheel for each metre driven on wet ground.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per m"))]
    wet_rate: f64,
    /// Wet lost each second.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "per s"))]
    dry_rate: f64,
    /// Dirt that a scrape rubs off for each metre slid.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "per m"))]
    rub_rate: f64,

    /// Boxes in which hits are shallower or deeper. At most 256.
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
    /// Every property, with the zones and their names, as RON text that `from_ron` reads exactly.
    #[func]
    fn to_ron(&self) -> GString {
        ron_text::write(&self.values()).as_str().into()
    }

    /// Sets every property from RON text, and gives an omitted one its default. The zones are new
    /// resources. Text that cannot be used changes nothing: this returns ERR_PARSE_ERROR, and
    /// `get_ron_error` says why.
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

    /// Why the last `from_ron` failed, with the line, the column and the field. Empty if it did not.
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

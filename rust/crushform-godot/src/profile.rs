//! The resource that holds a profile.

use crushform_core::Profile;
use godot::prelude::*;

use crate::convert::{ToCore, ToEngine};
use crate::zone::CrushformZone;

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
    /// The furthest that any point moves from rest.
    #[export(range = (0.001, 2.0, 0.001, or_greater, suffix = "m"))]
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
    /// How far from a sliding contact the paint is marked.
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
}

#[godot_api]
impl IResource for CrushformProfile {
    fn init(_base: Base<Resource>) -> Self {
        let defaults = Profile::default();
        Self {
            dents: defaults.dents,
            min_impact_speed: defaults.min_impact_speed,
            depth_per_speed: defaults.depth_per_speed,
            dent_radius: defaults.dent_radius,
            max_displacement: defaults.max_displacement,
            fold_amplitude: defaults.fold_amplitude,
            cell_size: defaults.cell_size,
            lattice_margin: defaults.lattice_margin,
            use_explicit_bounds: defaults.use_explicit_bounds,
            explicit_bounds: defaults.explicit_bounds.engine(),
            dent_abrasion: defaults.dent_abrasion,
            min_abrasion_depth: defaults.min_abrasion_depth,
            max_paint_wear: defaults.max_paint_wear,
            min_scrape_speed: defaults.min_scrape_speed,
            scrape_rate: defaults.scrape_rate,
            scratch_rate: defaults.scratch_rate,
            scrape_radius: defaults.scrape_radius,
            max_scratch: defaults.max_scratch,
            dirt: defaults.dirt,
            dust_rate: defaults.dust_rate,
            mud_rate: defaults.mud_rate,
            snow_rate: defaults.snow_rate,
            wet_rate: defaults.wet_rate,
            dry_rate: defaults.dry_rate,
            rub_rate: defaults.rub_rate,
            zones: Array::new(),
        }
    }
}

impl CrushformProfile {
    pub fn values(&self) -> Profile {
        Profile {
            dents: self.dents,
            min_impact_speed: self.min_impact_speed,
            depth_per_speed: self.depth_per_speed,
            dent_radius: self.dent_radius,
            max_displacement: self.max_displacement,
            fold_amplitude: self.fold_amplitude,
            cell_size: self.cell_size,
            lattice_margin: self.lattice_margin,
            use_explicit_bounds: self.use_explicit_bounds,
            explicit_bounds: self.explicit_bounds.core(),
            dent_abrasion: self.dent_abrasion,
            min_abrasion_depth: self.min_abrasion_depth,
            max_paint_wear: self.max_paint_wear,
            min_scrape_speed: self.min_scrape_speed,
            scrape_rate: self.scrape_rate,
            scratch_rate: self.scratch_rate,
            scrape_radius: self.scrape_radius,
            max_scratch: self.max_scratch,
            dirt: self.dirt,
            dust_rate: self.dust_rate,
            mud_rate: self.mud_rate,
            snow_rate: self.snow_rate,
            wet_rate: self.wet_rate,
            dry_rate: self.dry_rate,
            rub_rate: self.rub_rate,
            zones: self
                .zones
                .iter_shared()
                .map(|zone| Some(zone?.bind().values()))
                .collect(),
        }
    }
}

//! The resource that holds the look of chips, scratch lines and dirt.

use crushform_core::shading::{DEFAULT_STYLE as DEFAULT, Style, StyleValue};
use glam::Vec3;
use godot::prelude::*;

/// The colors and patterns of a car's chipped paint, scratches and dirt.
///
/// Assign it to [member CrushformDeformer.paint_style]. Cars can share a style, and changes show
/// immediately while the game runs. If a number is not finite, or a tiling is not above 0, its
/// default is used.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CrushformPaintStyle {
    /// A multiplier for chipped paint, scratches and tears in the metal. At 0, the car dents but
    /// keeps all its paint. To reduce the wear of one material, give that material the metadata
    /// `cf_paint_wear`, from 0 to 1.
    #[export_group(name = "Wear")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = DEFAULT.paint_wear)]
    paint_wear: f32,
    /// The color of the primer under the paint, which shows where the wear is light.
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.primer_color))]
    primer_color: Color,
    /// The color of the bare metal under the primer.
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.metal_color))]
    metal_color: Color,
    /// The number of paint chips per meter. Higher values give smaller chips.
    #[export(range = (1.0, 200.0, 0.1, or_greater, or_less, suffix = "per m"))]
    #[init(val = DEFAULT.chip_tiling)]
    chip_tiling: f32,
    /// How often the scratch pattern repeats per meter. Higher values give finer, shorter
    /// scratches.
    #[export(range = (0.1, 10.0, 0.01, or_greater, or_less, suffix = "per m"))]
    #[init(val = DEFAULT.scratch_tiling)]
    scratch_tiling: f32,

    /// The color of dust, and of the dry edges of mud.
    #[export_group(name = "Dirt")]
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.dust_color))]
    dust_color: Color,
    /// The color of fresh mud.
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.mud_color))]
    mud_color: Color,
    /// The color of snow.
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.snow_color))]
    snow_color: Color,
    /// A multiplier for how much dust, mud, snow and water is drawn.
    #[export(range = (0.0, 4.0, 0.01, suffix = "×"))]
    #[init(val = DEFAULT.dirt_strength)]
    dirt_strength: f32,
    /// If `true`, Crushform draws the dirt. Disable this to draw it in your own shader, which can
    /// read the amounts from `cf_painted.dirt`.
    #[export]
    #[init(val = DEFAULT.built_in_look)]
    built_in_look: bool,
}

impl CrushformPaintStyle {
    pub fn checked(&self) -> Style {
        let rgb = |color: Color| Vec3::new(color.r, color.g, color.b);
        Style::checked(Style {
            paint_wear: self.paint_wear,
            primer_color: rgb(self.primer_color),
            metal_color: rgb(self.metal_color),
            chip_tiling: self.chip_tiling,
            scratch_tiling: self.scratch_tiling,
            dust_color: rgb(self.dust_color),
            mud_color: rgb(self.mud_color),
            snow_color: rgb(self.snow_color),
            dirt_strength: self.dirt_strength,
            built_in_look: self.built_in_look,
        })
    }
}

pub fn uniforms(style: Style) -> [(&'static str, Variant); 10] {
    style.uniforms().map(|(name, value)| match value {
        StyleValue::Number(number) => (name, number.to_variant()),
        StyleValue::Colour(rgb) => (name, opaque(rgb).to_variant()),
        StyleValue::Switch(is_on) => (name, is_on.to_variant()),
    })
}

fn opaque(rgb: Vec3) -> Color {
    Color::from_rgb(rgb.x, rgb.y, rgb.z)
}

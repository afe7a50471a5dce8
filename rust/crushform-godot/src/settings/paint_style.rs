//! The resource that holds the look of chips, scratch lines and dirt.

use std::sync::LazyLock;

use godot::prelude::*;

pub const PAINT_WEAR: &str = "cf_paint_wear";
const PAINT: &str = include_str!("../../../../shaders/cf_paint.gdshaderinc");
const DIRT_STRENGTH: &str = "cf_dirt_strength";

/// How a body's chips, scratch lines and dirt look. Edits show at once in a running game.
///
/// A number that is not finite, or a tiling that is not above 0, counts as its default.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CrushformPaintStyle {
    /// Scales wear, cracking and scratch lines. 0 keeps the paint whole, and dents remain.
    #[export_group(name = "Wear")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = DEFAULT.paint_wear)]
    paint_wear: f32,
    /// The layer under the paint, which light wear shows.
    #[export(color_no_alpha)]
    #[init(val = DEFAULT.primer_color)]
    primer_color: Color,
    /// The bare metal under the primer.
    #[export(color_no_alpha)]
    #[init(val = DEFAULT.metal_color)]
    metal_color: Color,
    /// Chips a metre. Higher gives smaller chips.
    #[export(range = (1.0, 200.0, 0.1, or_greater, or_less, suffix = "per m"))]
    #[init(val = DEFAULT.chip_tiling)]
    chip_tiling: f32,
    /// Repeats of the scratch pattern a metre. Higher gives finer, shorter lines.
    #[export(range = (0.1, 10.0, 0.01, or_greater, or_less, suffix = "per m"))]
    #[init(val = DEFAULT.scratch_tiling)]
    scratch_tiling: f32,

    /// The colour of dust, and of mud's dried edges.
    #[export_group(name = "Dirt")]
    #[export(color_no_alpha)]
    #[init(val = DEFAULT.dust_color)]
    dust_color: Color,
    /// The colour of fresh mud.
    #[export(color_no_alpha)]
    #[init(val = DEFAULT.mud_color)]
    mud_color: Color,
    /// The colour of snow.
    #[export(color_no_alpha)]
    #[init(val = DEFAULT.snow_color)]
    snow_color: Color,
    /// Scales dust, mud, snow and wet.
    #[export(range = (0.0, 4.0, 0.01, suffix = "×"))]
    #[init(val = DEFAULT.dirt_strength)]
    dirt_strength: f32,
    /// Off, no dirt is drawn, and a shader of your own can draw it from the amounts.
    #[export]
    #[init(val = DEFAULT.built_in_look)]
    built_in_look: bool,
}

impl CrushformPaintStyle {
    pub fn checked(&self) -> Style {
        let default = *DEFAULT;
        let finite = |value: f32, default: f32| if value.is_finite() { value } else { default };
        let tiling = |value: f32, default: f32| {
            let usable = value > 0.0 && value.is_finite();
            if usable { value.min(10_000.0) } else { default }
        };
        let color = |value: Color, default: Color| {
            let channel = |value, default| finite(value, default).clamp(0.0, 1.0);
            Color::from_rgb(
                channel(value.r, default.r),
                channel(value.g, default.g),
                channel(value.b, default.b),
            )
        };
        Style {
            paint_wear: finite(self.paint_wear, default.paint_wear).clamp(0.0, 1.0),
            primer_color: color(self.primer_color, default.primer_color),
            metal_color: color(self.metal_color, default.metal_color),
            chip_tiling: tiling(self.chip_tiling, default.chip_tiling),
            scratch_tiling: tiling(self.scratch_tiling, default.scratch_tiling),
            dust_color: color(self.dust_color, default.dust_color),
            mud_color: color(self.mud_color, default.mud_color),
            snow_color: color(self.snow_color, default.snow_color),
            dirt_strength: finite(self.dirt_strength, default.dirt_strength).clamp(0.0, 4.0),
            built_in_look: self.built_in_look,
        }
    }
}

/// A style's values, each of them usable.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub paint_wear: f32,
    primer_color: Color,
    metal_color: Color,
    chip_tiling: f32,
    scratch_tiling: f32,
    dust_color: Color,
    mud_color: Color,
    snow_color: Color,
    pub dirt_strength: f32,
    built_in_look: bool,
}

/// Read from the Paint include, so that the two cannot differ.
pub static DEFAULT: LazyLock<Style> = LazyLock::new(|| {
    let color = |name| {
        let rgb = default_numbers(name);
        Color::from_rgb(rgb[0], rgb[1], rgb[2])
    };
    Style {
        paint_wear: default_numbers(PAINT_WEAR)[0],
        primer_color: color("cf_primer_color"),
        metal_color: color("cf_metal_color"),
        chip_tiling: default_numbers("cf_chip_tiling")[0],
        scratch_tiling: default_numbers("cf_scratch_tiling")[0],
        dust_color: color("cf_dust_color"),
        mud_color: color("cf_mud_color"),
        snow_color: color("cf_snow_color"),
        dirt_strength: default_numbers(DIRT_STRENGTH)[0],
        built_in_look: true,
    }
});

fn default_numbers(uniform: &str) -> Vec<f32> {
    let (_, value) = PAINT
        .lines()
        .filter(|line| line.starts_with("uniform") && line.contains(uniform))
        .find_map(|line| line.split_once('='))
        .expect("the Paint include gives each of a style's uniforms a default");
    let words = value.split(['(', ',', ')', ';']);
    words.filter_map(|word| word.trim().parse().ok()).collect()
}

impl Style {
    pub fn uniforms(self) -> [(&'static str, Variant); 10] {
        [
            (PAINT_WEAR, self.paint_wear.to_variant()),
            ("cf_primer_color", self.primer_color.to_variant()),
            ("cf_metal_color", self.metal_color.to_variant()),
            ("cf_chip_tiling", self.chip_tiling.to_variant()),
            ("cf_scratch_tiling", self.scratch_tiling.to_variant()),
            ("cf_dust_color", self.dust_color.to_variant()),
            ("cf_mud_color", self.mud_color.to_variant()),
            ("cf_snow_color", self.snow_color.to_variant()),
            (DIRT_STRENGTH, self.dirt_strength.to_variant()),
            ("cf_built_in_look", self.built_in_look.to_variant()),
        ]
    }
}

//! The resource that holds the look of chips, scratch lines and dirt.

use crushform_core::shading::{DEFAULT_STYLE as DEFAULT, Style, StyleValue};
use glam::Vec3;
use godot::prelude::*;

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
    #[init(val = opaque(DEFAULT.primer_color))]
    primer_color: Color,
    /// The bare metal under the primer.
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.metal_color))]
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
    #[init(val = opaque(DEFAULT.dust_color))]
    dust_color: Color,
    /// The colour of fresh mud.
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.mud_color))]
    mud_color: Color,
    /// The colour of snow.
    #[export(color_no_alpha)]
    #[init(val = opaque(DEFAULT.snow_color))]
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

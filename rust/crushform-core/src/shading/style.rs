//! The look of chips, scratch lines and dirt.

use std::sync::LazyLock;

use glam::Vec3;

use super::includes::PAINT;

pub const PAINT_WEAR: &str = "cf_paint_wear";
/// Repeats a metre. Finer than this is only noise.
const MOST_TILING: f32 = 10_000.0;

/// The values of a paint style. Colours are sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub paint_wear: f32,
    pub primer_color: Vec3,
    pub metal_color: Vec3,
    pub chip_tiling: f32,
    pub scratch_tiling: f32,
    pub dust_color: Vec3,
    pub mud_color: Vec3,
    pub snow_color: Vec3,
    pub dirt_strength: f32,
    pub built_in_look: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StyleValue {
    Number(f32),
    Colour(Vec3),
    Switch(bool),
}

/// Read from the Paint include, so that the two cannot differ.
pub static DEFAULT_STYLE: LazyLock<Style> = LazyLock::new(|| {
    let colour = |name| Vec3::from_slice(&default_numbers(name));
    Style {
        paint_wear: default_numbers(PAINT_WEAR)[0],
        primer_color: colour("cf_primer_color"),
        metal_color: colour("cf_metal_color"),
        chip_tiling: default_numbers("cf_chip_tiling")[0],
        scratch_tiling: default_numbers("cf_scratch_tiling")[0],
        dust_color: colour("cf_dust_color"),
        mud_color: colour("cf_mud_color"),
        snow_color: colour("cf_snow_color"),
        dirt_strength: default_numbers("cf_dirt_strength")[0],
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
    /// With each value in its range, and the default in place of one that cannot be used.
    pub fn checked(self) -> Self {
        let default = *DEFAULT_STYLE;
        let finite = |value: f32, default: f32| if value.is_finite() { value } else { default };
        let tiling = |value: f32, default: f32| {
            let usable = value > 0.0 && value.is_finite();
            if usable {
                value.min(MOST_TILING)
            } else {
                default
            }
        };
        let colour = |value: Vec3, default: Vec3| {
            Vec3::select(value.is_finite_mask(), value, default).clamp(Vec3::ZERO, Vec3::ONE)
        };
        Self {
            paint_wear: finite(self.paint_wear, default.paint_wear).clamp(0.0, 1.0),
            primer_color: colour(self.primer_color, default.primer_color),
            metal_color: colour(self.metal_color, default.metal_color),
            chip_tiling: tiling(self.chip_tiling, default.chip_tiling),
            scratch_tiling: tiling(self.scratch_tiling, default.scratch_tiling),
            dust_color: colour(self.dust_color, default.dust_color),
            mud_color: colour(self.mud_color, default.mud_color),
            snow_color: colour(self.snow_color, default.snow_color),
            dirt_strength: finite(self.dirt_strength, default.dirt_strength).clamp(0.0, 4.0),
            built_in_look: self.built_in_look,
        }
    }

    pub fn uniforms(self) -> [(&'static str, StyleValue); 10] {
        use StyleValue::{Colour, Number, Switch};
        [
            (PAINT_WEAR, Number(self.paint_wear)),
            ("cf_primer_color", Colour(self.primer_color)),
            ("cf_metal_color", Colour(self.metal_color)),
            ("cf_chip_tiling", Number(self.chip_tiling)),
            ("cf_scratch_tiling", Number(self.scratch_tiling)),
            ("cf_dust_color", Colour(self.dust_color)),
            ("cf_mud_color", Colour(self.mud_color)),
            ("cf_snow_color", Colour(self.snow_color)),
            ("cf_dirt_strength", Number(self.dirt_strength)),
            ("cf_built_in_look", Switch(self.built_in_look)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_value_is_clamped_or_takes_its_default() {
        let default = *DEFAULT_STYLE;
        assert_eq!(default.checked(), default);
        let bad = Style {
            paint_wear: 7.0,
            chip_tiling: 0.0,
            scratch_tiling: f32::INFINITY,
            mud_color: Vec3::new(2.0, f32::NAN, -1.0),
            dirt_strength: f32::NAN,
            ..default
        };
        let mended = Style {
            paint_wear: 1.0,
            mud_color: Vec3::new(1.0, default.mud_color.y, 0.0),
            ..default
        };
        assert_eq!(bad.checked(), mended);
    }
}

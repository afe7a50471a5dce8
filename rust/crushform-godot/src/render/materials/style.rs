//! How a car's paint style meets a material's own parameters.

use crushform_core::shading::{DEFAULT_STYLE, PAINT_WEAR, Style};
use godot::classes::Material;
use godot::prelude::*;

use super::coating::{Coating, Parameters};
use crate::settings::paint_style::uniforms;

/// A material's `cf_paint_wear` metadata, from 0 to 1.
pub fn wear_scale_of(material: &Gd<Material>) -> f32 {
    let scale = material
        .has_meta(PAINT_WEAR)
        .then(|| material.get_meta(PAINT_WEAR));
    scale
        .and_then(|scale| scale.try_to_relaxed::<f32>().ok())
        .filter(|scale| scale.is_finite())
        .map_or(1.0, |scale| scale.clamp(0.0, 1.0))
}

/// A material's parameters, with the style's in place of those that it leaves at their defaults.
pub fn styled(
    mut parameters: Parameters,
    style: Option<Style>,
    coating: Coating,
    wear_scale: f32,
) -> Parameters {
    let mut wanted = style.unwrap_or(*DEFAULT_STYLE);
    wanted.paint_wear *= if coating == Coating::Paint {
        wear_scale
    } else {
        0.0
    };
    if coating == Coating::None {
        wanted.dirt_strength = 0.0;
    }
    if wanted == *DEFAULT_STYLE {
        return parameters;
    }
    for ((name, value), (_, default)) in std::iter::zip(uniforms(wanted), uniforms(*DEFAULT_STYLE))
    {
        if value == default {
            continue;
        }
        let is_held = name == PAINT_WEAR && coating != Coating::Paint;
        let name = StringName::from(name);
        match parameters.iter_mut().find(|(known, _)| *known == name) {
            Some((_, own)) if is_held || is_left_at(own, &default) => *own = value,
            Some(_) => {}
            None => parameters.push((name, value)),
        }
    }
    parameters
}

/// The editor saves every parameter of a material, so having a value does not show a choice.
fn is_left_at(own: &Variant, default: &Variant) -> bool {
    let numbers = |value: &Variant| {
        let color = value.try_to::<Color>().map(|c| Vector3::new(c.r, c.g, c.b));
        color
            .or_else(|_| value.try_to::<Vector3>())
            .or_else(|_| value.try_to_relaxed::<f32>().map(Vector3::splat))
            .ok()
    };
    own.is_nil()
        || numbers(own)
            .zip(numbers(default))
            .is_some_and(|(own, default)| own.distance_to(default) < 1e-5)
}

//! Converts a `StandardMaterial3D` or an `ORMMaterial3D` to a shader and its parameters.
//!
//! Only fixed words and whole numbers enter the shader's text.

use godot::classes::base_material_3d::{CullMode, Transparency};
use godot::classes::{Material, Shader};
use godot::prelude::*;

use super::coating::{Coating, Extras, Parameters};
use super::features::{FEATURES, Feature, Map, When};
use super::reading::Reading;
use super::render_modes::{is_cutout, render_mode, stencil_mode};
use super::shaders::{self, Template};
use super::style::wear_scale_of;
use crate::settings::project::setting;

const FILTERS: &[&str] = &[
    "filter_nearest",
    "filter_linear",
    "filter_nearest_mipmap",
    "filter_linear_mipmap",
    "filter_nearest_mipmap_anisotropic",
    "filter_linear_mipmap_anisotropic",
];

pub struct Conversion {
    pub shader: Gd<Shader>,
    pub parameters: Parameters,
    /// The material's share of the style's wear.
    pub wear_scale: f32,
    /// Everything that the shader and its parameters depend on.
    reading: Reading,
}

impl Conversion {
    /// Whether the material that it was made from is still as it was.
    pub fn is_of(&self, source: &Gd<Material>) -> bool {
        !self.reading.is_stale() && self.wear_scale == wear_scale_of(source)
    }
}

/// What a pass draws of its surface's `coating`. An outline or a glow draws none.
pub fn coating_of(reading: &mut Reading, coating: Coating, is_first: bool) -> Coating {
    let (is_lit, is_mixed_in) = (reading.is_on("shading_mode"), !reading.is_on("blend_mode"));
    let is_inside_out = reading.number("cull_mode") == i64::from(CullMode::FRONT.ord());
    let is_solid = match coating {
        _ if !is_first => is_lit && is_mixed_in,
        Coating::Paint => true,
        _ => is_mixed_in && (is_lit || !is_inside_out),
    };
    if is_solid { coating } else { Coating::None }
}

pub fn convert(source: &Gd<Material>, extras: Extras, is_first: bool) -> Conversion {
    let mut reading = Reading::new(source);
    let coating = coating_of(&mut reading, extras.coating, is_first);
    let blends = [Transparency::ALPHA, Transparency::ALPHA_DEPTH_PRE_PASS]
        .iter()
        .any(|mode| reading.number("transparency") == i64::from(mode.ord()));
    let mut header = Header {
        text: render_mode(&mut reading) + &stencil_mode(&mut reading),
        is_orm: source.is_class("ORMMaterial3D"),
        parameters: Vec::new(),
        reading,
    };
    let physical = setting("rendering/lights_and_shadows/use_physical_light_units");
    header.define("physical_light_units", physical.booleanize().into());
    header.define("orm", header.is_orm.into());
    header.define("is_pane", (is_first && blends).into());
    for feature in FEATURES {
        header.add_feature(feature);
    }
    Conversion {
        shader: shaders::shared(
            Template::Standard,
            header.text,
            Extras { coating, ..extras },
        ),
        parameters: header.parameters,
        wear_scale: wear_scale_of(source),
        reading: header.reading,
    }
}

/// The declarations above the template, and the values of the uniforms among them.
struct Header {
    text: String,
    is_orm: bool,
    parameters: Parameters,
    reading: Reading,
}

impl Header {
    fn add_feature(&mut self, feature: &Feature) {
        let is_on = match feature.when {
            When::Always => true,
            When::Orm(is_orm) => is_orm == self.is_orm,
            When::Cutout => is_cutout(&mut self.reading),
            When::On(switch) => {
                let number = self.reading.number(switch);
                self.define(switch, number);
                number != 0
            }
        };
        for option in feature.options {
            let number = if is_on {
                self.reading.number(option)
            } else {
                0
            };
            self.define(option, number);
        }
        if is_on {
            for value in feature.values {
                self.add_value(value);
            }
            for &(property, map) in feature.maps {
                self.add_map(property, map);
            }
        }
    }

    fn define(&mut self, name: &str, number: i64) {
        self.text += &format!("#define CF_{} {number}\n", name.to_uppercase());
    }

    fn add_value(&mut self, property: &'static str) {
        let value = self.reading.get(property);
        let (glsl_type, hint) = match value.get_type() {
            VariantType::BOOL => ("bool", ""),
            VariantType::INT => ("int", ""),
            VariantType::VECTOR3 => ("vec3", ""),
            VariantType::COLOR => ("vec4", " : source_color"),
            _ => ("float", ""),
        };
        self.text += &format!("uniform {glsl_type} {property}{hint};\n");
        self.parameters.push((property.into(), value));
    }

    fn add_map(&mut self, property: &'static str, map: Map) {
        let texture = self.reading.get(property);
        let texel = if texture.booleanize() {
            let sampling = self.sampling(map);
            self.text += &format!(
                "uniform sampler2D {property} : {}, {sampling};\n",
                map.hints()
            );
            self.parameters.push((property.into(), texture));
            format!("CF_READ_##place({property})")
        } else {
            map.blank().to_owned()
        };
        self.text += &format!("#define CF_{}(place) {texel}\n", property.to_uppercase());
    }

    fn sampling(&mut self, map: Map) -> String {
        let filter = self.reading.pick("texture_filter", FILTERS);
        let repeat = self
            .reading
            .pick("texture_repeat", &["repeat_disable", "repeat_enable"]);
        let sampling = format!("{filter}, {repeat}");
        match map {
            // Godot always smooths heights.
            Map::Height => sampling.replace("nearest", "linear"),
            _ => sampling,
        }
    }
}

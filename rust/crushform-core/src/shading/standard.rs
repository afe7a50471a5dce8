//! Converts a `StandardMaterial3D` or an `ORMMaterial3D` to a shader.
//!
//! Only fixed words and whole numbers enter the shader's text.

use super::coating::Extras;
use super::features::{FEATURES, Feature, Map, When};
use super::limits::{Limits, deform_defines};
use super::recipe::Recipe;
use super::render_modes::{MODES, is_cutout, render_mode, stencil_mode};
use super::samplers::samplers_for;
use super::source::{SourceMaterial, Value};

/// `TRANSPARENCY_ALPHA` and `TRANSPARENCY_ALPHA_DEPTH_PRE_PASS`.
const BLENDED: [i64; 2] = [1, 4];

/// Properties of `BaseMaterial3D` that are in neither table, and that are accounted for.
const OTHER_PROPERTIES: &[&str] = &[
    "texture_filter",
    "texture_repeat",
    "stencil_mode",
    "stencil_flags",
    "stencil_compare",
    "stencil_reference",
    "stencil_color",
    "stencil_outline_thickness",
    // These have warnings of their own, or matter only with a property that has.
    "use_particle_trails",
    "particles_anim_h_frames",
    "particles_anim_v_frames",
    "particles_anim_loop",
];

/// False for a property of `BaseMaterial3D` that a later Godot has added.
pub fn is_known_property(name: &str) -> bool {
    (FEATURES.iter().flat_map(Feature::properties))
        .chain(MODES.iter().map(|(property, _)| *property))
        .chain(OTHER_PROPERTIES.iter().copied())
        .any(|known| known == name)
}

pub struct StandardShader {
    pub recipe: Recipe,
    /// Each is named after the property that gives its value.
    pub uniforms: Vec<&'static str>,
}

impl StandardShader {
    /// `is_first`: the material is no `next_pass`. `has_physical_light`: the project's setting.
    pub fn of(
        source: &mut impl SourceMaterial,
        extras: Extras,
        is_first: bool,
        has_physical_light: bool,
        limits: &Limits,
    ) -> Self {
        let mut header = Header {
            text: render_mode(source) + &stencil_mode(source),
            uniforms: Vec::new(),
            maps: Vec::new(),
        };
        let blends = BLENDED.contains(&source.number("transparency"));
        header.define("physical_light_units", has_physical_light.into());
        header.define("orm", source.is_orm().into());
        header.define("is_pane", (is_first && blends).into());
        for feature in FEATURES {
            header.add_feature(source, feature);
        }
        header.add_maps(source, 1 + usize::from(extras.is_skinned), limits);
        let triplanar = ["uv1_triplanar", "uv2_triplanar"].map(|it| usize::from(source.is_on(it)));
        let varyings = limits.varyings_beside(2 * (triplanar[0] + triplanar[1]));
        header.text += &deform_defines(varyings, extras);
        Self {
            recipe: Recipe::standard(header.text, extras.coating.on_pass(source, is_first)),
            uniforms: header.uniforms,
        }
    }
}

/// The declarations above the template.
struct Header {
    text: String,
    uniforms: Vec<&'static str>,
    /// Of the features that are on.
    maps: Vec<(&'static str, Map)>,
}

impl Header {
    fn add_feature(&mut self, source: &mut impl SourceMaterial, feature: &Feature) {
        let is_on = match feature.when {
            When::Always => true,
            When::Orm(is_orm) => is_orm == source.is_orm(),
            When::Cutout => is_cutout(source),
            When::On(switch) => {
                self.define(switch, source.number(switch));
                source.is_on(switch)
            }
        };
        for option in feature.options {
            self.define(option, if is_on { source.number(option) } else { 0 });
        }
        if is_on {
            for property in feature.values {
                self.add_value(property, source.value(property));
            }
            self.maps.extend(feature.maps);
        }
    }

    fn define(&mut self, name: &str, number: i64) {
        self.text += &format!("#define CF_{} {number}\n", name.to_uppercase());
    }

    fn add_value(&mut self, property: &'static str, value: Value) {
        let (glsl_type, hint) = match value {
            Value::Flag(_) => ("bool", ""),
            Value::Whole(_) => ("int", ""),
            Value::Vector => ("vec3", ""),
            Value::Color => ("vec4", " : source_color"),
            _ => ("float", ""),
        };
        self.text += &format!("uniform {glsl_type} {property}{hint};\n");
        self.uniforms.push(property);
    }

    fn add_maps(&mut self, source: &mut impl SourceMaterial, ours: usize, limits: &Limits) {
        let samplers = samplers_for(source, &self.maps, ours, limits);
        for sampler in &samplers {
            self.text += &format!(
                "uniform sampler2D {} : {};\n",
                sampler.maps[0], sampler.hints
            );
            self.uniforms.push(sampler.maps[0]);
        }
        for (property, map) in &self.maps {
            let texel = match samplers.iter().find(|it| it.maps.contains(property)) {
                Some(sampler) => format!("CF_READ_##place({})", sampler.maps[0]),
                None => map.blank().to_owned(),
            };
            self.text += &format!("#define CF_{}(place) {texel}\n", property.to_uppercase());
        }
    }
}

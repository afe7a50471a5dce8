//! Converts a `StandardMaterial3D` or an `ORMMaterial3D` to a shader and its parameters.

use crushform_core::shading::StandardShader;
use godot::classes::{Material, Shader};
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::reading::Reading;
use super::shaders;
use super::style::wear_scale_of;
use crate::settings::project::setting;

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

pub fn convert(source: &Gd<Material>, extras: Extras, is_first: bool) -> Conversion {
    let (mut reading, limits) = (Reading::new(source), shaders::limits());
    let is_physical = setting("rendering/lights_and_shadows/use_physical_light_units").booleanize();
    let shader = StandardShader::of(&mut reading, extras, is_first, is_physical, &limits);
    let uniforms = shader.uniforms.into_iter();
    Conversion {
        shader: shaders::shared(shader.recipe),
        parameters: uniforms.map(|it| (it.into(), reading.get(it))).collect(),
        wear_scale: wear_scale_of(source),
        reading,
    }
}

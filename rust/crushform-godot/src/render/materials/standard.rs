//! Converts a `StandardMaterial3D` or an `ORMMaterial3D` to a shader and its parameters.

use crushform_core::shading::StandardShader;
use godot::classes::Shader;
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::reading::Reading;
use super::shaders;
use crate::settings::project::setting;

pub fn convert(reading: &mut Reading, extras: Extras, is_first: bool) -> (Gd<Shader>, Parameters) {
    let is_physical = setting("rendering/lights_and_shadows/use_physical_light_units").booleanize();
    let shader = StandardShader::of(reading, extras, is_first, is_physical, &shaders::limits());
    let parameters = shader.uniforms.iter().enumerate().map(|(index, property)| {
        let seen = reading.get(property);
        // The shader's text depends on which slots share a texture, and may depend on a flag.
        let is_plain = !matches!(
            seen.value.get_type(),
            VariantType::OBJECT | VariantType::BOOL
        );
        seen.feeds = is_plain.then_some(index);
        (StringName::from(*property), seen.value.clone())
    });
    (shaders::shared(shader.recipe), parameters.collect())
}

//! Converts a `ShaderMaterial` to a shader that dents, and its parameters.

use crushform_core::shader_text::{Sampler, UserShader};
use godot::classes::Shader;
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::reading::Reading;
use super::shaders;
use crate::model::ShaderUse;

/// `own` is the user's shader, which is kept if it dents already, or cannot be made to.
pub fn convert(
    reading: &mut Reading,
    (own, known): (Gd<Shader>, &ShaderUse),
    extras: Extras,
    is_first: bool,
) -> (Gd<Shader>, Parameters) {
    let text = known.text.as_ref().ok();
    let rewritten = text.and_then(|text| Some((rewrite(text, known, extras, is_first)?, text)));
    let samplers = text.map(UserShader::samplers).unwrap_or_default();
    // Godot does not list a uniform that has a default texture.
    let mut names = uniform_names(&own);
    names.retain(|name| samplers.iter().all(|sampler| sampler.name != *name));
    names.extend(samplers.iter().map(|sampler| sampler.name.clone()));
    let parameters = names.iter().enumerate().map(|(index, name)| {
        let in_copy = rewritten.as_ref().map(|(_, text)| text.name_in_copy(name));
        let in_copy = in_copy.as_ref().unwrap_or(name);
        let sampler = samplers.iter().find(|sampler| sampler.name == *name);
        let default = sampler.and_then(|sampler| default_texture(&own, sampler));
        let seen = reading.parameter(name);
        // What starts with cf_ meets the car's own uniforms and its style.
        seen.feeds = (default.is_none() && !in_copy.starts_with("cf_")).then_some(index);
        let default = default.filter(|_| seen.value.is_nil());
        (in_copy.into(), default.unwrap_or(seen.value.clone()))
    });
    let parameters = parameters.collect();
    (rewritten.map_or(own, |(shader, _)| shader), parameters)
}

fn rewrite(
    text: &UserShader,
    known: &ShaderUse,
    extras: Extras,
    is_first: bool,
) -> Option<Gd<Shader>> {
    let recipes = text.recipes(extras, is_first, &shaders::limits());
    let has_any = !recipes.is_empty();
    // A shader that does not compile has no uniforms.
    let compiled =
        (recipes.into_iter().map(shaders::shared)).find(|shader| !uniform_names(shader).is_empty());
    if has_any && compiled.is_none() && !known.has_failed.replace(true) {
        godot_warn!(
            "Crushform: the shader \"{}\" does not compile after Crushform adds denting to it, so \
             it is drawn as it is, without dents. If the shader has no error of its own, include \
             cf_deform.gdshaderinc in it by hand.",
            known.path
        );
    }
    compiled
}

/// The rewritten shader is shared by all that have the same text, so it has no defaults of its own.
fn default_texture(shader: &Gd<Shader>, sampler: &Sampler) -> Option<Variant> {
    let getter = || shader.get_default_texture_parameter_ex(&sampler.name);
    let at = |index| getter().index(index).done().to_variant();
    let all: VarArray = (0..sampler.count as i32).map(at).collect();
    let any = all.iter_shared().find(Variant::booleanize)?;
    ((sampler.count > 1).then(|| all.to_variant())).or(Some(any))
}

fn uniform_names(shader: &Gd<Shader>) -> Vec<String> {
    let name = |it: Variant| Some(it.try_to::<VarDictionary>().ok()?.get("name")?.to_string());
    let uniforms = shader.clone().get_shader_uniform_list();
    uniforms.iter_shared().filter_map(name).collect()
}

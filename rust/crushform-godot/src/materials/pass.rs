//! The copy of one material in a `next_pass` chain.

use godot::classes::{Material, Shader, ShaderMaterial};
use godot::prelude::*;

use super::reading::Reading;
use super::shaders::{self, Template};
use super::style::{self, Style};
use super::{Extras, Parameters, standard};

pub struct Pass {
    source: Option<Gd<Material>>,
    copy: Gd<ShaderMaterial>,
    extras: Extras,
    is_first: bool,
    style: Option<Style>,
    /// The source's parameters, as last read.
    own: Parameters,
    /// For a `BaseMaterial3D`: its share of the style's wear.
    wear_scale: f32,
    /// The source's parameters and the style's, as last set on the copy.
    carried: Parameters,
    /// For a `BaseMaterial3D`: what it held when it was converted.
    reading: Option<Reading>,
    /// For a `ShaderMaterial`: the code whose uniforms `own` lists.
    code: Option<GString>,
}

impl Pass {
    /// Whether a material is of a class that has a deforming copy.
    pub fn can_copy(material: &Gd<Material>) -> bool {
        material.is_class("BaseMaterial3D") || material.is_class("ShaderMaterial")
    }

    pub fn new(
        source: Option<&Gd<Material>>,
        extras: Extras,
        is_first: bool,
        style: Option<Style>,
        uniforms: &Parameters,
    ) -> Self {
        let mut pass = Self {
            source: source.cloned(),
            copy: ShaderMaterial::new_gd(),
            extras,
            is_first,
            style,
            own: Vec::new(),
            wear_scale: 1.0,
            carried: Vec::new(),
            reading: None,
            code: None,
        };
        match source {
            Some(source) => pass.copy.set_name(&source.get_name()),
            None => {
                let shader = shaders::shared(Template::NoMaterial, String::new(), extras);
                pass.copy.set_shader(&shader);
                pass.carry(uniforms);
            }
        }
        for (name, value) in uniforms {
            pass.set_parameter(name, value);
        }
        pass.sync(uniforms);
        pass
    }

    pub fn source(&self) -> Option<&Gd<Material>> {
        self.source.as_ref()
    }

    pub fn copy(&self) -> Gd<Material> {
        self.copy.clone().upcast()
    }

    pub fn set_parameter(&mut self, name: &StringName, value: &Variant) {
        self.copy.set_shader_parameter(name, value);
    }

    pub fn set_style(&mut self, style: Option<Style>, uniforms: &Parameters) {
        self.style = style;
        self.carry(uniforms);
    }

    /// Carries the source's edits over, except to `uniforms`, which belong to the body.
    pub fn sync(&mut self, uniforms: &Parameters) {
        let Some(source) = self.source.clone() else {
            return;
        };
        let priority = source.get_render_priority();
        if self.copy.get_render_priority() != priority {
            self.copy.set_render_priority(priority);
        }
        match source.try_cast::<ShaderMaterial>() {
            Ok(custom) => self.sync_custom(&custom, uniforms),
            Err(source) => self.sync_standard(&source, uniforms),
        }
    }

    fn sync_standard(&mut self, source: &Gd<Material>, uniforms: &Parameters) {
        let wear_scale = style::wear_scale_of(source);
        if self.reading.as_ref().is_none_or(Reading::is_stale) || wear_scale != self.wear_scale {
            let conversion = standard::convert(source, self.extras, self.is_first);
            self.use_shader(Some(&conversion.shader));
            self.own = conversion.parameters;
            self.wear_scale = wear_scale;
            self.carry(uniforms);
            self.reading = Some(conversion.reading);
        }
    }

    fn sync_custom(&mut self, source: &Gd<ShaderMaterial>, uniforms: &Parameters) {
        let shader = source.get_shader();
        let code = shader.as_ref().map(|shader| shader.get_code());
        let names = if self.use_shader(shader.as_ref()) || code != self.code {
            shader.map(uniform_names).unwrap_or_default()
        } else {
            self.own.iter().map(|(name, _)| name.clone()).collect()
        };
        self.code = code;
        let parameters = names.into_iter().map(|name| {
            let value = source.get_shader_parameter(&name);
            (name, value)
        });
        self.own = parameters.collect();
        self.carry(uniforms);
    }

    /// Returns whether the shader is another than before.
    fn use_shader(&mut self, shader: Option<&Gd<Shader>>) -> bool {
        let is_new = self.copy.get_shader().as_ref() != shader;
        if is_new {
            self.copy.set_shader(shader);
        }
        is_new
    }

    /// Sets only what changed, as each change has the renderer upload the material again.
    fn carry(&mut self, uniforms: &Parameters) {
        let parameters = style::styled(
            self.own.clone(),
            self.style,
            self.extras.marks,
            self.wear_scale,
        );
        let before = std::mem::take(&mut self.carried);
        for (name, _) in &before {
            if find(&parameters, name).is_none() && find(uniforms, name).is_none() {
                self.set_parameter(name, &Variant::nil());
            }
        }
        for (name, value) in &parameters {
            let is_same = find(&before, name) == Some(value) && !is_array(value);
            if !is_same && find(uniforms, name).is_none() {
                self.set_parameter(name, value);
            }
        }
        self.carried = parameters;
    }
}

fn find<'a>(parameters: &'a Parameters, name: &StringName) -> Option<&'a Variant> {
    parameters
        .iter()
        .find(|(key, _)| key == name)
        .map(|(_, value)| value)
}

/// An array is shared with the source, so an edit in place cannot be seen by comparing.
fn is_array(value: &Variant) -> bool {
    value.get_type().ord() >= VariantType::ARRAY.ord()
}

fn uniform_names(shader: Gd<Shader>) -> Vec<StringName> {
    let uniforms = shader.get_shader_uniform_list();
    let name = |uniform: Variant| {
        let name = uniform.try_to::<VarDictionary>().ok()?.get("name")?;
        Some(StringName::from(&name.stringify()))
    };
    uniforms.iter_shared().filter_map(name).collect()
}

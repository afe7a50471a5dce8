//! The copy of one material in a `next_pass` chain.

use std::sync::Arc;

use crushform_core::shading::Recipe;
use godot::classes::{Material, Shader, ShaderMaterial};
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::conversions::Conversions;
use super::shaders;
use super::standard::Conversion;
use super::style;
use crate::settings::Style;

pub struct Pass {
    source: Option<Gd<Material>>,
    copy: Gd<ShaderMaterial>,
    extras: Extras,
    is_first: bool,
    style: Option<Style>,
    /// `None` until the copy has been given anything of its source's.
    taken: Option<Taken>,
}

/// The source, as it was last read.
enum Taken {
    NoMaterial,
    Standard(Arc<Conversion>),
    /// The shader's code, and the values of its uniforms.
    Custom(Option<GString>, Parameters),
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
        conversions: &mut Conversions,
    ) -> Self {
        let mut pass = Self {
            source: source.cloned(),
            copy: ShaderMaterial::new_gd(),
            extras,
            is_first,
            style,
            taken: None,
        };
        match source {
            Some(source) => pass.copy.set_name(&source.get_name()),
            None => {
                let shader = shaders::shared(Recipe::without_material(extras, &shaders::limits()));
                pass.copy.set_shader(&shader);
                pass.carry(uniforms, |pass| pass.taken = Some(Taken::NoMaterial));
            }
        }
        for (name, value) in uniforms {
            pass.set_parameter(name, value);
        }
        pass.sync(uniforms, conversions);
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
        self.carry(uniforms, |pass| pass.style = style);
    }

    /// Carries the source's edits over, except to `uniforms`, which belong to the body.
    pub fn sync(&mut self, uniforms: &Parameters, conversions: &mut Conversions) {
        let Some(source) = self.source.clone() else {
            return;
        };
        let priority = source.get_render_priority();
        if self.copy.get_render_priority() != priority {
            self.copy.set_render_priority(priority);
        }
        let taken = match source.try_cast::<ShaderMaterial>() {
            Ok(custom) => self.take_custom(&custom),
            Err(source) => {
                let now = conversions.of(&source, self.extras, self.is_first);
                if matches!(&self.taken, Some(Taken::Standard(known)) if Arc::ptr_eq(known, &now)) {
                    return;
                }
                self.use_shader(Some(&now.shader));
                Taken::Standard(now)
            }
        };
        self.carry(uniforms, |pass| pass.taken = Some(taken));
    }

    fn take_custom(&mut self, source: &Gd<ShaderMaterial>) -> Taken {
        let shader = source.get_shader();
        let code = shader.as_ref().map(|shader| shader.get_code());
        let is_new = self.use_shader(shader.as_ref());
        let names: Vec<_> = match &self.taken {
            Some(Taken::Custom(known, own)) if !is_new && *known == code => {
                own.iter().map(|(name, _)| name.clone()).collect()
            }
            _ => shader.map(uniform_names).unwrap_or_default(),
        };
        let parameters = names.into_iter().map(|name| {
            let value = source.get_shader_parameter(&name);
            (name, value)
        });
        Taken::Custom(code, parameters.collect())
    }

    /// Returns whether the shader is another than before.
    fn use_shader(&mut self, shader: Option<&Gd<Shader>>) -> bool {
        let is_new = self.copy.get_shader().as_ref() != shader;
        if is_new {
            self.copy.set_shader(shader);
        }
        is_new
    }

    /// The source's parameters and the style's, as they are set on the copy.
    fn parameters(&self) -> Parameters {
        let (own, wear_scale) = match &self.taken {
            None => return Vec::new(),
            Some(Taken::NoMaterial) => (Vec::new(), 1.0),
            Some(Taken::Standard(known)) => (known.parameters.clone(), known.wear_scale),
            Some(Taken::Custom(_, own)) => (own.clone(), 1.0),
        };
        style::styled(own, self.style, self.extras.coating, wear_scale)
    }

    /// Sets only what `change` changes, as each has the renderer upload the material again.
    fn carry(&mut self, uniforms: &Parameters, change: impl FnOnce(&mut Self)) {
        let before = self.parameters();
        change(self);
        let parameters = self.parameters();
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

//! The copy of one material in a `next_pass` chain.

use crushform_core::shading::Recipe;
use crushform_core::watching::Check;
use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::conversions::{Conversion, Shared};
use super::{shaders, style};
use crate::settings::Style;

pub struct Pass {
    source: Option<Gd<Material>>,
    copy: Gd<ShaderMaterial>,
    extras: Extras,
    is_first: bool,
    style: Option<Style>,
    conversion: Option<Shared>,
    /// How many of the conversion's edits the copy has taken.
    edits: u64,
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
        check: Check,
    ) -> Self {
        let mut pass = Self {
            source: source.cloned(),
            copy: ShaderMaterial::new_gd(),
            extras,
            is_first,
            style,
            conversion: None,
            edits: 0,
        };
        match source {
            Some(source) => pass.copy.set_name(&source.get_name()),
            None => {
                let shader = shaders::shared(Recipe::without_material(extras, &shaders::limits()));
                pass.copy.set_shader(&shader);
            }
        }
        for (name, value) in pass.parameters().iter().chain(uniforms) {
            pass.set_parameter(name, value);
        }
        pass.renew(uniforms, check);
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

    /// Carries over the edits of the source's values. False if it has others, for [`Self::renew`].
    pub fn follow(&mut self, check: Check) -> bool {
        let Some(mut known) = self.conversion.as_ref().map(|it| it.borrow_mut()) else {
            return true;
        };
        let is_current = known.is_current(check);
        let taken = std::mem::replace(&mut self.edits, known.reading.values.edits);
        for (index, value) in known.reading.values.edited_after(taken) {
            (self.copy).set_shader_parameter(&known.parameters[index].0, value);
        }
        is_current
    }

    /// Takes the source's current conversion, but none of `uniforms`, which belong to the car.
    pub fn renew(&mut self, uniforms: &Parameters, check: Check) {
        let Some(source) = &self.source else { return };
        self.copy.set_render_priority(source.get_render_priority());
        let conversion = Conversion::shared(source, self.extras, self.is_first, check);
        if self.copy.get_shader() != conversion.borrow().shader {
            self.copy.set_shader(conversion.borrow().shader.as_ref());
        }
        self.carry(uniforms, |pass| {
            pass.edits = conversion.borrow().reading.values.edits;
            pass.conversion = Some(conversion);
        });
    }

    /// The source's parameters and the style's, as they are set on the copy.
    fn parameters(&self) -> Parameters {
        let known = self.conversion.as_ref().map(|it| it.borrow());
        let (own, wear_scale) = known.map_or((Vec::new(), 1.0), |it| {
            (it.parameters.clone(), it.wear_scale)
        });
        style::styled(own, self.style, self.extras.coating, wear_scale)
    }

    /// Sets only what `change` changes, as each has the renderer upload the material again.
    fn carry(&mut self, uniforms: &Parameters, change: impl FnOnce(&mut Self)) {
        self.follow(Check::Nothing);
        let before = self.parameters();
        change(self);
        let parameters = self.parameters();
        for (name, _) in &before {
            if find(&parameters, name).is_none() && find(uniforms, name).is_none() {
                self.set_parameter(name, &Variant::nil());
            }
        }
        for (name, value) in &parameters {
            if find(&before, name) != Some(value) && find(uniforms, name).is_none() {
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

//! The copy of one material in a `next_pass` chain.

use crushform_core::shading::Recipe;
use crushform_core::watching::Check;
use godot::classes::{BaseMaterial3D, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::conversions::{Conversion, Shared};
use super::{shaders, style};
use crate::settings::Style;

pub struct Pass {
    source: Option<Gd<Material>>,
    copy: Gd<ShaderMaterial>,
    /// Until a script may read the copy, its parameters go straight to this material of the
    /// renderer's. That takes a fraction of the time and the memory.
    unpublished: Option<Rid>,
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
        let material = material.clone().try_cast::<BaseMaterial3D>();
        material.map_or_else(|it| it.try_cast::<ShaderMaterial>().is_ok(), |_| true)
    }

    pub fn new(
        source: Option<&Gd<Material>>,
        extras: Extras,
        is_first: bool,
        style: Option<Style>,
        check: Check,
    ) -> Self {
        let mut pass = Self {
            source: source.cloned(),
            copy: ShaderMaterial::new_gd(),
            unpublished: None,
            extras,
            is_first,
            style,
            conversion: None,
            edits: 0,
        };
        pass.convert(check);
        pass.unpublished = Some(pass.copy.get_rid());
        pass.set_all_parameters();
        pass
    }

    pub fn source(&self) -> Option<&Gd<Material>> {
        self.source.as_ref()
    }

    pub fn copy(&self) -> Gd<Material> {
        self.copy.clone().upcast()
    }

    /// Whether its source can have values of its own for the car's uniforms.
    pub fn is_custom(&self) -> bool {
        (self.conversion.iter()).any(|it| it.borrow().is_custom())
    }

    /// Has the copy tell its name and its parameters. The car's uniforms must be set again.
    pub fn publish(&mut self) {
        if self.unpublished.take().is_some() {
            (self.source.iter()).for_each(|it| self.copy.set_name(&it.get_name()));
            self.set_all_parameters();
        }
    }

    /// A material like the copy that nothing keeps up to date. It may lack the car's uniforms.
    pub fn duplicate(&self) -> Gd<ShaderMaterial> {
        if self.unpublished.is_none() {
            return self.copy.duplicate_resource();
        }
        let mut twin = ShaderMaterial::new_gd();
        (self.source.iter()).for_each(|it| twin.set_name(&it.get_name()));
        twin.set_shader(self.copy.get_shader().as_ref());
        twin.set_render_priority(self.copy.get_render_priority());
        (self.parameters().iter()).for_each(|(name, value)| twin.set_shader_parameter(name, value));
        twin
    }

    /// The caller keeps a texture alive.
    pub fn set_parameter(&mut self, name: &StringName, value: &Variant) {
        let Some(rid) = self.unpublished else {
            return self.copy.set_shader_parameter(name, value);
        };
        let mut server = RenderingServer::singleton();
        if value.get_type() == VariantType::OBJECT {
            let texture = value.try_to::<Gd<Resource>>().map(|it| it.get_rid());
            let texture = texture.ok().filter(Rid::is_valid).map(|it| it.to_variant());
            server.material_set_param(rid, name, &texture.unwrap_or_default());
        } else {
            server.material_set_param(rid, name, value);
        }
    }

    pub fn set_style(&mut self, style: Option<Style>) {
        self.carry(|pass| pass.style = style);
    }

    /// Carries over the edits of the source's values. False if it has others, for [`Self::renew`].
    pub fn follow(&mut self, check: Check) -> bool {
        let Some(mut known) = self.conversion.as_ref().map(|it| it.borrow_mut()) else {
            return true;
        };
        let is_current = known.is_current(check);
        let taken = std::mem::replace(&mut self.edits, known.reading.values.edits);
        let edited = known.reading.values.edited_after(taken);
        let edited = Vec::from_iter(edited.map(|(index, _)| known.parameters[index].clone()));
        drop(known);
        (edited.iter()).for_each(|(name, value)| self.set_parameter(name, value));
        is_current
    }

    /// Takes the source's current conversion. The car's uniforms must be set again.
    pub fn renew(&mut self, extras: Extras, check: Check) {
        self.extras = extras;
        self.carry(|pass| pass.convert(check));
    }

    fn convert(&mut self, check: Check) {
        let shader = match &self.source {
            Some(source) => {
                let priority = source.get_render_priority();
                if priority != self.copy.get_render_priority() {
                    self.copy.set_render_priority(priority);
                }
                let conversion = Conversion::shared(source, self.extras, self.is_first, check);
                let known = self.conversion.insert(conversion).borrow();
                self.edits = known.reading.values.edits;
                known.shader.clone()
            }
            None => {
                let recipe = Recipe::without_material(self.extras, &shaders::limits());
                Some(shaders::shared(recipe))
            }
        };
        if self.copy.get_shader() != shader {
            self.copy.set_shader(shader.as_ref());
        }
    }

    fn set_all_parameters(&mut self) {
        for (name, value) in self.parameters().iter().filter(|it| !it.1.is_nil()) {
            self.set_parameter(name, value);
        }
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
    fn carry(&mut self, change: impl FnOnce(&mut Self)) {
        self.follow(Check::Nothing);
        let before = self.parameters();
        change(self);
        let parameters = self.parameters();
        for (name, _) in &before {
            if find(&parameters, name).is_none() {
                self.set_parameter(name, &Variant::nil());
            }
        }
        for (name, value) in &parameters {
            if find(&before, name) != Some(value) {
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

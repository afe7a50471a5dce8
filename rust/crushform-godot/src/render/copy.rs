//! One deforming copy of a material, and all that its car has told it.

use crushform_core::shading::SlotUniforms;
use crushform_core::watching::Check;
use godot::classes::Material;
use godot::prelude::*;

use super::copy_key::CopyKey;
use super::materials::WiredMaterial;
use crate::engine::convert::{ToEngine, rows};
use crate::settings::Style;

/// The uniforms that all the copies of a car have.
pub type Uniforms = [(StringName, Variant)];

pub struct MaterialCopy {
    pub key: CopyKey,
    wired: WiredMaterial,
    slots: SlotUniforms,
    /// Those that only some copies have.
    own: Vec<(&'static str, Variant)>,
}

impl MaterialCopy {
    pub fn new(
        key: CopyKey,
        slots: SlotUniforms,
        (uniforms, style): (&Uniforms, Option<Style>),
        check: Check,
    ) -> Self {
        let mut copy = Self {
            wired: WiredMaterial::new(key.source.as_ref(), key.extras, style, check),
            key,
            slots,
            own: Vec::new(),
        };
        let defaults = copy.wired.has_defaults().then(SlotUniforms::default);
        copy.tell_all(uniforms, defaults.as_ref());
        copy
    }

    pub fn material(&self) -> Gd<Material> {
        self.wired.material()
    }

    /// The same, for a script.
    pub fn published(&mut self, uniforms: &Uniforms) -> Gd<Material> {
        if self.wired.publish() {
            self.tell_all(uniforms, None);
        }
        self.material()
    }

    /// A material for debris, which no later damage changes. `changes` go over the car's uniforms.
    pub fn frozen(&self, uniforms: &Uniforms, changes: &Uniforms) -> Option<Gd<Material>> {
        self.wired.duplicate(|twin| {
            let mut set =
                |name: &StringName, value: &Variant| twin.set_shader_parameter(name, value);
            tell(&self.key, &self.slots, None, &self.own, &mut set);
            (uniforms.iter().chain(changes)).for_each(|(name, value)| set(name, value));
        })
    }

    pub fn is_made_from(&self, source: &Gd<Material>) -> bool {
        self.wired.is_made_from(source)
    }

    /// Has it serve for a key that is like its own.
    pub fn set_key(&mut self, key: &CopyKey, uniforms: &Uniforms) {
        if self.key != *key {
            self.key = key.clone();
            self.wired.set_extras(key.extras);
            self.tell_all(uniforms, None);
        }
    }

    pub fn set_uniform(&mut self, name: &StringName, value: &Variant) {
        self.wired.set_uniform(name, value);
    }

    /// Sets a uniform that the car's other copies do not share.
    pub fn set_own(&mut self, name: &'static str, value: &Variant) {
        match self.own.iter_mut().find(|it| it.0 == name) {
            Some((_, known)) if known == value => return,
            Some((_, known)) => *known = value.clone(),
            None => self.own.push((name, value.clone())),
        }
        self.wired.set_uniform(&name.into(), value);
    }

    pub fn own(&self, name: &str) -> Option<&Variant> {
        self.own.iter().find(|it| it.0 == name).map(|it| &it.1)
    }

    pub fn set_slots(&mut self, slots: SlotUniforms) {
        let before = std::mem::replace(&mut self.slots, slots);
        let mut set = |name: &StringName, value: &Variant| self.wired.set_uniform(name, value);
        tell_slots(&self.slots, Some(&before), &mut set);
    }

    pub fn set_style(&mut self, style: Option<Style>) {
        self.wired.set_style(style);
    }

    pub fn sync(&mut self, uniforms: &Uniforms, check: Check) {
        if self.wired.sync(check) {
            self.tell_all(uniforms, None);
        }
    }

    fn tell_all(&mut self, uniforms: &Uniforms, known: Option<&SlotUniforms>) {
        let mut set = |name: &StringName, value: &Variant| self.wired.set_uniform(name, value);
        uniforms.iter().for_each(|(name, value)| set(name, value));
        tell(&self.key, &self.slots, known, &self.own, &mut set);
    }
}

fn tell(
    key: &CopyKey,
    slots: &SlotUniforms,
    known: Option<&SlotUniforms>,
    own: &[(&'static str, Variant)],
    set: &mut impl FnMut(&StringName, &Variant),
) {
    set(&"cf_crease".into(), &key.role.crease().to_variant());
    (own.iter()).for_each(|(name, value)| set(&StringName::from(*name), value));
    tell_slots(slots, known, set);
}

/// Sets the uniforms that differ from those that the material is known to have.
fn tell_slots(
    slots: &SlotUniforms,
    known: Option<&SlotUniforms>,
    set: &mut impl FnMut(&StringName, &Variant),
) {
    macro_rules! tell {
        ($name:literal, $field:ident => $value:expr) => {
            let $field = &slots.$field;
            if known.is_none_or(|known| known.$field != *$field) {
                set(&$name.into(), &$value.to_variant());
            }
        };
    }
    tell!("cf_mesh_to_body", mesh_to_body => Projection::from(mesh_to_body.engine()));
    tell!("cf_rigid", rigid => rigid);
    tell!("cf_rigid_offset", rigid_offset => rigid_offset.engine());
    tell!("cf_pane_count", pane_count => *pane_count as i32);
    tell!("cf_last_slot", last_slot => *last_slot as i32);
    tell!("cf_wheel", wheel => *wheel as i32);
    tell!("cf_wheel_count", wheel_count => *wheel_count as i32);
    tell!("cf_panes", panes => rows(panes));
    tell!("cf_slots", slots => rows(slots));
}

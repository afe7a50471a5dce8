//! Shares the conversion of a material between all its copies, on every car, and watches its source.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use crushform_core::watching::Check;
use godot::classes::{Material, Shader};
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::reading::Reading;
use super::style::wear_scale_of;
use super::{custom, standard};
use crate::model::ShaderUse;

/// The source, what the copy draws, and whether it is the first of its chain.
type Key = (InstanceId, Extras, bool);
pub type Shared = Arc<RefCell<Conversion>>;

thread_local! {
    static SHARED: RefCell<HashMap<Key, Weak<RefCell<Conversion>>>> = RefCell::default();
}

pub struct Conversion {
    pub shader: Option<Gd<Shader>>,
    pub parameters: Parameters,
    /// The material's share of the style's wear.
    pub wear_scale: f32,
    pub reading: Reading,
    own_shader: Option<Arc<ShaderUse>>,
}

impl Conversion {
    /// The same one for as long as the source has only its values edited.
    pub fn shared(source: &Gd<Material>, extras: Extras, is_first: bool, check: Check) -> Shared {
        let key = (source.instance_id_unchecked(), extras, is_first);
        let known = SHARED.with_borrow(|shared| shared.get(&key)?.upgrade());
        if let Some(known) = known
            .as_ref()
            .filter(|it| it.borrow_mut().is_current(check))
        {
            return known.clone();
        }
        let mut new = Self::new(source, extras, is_first);
        known.inspect(|it| new.reading.values.succeed(&it.borrow().reading.values));
        let new = Arc::new(RefCell::new(new));
        SHARED.with_borrow_mut(|shared| {
            shared.retain(|_, other| other.strong_count() > 0);
            shared.insert(key, Arc::downgrade(&new));
        });
        new
    }

    fn new(source: &Gd<Material>, extras: Extras, is_first: bool) -> Self {
        let (mut reading, own_shader) = (Reading::new(source), ShaderUse::of(source));
        for property in ["next_pass", "render_priority", "metadata/cf_paint_wear"] {
            reading.get(property);
        }
        let (shader, parameters) = if source.is_class("BaseMaterial3D") {
            Some(standard::convert(&mut reading, extras, is_first))
        } else {
            let own = reading.get("shader").value.try_to().ok();
            (own.zip(own_shader.as_deref()))
                .map(|own| custom::convert(&mut reading, own, extras, is_first))
        }
        .unzip();
        Self {
            shader,
            parameters: parameters.unwrap_or_default(),
            wear_scale: wear_scale_of(source),
            reading,
            own_shader,
        }
    }

    pub fn is_custom(&self) -> bool {
        self.own_shader.is_some()
    }

    /// Looks for edits. False if the source has changed in a way that takes a new conversion.
    pub fn is_current(&mut self, check: Check) -> bool {
        let edits = self.reading.values.edits;
        self.reading.check(check);
        for (index, value) in self.reading.values.edited_after(edits) {
            self.parameters[index].1 = value.clone();
        }
        !self.reading.values.is_outdated && self.own_shader.iter().all(|it| !it.changed.is_set())
    }
}

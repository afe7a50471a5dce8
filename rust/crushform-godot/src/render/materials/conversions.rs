//! Shares the conversion of a material between all its copies, on every car, and watches its source.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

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

/// How much of a source to read again.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    /// For a copy that is synced before it is drawn.
    Nothing,
    /// What is likely to change, and this share of the rest: once a frame, however many cars ask.
    Share {
        frame: u64,
        share: f32,
    },
    Everything,
}

pub struct Conversion {
    pub shader: Option<Gd<Shader>>,
    pub parameters: Parameters,
    /// The material's share of the style's wear.
    pub wear_scale: f32,
    /// How many edits the parameters have taken, and which of those was the last of each.
    pub edits: u64,
    pub last_edits: Vec<u64>,
    /// The source has changed in a way that takes a new conversion.
    pub is_outdated: bool,
    reading: Reading,
    own_shader: Option<Arc<ShaderUse>>,
    /// The frame and the share of the last check, and the place where the next begins.
    checked: (u64, f32),
    next: usize,
}

impl Conversion {
    /// The same one for as long as the source has only its values edited.
    pub fn shared(source: &Gd<Material>, extras: Extras, is_first: bool, check: Check) -> Shared {
        let key = (source.instance_id_unchecked(), extras, is_first);
        let known = SHARED.with_borrow(|shared| shared.get(&key)?.upgrade());
        if let Some(known) = &known {
            known.borrow_mut().check(check);
            if !known.borrow().is_outdated {
                return known.clone();
            }
        }
        let mut new = Self::new(source, extras, is_first);
        if let Some(known) = known {
            for old in known.borrow().reading.seen.iter().filter(|it| it.is_lively) {
                let same = new.reading.seen.iter_mut().find(|it| it.name == old.name);
                same.into_iter().for_each(|seen| seen.is_lively = true);
            }
        }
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
        let parameters = parameters.unwrap_or_default();
        Self {
            shader,
            wear_scale: wear_scale_of(source),
            edits: 0,
            last_edits: vec![0; parameters.len()],
            parameters,
            is_outdated: false,
            reading,
            own_shader,
            checked: (0, 0.0),
            next: 0,
        }
    }

    pub fn check(&mut self, check: Check) {
        let share = match check {
            Check::Share { frame, share } if (frame, share) > self.checked => {
                self.checked = (frame, share);
                share
            }
            Check::Everything => 1.0,
            _ => return,
        };
        self.is_outdated |= self
            .own_shader
            .as_ref()
            .is_some_and(|it| it.changed.is_set());
        let (all, first) = (self.reading.seen.len(), self.next);
        let count = (all as f32 * share).ceil() as usize;
        self.next = (first + count) % all;
        for (turn, index) in (first..all).chain(0..first).enumerate() {
            if (turn < count || self.reading.seen[index].is_lively)
                && let Some(seen) = self.reading.reread(index)
            {
                self.is_outdated |= seen.feeds.is_none();
                if let Some(fed) = seen.feeds {
                    self.edits += 1;
                    (self.parameters[fed].1, self.last_edits[fed]) =
                        (seen.value.clone(), self.edits);
                }
            }
        }
    }
}

//! Shares the conversion of a `BaseMaterial3D` between all its copies, on every body.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use godot::classes::Material;
use godot::prelude::*;

use super::coating::Extras;
use super::standard::{self, Conversion};

/// The source, what the copy draws, and whether it is the first of its chain.
type Key = (InstanceId, Extras, bool);

thread_local! {
    static SHARED: RefCell<HashMap<Key, Weak<Conversion>>> = RefCell::default();
}

/// Those that are known to be up to date. Keep one only for as long as no script can run.
#[derive(Default)]
pub struct Conversions {
    known: HashMap<Key, Arc<Conversion>>,
    is_trusting: bool,
}

impl Conversions {
    /// Takes any body's conversion without reading the source, for a copy that is synced before it
    /// is drawn.
    pub fn trusting() -> Self {
        Self {
            is_trusting: true,
            ..Self::default()
        }
    }

    /// The same one for as long as the source is not edited.
    pub(super) fn of(
        &mut self,
        source: &Gd<Material>,
        extras: Extras,
        is_first: bool,
    ) -> Arc<Conversion> {
        let key = (source.instance_id_unchecked(), extras, is_first);
        let convert = || {
            let conversion = Arc::new(standard::convert(source, extras, is_first));
            SHARED.with_borrow_mut(|shared| {
                shared.retain(|_, other| other.strong_count() > 0);
                shared.insert(key, Arc::downgrade(&conversion));
            });
            conversion
        };
        let current = || {
            let known = SHARED.with_borrow(|shared| shared.get(&key)?.upgrade());
            (known.filter(|known| self.is_trusting || known.is_of(source))).unwrap_or_else(convert)
        };
        self.known.entry(key).or_insert_with(current).clone()
    }
}

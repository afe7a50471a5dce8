//! Reads and checks profiles. A profile has no signal for an edit, so bodies at work read theirs
//! every tick, and those that share one share the reading.

use std::cell::RefCell;
use std::collections::HashMap;

use crushform_core::{Profile, Settings};
use godot::classes::Engine;
use godot::prelude::*;

use crate::profile::CrushformProfile;

/// The settings to run with, and how many faults the profile has.
pub type Checked = (Settings, usize);

#[derive(Default)]
struct Readings {
    tick: u64,
    by_profile: HashMap<Option<InstanceId>, Checked>,
}

thread_local! {
    static READINGS: RefCell<Readings> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    Now,
    ThisTick,
}

pub fn checked(resource: Option<&Gd<CrushformProfile>>, freshness: Freshness) -> Checked {
    let (tick, id) = (
        Engine::singleton().get_physics_frames(),
        resource.map(Gd::instance_id_unchecked),
    );
    READINGS.with_borrow_mut(|readings| {
        if std::mem::replace(&mut readings.tick, tick) != tick {
            readings.by_profile.clear();
        }
        if freshness == Freshness::Now {
            readings.by_profile.remove(&id);
        }
        let reading = readings.by_profile.entry(id).or_insert_with(|| {
            let (settings, errors) = profile_of(resource).check();
            (settings, errors.len())
        });
        reading.clone()
    })
}

pub fn profile_of(resource: Option<&Gd<CrushformProfile>>) -> Profile {
    resource.map_or_else(Profile::default, |profile| profile.bind().values())
}

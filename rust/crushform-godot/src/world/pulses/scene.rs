//! What the pulses see of their world.

use std::collections::{BTreeMap, BTreeSet};

use crushform_core::Bounds;
use crushform_core::neighbours::Neighbours;
use godot::prelude::*;

use crate::physics::pulse::{Party, Rammers};
use crate::physics::space::Space;
use crate::world::handle::CarHandle;

pub struct Scene<'a> {
    pub cars: &'a BTreeMap<InstanceId, CarHandle>,
    pub sleepers: &'a Neighbours<InstanceId>,
    pub space: &'a mut Space,
    pub rammers: &'a mut Rammers,
}

impl<'a> Scene<'a> {
    pub fn sleepers_in(&self, bounds: Bounds) -> impl Iterator<Item = &'a CarHandle> + use<'a> {
        let (cars, mut near) = (self.cars, BTreeSet::new());
        if !self.sleepers.all().is_empty() {
            self.sleepers.overlapping(bounds, &mut near);
        }
        near.into_iter().filter_map(|id| cars.get(&id))
    }

    /// The car that takes a body's contacts.
    pub fn car_on(&self, party: &Party) -> Option<&'a CarHandle> {
        self.cars.get(&self.space.cars.get(&party.instance()?)?.car)
    }
}

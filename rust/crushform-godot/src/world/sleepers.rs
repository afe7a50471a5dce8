//! The cars that go without ticks, and how the world learns which of them to wake.
//!
//! A sleeper that is moved rings its own alarm. The engines do not tell of a touch that moves
//! nothing, so the world glances at the sleepers that something has come near. Its work grows with
//! what moves, and never with what sleeps.

use std::collections::BTreeSet;

use crushform_core::Bounds;
use crushform_core::neighbours::Neighbours;
use crushform_core::turns::{Few, Turns};
use godot::prelude::*;

use crate::physics::dirt::volumes::VolumeWatch;
use crate::physics::movers::Movers;

/// Up to this many sleepers, each gets a glance in every tick, and nothing that moves is followed.
const FEW: usize = 16;
/// How many sleepers take part in each tick in turn, for what nothing signals, such as a shape that
/// was resized. Each costs as much as a car that is awake.
const TURNS_PER_TICK: usize = 2;

#[derive(Default)]
pub struct Sleepers {
    /// By the box in which something can affect each.
    pub cars: Neighbours<InstanceId>,
    /// `None` until there are many sleepers.
    pub movers: Option<Movers>,
    volumes: VolumeWatch,
    turns: Turns<InstanceId>,
}

impl Sleepers {
    /// Those that may have been touched. `awake` gives the boxes of the other cars.
    pub fn near_motion(
        &mut self,
        find_movers: impl FnOnce() -> Movers,
        awake: impl Iterator<Item = Bounds>,
    ) -> BTreeSet<InstanceId> {
        let count = self.cars.all().len();
        let movers = (count > FEW).then(|| self.movers.get_or_insert_with(find_movers));
        let Some(movers) = movers.filter(|movers| movers.count() < count) else {
            return self.cars.all().keys().copied().collect();
        };
        let mut near = BTreeSet::new();
        movers
            .swept()
            .chain(awake)
            .for_each(|swept| self.cars.overlapping(swept, &mut near));
        near
    }

    /// Those that a volume has begun to act on.
    pub fn in_new_weather(&mut self) -> Vec<InstanceId> {
        let mut near = Vec::new();
        for volume in self.volumes.changed() {
            self.cars.overlapping(volume, &mut near);
        }
        near
    }

    pub fn next_turns(&mut self) -> Few<InstanceId> {
        self.turns.next_sparingly(self.cars.all(), TURNS_PER_TICK)
    }
}

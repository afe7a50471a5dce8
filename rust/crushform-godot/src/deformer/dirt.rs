//! The deformer's methods for dirt.

use crushform_core::{DirtKind, Event, Soiling};
use godot::prelude::*;

use super::arguments::Arguments;
use super::*;

#[godot_api(secondary)]
impl CrushformDeformer {
    #[constant]
    const DIRT_DUST: i64 = DirtKind::Dust as i64;
    #[constant]
    const DIRT_MUD: i64 = DirtKind::Mud as i64;
    #[constant]
    const DIRT_SNOW: i64 = DirtKind::Snow as i64;
    #[constant]
    const DIRT_WET: i64 = DirtKind::Wet as i64;

    /// Adds dirt over the whole body. 1 is a full coat, and a negative amount removes it.
    #[func]
    fn add_dirt(&mut self, kind: i64, amount: f64) {
        let check = Arguments("add_dirt");
        let (Some(kind), Some(body)) = (check.dirt_kind(kind), self.body_for(&check)) else {
            return;
        };
        let mut amounts = [0; 4];
        amounts[kind as usize] = (amount * 1000.0).round() as i16;
        body.apply(&Event::Dirt(Soiling::Coat(amounts)));
        self.flush_later();
    }

    /// How much of one kind of dirt lies at `local_point`, from 0 to 1.
    #[func]
    fn get_dirt_at(&mut self, local_point: Vector3, kind: i64) -> f64 {
        let Some(kind) = Arguments("get_dirt_at").dirt_kind(kind) else {
            return 0.0;
        };
        self.sample("get_dirt_at", local_point, |lattice, point, _| {
            lattice.dirt_at(point)[kind as usize]
        })
        .unwrap_or(0.0)
        .into()
    }
}

//! The CrushformVolumes of the game, and what each does.

use std::collections::BTreeMap;

use crushform_core::Bounds;
use crushform_core::turns::Turns;
use godot::classes::Area3D;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::engine::convert::ToCore;
use crate::model::hull;

/// How many volumes are checked for changes in one tick. Each costs about a microsecond.
const CHECKS_PER_TICK: usize = 4;

/// Those that are inside a tree. With none, no body searches for them.
static ALL: Mutex<BTreeMap<InstanceId, ()>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, PartialEq)]
pub enum VolumeKind {
    Rain,
    Snowfall,
    Puddle,
    CarWash,
}

pub trait VolumeNode {
    fn kind_and_strength(&self) -> (VolumeKind, f32);
}

pub fn set_volume_in_tree(volume: InstanceId, is_inside: bool) {
    match is_inside {
        true => ALL.lock().insert(volume, ()),
        false => ALL.lock().remove(&volume),
    };
}

pub(super) fn any_exist() -> bool {
    !ALL.lock().is_empty()
}

/// Its kind and strength, if it is a volume that acts on a body in these collision layers.
pub(super) fn effect_of(area: &Gd<Area3D>, layers: u32) -> Option<(VolumeKind, f32)> {
    let volume = area.clone().try_dynify::<dyn VolumeNode>().ok()?;
    let effect = volume.dyn_bind().kind_and_strength();
    (effect.1 > 0.0 && area.is_monitoring() && area.get_collision_mask() & layers != 0)
        .then_some(effect)
}

/// Notices the volumes that have begun to act, or to act elsewhere.
#[derive(Default)]
pub struct VolumeWatch {
    /// The box in the world, and the collision mask and layers, of each that acts.
    known: BTreeMap<InstanceId, (Bounds, [u32; 2])>,
    turns: Turns<InstanceId>,
}

impl VolumeWatch {
    /// Checks a few volumes, and returns the boxes of those that have changed.
    pub fn changed(&mut self) -> Vec<Bounds> {
        let ids = self.turns.next(&ALL.lock(), CHECKS_PER_TICK);
        if self.known.len() > ALL.lock().len() {
            self.known.retain(|id, _| ALL.lock().contains_key(id));
        }
        let check = |id: InstanceId| {
            let before = self.known.remove(&id);
            let area = Gd::<Area3D>::try_from_instance_id(id).ok()?;
            effect_of(&area, u32::MAX)?;
            let layers = [area.get_collision_mask(), area.get_collision_layer()];
            let pose = area.get_global_transform().core();
            let now = (hull::around(&area.upcast())?.transformed(pose), layers);
            self.known.insert(id, now);
            (before != Some(now)).then_some(now.0)
        };
        ids.into_iter().filter_map(check).collect()
    }
}

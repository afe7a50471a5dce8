//! Decides which copy each surface is drawn with, and which slot its mesh has in that.

use std::collections::{HashMap, HashSet};

use crushform_core::roles::Role;
use crushform_core::shading::{Slot, SlotContent, SlotRequest, SlotTable, assign_slots};

use super::copy_key::{CopyKey, Owner};
use crate::model::Model;

/// One copy of a material, as every car of a model has it.
pub struct CopyPlan {
    pub key: CopyKey,
    /// It names a wheel and a glazed mesh by their meshes' numbers.
    pub table: SlotTable,
    /// A bit for the number of each found part that it draws. Only a shared copy draws tags.
    pub part_mask: u64,
}

/// What one mesh is drawn with.
pub struct MeshSlot {
    /// The number of each surface's copy, and last that of its overlay. `None` keeps the original.
    pub copies: Vec<Option<usize>>,
    pub slot: Slot,
}

/// `keys` has what [`CopyKey::all_on`] gives for each mesh, and `earlier` the slot that it had.
pub fn assign(
    model: &Model,
    mut keys: Vec<Vec<Option<CopyKey>>>,
    earlier: impl Fn(usize) -> Option<Slot>,
    wheel_count: usize,
) -> (Vec<MeshSlot>, Vec<CopyPlan>) {
    let on_skins = keys.iter().flatten().flatten();
    let on_skins: HashSet<_> = on_skins
        .filter(|it| it.extras.is_skinned)
        .cloned()
        .collect();
    // A shader that follows bones draws a mesh without any just as well.
    for (keys, mesh) in (keys.iter_mut().zip(&model.meshes)).filter(|_| !on_skins.is_empty()) {
        let has_room = mesh.at_rest().is_some_and(|it| it.tag_room().for_bones);
        for key in keys.iter_mut().flatten().filter(|_| has_room) {
            key.extras.is_skinned = true;
            key.extras.is_skinned = on_skins.contains(key);
        }
    }
    let request = |(mesh, keys): (usize, &Vec<Option<CopyKey>>)| SlotRequest {
        contents: (keys.iter().flatten())
            .map(|key| (key.clone(), content(model, mesh, key.role)))
            .collect(),
        earlier: earlier(mesh).filter(|_| keys.iter().flatten().all(CopyKey::is_shared)),
    };
    let (slots, mut tables) = assign_slots(&Vec::from_iter(keys.iter().enumerate().map(request)));
    let (mut numbers, mut plans, mut meshes) = (HashMap::new(), Vec::new(), Vec::new());
    for ((keys, slot), mesh) in keys.into_iter().zip(slots).zip(&model.meshes) {
        let mut number = |key: CopyKey| {
            let known = numbers.entry((key, slot.copy));
            let number = *known.or_insert_with_key(|it| {
                let table = tables.remove(it).unwrap_or_default();
                plans.push(CopyPlan::new(it.0.clone(), it.1, table, wheel_count));
                plans.len() - 1
            });
            if plans[number].key.is_shared() {
                plans[number].part_mask |= mesh.part_mask();
            }
            number
        };
        let copies = keys.into_iter().map(|it| it.map(&mut number)).collect();
        meshes.push(MeshSlot { copies, slot });
    }
    (meshes, plans)
}

impl CopyPlan {
    fn new(mut key: CopyKey, copy: usize, table: SlotTable, wheel_count: usize) -> Self {
        if key.is_shared() {
            key.owner = Owner::Car(copy);
        }
        key.extras.is_small = table.is_small(wheel_count * usize::from(key.role == Role::Wheel));
        Self {
            key,
            table,
            part_mask: 0,
        }
    }
}

fn content(model: &Model, number: usize, role: Role) -> SlotContent {
    let mesh = &model.meshes[number];
    let wheel = mesh.wheel.filter(|_| role == Role::Wheel);
    let tyre = wheel.and_then(|tyre| model.meshes.iter().position(|it| it.id() == tyre));
    let panes = (model.panes.iter()).filter(|it| it.node.instance_id_unchecked() == mesh.id());
    SlotContent {
        pose: (mesh.at_rest()).map_or(Default::default(), |rest| rest.pose()),
        is_rigid: role == Role::Wheel || mesh.found.is_attached,
        wheel: tyre.map(|it| it as i64),
        panes: (role == Role::Glass).then(|| (number as i64, panes.count())),
    }
}

//! Decides which copy each surface is drawn with, and which slot its mesh has in that.

use std::collections::{HashMap, HashSet};

use crushform_core::roles::Role;
use crushform_core::shading::{SlotContent, SlotRequest, SlotTable, assign_slots};

use super::copies::{Copies, CopyKey, Owner};
use super::substitute::Substitute;
use crate::model::{ModelMesh, ModelPane};

/// Sets each mesh's `copies` and `slot`, and returns what the slots of each copy hold.
pub fn assign(
    meshes: &mut [Substitute],
    panes: &[ModelPane],
    copies: &Copies,
) -> HashMap<CopyKey, SlotTable> {
    let mut on_skins = HashSet::new();
    for it in meshes.iter_mut() {
        it.copies = copies.uses_of(&it.mesh);
        let keys = it.copies.iter().flatten();
        on_skins.extend(keys.filter(|key| key.extras.is_skinned).cloned());
    }
    // A shader that follows bones draws a mesh without any just as well.
    for it in meshes.iter_mut().filter(|_| !on_skins.is_empty()) {
        let has_room = (it.mesh.at_rest()).is_some_and(|rest| rest.tag_room().for_bones);
        for key in it.copies.iter_mut().flatten().filter(|_| has_room) {
            key.extras.is_skinned = true;
            key.extras.is_skinned = on_skins.contains(key);
        }
    }
    let request = |it: &Substitute| SlotRequest {
        contents: (it.copies.iter().flatten())
            .map(|key| (key.clone(), content(&it.mesh, key.role, panes)))
            .collect(),
        earlier: (it.slot).filter(|_| it.copies.iter().flatten().all(CopyKey::is_shared)),
    };
    let (slots, tables) = assign_slots(&meshes.iter().map(request).collect::<Vec<_>>());
    let number = |key: &mut CopyKey, copy| {
        if key.is_shared() {
            key.owner = Owner::Car(copy);
        }
    };
    for (it, slot) in meshes.iter_mut().zip(slots) {
        it.slot = Some(slot);
        (it.copies.iter_mut().flatten()).for_each(|key| number(key, slot.copy));
    }
    let numbered = |((mut key, copy), table)| {
        number(&mut key, copy);
        (key, table)
    };
    tables.into_iter().map(numbered).collect()
}

fn content(mesh: &ModelMesh, role: Role, panes: &[ModelPane]) -> SlotContent {
    let is_own = |pane: &&ModelPane| pane.node.instance_id_unchecked() == mesh.id();
    let wheel = mesh.wheel.filter(|_| role == Role::Wheel);
    SlotContent {
        pose: (mesh.at_rest()).map_or(Default::default(), |rest| rest.pose()),
        is_rigid: role == Role::Wheel || mesh.found.is_attached,
        wheel: wheel.map(|wheel| wheel.to_i64()),
        panes: (role == Role::Glass)
            .then(|| (mesh.id().to_i64(), panes.iter().filter(is_own).count())),
    }
}

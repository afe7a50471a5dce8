//! Tells the glass materials which cracks to draw.

use crushform_core::glass::Fractures;
use crushform_core::roles::Role;
use glam::Vec3;

use super::copies::Copies;
use super::slots::CopyPlan;
use crate::model::{Model, ModelPane};

pub fn show(model: &Model, fractures: &Fractures, plans: &[CopyPlan], copies: &mut Copies) {
    let fracture = |pane: &ModelPane| fractures.get(&pane.id).copied().unwrap_or_default();
    let rows_of = |mesh: i64| {
        let mesh = model.meshes.get(mesh as usize).map(|it| it.id());
        let own = (model.panes.iter()).filter(|it| Some(it.node.instance_id_unchecked()) == mesh);
        let is_cracked = own.clone().any(|pane| fracture(pane).stage > 0);
        own.filter(|_| is_cracked)
            .flat_map(|it| it.pane.for_shader(it.id, fracture(it)))
            .collect()
    };
    copies.show_slots(plans, Role::Glass, |it| {
        it.uniforms(|_| Vec3::ZERO, rows_of)
    });
}

//! Tells the glass materials which cracks to draw.

use crushform_core::glass::Fractures;
use crushform_core::roles::Role;
use glam::Vec3;

use super::copies::Copies;
use crate::model::ModelPane;

pub fn show(panes: &[ModelPane], fractures: &Fractures, copies: &mut Copies) {
    let fracture = |pane: &ModelPane| fractures.get(&pane.id).copied().unwrap_or_default();
    let rows_of = |mesh: i64| {
        let own = (panes.iter()).filter(|it| it.node.instance_id_unchecked().to_i64() == mesh);
        let is_cracked = own.clone().any(|pane| fracture(pane).stage > 0);
        own.filter(|_| is_cracked)
            .flat_map(|it| it.pane.for_shader(it.id, fracture(it)))
            .collect()
    };
    copies.show_slots(Role::Glass, |it| it.uniforms(|_| Vec3::ZERO, rows_of));
}

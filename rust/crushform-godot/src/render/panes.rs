//! Tells the glass materials which cracks to draw.

use crushform_core::glass::Fractures;
use godot::prelude::*;

use super::copies::Copies;
use crate::model::ModelPane;

pub fn show(panes: &[ModelPane], fractures: &Fractures, copies: &mut Copies) {
    let owner = |pane: &ModelPane| pane.node.instance_id_unchecked();
    let fracture = |pane: &ModelPane| fractures.get(&pane.id).copied().unwrap_or_default();
    for own in panes.chunk_by(|a, b| owner(a) == owner(b)) {
        let is_cracked = own.iter().any(|pane| fracture(pane).stage > 0);
        let count = if is_cracked { own.len() as i32 } else { 0 };
        copies.set_own(owner(&own[0]), "cf_pane_count", &count.to_variant());
        if is_cracked {
            let rows: PackedVector4Array = own
                .iter()
                .flat_map(|it| it.pane.for_shader(it.id, fracture(it)))
                .map(|row| Vector4::new(row.x, row.y, row.z, row.w))
                .collect();
            copies.set_own(owner(&own[0]), "cf_panes", &rows.to_variant());
        }
    }
}

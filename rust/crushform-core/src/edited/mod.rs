//! Carries damage over to a model that was edited since it was saved, so that nothing wears away.

mod grid;
mod marks;
mod origin;

use glam::Vec3;

use crate::{Bounds, Damage, Lattice, LatticeSettings, Layout, Mark, Point};
use grid::lossless_layout;
pub use marks::{Bearer, reassign_marks};

/// The damage on a body that the layout `fitting` suits. `meshes` are the boxes of its meshes.
///
/// Damage that already suits the body is returned as it is.
pub fn carried_over(
    damage: Damage,
    fitting: &Layout,
    settings: &LatticeSettings,
    meshes: &[Bounds],
) -> Damage {
    let saved = *damage.lattice().layout();
    if saved.is_like(fitting) {
        return damage;
    }
    if damage.is_blank() {
        return Damage::new(*fitting);
    }
    let (old, shift) = (damage.lattice(), origin::shift(&saved, fitting, meshes));
    let layout = |may_grow| lossless_layout(&saved.shifted(shift), fitting, settings, may_grow);
    let copy = |layout: Layout| match layout.is_like(&saved) {
        true => None,
        false => Some(old.copied(layout, shift)),
    };
    let lattice = match layout(true).map(copy) {
        // New cells beside a sharp fold may not be sound, and the guard would flatten the fold.
        Some(Some(grown)) if !has_dents_of(&grown, old, shift) => {
            layout(false).map_or(Some(grown), copy)
        }
        Some(copied) => copied,
        None => Some(old.resampled(*fitting, shift)),
    };
    let Some(lattice) = lattice else {
        return damage;
    };
    let shifted = |mark: &Mark| Mark {
        point: Point::new(mark.point.get() + shift),
        ..*mark
    };
    let marks = damage.marks().iter().map(shifted).collect();
    Damage { lattice, marks }
}

/// The layout to give a body in play, now that `fitting` suits it. A dented one keeps its own. For
/// another it does not blur the scratches and dirt, unless that would take many more nodes.
pub fn layout_after_edit(damage: &Damage, fitting: &Layout, settings: &LatticeSettings) -> Layout {
    let old = damage.lattice().layout();
    if damage.lattice().is_dented() {
        return *old;
    }
    let is_kept = !damage.is_blank() && !old.is_like(fitting);
    let lossless = is_kept.then(|| lossless_layout(old, fitting, settings, true));
    let most_nodes = old.node_count().max(2 * fitting.node_count());
    let is_cheap = |layout: &Layout| layout.node_count() <= most_nodes;
    lossless.flatten().filter(is_cheap).unwrap_or(*fitting)
}

fn has_dents_of(new: &Lattice, old: &Lattice, shift: Vec3) -> bool {
    let layout = old.layout();
    (0..layout.node_count()).all(|node| {
        let moved = new.dent_at(layout.position(node) + shift);
        moved.abs_diff_eq(old.dent(node), 2.0 * layout.step())
    })
}

//! What the cameras see of a world.

use crushform_core::watching::View;
use godot::classes::{Viewport, World3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;

/// `node` is any node in the tree.
pub fn views_of(world: &Gd<World3D>, node: &Gd<Node>) -> Vec<View> {
    let view = |viewport: Gd<Node>| {
        let camera = viewport.try_cast::<Viewport>().ok()?.get_camera_3d()?;
        let sides = (camera.get_world_3d()? == *world).then(|| camera.get_frustum())?;
        let side = |side: Plane| side.normal.core().extend(side.d);
        Some(sides.iter_shared().map(side).collect())
    };
    // Godot keeps every viewport in this group.
    let viewports = node.get_tree().get_nodes_in_group("_viewports");
    viewports.iter_shared().filter_map(view).collect()
}

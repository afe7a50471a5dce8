//! What the cameras see of a world.

use crushform_core::watching::View;
use godot::classes::{Viewport, World3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;

pub struct Viewports {
    /// Godot keeps every viewport in this group.
    group: StringName,
    known: Vec<Gd<Viewport>>,
}

impl Default for Viewports {
    fn default() -> Self {
        Self {
            group: "_viewports".into(),
            known: Vec::new(),
        }
    }
}

impl Viewports {
    /// `node` is any node in the tree.
    pub fn views_of(&mut self, world: &Gd<World3D>, node: &Gd<Node>) -> Vec<View> {
        let tree = node.get_tree();
        let has_left = |it: &Gd<Viewport>| !(it.is_instance_valid() && it.is_inside_tree());
        if tree.get_node_count_in_group(&self.group) as usize != self.known.len()
            || self.known.iter().any(has_left)
        {
            let nodes = tree.get_nodes_in_group(&self.group);
            self.known = Vec::from_iter(nodes.iter_shared().filter_map(|it| it.try_cast().ok()));
        }
        let view = |viewport: &Gd<Viewport>| {
            let camera = viewport.get_camera_3d()?;
            let sides = (camera.get_world_3d()? == *world).then(|| camera.get_frustum())?;
            let side = |side: Plane| side.normal.core().extend(side.d);
            Some(sides.iter_shared().map(side).collect())
        };
        self.known.iter().filter_map(view).collect()
    }
}

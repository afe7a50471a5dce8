//! Finds the panels that are away from their rest, cheaply enough to ask at every contact.

use std::collections::HashSet;
use std::rc::Rc;

use crushform_core::panels::{self, Moved};
use godot::prelude::*;

use super::binds::Binds;
use super::mesh::ModelMesh;
use super::search::Poses;

/// It holds for one set of meshes and rest poses.
pub struct MovedPanels {
    /// Each node from the body down to a panel, and its transform when `panels` was worked out.
    links: Vec<(Gd<Node3D>, Transform3D)>,
    /// Some panel can move while no link does.
    is_unsure: bool,
    pub panels: Vec<Moved>,
}

impl MovedPanels {
    /// Loose parts only flap, and are left out.
    pub fn find(meshes: &[Rc<ModelMesh>], body: &Gd<Node3D>) -> Self {
        let mut moved = Self {
            links: Vec::new(),
            is_unsure: false,
            panels: Vec::new(),
        };
        let poses = Poses::in_frame_of(body);
        let mut seen = HashSet::from([body.instance_id()]);
        let is_panel = |mesh: &&Rc<ModelMesh>| {
            mesh.dents() && !mesh.found.is_hinged && mesh.found.node.is_instance_valid()
        };
        for mesh in meshes.iter().filter(is_panel) {
            let (node, Some(shape)) = (&mesh.found.node, mesh.at_rest()) else {
                continue;
            };
            let first = Some(node.clone().upcast::<Node3D>());
            let chain = std::iter::successors(first, |link| link.get_parent_node_3d());
            for link in chain.take_while(|link| seen.insert(link.instance_id())) {
                let transform = link.get_transform();
                moved.links.push((link, transform));
            }
            moved.is_unsure |= shape.is_skinned() || mesh.found.is_detached;
            let binds = shape.is_skinned().then(|| Binds::of(node)).flatten();
            let pose = poses.of(node);
            if pose != shape.pose() || binds.is_some() {
                let binds = binds.map(|binds| binds.posed()).unwrap_or_default();
                moved.panels.extend(shape.moved(pose, &binds));
            }
        }
        panels::join_with_largest(&mut moved.panels);
        moved
    }

    pub fn is_stale(&self) -> bool {
        let has_moved = |(link, then): &(Gd<Node3D>, Transform3D)| {
            !link.is_instance_valid() || link.get_transform() != *then
        };
        self.is_unsure || self.links.iter().any(has_moved)
    }
}

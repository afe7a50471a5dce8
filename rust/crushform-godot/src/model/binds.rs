//! Reads how a skeleton poses a skinned mesh.

use glam::Affine3A;
use godot::classes::{GeometryInstance3D, MeshInstance3D, Skeleton3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;

/// The bone and the bind pose of each of a skin's binds.
#[derive(PartialEq)]
pub struct Binds {
    pub skeleton: Gd<Skeleton3D>,
    pub binds: Vec<(i32, Transform3D)>,
}

impl Binds {
    pub fn of(node: &Gd<GeometryInstance3D>) -> Option<Self> {
        let node = node.clone().try_cast::<MeshInstance3D>().ok()?;
        let skin = node
            .get_skin()
            .or_else(|| node.get_skin_reference()?.get_skin())?;
        let skeleton = node.try_get_node_as::<Skeleton3D>(&node.get_skeleton_path())?;
        let bind = |bind| {
            let name = skin.get_bind_name(bind);
            let bone = if name.is_empty() {
                skin.get_bind_bone(bind)
            } else {
                skeleton.find_bone(&GString::from(&name))
            };
            (bone, skin.get_bind_pose(bind))
        };
        let binds = (0..skin.get_bind_count()).map(bind).collect();
        Some(Self { skeleton, binds })
    }

    /// What each now does to a vertex.
    pub fn posed(&self) -> Vec<Affine3A> {
        let bones = 0..self.skeleton.get_bone_count();
        let posed = |&(bone, bind): &(i32, Transform3D)| {
            if bones.contains(&bone) {
                (self.skeleton.get_bone_global_pose(bone) * bind).core()
            } else {
                Affine3A::IDENTITY
            }
        };
        self.binds.iter().map(posed).collect()
    }
}

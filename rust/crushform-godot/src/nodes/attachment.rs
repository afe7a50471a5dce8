//! The node that rides on a panel.

use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::is_near;
use crate::world::{AttachmentNode, OnMoved};

/// Moves and turns with the metal at its rest position, and carries its children along undeformed.
///
/// Put it anywhere under a body that has a CrushformDeformer, and put lights, exhausts, markers or
/// rigid meshes under it. A transform that you set is its new rest pose.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct CrushformAttachment {
    /// It turns with its panel. Off, it only moves.
    #[export]
    #[init(val = true)]
    follow_rotation: bool,
    /// The way that its panel faces, in its own space, such as up for an aerial on a bonnet.
    /// Zero: the nearest side of the body's box.
    #[export]
    panel_normal: Vector3,
    /// Its rest pose and the pose that the dents gave it, while those differ. It is stored so that
    /// a saved or duplicated wreck does not take its dents for its rest pose.
    #[var(usage_flags = [STORAGE])]
    stored_poses: Array<Transform3D>,
    /// What to call when a script moves it on a dented body.
    on_moved: Option<OnMoved>,
    placed: Option<Transform3D>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for CrushformAttachment {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::LOCAL_TRANSFORM_CHANGED
            && self.placed != Some(self.base().get_transform())
            && let Some(on_moved) = self.on_moved.take()
        {
            on_moved();
        }
    }
}

#[godot_dyn]
impl AttachmentNode for CrushformAttachment {
    fn rest(&self) -> Transform3D {
        let now = self.base().get_transform();
        let Some((rest, placed)) = self.stored_poses.get(0).zip(self.stored_poses.get(1)) else {
            return now;
        };
        let is_unmoved = placed.origin.core().cmpeq(now.origin.core());
        let origin = Vec3::select(is_unmoved, rest.origin.core(), now.origin.core());
        let is_unturned = is_near(now.basis, placed.basis, 1e-5);
        let basis = if is_unturned { rest.basis } else { now.basis };
        Transform3D::new(basis, origin.engine())
    }

    fn panel_normal(&self) -> Option<Vector3> {
        self.follow_rotation.then_some(self.panel_normal)
    }

    fn expect(&mut self, pose: Transform3D, on_moved: Option<OnMoved>) {
        let rest = self.rest();
        self.stored_poses = if pose == rest {
            Array::new()
        } else {
            array![rest, pose]
        };
        self.placed = Some(pose);
        if on_moved.is_some() {
            self.base_mut().set_notify_local_transform(true);
        }
        self.on_moved = on_moved;
    }
}

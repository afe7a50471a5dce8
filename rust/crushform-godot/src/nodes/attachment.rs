//! The node that rides on a panel.

use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::is_near;
use crate::world::{AttachmentNode, OnMoved};

/// A node that follows the dents of a car, and carries its children along without deforming them.
///
/// Put it anywhere under a body that has a [CrushformDeformer], and add exhaust pipes, markers or
/// other rigid objects as its children. It moves at the end of the frame, together with the dents
/// on screen. A transform that you set becomes its place on the undamaged car.
///
/// Under a door that opens, it follows the dents of the closed door. Under a [VehicleWheel3D] it
/// does nothing, because the wheel already follows the dents.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct CrushformAttachment {
    /// If `true`, the node also rotates with the panel that it is on. If `false`, it only moves.
    #[export]
    #[init(val = true)]
    follow_rotation: bool,
    /// The direction that the panel faces, in this node's local space. For an antenna on the hood,
    /// that is up. If this is `Vector3.ZERO`, the nearest side of the car's bounding box is used.
    #[export]
    panel_normal: Vector3,
    /// Used internally. While the car is dented, it holds the node's undamaged and dented
    /// transforms, so that a saved or duplicated wreck can still be repaired.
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

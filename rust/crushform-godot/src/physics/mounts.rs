//! Moves the mounts of a body's VehicleWheel3Ds with their arches.
//!
//! A wheel has no setter for its mount. It takes its own transform for it on entering the tree,
//! and from the first step on the vehicle overwrites that transform with the hub's.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use crushform_core::wreck::Mount;
use godot::classes::notify::Node3DNotification;
use godot::classes::{VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;

use super::attachments::Dents;
use crate::engine::convert::{ToCore, ToEngine};

struct Wheel {
    node: Gd<VehicleWheel3D>,
    rest: Transform3D,
    /// The mount that the engine has.
    mount: Transform3D,
    /// The transform with which it has entered the tree again since it was last moved.
    entered: Rc<Cell<Option<Transform3D>>>,
    on_entering: Callable,
}

#[derive(Default)]
pub struct Mounts(Vec<Wheel>);

/// A mount to be changed.
pub struct Remount {
    wheel: Gd<VehicleWheel3D>,
    from: Transform3D,
    to: Transform3D,
}

impl Mounts {
    /// Call it before a new wheel's first step. The mount of one that has rolled is lost.
    pub fn find(&mut self, body: &Gd<Node3D>) {
        let is_vehicle = body.clone().try_cast::<VehicleBody3D>().is_ok();
        let children = body.get_children();
        let wheels = children.iter_shared().filter(|_| is_vehicle);
        let mut earlier = std::mem::take(&mut self.0);
        for node in wheels.filter_map(|child| child.try_cast::<VehicleWheel3D>().ok()) {
            let id = node.instance_id();
            let mut known =
                earlier.extract_if(.., |known| known.node.instance_id_unchecked() == id);
            self.0.extend(known.next().or_else(|| Wheel::new(node)));
        }
    }

    pub fn ids(&self) -> HashSet<InstanceId> {
        let ids = self
            .0
            .iter()
            .map(|wheel| wheel.node.instance_id_unchecked());
        ids.collect()
    }

    /// With no dents, every wheel goes back to rest.
    pub fn moves(&mut self, dents: Option<&Dents>, pull: f32) -> Vec<Remount> {
        let wheels = self
            .0
            .iter_mut()
            .filter(|wheel| wheel.node.is_instance_valid());
        wheels
            .filter_map(|wheel| wheel.follow(dents, pull))
            .collect()
    }
}

/// The vehicle gives a hub a mirrored basis, which no mount has.
fn has_rolled(pose: Transform3D) -> bool {
    pose.basis.determinant() < 0.0
}

impl Wheel {
    fn new(mut node: Gd<VehicleWheel3D>) -> Option<Self> {
        let rest = Some(node.get_transform()).filter(|pose| !has_rolled(*pose))?;
        let entered = Rc::new(Cell::new(None));
        let (slot, wheel) = (entered.clone(), node.clone());
        let on_entering = Callable::from_fn("note_mount", move |_| {
            slot.set(Some(wheel.get_transform()));
        });
        node.connect("tree_entered", &on_entering);
        Some(Self {
            node,
            rest,
            mount: rest,
            entered,
            on_entering,
        })
    }

    fn follow(&mut self, dents: Option<&Dents>, pull: f32) -> Option<Remount> {
        if let Some(pose) = self.entered.take() {
            if pose != self.mount && !has_rolled(pose) {
                self.rest = pose;
            }
            self.mount = pose;
        }
        let mount = Mount {
            pose: self.rest.core(),
            spring_length: self.node.get_suspension_rest_length(),
            radius: self.node.get_radius(),
        };
        let bent = dents.map(|dents| mount.bent(dents.layout, dents.moved, pull));
        let to = bent
            .filter(|bent| bent.is_finite())
            .map_or(self.rest, ToEngine::engine);
        let from = std::mem::replace(&mut self.mount, to);
        (from != to).then(|| Remount {
            wheel: self.node.clone(),
            from,
            to,
        })
    }
}

impl Drop for Wheel {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.disconnect("tree_entered", &self.on_entering);
        }
    }
}

impl Remount {
    /// The two notifications make the wheel read its mount again. Taking it out of the tree would
    /// do that too, but would restart its children's sounds and particles, and emit signals.
    pub fn apply(mut self) {
        if !self.wheel.is_instance_valid() {
            return;
        }
        let hub = self.wheel.get_transform();
        self.wheel.set_transform(self.to);
        if !self.wheel.is_inside_tree() {
            return;
        }
        self.wheel.notify_reversed(Node3DNotification::EXIT_TREE);
        self.wheel.notify(Node3DNotification::ENTER_TREE);
        if has_rolled(hub) {
            let shift = self.to.origin - self.from.origin;
            self.wheel.set_transform(hub.translated(shift));
        }
    }
}

//! Moves the mounts of a body's VehicleWheel3Ds with their arches.
//!
//! A wheel has no setter for its mount. It takes its own transform for it on entering the tree,
//! and from the first step on the vehicle overwrites that transform with the hub's.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use crushform_core::Lattice;
use crushform_core::wreck::{self, Mount, WheelDamage};
use godot::classes::notify::Node3DNotification;
use godot::classes::{VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;

use super::attachments::Dents;
use crate::engine::convert::{ToCore, ToEngine};

/// A sleeping vehicle is woken when a mount rises or drops by more than this, in metres, as that of a
/// lost wheel does. Its springs may then keep it awake for good.
const SETTLING: f32 = 0.05;

struct Wheel {
    node: Gd<VehicleWheel3D>,
    rest: Transform3D,
    /// The mount that the engine has.
    mount: Transform3D,
    /// The transform with which it has entered the tree again since it was last moved.
    entered: Rc<Cell<Option<Transform3D>>>,
    on_entering: Callable,
    /// What the dents do to a wheel of its size and place, once all of them are drawn.
    target: Option<(wreck::Wheel, WheelDamage)>,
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

    /// As it was before any damage. For a wheel that has rolled unseen, it is only about right.
    pub fn at_rest(&self, node: &Gd<VehicleWheel3D>) -> Mount {
        let known = self
            .0
            .iter()
            .find(|it| it.node.instance_id_unchecked() == node.instance_id())
            .map(|it| it.rest);
        let pose = known.unwrap_or_else(|| match node.get_transform() {
            hub if has_rolled(hub) => {
                let spring = Vector3::UP * node.get_suspension_rest_length();
                Transform3D::new(Basis::IDENTITY, hub.origin + spring)
            }
            mount => mount,
        });
        mount_of(node, pose)
    }

    /// The dents have changed.
    pub fn invalidate(&mut self) {
        self.0.iter_mut().for_each(|wheel| wheel.target = None);
    }

    /// With no dents, every wheel goes back to rest, but for those that are `lost`.
    pub fn moves(
        &mut self,
        dents: Option<(&Dents, &Lattice)>,
        lost: &[InstanceId],
        pull: f32,
    ) -> Vec<Remount> {
        let wheels = self
            .0
            .iter_mut()
            .filter(|wheel| wheel.node.is_instance_valid());
        wheels
            .filter_map(|wheel| wheel.follow(dents, lost.contains(&wheel.node.instance_id()), pull))
            .collect()
    }
}

/// The vehicle gives a hub a mirrored basis, which no mount has.
fn has_rolled(pose: Transform3D) -> bool {
    pose.basis.determinant() < 0.0
}

fn mount_of(node: &Gd<VehicleWheel3D>, pose: Transform3D) -> Mount {
    Mount {
        pose: pose.core(),
        spring_length: node.get_suspension_rest_length(),
        radius: node.get_radius(),
    }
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
            target: None,
        })
    }

    fn follow(
        &mut self,
        dents: Option<(&Dents, &Lattice)>,
        is_lost: bool,
        pull: f32,
    ) -> Option<Remount> {
        if let Some(pose) = self.entered.take() {
            if pose != self.mount && !has_rolled(pose) {
                self.rest = pose;
            }
            self.mount = pose;
        }
        let mount = mount_of(&self.node, self.rest);
        let bent = dents.map(|(dents, lattice)| {
            let wheel = mount.wheel();
            self.target.take_if(|it| it.0 != wheel);
            let (_, target) = (self.target).get_or_insert_with(|| (wheel, wheel.damage(lattice)));
            let damage = target.shown_at(wheel.shift(dents.moved));
            mount.bent(dents.layout, damage, pull)
        });
        let to = (is_lost.then(|| mount.lost()).or(bent))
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
        let vehicle = self
            .wheel
            .get_parent()
            .and_then(|it| it.try_cast::<VehicleBody3D>().ok());
        let must_settle = (self.to.origin.y - self.from.origin.y).abs() > SETTLING;
        if let Some(mut vehicle) = vehicle.filter(|it| must_settle && it.is_sleeping()) {
            vehicle.set_sleeping(false);
        }
        if has_rolled(hub) {
            let shift = self.to.origin - self.from.origin;
            self.wheel.set_transform(hub.translated(shift));
        }
    }
}

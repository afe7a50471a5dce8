//! The contact signals of a RigidBody3D in a crash. The engine sees no contact, and so emits none.

use godot::classes::{CollisionObject3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::Party;
use crate::physics::contacts::node_of;

/// One body that monitors its contacts, and what it has met.
#[derive(Clone)]
pub struct Entry {
    body: Gd<RigidBody3D>,
    other: Gd<Node>,
    other_rid: Rid,
    /// Its shape and the other's. Each has its owner too, since the indices change in a crash.
    shapes: [(i32, Option<u32>); 2],
}

/// A signal that is due. Scripts hear of it at once, so nothing may be borrowed.
pub enum Entering {
    Entered(Entry),
    Exited(Entry),
}

impl Entry {
    /// `None` if the first would not tell of the second: it has no monitor, or they touch already.
    pub fn new([own, other]: [&Party; 2], shapes: [i32; 2]) -> Option<Self> {
        let body = own.node.clone()?.try_cast::<RigidBody3D>().ok()?;
        let reported = PhysicsServer3D::singleton().body_get_max_contacts_reported(own.rid);
        let node = node_of(other.id).filter(|_| reported > 0)?;
        let owner_in = |node: Gd<Node>, shape: i32| {
            let object = node.try_cast::<CollisionObject3D>().ok()?;
            Some(object.shape_find_owner(shape))
        };
        let owners = [
            owner_in(body.clone().upcast(), shapes[0]),
            owner_in(node.clone(), shapes[1]),
        ];
        let entry = Self {
            body,
            other: node,
            other_rid: other.rid,
            shapes: [0, 1].map(|it| (shapes[it], owners[it])),
        };
        entry.is_due().then_some(entry)
    }

    fn is_due(&self) -> bool {
        let is_other = |it: Gd<Node3D>| it.instance_id() == self.other.instance_id_unchecked();
        (self.body.is_instance_valid() && self.other.is_instance_valid())
            && self.body.is_contact_monitor_enabled()
            && !self.body.get_colliding_bodies().iter_shared().any(is_other)
    }

    fn emit(&self, signal: &str, is_of_shapes: bool) {
        if !self.is_due() {
            return;
        }
        let index = |node: Gd<Node>, (shape, owner): (i32, Option<u32>)| {
            let known = node.try_cast::<CollisionObject3D>().ok().zip(owner);
            let known = known.filter(|(it, owner)| it.get_shape_owners().contains(*owner as i32));
            let known = known.filter(|(it, owner)| it.shape_owner_get_shape_count(*owner) > 0);
            known.map_or(shape, |(it, owner)| {
                it.shape_owner_get_shape_index(owner, 0)
            })
        };
        let own = index(self.body.clone().upcast(), self.shapes[0]);
        let others = index(self.other.clone(), self.shapes[1]);
        let mut body = self.body.clone();
        match is_of_shapes {
            true => body.emit_signal(signal, vslice![self.other_rid, self.other, others, own]),
            false => body.emit_signal(signal, vslice![self.other]),
        };
    }
}

impl Entering {
    pub fn emit(self) {
        let (entry, [of_body, of_shapes]) = match self {
            Self::Entered(entry) => (entry, ["body_entered", "body_shape_entered"]),
            Self::Exited(entry) => (entry, ["body_exited", "body_shape_exited"]),
        };
        entry.emit(of_body, false);
        entry.emit(of_shapes, true);
    }
}

//! Follows the bodies that could run into a parked car.
//!
//! The engines tell nothing when something touches a frozen body, or slowly presses a sleeping one.

use std::collections::BTreeMap;

use crushform_core::Bounds;
use godot::classes::{PhysicsBody3D, World3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;
use crate::model::contact_body::can_move;
use crate::model::hull;

/// For how many ticks after its last move a body counts as moving. Its contacts come that late.
const LINGERING_TICKS: u8 = 3;

struct Mover {
    node: Gd<Node3D>,
    pose: Transform3D,
    /// The box of its shapes in its own space, as of when it began to move.
    hull: Bounds,
    ticks_left: u8,
}

/// Whether a body is in this world and can move.
pub fn moves_in(body: &Gd<PhysicsBody3D>, world: &Gd<World3D>) -> bool {
    // A body is still in the tree, and in no world, while its viewport changes worlds.
    let own = body.get_viewport().and_then(|it| it.find_world_3d());
    own.as_ref() == Some(world) && can_move(body)
}

/// Those that are in the tree of `node` now.
pub fn bodies_moving_in(world: &Gd<World3D>, node: &Gd<Node>) -> Vec<Gd<PhysicsBody3D>> {
    let root = node.get_tree().get_root().map_or(node.clone(), Gd::upcast);
    let search = root.find_children_ex("*").type_("PhysicsBody3D");
    let bodies = search.owned(false).done();
    let bodies = bodies.iter_shared().map(Gd::cast);
    bodies.filter(|body| moves_in(body, world)).collect()
}

#[derive(Default)]
pub struct Movers {
    all: BTreeMap<InstanceId, Mover>,
}

impl Movers {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, body: Gd<PhysicsBody3D>) {
        // No pose is like this one, so that a new body counts as moving.
        let flat = Basis::from_diagonal(0.0, 0.0, 0.0);
        let mover = Mover {
            pose: Transform3D::new(flat, body.get_global_position()),
            hull: Bounds::default(),
            ticks_left: 0,
            node: body.upcast(),
        };
        self.all.insert(mover.node.instance_id(), mover);
    }

    pub fn remove(&mut self, body: InstanceId) {
        self.all.remove(&body);
    }

    /// The boxes in the world that moving bodies have swept since the last call.
    pub fn swept(&mut self) -> impl Iterator<Item = Bounds> {
        self.all.values_mut().filter_map(|mover| {
            let pose = mover.node.get_global_transform();
            let before = std::mem::replace(&mut mover.pose, pose);
            if before != pose {
                if mover.ticks_left == 0 {
                    mover.hull = hull::around(&mover.node).unwrap_or_default();
                }
                mover.ticks_left = LINGERING_TICKS + 1;
            }
            mover.ticks_left = mover.ticks_left.checked_sub(1)?;
            let step = pose.origin.distance_to(before.origin);
            Some(mover.hull.transformed(pose.core()).grown(step))
        })
    }
}

//! Swings a loose part's nodes on their hinge.

use crushform_core::parts::{Flap, Kind, Placement};
use crushform_core::{Lattice, Mark};
use glam::Vec3;
use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::{PhysicsBody3D, PhysicsServer3D, VehicleWheel3D};
use godot::prelude::*;

use super::carried;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::{Poses, set_poses};
use crate::model::Model;

pub struct Hanging {
    pub flap: Flap,
    held: Vec<Held>,
}

struct Held {
    node: Gd<Node3D>,
    /// Its transform when the part is shut.
    shut: Transform3D,
    /// From the body's frame to the space of that transform.
    to_parent: Transform3D,
}

impl Hanging {
    /// `roots` are the nodes that swing. The hinge has a kind, unless that is automatic, and a limit.
    pub fn new(
        part: &Gd<Node3D>,
        roots: Vec<Gd<Node3D>>,
        hinge: (Option<Kind>, f32),
        model: &Model,
        lattice: &Lattice,
        mark: Mark,
    ) -> Option<Box<Self>> {
        let panels = carried::panels(&roots, model);
        let main = carried::largest(&panels)?;
        let to_world = carried::carry_of(main)?;
        let own = to_world.affine_inverse() * part.get_global_transform();
        let placement = Placement {
            bounds: carried::bounds_of(&panels)?,
            skin: lattice.layout().skin(),
            origin: main.1.pose().translation.into(),
            front: model.scale * steered_end(&model.body),
            line: (own.origin.core(), own.basis.col_b().core()),
        };
        let hold = |node: Gd<Node3D>| {
            let (shut, in_world) = (node.get_transform(), node.get_global_transform());
            in_world.basis.determinant().is_normal().then(|| Held {
                to_parent: shut * in_world.affine_inverse() * to_world,
                node,
                shut,
            })
        };
        let flap = Flap::new(placement, hinge, lattice, mark, model.to_world());
        let held = roots.into_iter().filter_map(hold).collect();
        Some(Box::new(Self { flap, held }))
    }

    /// Where the nodes are at the present angle.
    pub fn poses(&self) -> Poses {
        let turn = self.flap.turn().engine();
        let pose = |it: &Held| it.to_parent * turn * it.to_parent.affine_inverse() * it.shut;
        self.held().map(|it| (it.node.clone(), pose(it))).collect()
    }

    pub fn shut_poses(&self) -> Poses {
        self.held().map(|it| (it.node.clone(), it.shut)).collect()
    }

    pub fn shut(self) {
        set_poses(self.shut_poses());
        for held in self.held() {
            held.node.clone().reset_physics_interpolation();
        }
    }

    fn held(&self) -> impl Iterator<Item = &Held> {
        self.held.iter().filter(|it| it.node.is_instance_valid())
    }
}

/// The middle of the wheels that steer, or zero.
pub fn steered_end(body: &Gd<Node3D>) -> Vec3 {
    let children = body.get_children();
    let steered: Vec<_> = (children.iter_shared())
        .filter_map(|child| child.try_cast::<VehicleWheel3D>().ok())
        .filter(|wheel| wheel.is_used_as_steering())
        .map(|wheel| wheel.get_position().core())
        .collect();
    steered.iter().sum::<Vec3>() / steered.len().max(1) as f32
}

/// A body that physics does not move feels no gravity, but what hangs from it does.
pub fn gravity_at(body: &Gd<Node3D>) -> Vec3 {
    let physical = body.clone().try_cast::<PhysicsBody3D>();
    let felt = physical.map(|body| body.get_gravity());
    let of_the_world = || {
        let space = body.get_world_3d()?.get_space();
        let read = |what| PhysicsServer3D::singleton().area_get_param(space, what);
        let direction: Vector3 = read(AreaParameter::GRAVITY_VECTOR).try_to().ok()?;
        Some(direction * read(AreaParameter::GRAVITY).try_to::<f32>().ok()?)
    };
    let felt = felt.ok().filter(|&felt| felt != Vector3::ZERO);
    felt.or_else(of_the_world).unwrap_or_default().core()
}

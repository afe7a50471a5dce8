//! Sends the wheels that have been torn off rolling, and says what has happened to each.

use crushform_core::wreck::Wheel;
use glam::{Quat, Vec3};
use godot::prelude::*;

use super::carried;
use super::wheel::{CarWheel, panels_of};
use crate::engine::convert::ToEngine;
use crate::physics::debris::{Debris, rolling_body};
use crate::render::LatticeTexture;
use crate::settings::project::debris_limits;
use crate::world::car::Car;
use crate::world::handle::CarHandle;

/// Scripts may run, and free anything, as a piece enters the tree: nothing is borrowed then.
pub fn show_wheels(handle: &CarHandle) {
    let next = |car: &mut Car| {
        let change = car.wheels.changes.pop_front()?;
        let debris = change.falls.then(|| debris_of(&change.wheel, car));
        let part = car.describe_listed(&change.wheel.listed(), change.stage);
        Some((part, debris.flatten()))
    };
    while let Some((part, debris)) = handle.work(next).flatten() {
        let debris = debris.and_then(Debris::release);
        handle.edit(|car| car.signals.push("part_changed", vslice![part, debris]));
        handle.emit_signals();
    }
}

/// `None` if the project allows no debris, or no mesh of the wheel is visible.
fn debris_of(lost: &CarWheel, car: &Car) -> Option<Debris> {
    let (model, lattice) = (&car.model, car.damage.lattice()?);
    let mut panels = panels_of(lost.tyre?, model);
    panels.retain(|(mesh, _)| {
        let node = &mesh.found.node;
        node.is_instance_valid()
            && node.is_inside_tree()
            && carried::is_shown(&node.clone().upcast(), &model.body)
    });
    (!panels.is_empty() && debris_limits().max_count > 0).then_some(())?;

    // Its node has been lifted away by now. It starts a little high, for a spring that was squeezed.
    let (shape, to_world) = (Wheel(lost.bounds), model.to_world());
    let hub = lost.wheel.hub() + Vec3::Y * shape.radius() / 2.0;
    let pose = to_world.engine().translated_local(hub.engine());
    let look = LatticeTexture::new(lattice).look(lattice, &car.settings);
    let mut picture = Node3D::new_alloc();
    picture.set_name("Meshes");
    for (mesh, rest) in &panels {
        let substitute = car.display.substitutes.of(mesh.id());
        if let Some(mut copy) = substitute.and_then(|it| it.frozen(&look)) {
            copy.set_transform(rest.pose().engine().translated(-shape.hub().engine()));
            picture.add_child(&copy);
        }
    }
    let axle = Quat::from_rotation_arc(Vec3::Y, shape.axle());
    let mut piece = rolling_body(shape, glam::Mat3::from_quat(axle).engine());
    piece.set_name(&format!("{}Debris", lost.listed().name.replace('@', "")));
    piece.set_transform(pose);

    let (push, velocity) = lost.wheel.escape(lattice);
    let in_world = |vector: Vec3| to_world.transform_vector3(vector).engine();
    piece.set_linear_velocity(in_world(velocity));
    let debris =
        Debris::new(piece, picture, &model.body).stopped_by(in_world(push), in_world(velocity));
    Some(debris.rolling(in_world(shape.axle()), in_world(Vec3::Y), shape.radius()))
}

//! Throws the found parts that have fallen, and says what has happened to each.

use crushform_core::parts::debris as rules;
use crushform_core::parts::found::{Change, Fall, FoundPart};
use crushform_core::{Bounds, Lattice};
use glam::{Affine3A, Vec3};
use godot::prelude::*;

use super::carried::{self, carry_of};
use crate::engine::convert::{ToCore, ToEngine, packed_points};
use crate::model::Model;
use crate::physics::debris::{Debris, rigid_body};
use crate::render::LatticeTexture;
use crate::settings::project::debris_limits;
use crate::world::car::Car;
use crate::world::handle::CarHandle;

/// Scripts may run, and free anything, as a piece enters the tree: nothing is borrowed then.
pub fn show_found(handle: &CarHandle) {
    let next = |car: &mut Car| {
        let (found, change) = car.breakup.changes.pop_front()?;
        let Change { part, stage, fall } = change;
        let is_current = std::sync::Arc::ptr_eq(&found, &car.model.found_parts.found);
        let part = &found.parts[part];
        let debris = fall
            .filter(|_| is_current)
            .and_then(|it| debris_of(part, it, car));
        Some((car.describe_found(part, stage), debris))
    };
    while let Some((part, debris)) = handle.work(next).flatten() {
        let debris = debris.and_then(Debris::release);
        handle.edit(|car| car.signals.push("part_changed", vslice![part, debris]));
        handle.emit_signals();
    }
}

/// `None` if the project allows no debris, or no mesh of the part is visible.
fn debris_of(part: &FoundPart, fall: Fall, car: &Car) -> Option<Debris> {
    let (model, lattice) = (&car.model, car.damage.lattice()?);
    let panels = panels_of(fall.mask, model);
    let own = model.found_parts.meshes.get(part.mesh)?;
    let main = panels
        .iter()
        .find(|it| it.0.id() == *own)
        .or(panels.first());
    let carry = carry_of(*main.filter(|_| debris_limits().max_count > 0)?)?;

    // The piece has the axes that the body's frame had for it, and no mirror or scale.
    let swung = carry * fall.turn.engine();
    let turn = swung.basis.orthonormalized() * swung.basis.determinant().signum();
    let placed = (Transform3D::new(turn, swung.origin).affine_inverse() * swung).core();
    let dented = |point: &Vec3| placed.transform_point3(point + lattice.displacement_at(*point));
    let points: Vec<_> = part.outline.iter().map(dented).collect();
    let middle = Bounds::around(&points, Affine3A::IDENTITY)?.center();
    let pose = Transform3D::new(turn, swung.origin).translated_local(middle.engine());

    let look = LatticeTexture::new(lattice).look(lattice, &car.settings);
    let look = look.showing_only(&fall.rows());
    let to_piece = pose.affine_inverse() * swung * carry.affine_inverse();
    let mut picture = Node3D::new_alloc();
    picture.set_name("Meshes");
    for (mesh, _) in &panels {
        let substitute = car.display.substitutes.of(mesh.id());
        if let Some(mut copy) = substitute.and_then(|it| it.frozen_part(&look)) {
            copy.set_transform(to_piece * mesh.found.node.get_global_transform());
            picture.add_child(&copy);
        }
    }
    let hull = Vec::from_iter(rules::hull_of(&points).into_iter().map(|it| it - middle));
    let mut piece = rigid_body(&packed_points(&hull), rules::mass_of(part.bounds));
    piece.set_name(&format!("{}Debris", part.name.replace('@', "")));
    piece.set_transform(pose);

    let (push, (velocity, spin)) = (push_on(part, lattice), fall.motion);
    let thrown = rules::scatter(part.bounds, lattice.layout().skin(), push, part.id);
    let to_world = |vector: Vec3| model.to_world().transform_vector3(vector).engine();
    piece.set_linear_velocity(to_world(thrown.0 + velocity));
    piece.set_angular_velocity(to_world(thrown.1 + spin));
    Some(Debris::new(piece, picture, &model.body).stopped_by(to_world(push), to_world(thrown.0)))
}

/// The way that the part was pushed in.
fn push_on(part: &FoundPart, lattice: &Lattice) -> Vec3 {
    let torn_at = part.torn_at(lattice);
    lattice.dent_at(torn_at).normalize_or_zero()
}

/// The visible meshes that have some of the parts whose numbers are in `mask`.
fn panels_of(mask: u64, model: &Model) -> Vec<carried::Panel<'_>> {
    let meshes = model.meshes.iter().filter(|mesh| {
        let node = &mesh.found.node;
        mesh.part_mask() & mask != 0
            && node.is_instance_valid()
            && node.is_inside_tree()
            && carried::is_shown(&node.clone().upcast(), &model.body)
    });
    meshes
        .filter_map(|it| Some((&**it, it.at_rest()?)))
        .collect()
}

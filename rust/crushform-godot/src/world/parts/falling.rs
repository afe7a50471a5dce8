//! Gives a fallen part's debris its dented shape, its picture and its motion.

use crushform_core::parts::debris as rules;
use crushform_core::{Bounds, Mark};
use glam::{Affine3A, Vec3};
use godot::prelude::*;

use super::carried::{self, carry_of};
use super::part::PartRef;
use crate::engine::convert::{ToCore, ToEngine};
use crate::physics::debris::{Debris, rigid_body};
use crate::render::LatticeTexture;
use crate::settings::project::debris_limits;
use crate::world::car::Car;

/// `None` if the project allows no debris, or no mesh of the part is visible.
pub fn debris_of(
    node: &mut PartRef,
    roots: &[Gd<Node3D>],
    car: &Car,
    mark: Mark,
) -> Option<Debris> {
    let (model, lattice) = (&car.model, car.damage.lattice()?);
    let mut panels = carried::panels(roots, model);
    panels.retain(|(mesh, _)| carried::is_shown(&mesh.found.node.clone().upcast(), &model.body));
    let carry = carry_of(carried::largest(&panels).filter(|_| debris_limits().max_count > 0)?)?;
    let bounds = carried::bounds_of(&panels)?;

    // The piece has the axes that the body's frame had for it, and no mirror or scale.
    let turn = carry.basis.orthonormalized() * carry.basis.determinant().signum();
    let to_piece = Transform3D::new(turn, carry.origin).affine_inverse();
    let mut points = Vec::new();
    for ((mesh, rest), carry) in panels.iter().filter_map(|it| Some((it, carry_of(*it)?))) {
        let (placed, dents) = ((to_piece * carry).core(), f32::from(mesh.dents()));
        let dented =
            |point| placed.transform_point3(point + lattice.displacement_at(point) * dents);
        points.extend(rest.outline().into_iter().map(dented));
    }
    let middle = Bounds::around(&points, Affine3A::IDENTITY)?.center();
    let pose = Transform3D::new(turn, carry.origin).translated_local(middle.engine());

    let look = LatticeTexture::new(lattice).look(lattice, &car.settings);
    let mut picture = Node3D::new_alloc();
    picture.set_name("Meshes");
    for (mesh, _) in &panels {
        let substitute = car.display.substitutes.of(mesh.id());
        if let Some(mut copy) = substitute.and_then(|it| it.frozen(&look)) {
            copy.set_transform(pose.affine_inverse() * mesh.found.node.get_global_transform());
            picture.add_child(&copy);
        }
    }
    let name = format!("{}Debris", node.get_name()).replace('@', "");
    let mut node = node.dyn_bind_mut();
    let part = node.part();
    let hull = rules::hull_of(&points).into_iter();
    let hull = hull.map(|point| (point - middle).engine()).collect();
    let mass = Some(part.settings.mass).filter(|mass| *mass > 0.0);
    let mut piece = rigid_body(&hull, mass.unwrap_or_else(|| rules::mass_of(bounds)));
    piece.set_name(&name);
    piece.set_transform(pose);

    let (velocity, spin) = rules::throw(bounds, lattice.layout().skin(), mark.point.get());
    let swing = part.changes.hanging().map(|it| it.flap.motion());
    let (swing_velocity, swing_spin) = swing.unwrap_or_default();
    let to_world = |vector: Vec3| model.to_world().transform_vector3(vector).engine();
    piece.set_linear_velocity(to_world(velocity + swing_velocity));
    piece.set_angular_velocity(to_world(spin + swing_spin));
    Some(Debris::new(piece, picture, &model.body))
}

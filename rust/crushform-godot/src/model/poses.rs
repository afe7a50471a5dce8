//! Decides where each mesh rests, and finds those that have left that place.
//!
//! On an undamaged body a mesh that is moved or scaled rests where it is put. One that turns
//! is a door or a turret, and keeps its rest pose, as a model that leans does. On a damaged body every
//! mesh keeps it.

use std::rc::Rc;

use crushform_core::panels;
use godot::prelude::*;

use super::mesh::ModelMesh;
use super::rest::RestMesh;
use super::search::pose_of;
use crate::engine::convert::ToCore;
use crate::engine::transforms::is_near;

/// What [`settle`] changed.
#[derive(Default)]
pub struct Settled {
    pub has_moved: bool,
    pub has_scaled: bool,
}

/// Gives new rest poses where they are due, among the meshes that `is_checked` picks.
pub fn settle(
    meshes: &mut [Rc<ModelMesh>],
    body: &Gd<Node3D>,
    is_damaged: bool,
    is_checked: impl Fn(usize, &ModelMesh) -> bool,
) -> Settled {
    let strays = |is_checked: &dyn Fn(usize, &ModelMesh) -> bool| -> Vec<_> {
        let checked = meshes
            .iter()
            .enumerate()
            .filter(|(index, mesh)| is_checked(*index, mesh));
        checked
            .filter_map(|(index, mesh)| Some((index, strayed(mesh, body, is_damaged)?)))
            .collect()
    };
    let mut due = strays(&is_checked);
    if !due.is_empty()
        && let Some((hull, shape)) = largest(meshes)
    {
        match strayed(hull, body, is_damaged)
            .map(|pose| pose.core() * shape.pose().core().inverse())
        {
            Some(moved) if panels::only_leans(shape.bounds(), moved) => {
                due.retain(|&(index, _)| meshes[index].at_rest().is_none());
            }
            Some(_) => due = strays(&|_, mesh| !mesh.is_excluded),
            None => due.retain(|&(index, pose)| !swings(&meshes[index], pose, shape)),
        }
    }
    let mut settled = Settled::default();
    for (index, pose) in due {
        if let Some(shape) = &mut Rc::make_mut(&mut meshes[index]).rest {
            let (was_drawn, before) = (shape.is_drawn(), shape.pose().basis);
            shape.set_pose(pose);
            settled.has_moved = true;
            settled.has_scaled |= !was_drawn || !has_same_scale(before, pose.basis);
        }
    }
    settled
}

/// The body's main mesh. When that moves, the whole model has.
pub fn largest(meshes: &[Rc<ModelMesh>]) -> Option<(&ModelMesh, &RestMesh)> {
    let denting = meshes.iter().filter(|mesh| mesh.dents());
    denting
        .filter_map(|mesh| Some((&**mesh, mesh.at_rest()?)))
        .max_by(|a, b| {
            a.1.bounds()
                .size()
                .length()
                .total_cmp(&b.1.bounds().size().length())
        })
}

/// The node's pose, if that could become its rest pose and is not.
fn strayed(mesh: &ModelMesh, body: &Gd<Node3D>, is_damaged: bool) -> Option<Transform3D> {
    let shape = mesh.rest.as_ref()?;
    if is_damaged && shape.is_drawn() || !mesh.found.node.is_instance_valid() {
        return None;
    }
    let (rest, pose) = (shape.pose(), pose_of(&mesh.found.node, body));
    if !pose.is_finite() || pose == rest {
        return None;
    }
    let size = shape.bounds().size().length();
    let is_in_place = shape.is_drawn()
        && if mesh.wheel.is_some() {
            // A wheel turns and bounces anyway.
            has_same_scale(rest.basis, pose.basis) && shape.travel_to(pose) < size / 4.0
        } else {
            is_near(rest.basis, pose.basis, 1e-4) && shape.travel_to(pose) < 1e-4 * size
        };
    (!is_in_place).then_some(pose)
}

fn swings(mesh: &ModelMesh, pose: Transform3D, hull: &RestMesh) -> bool {
    mesh.at_rest().is_some_and(|shape| {
        let rest = shape.pose().basis;
        mesh.wheel.is_none()
            && has_same_scale(rest, pose.basis)
            && !is_near(rest, pose.basis, 1e-4)
            && !panels::has_shut(shape.bounds(), shape.bounds_in(pose), hull.bounds())
    })
}

fn has_same_scale(a: Basis, b: Basis) -> bool {
    is_near(a.transposed() * a, b.transposed() * b, 0.02)
}

//! Finds the wheels, and gathers the meshes of each.

use super::words::Words;
use super::{MeshFacts, Role};
use crate::Bounds;

/// For each mesh, the index of the mesh that stands for its wheel.
pub fn group(meshes: &[MeshFacts], whole: Bounds) -> Vec<Option<usize>> {
    let mut wheels: Vec<Option<usize>> = meshes
        .iter()
        .map(|mesh| {
            mesh.carrier.and_then(|_| {
                meshes
                    .iter()
                    .position(|other| other.carrier == mesh.carrier)
            })
        })
        .collect();

    // Largest first, so that a tyre takes in its rim.
    let mut by_size: Vec<usize> = (0..meshes.len()).collect();
    by_size.sort_by(|&a, &b| {
        meshes[b]
            .bounds
            .size()
            .y
            .total_cmp(&meshes[a].bounds.size().y)
    });
    for tyre in by_size {
        if wheels[tyre].is_some() || !is_wheel(&meshes[tyre], meshes, whole) {
            continue;
        }
        for (mesh, wheel) in meshes.iter().zip(&mut wheels) {
            if wheel.is_none() && fits_inside(mesh.bounds, meshes[tyre].bounds) {
                *wheel = Some(tyre);
            }
        }
    }
    wheels
}

fn is_wheel(mesh: &MeshFacts, meshes: &[MeshFacts], whole: Bounds) -> bool {
    if mesh.surfaces.iter().all(|surface| surface.chosen.is_some()) {
        let is_chosen = mesh
            .surfaces
            .iter()
            .any(|surface| surface.chosen == Some(Role::Wheel));
        return is_chosen && is_one_wheel(mesh.bounds);
    }
    let height = mesh.bounds.size().y;
    if !is_one_wheel(mesh.bounds) || height > 0.6 * whole.size().max_element() {
        return false;
    }
    let materials = mesh.surfaces.iter().map(|surface| &surface.finish.name);
    let names: Vec<Words> = mesh
        .names
        .iter()
        .chain(materials)
        .map(|name| Words::of(name))
        .collect();
    let is_named = names.iter().any(Words::name_a_wheel);
    if is_named && names.iter().any(|name| name.has("spare")) {
        return true;
    }
    let is_twin = |other: &&MeshFacts| {
        other.is_round
            && is_grounded(other.bounds, whole)
            && (other.bounds.size().y - height).abs() < 0.4 * height
            && !fits_inside(other.bounds, mesh.bounds)
    };
    is_grounded(mesh.bounds, whole)
        && (is_named || mesh.is_round && meshes.iter().any(|other| is_twin(&other)))
}

/// Whether it reaches about as low as anything does. A wheel on a track does, and a
/// steering wheel does not.
pub fn is_grounded(bounds: Bounds, whole: Bounds) -> bool {
    bounds.min.y - whole.min.y <= (0.3 * bounds.size().y).max(0.15 * whole.size().y)
}

/// Whether it is about as tall as it is long. A mesh of several wheels is not.
pub(crate) fn is_one_wheel(bounds: Bounds) -> bool {
    let size = bounds.size();
    size.y > 0.0 && (0.65 * size.y..=1.5 * size.y).contains(&size.x.max(size.z))
}

pub(super) fn fits_inside(mesh: Bounds, tyre: Bounds) -> bool {
    let within = |inner: Bounds, slack: f32| {
        let slack = slack * tyre.size().y;
        inner.min.cmpge(tyre.min - slack).all() && inner.max.cmple(tyre.max + slack).all()
    };
    within(mesh, 0.2)
        && within(
            Bounds {
                min: mesh.center(),
                max: mesh.center(),
            },
            0.05,
        )
}

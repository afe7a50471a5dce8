//! Weighs the evidence about each surface.

use super::wheels::is_grounded;
use super::words::Words;
use super::{Finish, MeshFacts, Role, Surface};
use crate::Bounds;

/// No channel of black plastic or rubber is brighter than this, in sRGB.
const DARK: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    Sure(Role),
    Painted,
    /// Dark, polished or glowing: trim, unless it is what the body is mostly made of.
    Bare,
}

pub fn assign(meshes: &[MeshFacts], wheels: &[Option<usize>], whole: Bounds) -> Vec<Vec<Role>> {
    let weigh_mesh = |(mesh, wheel): (&MeshFacts, &Option<usize>)| {
        mesh.surfaces
            .iter()
            .map(|surface| weigh(mesh, surface, wheel.is_some(), whole))
            .collect()
    };
    let evidence: Vec<Vec<Evidence>> = meshes.iter().zip(wheels).map(weigh_mesh).collect();
    let surfaces = meshes.iter().flat_map(|mesh| &mesh.surfaces);
    let bodywork = bare_bodywork(surfaces.zip(evidence.iter().flatten().copied()));

    let decide = |(surface, evidence): (&Surface, &Evidence)| {
        surface.chosen.unwrap_or(match *evidence {
            Evidence::Sure(role) => role,
            Evidence::Bare if bodywork != Some(&surface.finish) => Role::Trim,
            Evidence::Bare | Evidence::Painted => Role::Paint,
        })
    };
    let decide_mesh = |(mesh, evidence): (&MeshFacts, &Vec<Evidence>)| {
        mesh.surfaces.iter().zip(evidence).map(decide).collect()
    };
    meshes.iter().zip(&evidence).map(decide_mesh).collect()
}

pub fn is_left_alone(surface: &Surface) -> bool {
    surface
        .chosen
        .map_or(surface.finish.is_effect, |role| role == Role::Ignore)
}

fn weigh(mesh: &MeshFacts, surface: &Surface, is_in_wheel: bool, whole: Bounds) -> Evidence {
    let finish = &surface.finish;
    let material = Words::of(&finish.name);
    let own_name = Words::of(mesh.names.first().map_or("", String::as_str));
    let names_wheels = material.name_a_wheel() || own_name.name_a_wheel();
    let is_low = is_grounded(surface.bounds, whole);
    let is_in_cabin = mesh
        .names
        .iter()
        .any(|name| Words::of(name).name_the_cabin())
        || own_name.name_a_wheel() && !is_low;

    if finish.is_effect {
        return Evidence::Sure(Role::Ignore);
    }
    if is_in_wheel || names_wheels && is_low && surface.bounds.size().y < 0.8 * whole.size().y {
        return Evidence::Sure(Role::Wheel);
    }
    match material
        .substance()
        .or(finish.is_see_through.then_some(Role::Glass))
        .or(own_name.substance())
    {
        Some(Role::Glass) => Evidence::Sure(Role::Glass),
        _ if is_in_cabin => Evidence::Sure(Role::Interior),
        Some(Role::Trim) if material.name_the_cabin() => Evidence::Sure(Role::Interior),
        Some(role) => Evidence::Sure(role),
        None if finish.has_clearcoat => Evidence::Sure(Role::Paint),
        None if material.has("body") || !looks_bare(finish) => Evidence::Painted,
        None => Evidence::Bare,
    }
}

fn looks_bare(finish: &Finish) -> bool {
    finish.glows
        || finish.color.is_some_and(|color| {
            let is_grey = color.max_element() - color.min_element() < 0.1;
            color.max_element() < DARK || finish.is_polished_metal && is_grey
        })
}

/// The finish of a black or silver body: the bare one that covers far more than the paint does.
fn bare_bodywork<'a>(
    surfaces: impl Iterator<Item = (&'a Surface, Evidence)>,
) -> Option<&'a Finish> {
    let mut painted_area = 0.0;
    let mut bare: Vec<(&Finish, f32)> = Vec::new();
    for (surface, evidence) in surfaces {
        match evidence {
            Evidence::Sure(Role::Paint) => return None,
            Evidence::Sure(_) => {}
            Evidence::Painted => painted_area += surface.area,
            Evidence::Bare => match bare
                .iter_mut()
                .find(|(finish, _)| **finish == surface.finish)
            {
                Some((_, area)) => *area += surface.area,
                None => bare.push((&surface.finish, surface.area)),
            },
        }
    }
    let (finish, area) = bare.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (area >= 3.0 * painted_area).then_some(finish)
}

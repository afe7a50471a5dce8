//! What is wrong with a part's set-up. The editor shows it, and a debug build logs it.

use godot::classes::{GeometryInstance3D, MeshInstance3D};
use godot::prelude::*;

use super::carried;
use super::part::{PartNode, PartSettings};
use crate::model::deformer_on;
use crate::settings::project::debris_limits;

/// A game may still be building the car, so unless `is_complete`, what it lacks is no fault.
/// `most` is the deformer's `max_displacement`.
pub fn warnings(
    part: &Gd<Node3D>,
    settings: &PartSettings,
    most: Option<f32>,
    is_complete: bool,
) -> Vec<String> {
    let mut warnings = debris_limits().errors;
    let body = carried::body_above(part);
    let deformer = body.clone().and_then(|body| deformer_on(&body.upcast()));
    if is_complete && deformer.is_none() {
        warnings.push(
                "Nothing can damage the part. Put it under a physics body, and add a CrushformDeformer as a \
                 child of that body."
                    .into(),
            );
    }
    let Some(body) = body else { return warnings };
    for path in settings.meshes.iter_shared() {
        if carried::target(part, &body, &path).is_none() {
            warnings.push(format!(
                    "\"{path}\" in meshes is not a Node3D under the body. Pick one that is, or remove the entry. To \
                     pick a mesh inside an imported scene, turn on Editable Children for that scene."
                ));
        }
    }
    let roots = settings.roots(part, &body);
    let meshes = carried::meshes_under(&roots);
    if is_complete && meshes.is_empty() {
        warnings.push(
                "The part has no mesh. Make it the parent or the child of a MeshInstance3D, or add one to meshes."
                    .into(),
            );
    }
    warnings.extend(meshes.iter().filter(|mesh| is_skinned(mesh)).map(|mesh| {
            format!(
                "\"{}\" is skinned, so its debris would lose its pose. Export the part as a mesh of its own, with no skin.",
                body.get_path_to(mesh)
            )
        }));
    warnings.extend(sharing(part, &body, &roots));
    if let Some(most) = most.filter(|_| is_complete) {
        for (name, depth) in [
            ("loosen_depth", settings.loosen_depth),
            ("detach_depth", settings.detach_depth),
        ] {
            if depth >= most {
                warnings.push(format!(
                        "No dent passes the profile's max_displacement of {most} m, and {name} is {depth} m. Lower \
                         it, or set it to 0 to leave that stage to scripts."
                    ));
            }
        }
    }
    warnings
}

fn sharing(part: &Gd<Node3D>, body: &Gd<Node3D>, roots: &[Gd<Node3D>]) -> Option<String> {
    let all = body
        .find_children_ex("*")
        .type_("CrushformPart")
        .owned(false)
        .done();
    let others = all
        .iter_shared()
        .filter(|other| other.instance_id() != part.instance_id());
    others
        .filter_map(|other| other.cast::<Node3D>().try_dynify::<dyn PartNode>().ok())
        .find_map(|mut other| {
            let settings = other.dyn_bind_mut().part().settings.clone();
            let theirs = settings.roots(&other, body);
            let shared = roots.iter().find(|root| theirs.contains(root))?;
            Some(format!(
                "\"{}\" also belongs to the part \"{}\". Give it to one part only.",
                body.get_path_to(shared),
                body.get_path_to(&*other)
            ))
        })
}

fn is_skinned(mesh: &Gd<GeometryInstance3D>) -> bool {
    let mesh = mesh.clone().try_cast::<MeshInstance3D>();
    mesh.is_ok_and(|mesh| mesh.get_skin().is_some())
}

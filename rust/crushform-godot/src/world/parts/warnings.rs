//! What is wrong with a part's set-up. The editor shows it, and a debug build logs it.

use crushform_core::mistakes::PartMistake;
use godot::prelude::*;

use super::carried;
use super::part::{PartNode, PartSettings};
use crate::model::deformer_on;
use crate::settings::project::debris_limits;

/// A game may still be building the car, so unless `is_complete`, what it lacks is no fault.
/// `most` is the furthest that a hit can move the car's metal.
pub fn warnings(
    part: &Gd<Node3D>,
    settings: &PartSettings,
    most: Option<f32>,
    is_complete: bool,
) -> Vec<String> {
    let mut mistakes = Vec::new();
    let body = carried::body_above(part);
    let deformer = body.clone().and_then(|body| deformer_on(&body.upcast()));
    if is_complete && deformer.is_none() {
        mistakes.push(PartMistake::NoDeformer);
    }
    if let Some(body) = body {
        for path in settings.meshes.iter_shared() {
            if carried::target(part, &body, &path).is_none() {
                mistakes.push(PartMistake::BadPath(path.to_string()));
            }
        }
        let roots = settings.roots(part, &body);
        let meshes = carried::meshes_under(&roots);
        if is_complete && meshes.is_empty() {
            mistakes.push(PartMistake::NoMesh);
        }
        mistakes.extend(sharing(part, &body, &roots));
    }
    if let Some(most) = most {
        let (loosen, detach) = (settings.loosen_depth, settings.detach_depth);
        mistakes.extend(PartMistake::in_depths(loosen, detach, most));
    }
    let texts = mistakes.iter().map(ToString::to_string);
    debris_limits().errors.into_iter().chain(texts).collect()
}

fn sharing(part: &Gd<Node3D>, body: &Gd<Node3D>, roots: &[Gd<Node3D>]) -> Option<PartMistake> {
    let search = body.find_children_ex("*").type_("CrushformPart");
    search.owned(false).done().iter_shared().find_map(|other| {
        let other = Some(other.cast::<Node3D>()).filter(|other| other != part)?;
        let mut other = other.try_dynify::<dyn PartNode>().ok()?;
        let settings = other.dyn_bind_mut().part().settings.clone();
        let theirs = settings.roots(&other, body);
        let shared = roots.iter().find(|root| theirs.contains(root))?;
        let [shared, other] = [shared, &*other].map(|it| body.get_path_to(it).to_string());
        Some(PartMistake::Shared(shared, other))
    })
}

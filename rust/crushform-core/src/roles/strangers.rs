//! Tells the meshes that are under a body, and are no part of its model.

use crate::Bounds;

/// A hidden mesh that is this many times the size of what is shown, and of the collision shapes, is a
/// shield, a blast or the like.
const GIANT: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Presence {
    pub bounds: Bounds,
    /// It has ever been visible under the body.
    pub is_shown: bool,
    /// It was left out before.
    pub was_stranger: bool,
    /// It does not move with the body, as a tyre mark does not.
    pub is_detached: bool,
}

/// For each mesh, whether to leave it out. `None` is a node that draws nothing.
pub fn strangers(meshes: &[Option<Presence>], hull: Option<Bounds>) -> Vec<bool> {
    let all = || meshes.iter().flatten();
    let has = |is_detached: bool, is_shown: bool| {
        all().any(|it| it.is_detached == is_detached && (it.is_shown || !is_shown))
    };
    // A whole model may be detached so that a script can smooth its motion. What is attached and
    // hidden is then a helper.
    let is_model_detached = !has(false, true) && (has(true, true) || !has(false, false));
    let of_model =
        all().filter(|it| it.is_detached == is_model_detached && it.is_shown && !it.was_stranger);
    let shown = of_model.map(|it| it.bounds).reduce(Bounds::union);
    let shown = shown.map(|shown| hull.map_or(shown, |hull| hull.union(shown)));
    let is_stranger = |mesh: &Presence| {
        let is_giant =
            shown.is_some_and(|shown| mesh.bounds.size().length() > GIANT * shown.size().length());
        mesh.is_detached != is_model_detached || (!mesh.is_shown || mesh.was_stranger) && is_giant
    };
    meshes
        .iter()
        .map(|mesh| mesh.as_ref().is_some_and(is_stranger))
        .collect()
}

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

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    fn mesh(size: f32, is_shown: bool, is_detached: bool) -> Option<Presence> {
        Some(Presence {
            bounds: Bounds::centered(Vec3::ZERO, Vec3::splat(size)),
            is_shown,
            was_stranger: false,
            is_detached,
        })
    }

    #[test]
    fn a_hidden_giant_and_a_tyre_mark_are_left_out() {
        let car = mesh(2.0, true, false);
        let (spoiler, shield) = (mesh(1.0, false, false), mesh(7.0, false, false));
        let meshes = [car, spoiler, shield, mesh(1.0, true, true), None];
        assert_eq!(strangers(&meshes, None), [false, false, true, true, false]);
    }

    #[test]
    fn a_hidden_helper_gives_way_to_a_detached_model() {
        let meshes = [mesh(1.0, false, false), mesh(2.0, true, true)];
        assert_eq!(strangers(&meshes, None), [true, false]);
    }

    #[test]
    fn a_hidden_body_is_no_giant_beside_its_lamp_if_it_fits_the_shapes() {
        let meshes = [mesh(2.0, false, false), mesh(0.1, true, false)];
        let hull = Bounds::centered(Vec3::ZERO, Vec3::splat(2.0));
        assert_eq!(strangers(&meshes, Some(hull)), [false, false]);
    }
}

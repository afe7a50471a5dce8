//! Finds the body that the camera aims at. It asks no physics, so it works at any time.

use godot::classes::Camera3D;
use godot::prelude::*;

use super::scene::{all, with_layout};
use crate::engine::convert::ToCore;
use crate::nodes::CrushformDeformer;

/// A body in this group is the player's, for a camera that is not under it.
const PLAYER: &str = "crushform_player";

/// Its deformer, and the point and the direction in the world.
pub fn target() -> Result<(Gd<CrushformDeformer>, Vector3, Vector3), &'static str> {
    // The window's own camera comes before those of mirrors and maps.
    let host_of = |camera: &Gd<Camera3D>| camera.get_viewport()?.get_parent();
    let current = all::<Camera3D>().into_iter().filter(|it| it.is_current());
    let camera = current.min_by_key(|camera| host_of(camera).is_some());
    let camera = &camera.ok_or("There is no current Camera3D to aim with.")?;
    let pose = camera.get_camera_transform();
    let (eye, direction) = (pose.origin, -pose.basis.col_c().normalized_or_zero());
    let distances = all::<CrushformDeformer>()
        .into_iter()
        .filter(|deformer| is_fair(deformer, camera))
        .filter_map(|deformer| Some((distance(&deformer, eye, direction)?, deformer)));
    let (distance, deformer) = distances.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or(
        "The camera aims at no body with a deformer. The player's own car does not count.",
    )?;
    Ok((deformer, eye + direction * distance, direction))
}

fn is_fair(deformer: &Gd<CrushformDeformer>, camera: &Gd<Camera3D>) -> bool {
    let body = deformer.get_parent_node_3d();
    deformer.get_world_3d() == camera.get_world_3d()
        && body.is_some_and(|body| {
            body.is_visible_in_tree() && !body.is_in_group(PLAYER) && !body.is_ancestor_of(camera)
        })
}

fn distance(deformer: &Gd<CrushformDeformer>, eye: Vector3, direction: Vector3) -> Option<f32> {
    with_layout(deformer, |car, layout| {
        let (to_frame, skin) = (car.model.to_world().inverse(), [layout.skin()]);
        let hull = &car.model.hull[..];
        crushform_core::debug::aim(
            if hull.is_empty() { &skin } else { hull },
            to_frame.transform_point3(eye.core()),
            to_frame.transform_vector3(direction.core()),
        )
    })?
}

//! The cars that draw copies of their materials, and which of them can be seen.
//!
//! Godot signals no edit of a material, so the world must keep looking at the sources.

use std::collections::BTreeMap;

use crushform_core::Bounds;
use crushform_core::neighbours::Turns;
use godot::classes::{Engine, Viewport, World3D};
use godot::prelude::*;

use crate::engine::convert::ToEngine;

/// How many cars are watched in a frame. More take turns, and only while they are in view.
const WATCHED_CARS: usize = 25;
/// In this many seconds of watching, everything on a car has been looked at once.
const ROUND_SECONDS: f32 = 0.2;
/// How far past the edge of the picture a car counts as in view, in metres: for its shadow, and
/// for its motion since the last tick.
const VIEW_MARGIN: f32 = 3.0;

#[derive(Default)]
pub struct Watching {
    /// A ball around each car, by its centre and radius.
    pub cars: BTreeMap<InstanceId, (Vector3, f32)>,
    turns: Turns<InstanceId>,
}

impl Watching {
    /// `place` is `None` for a car that draws no copies.
    pub fn note(&mut self, car: InstanceId, place: Option<Bounds>) {
        let ball = |it: Bounds| (it.center().engine(), it.size().length() / 2.0 + VIEW_MARGIN);
        match place {
            Some(place) => self.cars.insert(car, ball(place)),
            None => self.cars.remove(&car),
        };
    }

    /// The cars to watch in this frame.
    pub fn next(&mut self, world: &Gd<World3D>, node: &Gd<Node>) -> Vec<InstanceId> {
        self.turns.next(&self.in_view(world, node), WATCHED_CARS)
    }

    /// Those in the view of any camera, or all if they are few.
    pub fn in_view(&self, world: &Gd<World3D>, node: &Gd<Node>) -> BTreeMap<InstanceId, ()> {
        if self.cars.len() <= WATCHED_CARS {
            return self.cars.keys().map(|car| (*car, ())).collect();
        }
        let mut seen = BTreeMap::new();
        // Godot keeps every viewport in this group.
        for viewport in node
            .get_tree()
            .get_nodes_in_group("_viewports")
            .iter_shared()
        {
            let viewport = viewport.try_cast::<Viewport>().ok();
            let camera = viewport.and_then(|viewport| viewport.get_camera_3d());
            if let Some(camera) = camera.filter(|it| it.get_world_3d().as_ref() == Some(world)) {
                let sides: Vec<_> = camera.get_frustum().iter_shared().collect();
                let inside = self.cars.iter().filter(|(_, (center, radius))| {
                    (sides.iter()).all(|side| side.normal.dot(*center) - side.d < *radius)
                });
                seen.extend(inside.map(|(car, _)| (*car, ())));
            }
        }
        seen
    }
}

/// The share of a car to look at in a frame of `dt` seconds. Slow motion does not lower it.
pub fn share_of(dt: f32) -> f32 {
    let seconds = dt / Engine::singleton().get_time_scale() as f32;
    let share = seconds / ROUND_SECONDS;
    if share > 0.0 { share.min(1.0) } else { 0.1 }
}

//! Keeps a body's box and convex shapes in step with its dents. A worker thread carves them between
//! one tick and the next.

use crushform_core::wreck::{self, CARVE_INTERVAL, Corners};
use crushform_core::{Bounds, Lattice};
use glam::{Mat3, Vec3};
use godot::classes::{BoxShape3D, CollisionObject3D, ConvexPolygonShape3D, RigidBody3D};
use godot::prelude::*;

use super::balance::{Load, Twin};
use super::pieces::Pieces;
use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::task::Task;
use crate::model::hull::{self, RestShape};

/// Seconds between looks at the shapes and mass of a dented body. Godot signals no change of them.
const CHECK_INTERVAL: f32 = 0.25;

/// All that the user decides, of what the pieces and the balance depend on.
#[derive(PartialEq)]
struct Setup {
    shapes: Vec<RestShape>,
    /// For each shape, its corners if it can be carved.
    corners: Vec<Option<Corners>>,
    load: Option<Load>,
}

impl Setup {
    fn carve(&self, lattice: &Lattice, scale: Mat3) -> Task<Vec<Vec<Corners>>> {
        let solids: Vec<_> = self.corners.iter().flatten().cloned().collect();
        let others: Vec<_> = (self.shapes.iter().zip(&self.corners))
            .filter(|(_, corners)| corners.is_none())
            .filter_map(|(rest, _)| rest.bounds(scale))
            .collect();
        let lattice = lattice.clone();
        Task::start(move || wreck::carve(&lattice, &solids, &others))
    }
}

/// It exists while a body that deforms its collision is dented. Dropping it restores the body.
pub struct Collision {
    body: Gd<CollisionObject3D>,
    setup: Option<Setup>,
    pieces: Vec<Pieces>,
    /// The pieces of each shape that can be carved.
    carving: Option<Task<Vec<Vec<Corners>>>>,
    twin: Option<Twin>,
    is_pinned: bool,
    is_stale: bool,
    /// Seconds since the last look.
    pub age: f32,
}

impl Collision {
    pub fn new(body: Gd<CollisionObject3D>) -> Self {
        Self {
            body,
            setup: None,
            pieces: Vec::new(),
            carving: None,
            twin: None,
            is_pinned: false,
            is_stale: true,
            age: f32::INFINITY,
        }
    }

    /// The dents have changed.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    /// The twin must not outlive the world that it is in.
    pub fn leave_world(&mut self) {
        if self.twin.take().is_some() {
            self.setup = None;
        }
    }

    /// Whether the shapes have caught up with the dents.
    pub fn is_idle(&self) -> bool {
        !self.is_stale && self.carving.is_none() && self.twin.is_none()
    }

    pub fn tick(&mut self, lattice: &Lattice, scale: Mat3, dt: f32) {
        self.age += dt;
        if let Some(twin) = &self.twin {
            if twin.pin(self.body.get_rid()).is_none() {
                return;
            }
            (self.twin, self.is_pinned) = (None, true);
        }
        let interval = if self.is_stale {
            CARVE_INTERVAL
        } else {
            CHECK_INTERVAL
        };
        let carving = self.carving.take();
        if carving.is_none() && self.age < interval {
            return;
        }
        let rigid = self.body.clone().try_cast::<RigidBody3D>().ok();
        let shapes = hull::shapes(&self.body);
        let setup = Setup {
            corners: shapes.iter().map(|rest| corners(rest, scale)).collect(),
            shapes,
            load: rigid.as_ref().map(Load::of),
        };
        let count = self.pieces.len();
        self.pieces.retain(|pieces| pieces.are_in(&self.body));
        let is_new = self.setup.as_ref() != Some(&setup);
        self.is_stale |= is_new || self.pieces.len() < count;
        let can_carve = setup.corners.iter().any(Option::is_some);
        if let Some(rigid) = rigid.filter(|_| is_new && (can_carve || self.is_pinned)) {
            self.twin = Some(Twin::new(&rigid, &setup.shapes));
        } else if let Some(carved) = carving.filter(|_| !is_new).and_then(Task::finish) {
            self.fit(&setup, carved, scale);
        } else {
            self.age = 0.0;
            self.carving = std::mem::take(&mut self.is_stale).then(|| setup.carve(lattice, scale));
        }
        self.setup = Some(setup);
    }

    fn fit(&mut self, setup: &Setup, carved: Vec<Vec<Corners>>, scale: Mat3) {
        let carvable = (setup.shapes.iter().zip(&setup.corners))
            .filter_map(|(rest, corners)| corners.as_ref().and(Some(rest).zip(rest.node.as_ref())));
        let mut earlier = std::mem::take(&mut self.pieces);
        for ((rest, node), hulls) in carvable.zip(carved) {
            if hulls.is_empty() {
                continue;
            }
            let to_node = rest.to_frame(scale).inverse();
            let in_node = |corner: &Vec3| to_node.transform_point3(*corner).engine();
            let hulls: Vec<PackedVector3Array> = hulls
                .iter()
                .map(|hull| hull.iter().map(in_node).collect())
                .collect();
            let known = earlier.extract_if(.., |pieces| pieces.node == *node).next();
            let mut pieces = known.unwrap_or_else(|| Pieces::new(node.clone(), rest.owner));
            pieces.set(&mut self.body, &hulls);
            self.pieces.push(pieces);
        }
        for pieces in earlier {
            pieces.restore(&mut self.body);
        }
    }
}

impl Drop for Collision {
    fn drop(&mut self) {
        if !self.body.is_instance_valid() {
            return;
        }
        for pieces in self.pieces.drain(..) {
            pieces.restore(&mut self.body);
        }
        if self.is_pinned
            && let Ok(rigid) = self.body.clone().try_cast::<RigidBody3D>()
        {
            Load::of(&rigid).put_on(rigid.get_rid());
        }
    }
}

/// In the body's frame. `None` unless it is a CollisionShape3D's box or convex shape.
fn corners(rest: &RestShape, scale: Mat3) -> Option<Corners> {
    rest.node.as_ref()?;
    let corners: Corners = match rest.shape.clone().try_cast::<BoxShape3D>() {
        Ok(shape) => {
            wreck::corners_of(&Bounds::centered(Vec3::ZERO, shape.get_size().core())).into()
        }
        Err(shape) => {
            let points = shape.try_cast::<ConvexPolygonShape3D>().ok()?.get_points();
            points.as_slice().iter().map(|point| point.core()).collect()
        }
    };
    let to_frame = Some(rest.to_frame(scale)).filter(|pose| pose.inverse().is_finite())?;
    let placed = corners
        .into_iter()
        .map(|corner| to_frame.transform_point3(corner));
    Some(placed.collect::<Corners>()).filter(|all| all.iter().all(|corner| corner.is_finite()))
}

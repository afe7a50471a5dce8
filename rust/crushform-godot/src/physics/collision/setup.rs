//! The shapes that the user has given a body, as its carving reads them.

use crushform_core::wreck::{self, Corners, Hull};
use crushform_core::{Bounds, Lattice};
use glam::{Mat3, Vec3};
use godot::classes::{BoxShape3D, CollisionObject3D, ConvexPolygonShape3D};
use godot::prelude::*;

use crate::engine::convert::ToCore;
use crate::engine::task::Task;
use crate::model::hull::{self, RestShape};

pub struct Setup {
    pub shapes: Vec<RestShape>,
    /// For each shape, its corners in the body's frame if it can be carved.
    pub corners: Vec<Option<Corners>>,
    /// What those were made from.
    forms: Vec<Option<Form>>,
    scale: Mat3,
}

/// The pieces of each shape, and their hull.
pub type Carving = Task<(Vec<Vec<Corners>>, Hull)>;

impl Setup {
    /// `owners` are all the body's shape owners, and `scale` takes its space to its frame.
    pub fn of(body: &Gd<CollisionObject3D>, owners: &[i32], scale: Mat3) -> Self {
        let shapes = Vec::from_iter(hull::shapes(body, owners));
        let forms = Vec::from_iter(shapes.iter().map(Form::of));
        let corners = |(rest, form): (_, &Option<Form>)| form.as_ref()?.corners(rest, scale);
        Self {
            corners: shapes.iter().zip(&forms).map(corners).collect(),
            shapes,
            forms,
            scale,
        }
    }

    /// Whether [`Self::of`] would give the same again.
    pub fn is_of(&self, body: &Gd<CollisionObject3D>, owners: &[i32], scale: Mat3) -> bool {
        let mut known = self.shapes.iter().zip(&self.forms);
        let is_known = |now: RestShape| known.next() == Some((&now, &Form::of(&now)));
        scale == self.scale && hull::shapes(body, owners).all(is_known) && known.next().is_none()
    }

    pub fn solids(&self) -> Vec<Corners> {
        self.corners.iter().flatten().cloned().collect()
    }

    pub fn carve(&self, lattice: &Lattice) -> Carving {
        let solids = self.solids();
        let others: Vec<_> = (self.shapes.iter().zip(&self.corners))
            .filter(|(_, corners)| corners.is_none())
            .filter_map(|(rest, _)| rest.bounds(self.scale))
            .collect();
        let lattice = lattice.clone();
        Task::start(move || {
            let carved = wreck::carve(&lattice, &solids, &others);
            let hull = Hull::carved(&solids, &carved);
            (carved, hull)
        })
    }
}

/// The size or the points of a shape that can be carved.
#[derive(PartialEq)]
enum Form {
    Box(Vector3),
    Convex(PackedVector3Array),
}

impl Form {
    /// `None` unless it is a CollisionShape3D's box or convex shape.
    fn of(rest: &RestShape) -> Option<Self> {
        rest.node.as_ref()?;
        Some(match rest.shape.clone().try_cast::<BoxShape3D>() {
            Ok(shape) => Self::Box(shape.get_size()),
            Err(shape) => Self::Convex(shape.try_cast::<ConvexPolygonShape3D>().ok()?.get_points()),
        })
    }

    fn corners(&self, rest: &RestShape, scale: Mat3) -> Option<Corners> {
        let corners: Corners = match self {
            Self::Box(size) => wreck::corners_of(&Bounds::centered(Vec3::ZERO, size.core())).into(),
            Self::Convex(points) => points.as_slice().iter().map(|it| it.core()).collect(),
        };
        let to_frame = Some(rest.to_frame(scale)).filter(|pose| pose.inverse().is_finite())?;
        let placed = corners.into_iter().map(|it| to_frame.transform_point3(it));
        Some(placed.collect::<Corners>()).filter(|all| all.iter().all(|it| it.is_finite()))
    }
}

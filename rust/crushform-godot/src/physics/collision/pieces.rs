//! The convex pieces that stand in for one CollisionShape3D.
//!
//! They go into the node's own shape owner. So the node and its shape are untouched, and
//! `shape_find_owner`, `disabled` and the debug drawing all work as before.

use crushform_core::wreck::Corners;
use godot::classes::{CollisionObject3D, CollisionShape3D, ConvexPolygonShape3D};
use godot::prelude::*;

use crate::engine::convert::ToEngine;

pub struct Pieces {
    pub node: Gd<CollisionShape3D>,
    owner: u32,
    /// Each with its points.
    shapes: Vec<(Gd<ConvexPolygonShape3D>, Corners)>,
}

impl Pieces {
    pub fn new(node: Gd<CollisionShape3D>, owner: u32) -> Self {
        Self {
            node,
            owner,
            shapes: Vec::new(),
        }
    }

    /// False once the user has removed the node or given it another shape, which drops the pieces.
    /// `owners` are the body's shape owners.
    pub fn are_in(&self, body: &Gd<CollisionObject3D>, owners: &[i32]) -> bool {
        owners.contains(&(self.owner as i32))
            && body.shape_owner_get_shape_count(self.owner) > 0
            && body.shape_owner_get_shape(self.owner, 0)
                == self.shapes.first().map(|it| it.0.clone().upcast())
    }

    /// Takes at least one hull, in the node's space. Pieces are changed in place where they can
    /// be, so that areas and contact monitors do not see the body leave and return.
    pub fn set(&mut self, body: &mut Gd<CollisionObject3D>, mut hulls: Vec<Corners>) {
        let packed = |hull: &Corners| {
            hull.iter()
                .map(|it| it.engine())
                .collect::<PackedVector3Array>()
        };
        let (count, is_first) = (hulls.len(), self.shapes.is_empty());
        // The engine takes tens of microseconds over a new hull, so a piece that is still wanted stays.
        let mut unwanted = Vec::new();
        for piece in self.shapes.iter_mut().take(count) {
            match hulls.iter().position(|hull| *hull == piece.1) {
                Some(same) => drop(hulls.remove(same)),
                None => unwanted.push(piece),
            }
        }
        let mut hulls = hulls.into_iter();
        for ((shape, points), hull) in unwanted.into_iter().zip(&mut hulls) {
            shape.set_points(&packed(&hull));
            *points = hull;
        }
        for hull in hulls {
            let mut shape = ConvexPolygonShape3D::new_gd();
            shape.set_points(&packed(&hull));
            if let Some(rest) = self.node.get_shape() {
                shape.set_margin(rest.get_margin());
                shape.set_custom_solver_bias(rest.get_custom_solver_bias());
            }
            body.shape_owner_add_shape(self.owner, &shape);
            self.shapes.push((shape, hull));
        }
        if is_first {
            body.shape_owner_remove_shape(self.owner, 0);
        }
        for extra in (count..self.shapes.len()).rev() {
            body.shape_owner_remove_shape(self.owner, extra as i32);
        }
        self.shapes.truncate(count);
    }

    pub fn restore(self, body: &mut Gd<CollisionObject3D>) {
        if self.are_in(body, body.get_shape_owners().as_slice())
            && let Some(rest) = self.node.get_shape()
        {
            body.shape_owner_add_shape(self.owner, &rest);
            for piece in (0..self.shapes.len()).rev() {
                body.shape_owner_remove_shape(self.owner, piece as i32);
            }
        }
    }
}

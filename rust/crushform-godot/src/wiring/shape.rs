//! Where a node's mesh lies at rest.

use std::rc::Rc;

use crushform_core::Bounds;
use glam::{Affine3A, Mat3};
use godot::classes::{GeometryInstance3D, Mesh, MeshInstance3D, Skeleton3D};
use godot::prelude::*;

use super::cache::KnownMesh;
use super::measures::SurfaceMeasures;
use crate::convert::ToCore;

pub struct Shape {
    pub known: Rc<KnownMesh>,
    /// What each bind of its skin does to a vertex. Empty with no skeleton.
    binds: Vec<Transform3D>,
    pose: Transform3D,
    /// The boxes of its surfaces and of the whole, in the body's frame.
    surface_bounds: Vec<Option<Bounds>>,
    bounds: Bounds,
}

impl Shape {
    pub fn new(node: &Gd<GeometryInstance3D>, mesh: &Gd<Mesh>, pose: Transform3D) -> Self {
        let mut shape = Self {
            known: KnownMesh::of(mesh),
            binds: posed_binds(node).unwrap_or_default(),
            pose,
            surface_bounds: Vec::new(),
            bounds: Bounds::default(),
        };
        shape.set_pose(pose);
        shape
    }

    /// From the node's space to the body's frame.
    pub fn pose(&self) -> Transform3D {
        self.pose
    }

    pub fn set_pose(&mut self, pose: Transform3D) {
        self.pose = pose;
        self.surface_bounds = self
            .known
            .measures
            .surfaces
            .iter()
            .map(|surface| self.bounds_of(surface))
            .collect();
        let measured = self
            .surface_bounds
            .iter()
            .flatten()
            .copied()
            .reduce(Bounds::union);
        self.bounds =
            measured.unwrap_or_else(|| self.known.aabb.core().transformed(self.placement()));
    }

    fn bounds_of(&self, surface: &SurfaceMeasures) -> Option<Bounds> {
        let boxes = surface
            .outlines
            .iter()
            .filter_map(|(bind, points)| Bounds::around(points, self.placement_by(*bind)));
        boxes.reduce(Bounds::union)
    }

    /// From the mesh's space to the body's frame. Of a skin's binds, one that it uses stands for all.
    fn placement(&self) -> Affine3A {
        let surfaces = self.known.measures.surfaces.iter();
        let used = surfaces.flat_map(|surface| surface.outlines.keys()).next();
        self.placement_by(used.copied().unwrap_or(Some(0)))
    }

    fn placement_by(&self, bind: Option<usize>) -> Affine3A {
        let skin = bind.and_then(|bind| self.binds.get(bind));
        skin.map_or(self.pose, |skin| self.pose * *skin).core()
    }

    /// Turns a vector in the mesh into one in the body's frame.
    pub fn to_body(&self) -> Mat3 {
        self.placement().matrix3.into()
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How far its middle would be from where it rests, in this pose.
    pub fn travel_to(&self, pose: Transform3D) -> f32 {
        let moved = pose.core() * self.pose.core().inverse();
        moved
            .transform_point3(self.bounds.center())
            .distance(self.bounds.center())
    }

    /// False for an empty mesh, and for one hidden by a scale of zero.
    pub fn is_drawn(&self) -> bool {
        self.pose.basis.determinant().is_normal()
            && self.bounds.is_finite()
            && self.bounds.min != self.bounds.max
    }

    pub fn surface_bounds(&self, index: usize) -> Bounds {
        self.surface_bounds
            .get(index)
            .copied()
            .flatten()
            .unwrap_or(self.bounds)
    }

    /// In square metres: exact if the scale is even.
    pub fn surface_area(&self, index: usize) -> f32 {
        let Mat3 {
            x_axis: x,
            y_axis: y,
            z_axis: z,
        } = self.to_body();
        let growth = (x.cross(y).length() + y.cross(z).length() + z.cross(x).length()) / 3.0;
        self.known
            .measures
            .surfaces
            .get(index)
            .map_or(0.0, |surface| surface.area * growth)
    }

    pub fn area(&self) -> f32 {
        (0..self.surface_bounds.len())
            .map(|index| self.surface_area(index))
            .sum()
    }

    /// Whether it is round about a level axle.
    pub fn could_roll(&self) -> bool {
        let mut axles = self
            .known
            .measures
            .axles
            .iter()
            .map(|&axis| self.to_body().col(axis));
        axles.any(|axle| axle.y.abs() < 0.3 * axle.length())
    }
}

/// What each bind of the node's skin now does to a vertex.
fn posed_binds(node: &Gd<GeometryInstance3D>) -> Option<Vec<Transform3D>> {
    let node = node.clone().try_cast::<MeshInstance3D>().ok()?;
    let skin = node
        .get_skin()
        .or_else(|| node.get_skin_reference()?.get_skin())?;
    let skeleton = node.try_get_node_as::<Skeleton3D>(&node.get_skeleton_path())?;
    let posed = |bind| {
        let name = skin.get_bind_name(bind);
        let bone = if name.is_empty() {
            skin.get_bind_bone(bind)
        } else {
            skeleton.find_bone(&GString::from(&name))
        };
        let exists = (0..skeleton.get_bone_count()).contains(&bone);
        if exists {
            skeleton.get_bone_global_pose(bone) * skin.get_bind_pose(bind)
        } else {
            Transform3D::IDENTITY
        }
    };
    Some((0..skin.get_bind_count()).map(posed).collect())
}

//! Where a mesh lies at rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};

use super::measures::{Measures, SurfaceMeasures};
use crate::Bounds;
use crate::panels::Moved;
use crate::shading::TagRoom;
use crate::wreck::corners_of;

/// The bit of a surface's format that says that it has second UVs.
const SECOND_UVS: u64 = 1 << 5;

#[derive(Clone)]
pub struct RestMesh {
    pub measures: Arc<Measures>,
    /// What each bind of its skin does to a vertex at rest. Empty with no skeleton.
    pub binds: Vec<Affine3A>,
    pose: Affine3A,
    /// The boxes of its surfaces and of the whole, in the body's frame.
    surface_bounds: Vec<Option<Bounds>>,
    bounds: Bounds,
}

/// The boxes follow from the rest.
impl PartialEq for RestMesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.measures, &other.measures)
            && (self.pose, &self.binds) == (other.pose, &other.binds)
    }
}

impl RestMesh {
    pub fn new(measures: Arc<Measures>, binds: Vec<Affine3A>, pose: Affine3A) -> Self {
        let mut rest = Self {
            measures,
            binds,
            pose,
            surface_bounds: Vec::new(),
            bounds: Bounds::default(),
        };
        rest.set_pose(pose);
        rest
    }

    /// From the node's space to the body's frame.
    pub fn pose(&self) -> Affine3A {
        self.pose
    }

    /// Rests where an earlier mesh of the same node did.
    pub fn rest_as(&mut self, earlier: &Self) {
        let has_moved_bones =
            self.binds.len() == earlier.binds.len() && self.binds != earlier.binds;
        if has_moved_bones {
            self.binds.clone_from(&earlier.binds);
        }
        if has_moved_bones || self.pose != earlier.pose {
            self.set_pose(earlier.pose);
        }
    }

    /// Whether a shader can follow its bones.
    pub fn is_skinned(&self) -> bool {
        !self.binds.is_empty() && self.tag_room().tells_bones
    }

    pub fn tag_room(&self) -> TagRoom {
        self.measures.tag_room
    }

    /// Whether it has the second UVs that a lightmap needs.
    pub fn can_be_baked(&self) -> bool {
        let mut surfaces = self.measures.surfaces.iter();
        surfaces.any(|it| it.format & SECOND_UVS != 0)
    }

    /// The boxes of the parts of a surface that stand clear of each other, in the body's frame.
    /// Where several bones move the surface, each one's share is a part. `own` gives the
    /// boxes in the mesh's space.
    pub fn islands<'a>(&self, surface: usize, own: impl FnOnce() -> &'a [Bounds]) -> Vec<Bounds> {
        let measures = self.measures.surfaces.get(surface);
        let bones: Vec<_> = measures.iter().flat_map(|it| &it.outlines).collect();
        if let [(&bind, _)] = bones[..] {
            let own = own().iter();
            return own
                .map(|it| it.transformed(self.placement_by(bind)))
                .collect();
        }
        let held = |(&bind, points): (_, &Vec<_>)| Bounds::around(points, self.placement_by(bind));
        bones.into_iter().filter_map(held).collect()
    }

    /// Each rigid piece that has left its rest, given the node's pose and its binds now.
    pub fn moved(&self, pose: Affine3A, binds: &[Affine3A]) -> Vec<Moved> {
        let mut pieces: BTreeMap<Option<usize>, Moved> = BTreeMap::new();
        let surfaces = self.measures.surfaces.iter();
        for (&bind, points) in surfaces.flat_map(|surface| &surface.outlines) {
            let skin = bind.and_then(|bind| binds.get(bind).or(self.binds.get(bind)));
            let now = skin.map_or(pose, |skin| pose * *skin);
            let to_rest = self.placement_by(bind) * now.inverse();
            if to_rest.is_finite()
                && !to_rest.abs_diff_eq(Affine3A::IDENTITY, 1e-3)
                && let Some(rest) = Bounds::around(points, self.placement_by(bind))
            {
                let piece = pieces.entry(bind).or_insert(Moved { rest, to_rest });
                piece.rest = piece.rest.union(rest);
            }
        }
        pieces.into_values().collect()
    }

    /// Its box in the body's frame, were it in this pose.
    pub fn bounds_in(&self, pose: Affine3A) -> Bounds {
        let moved = pose * self.pose.inverse();
        let surfaces = self.measures.surfaces.iter();
        let boxes = surfaces
            .flat_map(|surface| &surface.outlines)
            .filter_map(|(bind, points)| Bounds::around(points, moved * self.placement_by(*bind)));
        boxes
            .reduce(Bounds::union)
            .unwrap_or(self.bounds.transformed(moved))
    }

    pub fn set_pose(&mut self, pose: Affine3A) {
        self.pose = pose;
        let measure = || {
            let surfaces = self.measures.surfaces.iter();
            surfaces.map(|surface| self.bounds_of(surface)).collect()
        };
        self.surface_bounds = if self.binds.is_empty() {
            self.measures.bounds_in(pose, measure)
        } else {
            measure()
        };
        let measured = self
            .surface_bounds
            .iter()
            .flatten()
            .copied()
            .reduce(Bounds::union);
        self.bounds =
            measured.unwrap_or_else(|| self.measures.bounds.transformed(self.placement()));
    }

    fn bounds_of(&self, surface: &SurfaceMeasures) -> Option<Bounds> {
        let boxes = surface
            .outlines
            .iter()
            .filter_map(|(bind, points)| Bounds::around(points, self.placement_by(*bind)));
        boxes.reduce(Bounds::union)
    }

    /// From the mesh's space to the body's frame. Of a skin's binds, one that it uses stands for all.
    pub fn placement(&self) -> Affine3A {
        let surfaces = self.measures.surfaces.iter();
        let used = surfaces.flat_map(|surface| surface.outlines.keys()).next();
        self.placement_by(used.copied().unwrap_or(Some(0)))
    }

    fn placement_by(&self, bind: Option<usize>) -> Affine3A {
        let skin = bind.and_then(|bind| self.binds.get(bind));
        skin.map_or(self.pose, |skin| self.pose * *skin)
    }

    /// Turns a vector in the mesh into one in the body's frame.
    pub fn to_body(&self) -> Mat3 {
        self.placement().matrix3.into()
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Its outermost points, in the body's frame. With no vertices, its box's corners.
    pub fn outline(&self) -> Vec<Vec3> {
        let surfaces = self.measures.surfaces.iter();
        let mut points: Vec<Vec3> = surfaces
            .flat_map(|surface| surface.outlines.values().flatten().copied())
            .collect();
        if points.is_empty() {
            points.extend(corners_of(&self.measures.bounds));
        }
        let pose = self.pose;
        points.iter().map(|at| pose.transform_point3(*at)).collect()
    }

    /// How far its middle would be from where it rests, in this pose.
    pub fn travel_to(&self, pose: Affine3A) -> f32 {
        let moved = pose * self.pose.inverse();
        moved
            .transform_point3(self.bounds.center())
            .distance(self.bounds.center())
    }

    /// False for an empty mesh, and for one hidden by a scale of zero.
    pub fn is_drawn(&self) -> bool {
        self.pose.matrix3.determinant().is_normal()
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
        self.measures
            .surfaces
            .get(index)
            .map_or(0.0, |surface| surface.area * growth)
    }

    pub fn area(&self) -> f32 {
        (0..self.surface_bounds.len())
            .map(|index| self.surface_area(index))
            .sum()
    }

    /// In metres: exact if the scale is even. The box's diagonal stands in where no vertex is known.
    pub fn longest_edge(&self) -> f32 {
        let scale = [0, 1, 2].map(|axis| self.to_body().col(axis).length());
        let edges = self.measures.surfaces.iter().map(|it| it.longest_edge);
        let longest = edges.reduce(f32::max).unwrap_or(f32::INFINITY);
        (longest * Vec3::from(scale).max_element()).min(self.bounds.size().length())
    }

    /// Whether it is round about a level axle.
    pub fn could_roll(&self) -> bool {
        let mut axles = self
            .measures
            .axles
            .iter()
            .map(|&axis| self.to_body().col(axis));
        axles.any(|axle| axle.y.abs() < 0.3 * axle.length())
    }
}

//! The sizes and shapes that a mesh's vertices tell, in the mesh's own space.

use crushform_core::roles::is_round;
use glam::{Mat3, Vec2, Vec3};
use godot::classes::Mesh;
use godot::prelude::*;

use super::arrays::SurfaceData;

#[derive(Default)]
pub struct Measures {
    /// Each surface's area and box.
    pub surfaces: Vec<(f32, Aabb)>,
    /// For each bind of a skin, the box of the vertices that follow it most.
    pub binds: Vec<Option<Aabb>>,
    /// The axes along which it looks round.
    pub axles: Vec<usize>,
}

impl Measures {
    pub fn of(mesh: &Gd<Mesh>) -> Self {
        let surfaces = SurfaceData::all_of(mesh);
        let measure = |surface: &SurfaceData| {
            let corners = surface.triangles.positions.iter().fold(EMPTY, grown);
            (
                surface.triangles.area(Mat3::IDENTITY),
                to_aabb(corners).unwrap_or_default(),
            )
        };
        let aabb = mesh.get_aabb();
        let (center, half) = (
            Vec3::from(aabb.center().to_array()),
            Vec3::from(aabb.size.to_array()) / 2.0,
        );
        let looks_round = |axle: &usize| {
            let across = |point: Vec3| Vec2::new(point[(axle + 1) % 3], point[(axle + 2) % 3]);
            let points = surfaces
                .iter()
                .flat_map(|surface| &surface.triangles.positions);
            is_round(points.map(|&point| across(point - center) / across(half)))
        };
        Self {
            surfaces: surfaces.iter().map(measure).collect(),
            binds: bind_boxes(&surfaces),
            axles: (0..3).filter(looks_round).collect(),
        }
    }
}

fn bind_boxes(surfaces: &[SurfaceData]) -> Vec<Option<Aabb>> {
    let mut boxes = Vec::new();
    for surface in surfaces {
        let (bones, weights) = surface.skin();
        let positions = &surface.triangles.positions;
        let width = (bones.len() / positions.len().max(1)).max(1);
        let pulls = bones
            .as_slice()
            .chunks(width)
            .zip(weights.as_slice().chunks(width));
        for (position, (bones, weights)) in positions.iter().zip(pulls) {
            let strongest = bones.iter().zip(weights).max_by(|a, b| a.1.total_cmp(b.1));
            if let Some(bind) = strongest.and_then(|(&bind, _)| usize::try_from(bind).ok()) {
                boxes.resize(boxes.len().max(bind + 1), EMPTY);
                boxes[bind] = grown(boxes[bind], position);
            }
        }
    }
    boxes.into_iter().map(to_aabb).collect()
}

const EMPTY: (Vec3, Vec3) = (Vec3::INFINITY, Vec3::NEG_INFINITY);

fn grown((min, max): (Vec3, Vec3), point: &Vec3) -> (Vec3, Vec3) {
    (min.min(*point), max.max(*point))
}

fn to_aabb((min, max): (Vec3, Vec3)) -> Option<Aabb> {
    let aabb = Aabb::new(
        Vector3::from_array(min.into()),
        Vector3::from_array((max - min).into()),
    );
    aabb.is_finite().then_some(aabb)
}

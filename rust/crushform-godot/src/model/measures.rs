//! The sizes and shapes that a mesh's vertices tell, in the mesh's own space.

use std::collections::BTreeMap;

use crushform_core::roles::{axles, outline};
use glam::{Mat3, Vec3};
use godot::classes::Mesh;
use godot::prelude::*;

use super::arrays::SurfaceData;

#[derive(Default)]
pub struct Measures {
    pub surfaces: Vec<SurfaceMeasures>,
    /// The axes along which it looks round.
    pub axles: Vec<usize>,
    /// Whether every vertex has four bones. Godot gives a shader garbage for one with eight.
    pub has_four_weights: bool,
}

pub struct SurfaceMeasures {
    pub area: f32,
    pub format: u64,
    /// For each bind of a skin, the outline of the vertices that follow it most. With no bones,
    /// one outline under `None`.
    pub outlines: BTreeMap<Option<usize>, Vec<Vec3>>,
}

impl Measures {
    pub fn of(mesh: &Gd<Mesh>) -> Self {
        let data = SurfaceData::all_of(mesh);
        let has_four_weights = data
            .iter()
            .all(|surface| surface.skin().0.len() == 4 * surface.triangles.positions.len());
        let surfaces: Vec<_> = data.iter().map(measure).collect();
        let outlines = surfaces
            .iter()
            .flat_map(|surface| surface.outlines.values());
        let axles = axles(&outlines.flatten().copied().collect::<Vec<_>>());
        Self {
            surfaces,
            axles,
            has_four_weights,
        }
    }
}

fn measure(surface: &SurfaceData) -> SurfaceMeasures {
    let positions = &surface.triangles.positions;
    let (bones, weights) = surface.skin();
    let mut groups: BTreeMap<Option<usize>, Vec<Vec3>> = BTreeMap::new();
    match bones.len().checked_div(positions.len()) {
        Some(width @ 1..) => {
            let pulls = bones
                .as_slice()
                .chunks(width)
                .zip(weights.as_slice().chunks(width));
            for (position, (bones, weights)) in positions.iter().zip(pulls) {
                let strongest = bones.iter().zip(weights).max_by(|a, b| a.1.total_cmp(b.1));
                let bind = strongest.and_then(|(&bind, _)| usize::try_from(bind).ok());
                groups.entry(bind).or_default().push(*position);
            }
        }
        _ => groups.extend([(None, positions.clone())]),
    }
    SurfaceMeasures {
        format: surface.format,
        area: surface.triangles.area(Mat3::IDENTITY),
        outlines: groups
            .into_iter()
            .map(|(bind, points)| (bind, outline(&points)))
            .collect(),
    }
}

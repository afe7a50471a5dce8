//! The sizes and shapes that a mesh's vertices tell, in the mesh's own space.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crushform_core::Bounds;
use crushform_core::roles::{axles, outline};
use crushform_core::shading::TagRoom;
use glam::{Mat3, Vec3};
use godot::classes::Mesh;
use godot::prelude::*;

use super::arrays::SurfaceData;

#[derive(Default)]
pub struct Measures {
    pub surfaces: Vec<SurfaceMeasures>,
    /// The axes along which it looks round.
    pub axles: Vec<usize>,
    pub tag_room: TagRoom,
}

pub struct SurfaceMeasures {
    pub area: f32,
    pub format: u64,
    /// Found when first asked for.
    pub islands: OnceLock<Vec<Bounds>>,
    /// For each bind of a skin, the outline of the vertices that follow it most. With no bones,
    /// one outline under `None`.
    pub outlines: BTreeMap<Option<usize>, Vec<Vec3>>,
}

impl Measures {
    pub fn of(mesh: &Gd<Mesh>) -> Self {
        let data = SurfaceData::all_of(mesh);
        let tag_room = TagRoom::of(data.iter().map(|surface| surface.format));
        let surfaces: Vec<_> = data.iter().map(measure).collect();
        let outlines = surfaces
            .iter()
            .flat_map(|surface| surface.outlines.values());
        let axles = axles(&outlines.flatten().copied().collect::<Vec<_>>());
        Self {
            surfaces,
            axles,
            tag_room,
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
        islands: OnceLock::new(),
        area: surface.triangles.area(Mat3::IDENTITY),
        outlines: groups
            .into_iter()
            .map(|(bind, points)| (bind, outline(&points)))
            .collect(),
    }
}

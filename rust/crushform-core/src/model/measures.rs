//! The sizes and shapes that a mesh's vertices tell, in the mesh's own space.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use glam::{Affine3A, Mat3, Vec3};

use crate::Bounds;
use crate::roles::{axles, outline};
use crate::shading::TagRoom;
use crate::subdivide::Triangles;

/// How many poses of one mesh are remembered.
const KEPT_POSES: usize = 4;

#[derive(Default)]
pub struct Measures {
    /// The box that the engine gives, which is all that a dedicated server knows.
    pub bounds: Bounds,
    /// The boxes of its surfaces in some poses, newest last.
    placed: Mutex<Vec<(Affine3A, Vec<Option<Bounds>>)>>,
    pub surfaces: Vec<SurfaceMeasures>,
    /// The axes along which it looks round.
    pub axles: Vec<usize>,
    pub tag_room: TagRoom,
}

pub struct SurfaceMeasures {
    pub area: f32,
    pub longest_edge: f32,
    pub format: u64,
    /// Found when first asked for.
    pub islands: OnceLock<Vec<Bounds>>,
    /// For each bind of a skin, the outline of the vertices that follow it most. With no bones,
    /// one outline under `None`.
    pub outlines: BTreeMap<Option<usize>, Vec<Vec3>>,
}

impl Measures {
    pub fn new(bounds: Bounds, surfaces: Vec<SurfaceMeasures>) -> Self {
        let outlines = surfaces
            .iter()
            .flat_map(|surface| surface.outlines.values());
        Self {
            bounds,
            placed: Mutex::default(),
            axles: axles(&outlines.flatten().copied().collect::<Vec<_>>()),
            tag_room: TagRoom::of(surfaces.iter().map(|it| it.format)),
            surfaces,
        }
    }

    /// What `measure` gives, or gave before for this pose.
    pub(super) fn bounds_in(
        &self,
        pose: Affine3A,
        measure: impl Fn() -> Vec<Option<Bounds>>,
    ) -> Vec<Option<Bounds>> {
        let mut placed = self.placed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, bounds)) = placed.iter().find(|(known, _)| *known == pose) {
            return bounds.clone();
        }
        if placed.len() == KEPT_POSES {
            placed.remove(0);
        }
        let bounds = measure();
        placed.push((pose, bounds.clone()));
        bounds
    }
}

impl SurfaceMeasures {
    /// A skin has as many `bones` and `weights` for every vertex.
    pub fn new(triangles: &Triangles, bones: &[i32], weights: &[f32], format: u64) -> Self {
        let positions = &triangles.positions;
        let mut groups: BTreeMap<Option<usize>, Vec<Vec3>> = BTreeMap::new();
        match bones.len().checked_div(positions.len()) {
            Some(width @ 1..) => {
                let pulls = bones.chunks(width).zip(weights.chunks(width));
                for (position, (bones, weights)) in positions.iter().zip(pulls) {
                    let strongest = bones.iter().zip(weights).max_by(|a, b| a.1.total_cmp(b.1));
                    let bind = strongest.and_then(|(&bind, _)| usize::try_from(bind).ok());
                    groups.entry(bind).or_default().push(*position);
                }
            }
            _ => groups.extend([(None, positions.clone())]),
        }
        Self {
            format,
            islands: OnceLock::new(),
            area: triangles.area(Mat3::IDENTITY),
            longest_edge: triangles.longest_edge(),
            outlines: groups
                .into_iter()
                .map(|(bind, points)| (bind, outline(&points)))
                .collect(),
        }
    }
}

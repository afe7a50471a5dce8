//! Levels of detail that still show a dent.
//!
//! An importer's levels turn a flat panel into two triangles, which cannot bend. Each level here
//! is one of those, or the whole mesh, cut to longer edges than the finest.

use glam::Mat3;

use super::{Level, Subdivision, Triangles, subdivide};

/// Each level's longest edge, and about how far it strays from the finest on a wreck, both in
/// lengths of the finest's edges. Raising the second keeps the finer level further from the camera.
const LEVELS: [(f32, f32); 3] = [(1.5, 0.2), (3.0, 0.6), (6.0, 2.4)];
/// A level is kept if it has at most this share of the triangles of the one before.
const WORTHWHILE: f32 = 0.75;

/// As [`subdivide`], with levels. `imported` holds each surface's own levels, and a mesh that has
/// any gets a result however fine it is.
pub fn subdivide_in_levels(
    surfaces: &[Triangles],
    imported: &[Vec<Level>],
    to_body: Mat3,
    max_edge: f32,
) -> Option<Vec<Subdivision>> {
    let has_levels = imported.iter().any(|levels| !levels.is_empty());
    let mut cuts =
        subdivide(surfaces, to_body, max_edge).or_else(|| has_levels.then(|| uncut(surfaces)))?;
    let scale = [0, 1, 2].map(|axis| to_body.col(axis).length());
    let scale = scale.into_iter().fold(f32::MIN_POSITIVE, f32::max);
    let size = |cuts: &[Subdivision]| cuts.iter().map(|cut| cut.indices.len() as f32).sum::<f32>();
    let mut last_size = size(&cuts);
    for (edge, error) in LEVELS {
        let error = error * max_edge / scale;
        let simplified = |(surface, levels): (&Triangles, &Vec<Level>)| {
            let near_enough = levels.iter().filter(|level| level.error <= error);
            let fewest = near_enough.min_by_key(|level| level.indices.len());
            Triangles {
                positions: surface.positions.clone(),
                indices: fewest.map_or(&surface.indices, |it| &it.indices).clone(),
            }
        };
        let coarse: Vec<_> = surfaces.iter().zip(imported).map(simplified).collect();
        let level = subdivide(&coarse, to_body, edge * max_edge).unwrap_or_else(|| uncut(&coarse));
        if size(&level) <= WORTHWHILE * last_size {
            last_size = size(&level);
            for ((cut, level), surface) in cuts.iter_mut().zip(level).zip(surfaces) {
                cut.add_level(level, error, surface.positions.len() as u32);
            }
        }
    }
    Some(cuts)
}

fn uncut(surfaces: &[Triangles]) -> Vec<Subdivision> {
    let uncut = |surface: &Triangles| Subdivision {
        indices: surface.indices.clone(),
        ..Subdivision::default()
    };
    surfaces.iter().map(uncut).collect()
}

impl Subdivision {
    /// The level's new vertices go after those that are there.
    fn add_level(&mut self, level: Self, error: f32, originals: u32) {
        if (1..self.indices.len()).contains(&level.indices.len()) {
            let shift = self.blends.len() as u32;
            let shifted = |index: u32| index + if index < originals { 0 } else { shift };
            let indices = level.indices.into_iter().map(shifted).collect();
            self.levels.push(Level { error, indices });
            self.blends.extend(level.blends);
        }
    }
}

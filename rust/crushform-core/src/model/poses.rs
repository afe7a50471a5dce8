//! Decides where each mesh rests, and finds those that have left that place.
//!
//! On an undamaged body a mesh that is moved or scaled rests where it is put. One that turns
//! is a door or a turret, and keeps its rest pose, as a model that leans does. On a damaged body every
//! mesh keeps it.

use glam::{Affine3A, Mat3A};

use super::rest::RestMesh;
use crate::panels;

/// One mesh of a body.
pub struct Posed<'a> {
    /// `None` while its node has no mesh.
    pub rest: Option<&'a RestMesh>,
    pub dents: bool,
    pub is_wheel: bool,
    /// It is no part of the model, whatever it draws.
    pub is_excluded: bool,
    /// It is to be looked at now. If the main mesh has moved, all are.
    pub is_checked: bool,
}

impl Posed<'_> {
    fn drawn(&self) -> Option<&RestMesh> {
        self.rest.filter(|rest| rest.is_drawn())
    }

    /// Whether this pose could become its rest pose, and is not that already.
    fn has_strayed(&self, pose: Affine3A) -> bool {
        let is_in_place = |rest: &RestMesh| {
            let (axes, size) = (rest.pose().matrix3, rest.bounds().size().length());
            match self.is_wheel {
                // A wheel turns and bounces anyway.
                true => has_same_scale(axes, pose.matrix3) && rest.travel_to(pose) < size / 4.0,
                false => is_near(axes, pose.matrix3, 1e-4) && rest.travel_to(pose) < 1e-4 * size,
            }
        };
        pose.is_finite()
            && self.rest.is_some_and(|rest| rest.pose() != pose)
            && !self.drawn().is_some_and(is_in_place)
    }

    fn swings(&self, pose: Affine3A, main: &RestMesh) -> bool {
        self.drawn().is_some_and(|rest| {
            let axes = rest.pose().matrix3;
            !self.is_wheel
                && has_same_scale(axes, pose.matrix3)
                && !is_near(axes, pose.matrix3, 1e-4)
                && !panels::has_shut(rest.bounds(), rest.bounds_in(pose), main.bounds())
        })
    }
}

/// The meshes that must be given new rest poses, by their places, with those poses. `pose_now` is
/// given a place.
pub fn new_rest_poses(
    meshes: &[Posed],
    is_damaged: bool,
    pose_now: impl Fn(usize) -> Option<Affine3A>,
) -> Vec<(usize, Affine3A)> {
    let strayed = |index: usize| {
        let mesh = &meshes[index];
        let is_free = mesh.rest.is_some() && !(is_damaged && mesh.drawn().is_some());
        let pose = is_free.then(|| pose_now(index))??;
        mesh.has_strayed(pose).then_some((index, pose))
    };
    let strays = |is_wanted: fn(&Posed) -> bool| -> Vec<_> {
        (0..meshes.len())
            .filter(|&index| is_wanted(&meshes[index]))
            .filter_map(strayed)
            .collect()
    };
    let mut due = strays(|mesh| mesh.is_checked);
    let denting = meshes
        .iter()
        .map(|mesh| mesh.drawn().filter(|_| mesh.dents));
    let Some((place, main)) = (!due.is_empty()).then(|| largest(denting)).flatten() else {
        return due;
    };
    match strayed(place).map(|(_, pose)| pose * main.pose().inverse()) {
        Some(moved) if panels::only_leans(main.bounds(), moved) => {
            due.retain(|&(index, _)| meshes[index].drawn().is_none())
        }
        Some(_) => due = strays(|mesh| !mesh.is_excluded),
        None => due.retain(|&(index, pose)| !meshes[index].swings(pose, main)),
    }
    due
}

/// The body's main mesh, and its place. When that moves, the whole model has.
pub(super) fn largest<'a>(
    meshes: impl Iterator<Item = Option<&'a RestMesh>>,
) -> Option<(usize, &'a RestMesh)> {
    let size = |(_, rest): &(usize, &RestMesh)| rest.bounds().size().length();
    let meshes = meshes
        .enumerate()
        .filter_map(|(index, rest)| Some((index, rest?)));
    meshes.max_by(|a, b| size(a).total_cmp(&size(b)))
}

pub fn has_same_scale(a: Mat3A, b: Mat3A) -> bool {
    is_near(a.transpose() * a, b.transpose() * b, 0.02)
}

/// Whether each axis of one is within `share` of its length from that of the other.
pub fn is_near(a: Mat3A, b: Mat3A, share: f32) -> bool {
    (0..3).all(|axis| a.col(axis).distance(b.col(axis)) <= share * a.col(axis).length())
}

//! The connected pieces of a whole model, and the parts that they may make.

use std::collections::HashMap;

use glam::Vec3;

use super::facts::PartMesh;
use super::kind::PartKind;
use super::names::Reading;
use crate::Bounds;
use crate::roles::Role;
use crate::subdivide::Triangles;

/// Gives a surface of a mesh, both by their places.
pub(super) type ReadSurface<'a> = &'a dyn Fn(usize, usize) -> Triangles;

/// One shell of one surface, in the body's frame.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub mesh: usize,
    pub surface: usize,
    pub shell: usize,
    pub bounds: Bounds,
    pub area: f32,
    pub role: Role,
    pub glows: bool,
    /// What its material's name says, and then what those of its nodes do.
    pub hints: Vec<Hint>,
    /// It may be a lamp, and may be in any other part.
    pub may_be_lamp: bool,
    pub may_be_panel: bool,
    pub is_innards: bool,
    /// The place of the candidate that has it.
    pub owner: Option<usize>,
}

/// A name that says a kind of part, without saying which pieces make one.
#[derive(Clone, Debug)]
pub(super) struct Hint {
    pub kind: PartKind,
    pub label: String,
    pub is_fitting: bool,
}

impl Hint {
    pub fn all_in(reading: &Reading, label: &str) -> Vec<Self> {
        let hint = |&kind| Self {
            kind,
            label: label.to_owned(),
            is_fitting: reading.is_fitting,
        };
        reading.kinds.iter().map(hint).collect()
    }
}

/// What each name of a model says.
pub(super) struct Readings<'a>(HashMap<&'a str, Reading>);

impl<'a> Readings<'a> {
    pub fn of(meshes: &'a [PartMesh]) -> Self {
        let mut all = HashMap::new();
        for mesh in meshes {
            let materials = mesh.surfaces.iter().map(|(_, finish)| &finish.name);
            for name in mesh.path.iter().chain(materials) {
                all.entry(&**name).or_insert_with(|| Reading::of(name));
            }
        }
        Self(all)
    }

    pub fn get(&self, name: &str) -> &Reading {
        &self.0[name]
    }

    pub fn name_armour(&self) -> bool {
        self.0.values().any(|it| it.is_armour)
    }
}

impl PartMesh {
    /// A CrushformPart outranks a guess, but a lamp on a much larger one still breaks.
    pub(super) fn may_be(&self, kind: PartKind) -> bool {
        let dwarfs = |claim: Bounds| claim.size().y > 2.0 * self.bounds.size().y;
        !self.is_fixed && (self.claim).is_none_or(|it| kind == PartKind::Lamp && dwarfs(it))
    }
}

impl Piece {
    pub fn all_of(meshes: &[PartMesh], readings: &Readings) -> Vec<Self> {
        let mut pieces = Vec::new();
        for (index, mesh) in meshes.iter().enumerate() {
            let growth = mesh.placement.matrix3.determinant().abs().powf(2.0 / 3.0);
            // An import often names only the node above a mesh.
            let mut own_names = mesh.path.iter().rev().take(2);
            let is_innards = own_names
                .next()
                .is_some_and(|it| readings.get(it).is_innards)
                || own_names.any(|it| readings.get(it).is_innards && is_small(it, meshes));
            let surfaces = mesh.surfaces.iter().zip(&*mesh.shells).enumerate();
            for (surface, ((role, finish), shells)) in surfaces.filter(|it| it.1.0.0.dents()) {
                let reading = readings.get(&finish.name);
                let piece = |(shell, (bounds, area)): (usize, &(Bounds, f32))| Self {
                    mesh: index,
                    surface,
                    shell,
                    bounds: bounds.transformed(mesh.placement).intersection(mesh.bounds),
                    area: area * growth,
                    role: *role,
                    glows: finish.glows,
                    hints: Hint::all_in(reading, &finish.name),
                    may_be_lamp: mesh.may_be(PartKind::Lamp),
                    may_be_panel: mesh.may_be(PartKind::Other),
                    is_innards: is_innards || reading.is_innards,
                    owner: None,
                };
                let all = shells.all.iter().enumerate().map(piece);
                pieces.extend(all.filter(|it| it.bounds.is_finite() && it.area > 0.0));
            }
        }
        pieces
    }

    pub fn may_be(&self, kind: PartKind) -> bool {
        match kind {
            PartKind::Lamp => self.may_be_lamp,
            _ => self.may_be_panel,
        }
    }

    pub fn hint(&self, kind: PartKind) -> Option<&Hint> {
        self.hints.iter().find(|hint| hint.kind == kind)
    }

    /// Whether it can be the outside of a panel.
    pub fn is_skin(&self) -> bool {
        matches!(self.role, Role::Paint | Role::Trim)
    }
}

/// Whether the node of this name holds under half of the meshes, as a root called "Chassis" does not.
fn is_small(name: &String, meshes: &[PartMesh]) -> bool {
    2 * meshes.iter().filter(|it| it.path.contains(name)).count() < meshes.len()
}

/// The corners of the triangles of some shells, each as its mesh, its surface and its own place.
pub(super) fn faces_of(
    shells: &[[usize; 3]],
    meshes: &[PartMesh],
    read: ReadSurface,
) -> Vec<[Vec3; 3]> {
    let mut faces = Vec::new();
    for run in shells.chunk_by(|a, b| a[..2] == b[..2]) {
        let [mesh, surface, _] = run[0];
        let (triangles, mesh) = (read(mesh, surface), &meshes[mesh]);
        let is_wanted = |face: &&[u32]| {
            let shell = mesh.shells[surface].shell_of(face[0] as usize);
            run.binary_search_by_key(&shell, |it| it[2]).is_ok()
        };
        let wanted = triangles.indices.chunks_exact(3).filter(is_wanted);
        let corners = wanted.filter_map(|face| triangles.corners(face));
        faces.extend(corners.map(|it| it.map(|at| mesh.placement.transform_point3(at))));
    }
    faces
}

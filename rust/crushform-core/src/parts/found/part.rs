//! What the search gives: the parts, and which vertices each has.

use std::sync::Arc;

use glam::Vec3;

use super::kind::PartKind;
use super::shells::Shells;
use crate::Bounds;

/// Each takes 16 bytes in every copy of a material, and so does the body. The last lamps beyond
/// that never break.
pub const MAX_PARTS: usize = 47;

/// In the body's frame, at rest.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundPart {
    /// That of its mark.
    pub id: u32,
    /// No other found part of the model has it.
    pub name: String,
    pub kind: PartKind,
    /// Where the dents that break it are read.
    pub bounds: Bounds,
    /// Those of the CrushformPart that it stands in for: the dents that loosen it and tear it off.
    pub own_depths: Option<(f32, f32)>,
    /// The way out of the car through it.
    pub facing: Vec3,
    /// The place of its largest mesh, and that mesh's origin.
    pub mesh: usize,
    pub origin: Vec3,
    /// The place of the earlier part that it swings and falls with.
    pub host: Option<usize>,
    /// Every peer that knows of this part knows of that host, so the host's fall sets its stage.
    pub is_host_known: bool,
    /// The triangles of its outside, if something dark must be drawn where it was.
    pub backing: Vec<[Vec3; 3]>,
    /// The outermost points of its outside, and the box of all that it has.
    pub outline: Vec<Vec3>,
    pub reach: Bounds,
}

#[derive(Debug, Default)]
pub struct FoundParts {
    /// Panels first. A vertex knows its part by its place here, plus 1.
    pub parts: Vec<FoundPart>,
    /// For each mesh that was searched, if it has some of a part.
    pub of_meshes: Vec<Option<Arc<MeshParts>>>,
    /// The way that the car drives.
    pub front: Vec3,
    /// The name and the guessed kind of every part that the user may choose for.
    pub guesses: Vec<(String, PartKind)>,
}

/// Which parts the vertices of one mesh are in.
#[derive(Debug)]
pub struct MeshParts {
    pub(super) shells: Arc<[Shells]>,
    /// For each shell of each surface, its part's number, or 0.
    pub numbers: Vec<Vec<u8>>,
    /// A bit for the number of each part that it has some of.
    pub mask: u64,
}

impl MeshParts {
    /// `None` if no shell is in a part.
    pub(super) fn new(shells: Arc<[Shells]>, numbers: Vec<Vec<u8>>) -> Option<Self> {
        let mask = (numbers.iter().flatten()).fold(0, |mask, number| mask | 1 << number) & !1;
        (mask != 0).then_some(Self {
            shells,
            numbers,
            mask,
        })
    }

    pub fn number_of(&self, surface: usize, vertex: usize) -> u8 {
        let shell = self.shells.get(surface).map(|it| it.shell_of(vertex));
        let number = shell.and_then(|shell| self.numbers[surface].get(shell));
        number.copied().unwrap_or(0)
    }
}

//! The parts that the search has found so far, and the pieces that each has.

use super::facts::PartMesh;
use super::kind::PartKind;
use super::pieces::{Piece, Readings};
use super::place::Car;
use crate::Bounds;
use crate::parts::stage::Fixing;

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub kind: PartKind,
    pub label: String,
    pub bounds: Bounds,
    /// The path of the node that is the whole of it, if one is.
    pub node: Option<Vec<String>>,
    /// The place of its largest mesh.
    pub mesh: usize,
    /// The place of the candidate that it is fixed to.
    pub host: Option<usize>,
    /// Whoever knows of this part knows of that host too.
    pub is_host_known: bool,
    pub own_depths: Option<(f32, f32)>,
}

pub(super) struct Search<'a> {
    pub meshes: &'a [PartMesh],
    pub readings: Readings<'a>,
    pub car: Car,
    pub pieces: Vec<Piece>,
    pub found: Vec<Candidate>,
}

impl Search<'_> {
    /// The part that something of this kind and box is a layer, a fitting or a variant of.
    pub fn holder_of(&self, kind: PartKind, bounds: Bounds) -> Option<usize> {
        let share = |it: &Candidate| {
            let mut reach = it.bounds.grown(self.car.scaled(0.03));
            if kind == PartKind::Door {
                // Its window is above it, and its lining inside.
                let slack = self.car.facing(kind, it.bounds).abs() * self.car.scaled(0.3);
                (reach.min, reach.max) = (reach.min - slack, reach.max + slack);
                reach.max.y = self.car.bounds.max.y;
            }
            let own = bounds.grown(self.car.scaled(0.005));
            (reach.intersection(own).size() / own.size()).min_element()
        };
        let alike = self.found.iter().enumerate().filter(|it| it.1.kind == kind);
        let shares = alike.map(|(index, it)| (index, share(it)));
        let held = shares.filter(|(_, share)| *share > 0.6);
        held.reduce(|a, b| if b.1 > a.1 { b } else { a })
            .map(|it| it.0)
    }

    /// Makes a part of one piece, and returns its place.
    pub fn found_on(&mut self, piece: usize, kind: PartKind, label: &str) -> usize {
        let piece = &mut self.pieces[piece];
        self.found.push(Candidate {
            kind,
            label: label.to_owned(),
            bounds: piece.bounds,
            node: None,
            mesh: piece.mesh,
            host: piece.owner,
            is_host_known: true,
            own_depths: None,
        });
        *piece.owner.insert(self.found.len() - 1)
    }

    /// Makes a part of the meshes of a CrushformPart.
    pub fn stand_in(&mut self, kind: PartKind, fixing: Fixing) {
        let is_own =
            |it: &Piece| it.owner.is_none() && self.meshes[it.mesh].claim == Some(fixing.bounds);
        let own = Vec::from_iter((0..self.pieces.len()).filter(|&at| is_own(&self.pieces[at])));
        let Some(&first) = own.first() else { return };
        let part = self.found_on(first, kind, "CrushformPart");
        self.found[part].bounds = fixing.bounds;
        self.found[part].own_depths = Some((fixing.loosen_depth, fixing.detach_depth));
        own.into_iter()
            .for_each(|at| self.pieces[at].owner = Some(part));
    }

    /// The places of the pieces, largest first. Rounding cannot swap a left one with a right one.
    pub fn by_size(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.pieces.len()).collect();
        order.sort_by_cached_key(|&at| {
            let piece = &self.pieces[at];
            let size = piece.bounds.size().length() / self.car.scaled(0.01);
            let is_hidden = !self.meshes[piece.mesh].is_shown;
            (is_hidden, std::cmp::Reverse(size as u32))
        });
        order
    }

    /// The shells of a part that make its outside, in order, as `faces_of` takes them.
    pub fn skin_of(&self, part: usize) -> Vec<[usize; 3]> {
        let Candidate { kind, bounds, .. } = self.found[part];
        let is_skin = |piece: &&Piece| {
            let is_large = piece.bounds.size().length() > 0.4 * bounds.size().length();
            piece.owner == Some(part)
                && (self.meshes[piece.mesh].is_shown || piece.mesh == self.found[part].mesh)
                && (kind == PartKind::Lamp || piece.is_skin() && is_large)
        };
        let skin = self.pieces.iter().filter(is_skin);
        skin.map(|it| [it.mesh, it.surface, it.shell]).collect()
    }
}

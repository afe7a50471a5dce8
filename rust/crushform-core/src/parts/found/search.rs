//! The search from start to end, and its memory of the models that it has seen.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;

use super::candidates::{Candidate, Search};
use super::facts::{PartMesh, Wanted};
use super::kind::PartKind;
use super::part::{FoundPart, FoundParts, MAX_PARTS, MeshParts};
use super::pieces::{Piece, ReadSurface, Readings, faces_of};
use super::place::Car;
use crate::Bounds;
use crate::model::Clues;
use crate::parts::stage::id_of;
use crate::roles::{Role, outline};
use crate::subdivide::Triangles;

/// How many kinds of model have their parts remembered.
const KEPT_MODELS: usize = 32;

type Known = (Vec<PartMesh>, Wanted, Arc<FoundParts>);

/// Newest first.
static KNOWN: Mutex<VecDeque<Known>> = Mutex::new(VecDeque::new());

/// `read` gives a surface of a mesh, both by their places. It is not called for a known model.
pub fn find(
    meshes: Vec<PartMesh>,
    wanted: Wanted,
    read: &dyn Fn(usize, usize) -> Triangles,
) -> Arc<FoundParts> {
    let lock = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = lock().iter().find(|it| it.0 == meshes && it.1 == wanted) {
        return known.2.clone();
    }
    let found = Arc::new(search(&meshes, &wanted, read).unwrap_or_default());
    let mut known = lock();
    known.push_front((meshes, wanted, found.clone()));
    known.truncate(KEPT_MODELS);
    found
}

fn search(meshes: &[PartMesh], wanted: &Wanted, read: ReadSurface) -> Option<FoundParts> {
    let shown = meshes.iter().filter(|it| it.is_shown).map(|it| it.bounds);
    let all = || meshes.iter().map(|it| it.bounds).reduce(Bounds::union);
    let whole = shown.reduce(Bounds::union).or_else(all);
    let readings = Readings::of(meshes);
    let mut search = Search {
        meshes,
        car: Car::new(whole.filter(Bounds::has_volume)?),
        pieces: Piece::all_of(meshes, &readings),
        readings,
        found: Vec::new(),
    };
    search.find_nodes(&wanted.choices);
    if search.car.is_vehicle() {
        search.find_hinted();
        search.find_lamps();
        let has_glass = search.pieces.iter().any(|it| it.role == Role::Glass);
        if (wanted.has_wheels || has_glass) && !search.readings.name_armour() {
            search.find_shapes();
        }
    }
    search.gather_hinted();
    search.gather_fittings(read);
    for &(kind, fixing) in &wanted.stand_ins {
        search.stand_in(kind, fixing);
    }
    Some(search.finish(wanted, read))
}

impl Search<'_> {
    fn finish(mut self, wanted: &Wanted, read: ReadSurface) -> FoundParts {
        if self.found.is_empty() {
            return FoundParts::default();
        }
        let front = self.front(wanted.steered, read);
        let names = self.names(front);
        let mut order: Vec<_> = (0..self.found.len()).collect();
        order.sort_by_key(|&at| (self.found[at].kind, &names[at]));
        let guess = |&at: &usize| (names[at].clone(), self.found[at].kind);
        let guesses = order.iter().map(guess).collect();
        order.retain(|&at| {
            let part = &mut self.found[at];
            if part.own_depths.is_some() {
                return true;
            }
            let chosen = wanted.choices.get(&names[at]);
            let kind = chosen.map_or(Some(part.kind), |it| it.0);
            part.kind = kind.unwrap_or(part.kind);
            kind.is_some_and(|it| [wanted.panels, wanted.lamps][usize::from(it == PartKind::Lamp)])
        });
        order.truncate(MAX_PARTS);
        // What is no part after all stays on whatever it is fixed to.
        let place_of = |candidate: Option<usize>| {
            let chain = std::iter::successors(candidate, |&it| self.found[it].host);
            let mut chain = chain.take(self.found.len());
            chain.find_map(|it| order.iter().position(|&kept| kept == it))
        };
        let part = |(place, &at): (usize, &usize)| {
            let host = place_of(self.found[at].host).filter(|&host| host < place);
            self.part(at, names[at].clone(), host, read)
        };
        let blank =
            |mesh: &PartMesh| Vec::from_iter(mesh.shells.iter().map(|it| vec![0; it.all.len()]));
        let mut numbers: Vec<_> = self.meshes.iter().map(blank).collect();
        for piece in &self.pieces {
            let number = place_of(piece.owner).map_or(0, |place| place as u8 + 1);
            numbers[piece.mesh][piece.surface][piece.shell] = number;
        }
        let of_mesh = |(mesh, numbers): (&PartMesh, _)| {
            MeshParts::new(mesh.shells.clone(), numbers).map(Arc::new)
        };
        FoundParts {
            parts: order.iter().enumerate().map(part).collect(),
            of_meshes: self.meshes.iter().zip(numbers).map(of_mesh).collect(),
            front,
            guesses,
        }
    }

    fn part(&self, at: usize, name: String, host: Option<usize>, read: ReadSurface) -> FoundPart {
        let it = &self.found[at];
        let faces = faces_of(&self.skin_of(at), self.meshes, read);
        let mut points = outline(faces.as_flattened());
        if points.is_empty() {
            points.extend(crate::wreck::corners_of(&it.bounds));
        }
        let place = self.car.place(it.bounds);
        let leaves_hole = match it.kind {
            _ if it.own_depths.is_some() => false,
            // A bar stands before the body, and a tall bumper is the body.
            PartKind::Bumper => place.height > 0.25,
            kind => kind.is_panel() || kind == PartKind::Lamp,
        };
        let own = self.pieces.iter().filter(|piece| piece.owner == Some(at));
        let key = it.node.as_ref().map_or(name.clone(), |path| path.join("/"));
        FoundPart {
            id: id_of(&format!("found:{key}")),
            name,
            kind: it.kind,
            bounds: it.bounds,
            own_depths: it.own_depths,
            facing: self.car.facing(it.kind, it.bounds),
            mesh: it.mesh,
            origin: self.meshes[it.mesh].placement.translation.into(),
            host,
            is_host_known: it.is_host_known,
            backing: if leaves_hole { faces } else { Vec::new() },
            outline: points,
            reach: own.fold(it.bounds, |reach, piece| reach.union(piece.bounds)),
        }
    }

    fn front(&self, steered: Vec3, read: ReadSurface) -> Vec3 {
        let named = |mesh: &PartMesh| {
            let materials = mesh.surfaces.iter().map(|(_, finish)| &finish.name);
            let names = Vec::from_iter(mesh.path.iter().chain(materials).map(String::as_str));
            (names.join(" "), mesh.bounds.center())
        };
        let labelled = |it: &Candidate| (it.label.clone(), it.bounds.center());
        let largest = self.by_size().first().map(|&at| &self.pieces[at]);
        let shell = Vec::from_iter(largest.map(|it| [it.mesh, it.surface, it.shell]));
        let clues = Clues {
            skin: self.car.bounds,
            steered: vec![self.car.bounds.center() + steered * self.car.bounds.size()],
            named: (self.meshes.iter().map(named))
                .chain(self.found.iter().map(labelled))
                .collect(),
            outline: faces_of(&shell, self.meshes, read).into_flattened(),
        };
        clues.facing().front
    }

    /// A node's part has its name. A piece's also says where it is.
    fn names(&self, front: Vec3) -> Vec<String> {
        let mut taken = HashSet::new();
        let name = |it: &Candidate| {
            let (offset, mut name) = (
                self.car.offset(it.bounds),
                it.label.replace(['/', ':'], "_"),
            );
            let is_piece = it.node.is_none();
            if is_piece && it.kind != PartKind::Mirror {
                name += [" rear", " front"][usize::from(offset.dot(front) > 0.0)];
            }
            if is_piece && !self.car.place(it.bounds).straddles() {
                name += [" right", " left"][usize::from(offset.dot(Vec3::Y.cross(front)) > 0.0)];
            }
            let numbered = (2..).map(|number| format!("{name} {number}"));
            let mut free = std::iter::once(name.clone()).chain(numbered);
            free.find(|it| taken.insert(it.clone())).unwrap_or_default()
        };
        self.found.iter().map(name).collect()
    }
}

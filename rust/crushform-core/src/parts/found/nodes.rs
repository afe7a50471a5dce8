//! Finds the parts that are whole nodes, from names and boxes alone.

use super::candidates::{Candidate, Search};
use super::facts::Choices;
use super::kind::{Choice, PartKind};
use super::pieces::Hint;
use crate::Bounds;
use crate::model::mesh_key;

/// A node that is a part, with the meshes at and under it.
struct Named {
    kind: PartKind,
    path: Vec<String>,
    meshes: Vec<usize>,
    bounds: Bounds,
    is_chosen: bool,
}

impl Search<'_> {
    pub fn find_nodes(&mut self, choices: &Choices) {
        let (all, mut named) = (Vec::from_iter(0..self.meshes.len()), Vec::new());
        self.visit_children(&all, 0, (&[], None), choices, &mut named);
        // Outer nodes come first, so that an inner one takes its own meshes from them.
        named.sort_by_cached_key(|it| {
            let size = it.bounds.size().length() / self.car.scaled(0.01);
            let is_hidden = !it.meshes.iter().any(|&at| self.meshes[at].is_shown);
            let is_small = !it.kind.is_panel();
            (is_small, is_hidden, std::cmp::Reverse(size as u32))
        });
        let holders: Vec<_> = named.iter().map(|it| self.add_node(it)).collect();
        let mut order: Vec<_> = named.iter().zip(holders).collect();
        order.sort_by_key(|(it, _)| it.path.len());
        let mut owners = vec![None; self.meshes.len()];
        for (node, holder) in order {
            let outer = owners[node.meshes[0]].filter(|outer| *outer < holder);
            let part = &mut self.found[holder];
            part.host = part.host.or(outer.filter(|_| !part.kind.is_panel()));
            node.meshes.iter().for_each(|&at| owners[at] = Some(holder));
        }
        for piece in &mut self.pieces {
            piece.owner = owners[piece.mesh].filter(|&it| piece.may_be(self.found[it].kind));
        }
    }

    /// Returns the place of the part that the node is, or is a layer of.
    fn add_node(&mut self, node: &Named) -> usize {
        let holder = self.holder_of(node.kind, node.bounds);
        holder.filter(|_| !node.is_chosen).unwrap_or_else(|| {
            self.found.push(Candidate {
                kind: node.kind,
                label: node.path.last().cloned().unwrap_or_default(),
                bounds: node.bounds,
                node: Some(node.path.clone()),
                mesh: self.largest(&node.meshes),
                host: None,
                is_host_known: true,
                own_depths: None,
            });
            self.found.len() - 1
        })
    }

    /// `above` has what the nodes above say and could not be, and the kind of part that they are in.
    fn visit_children(
        &mut self,
        meshes: &[usize],
        depth: usize,
        above: (&[Hint], Option<PartKind>),
        choices: &Choices,
        named: &mut Vec<Named>,
    ) {
        let all = self.meshes;
        let name = |mesh: usize| all[mesh].path.get(depth);
        let mut below = Vec::from_iter(meshes.iter().copied().filter(|&it| name(it).is_some()));
        below.sort_by_key(|&it| name(it));
        for child in below.chunk_by(|&a, &b| name(a) == name(b)) {
            self.visit(child, depth, above, choices, named);
        }
    }

    /// `meshes` are those at and under one node, whose name is at `depth` in their paths.
    fn visit(
        &mut self,
        meshes: &[usize],
        depth: usize,
        (inherited, mut within): (&[Hint], Option<PartKind>),
        choices: &Choices,
        named: &mut Vec<Named>,
    ) {
        let all = self.meshes;
        let path = &all[meshes[0]].path[..=depth];
        let chosen = choices.get(&mesh_key(path)).copied();
        if chosen == Some(Choice(None)) {
            for piece in self
                .pieces
                .iter_mut()
                .filter(|it| meshes.contains(&it.mesh))
            {
                (piece.may_be_lamp, piece.may_be_panel) = (false, false);
            }
            return;
        }
        let mut hints = Hint::all_in(self.readings.get(&path[depth]), &path[depth]);
        if hints.is_empty() {
            let is_fitting = self.readings.get(&path[depth]).is_fitting;
            hints = inherited.to_vec();
            hints.iter_mut().for_each(|it| it.is_fitting |= is_fitting);
        }
        // A whole car may be called "4 door saloon".
        let main = self.largest(&Vec::from_iter(0..all.len()));
        let is_car = meshes.contains(&main);
        hints.retain(|hint| !is_car && Some(hint.kind) != within);

        let node = |kind: PartKind, is_chosen| {
            let own = meshes.iter().copied().filter(|&it| all[it].may_be(kind));
            let meshes: Vec<_> = own.collect();
            let boxes = meshes.iter().map(|&it| all[it].engine_bounds);
            let bounds = boxes.reduce(Bounds::union)?;
            (is_chosen || self.car.is_vehicle() && self.car.place(bounds).suits(kind)).then(|| {
                Named {
                    kind,
                    path: path.to_vec(),
                    meshes,
                    bounds,
                    is_chosen,
                }
            })
        };
        let sure = hints
            .iter()
            .filter(|it| !(it.is_fitting && it.kind.is_panel()));
        let is_free = |kind: &PartKind| !(is_car || kind.is_panel() && within.is_some());
        let guesses = sure
            .map(|it| it.kind)
            .chain(self.told_by_fittings(meshes, depth));
        let part = match chosen.and_then(|it| it.0) {
            Some(kind) => node(kind, true),
            None => guesses.filter(is_free).find_map(|kind| node(kind, false)),
        };
        if let Some(part) = part {
            (within, hints) = (Some(part.kind), Vec::new());
            named.push(part);
        }
        let is_own = |mesh: usize| all[mesh].path.len() == depth + 1 && meshes.contains(&mesh);
        for piece in (self.pieces.iter_mut()).filter(|it| !hints.is_empty() && is_own(it.mesh)) {
            piece.hints.extend_from_slice(&hints);
        }
        self.visit_children(meshes, depth + 1, (&hints, within), choices, named);
    }

    /// The panels that a mesh's children are named as fittings of. One that holds a hatch's lining is
    /// a hatch, whatever it is called.
    fn told_by_fittings(&self, meshes: &[usize], depth: usize) -> Vec<PartKind> {
        let paths = || meshes.iter().map(|&it| &self.meshes[it].path);
        let is_mesh = paths().any(|path| path.len() == depth + 1);
        let children = paths().filter_map(|path| path.get(depth + 1));
        let readings = children.map(|name| self.readings.get(name));
        let fittings = readings.filter(|it| is_mesh && it.is_fitting);
        let kinds = fittings.filter_map(|it| it.kinds.first().copied());
        kinds.filter(|kind| kind.is_panel()).collect()
    }

    fn largest(&self, meshes: &[usize]) -> usize {
        let rank = |&at: &usize| {
            let mesh = &self.meshes[at];
            (mesh.is_shown, mesh.engine_bounds.size().length().to_bits())
        };
        meshes.iter().copied().max_by_key(rank).unwrap_or(0)
    }
}

//! Finds the parts that are pieces of a merged mesh, by names, shapes and places.

use glam::Vec3;

use super::candidates::Search;
use super::kind::PartKind;
use super::pieces::Piece;
use crate::Bounds;
use crate::roles::Role;

/// Lenses within this many metres of each other are one lamp, as twin headlamps are.
const ONE_LAMP: f32 = 0.09;
/// In metres. A lamp that is smaller is a bead of light on something else.
const SMALLEST_LAMP: f32 = 0.03;

impl Search<'_> {
    /// Splits what is named as several parts, such as one mesh of four doors.
    pub fn find_hinted(&mut self) {
        let order = self.by_size();
        for &at in &order {
            let piece = &self.pieces[at];
            let is_whole = |kind: PartKind, is_fitting: bool| {
                kind != PartKind::Lamp
                    && !(kind.is_panel() && (is_fitting || !piece.is_skin()))
                    && self.car.place(piece.bounds).suits(kind)
                    && self.holder_of(kind, piece.bounds).is_none()
                    && !(kind.is_panel() && self.has_rival(kind, piece.bounds))
            };
            let mut hints = piece.hints.iter().filter(|_| is_free(piece));
            if let Some(hint) = hints.find(|it| is_whole(it.kind, it.is_fitting)).cloned() {
                self.found_on(at, hint.kind, &hint.label);
            }
        }
    }

    /// Gives a part the pieces that are named as it is, and lie in it.
    pub fn gather_hinted(&mut self) {
        for at in 0..self.pieces.len() {
            let piece = &self.pieces[at];
            let hints = piece.hints.iter().filter(|it| it.kind != PartKind::Lamp);
            let mut holders = hints.filter_map(|it| self.holder_of(it.kind, piece.bounds));
            if let Some(holder) = holders.next().filter(|_| is_free(piece)) {
                self.pieces[at].owner = Some(holder);
            }
        }
    }

    /// Lenses that are named as lamps, that glow, or that are small glass at an end of the car.
    pub fn find_lamps(&mut self) {
        let mut lamps: Vec<(Bounds, Vec<usize>)> = Vec::new();
        let side = |bounds: Bounds| {
            let is_aside = !self.car.place(bounds).straddles();
            is_aside.then(|| self.car.toward(self.car.across, bounds))
        };
        let mut held = Vec::new();
        for at in self.by_size() {
            if !self.is_lens(&self.pieces[at]) {
                continue;
            }
            let (mut bounds, mut lenses) = (self.pieces[at].bounds, vec![at]);
            if let Some(holder) = self.holder_of(PartKind::Lamp, bounds) {
                held.push((at, holder));
                continue;
            }
            let reach = bounds.grown(self.car.scaled(ONE_LAMP));
            let own_side = side(bounds);
            let is_near = |other: &mut (Bounds, _)| {
                reach.intersection(other.0).size().min_element() >= 0.0 && side(other.0) == own_side
            };
            for (other, others) in lamps.extract_if(.., is_near) {
                (bounds, lenses) = (bounds.union(other), [others, lenses].concat());
            }
            lamps.push((bounds, lenses));
        }
        lamps.retain(|(bounds, _)| bounds.size().length() > self.car.scaled(SMALLEST_LAMP));
        for (bounds, lenses) in lamps {
            let hint = (lenses.iter()).find_map(|&at| self.pieces[at].hint(PartKind::Lamp));
            let label = hint.map_or("Lamp".into(), |it| it.label.clone());
            let lamp = self.found_on(lenses[0], PartKind::Lamp, &label);
            self.found[lamp].bounds = bounds;
            held.extend(lenses.into_iter().map(|at| (at, lamp)));
        }
        for (at, lamp) in held {
            self.pieces[at].owner = Some(lamp);
        }
    }

    fn is_lens(&self, piece: &Piece) -> bool {
        let place = self.car.place(piece.bounds);
        let is_small_glass = piece.role == Role::Glass
            && place.endward > 0.75
            && place.level < 0.7
            && place.width < 0.35
            && place.height < 0.25;
        let is_in_lamp = |owner: usize| self.found[owner].kind == PartKind::Lamp;
        (piece.glows || is_small_glass || piece.hint(PartKind::Lamp).is_some())
            && piece.may_be_lamp
            && !(piece.is_innards || piece.role == Role::Interior)
            && !piece.owner.is_some_and(is_in_lamp)
            && place.is_lamp()
    }

    /// Pieces with no name that only one kind of part looks like.
    pub fn find_shapes(&mut self) {
        for at in self.by_size() {
            let piece = &self.pieces[at];
            let is_plain = is_free(piece) && piece.is_skin() && !piece.is_innards;
            let kind = (is_plain && !self.meshes[piece.mesh].is_skinned)
                .then(|| self.kind_by_shape(piece))
                .flatten();
            if let Some((kind, label)) = kind.filter(|it| !self.has_rival(it.0, piece.bounds)) {
                self.found_on(at, kind, label);
            }
        }
    }

    fn kind_by_shape(&self, piece: &Piece) -> Option<(PartKind, &'static str)> {
        let (it, size) = (self.car.place(piece.bounds), piece.bounds.size());
        let is_sheet = |axis: Vec3| {
            piece.role == Role::Paint
                && piece.area > 0.55 * size.dot(self.car.along) * size.dot(axis)
        };
        let is_bumper = it.aside < 0.1
            && it.width > 0.7
            && (0.025..0.18).contains(&it.length)
            && (0.05..0.45).contains(&it.height)
            && it.endward + it.length > 0.95
            && it.level < 0.42;
        let is_lid = it.aside < 0.08
            && (0.5..0.92).contains(&it.width)
            && (0.1..0.38).contains(&it.length)
            && it.height < 0.25
            && it.endward > 0.5
            && (0.4..0.8).contains(&it.level)
            && is_sheet(self.car.across);
        let is_door = it.aside > 0.72
            && it.width < 0.2
            && (0.15..0.36).contains(&it.length)
            && it.height > 0.3
            && it.endward < 0.4
            && it.level - it.height / 2.0 < 0.3
            && is_sheet(Vec3::Y);
        let is_mirror = it.aside + it.width > 0.96
            && (0.035..0.15).contains(&it.width)
            && it.length < 0.05
            && (0.03..0.22).contains(&it.height)
            && it.endward < 0.6
            && (0.5..0.85).contains(&it.level);
        match () {
            () if is_bumper => Some((PartKind::Bumper, "Bumper")),
            () if is_lid => Some((PartKind::Lid, "Lid")),
            () if is_door && self.has_twin(piece) => Some((PartKind::Door, "Door")),
            () if is_mirror && self.has_twin(piece) => Some((PartKind::Mirror, "Mirror")),
            () => None,
        }
    }

    /// Whether the other side of the car has its mirror image.
    fn has_twin(&self, piece: &Piece) -> bool {
        let (across, slack) = (self.car.across, self.car.scaled(0.05));
        let offset = self.car.offset(piece.bounds);
        let mirrored = offset - 2.0 * across * offset.dot(across);
        self.pieces.iter().any(|other| {
            self.car.offset(other.bounds).abs_diff_eq(mirrored, slack)
                && other.bounds.size().abs_diff_eq(piece.bounds.size(), slack)
        })
    }

    /// Whether a part is already there. An end has one bumper and one lid, a side one mirror, and a
    /// corner one wing.
    fn has_rival(&self, kind: PartKind, bounds: Bounds) -> bool {
        let half = |bounds| match kind {
            PartKind::Mirror => self.car.toward(self.car.across, bounds),
            PartKind::Wing => self.car.offset(bounds).with_y(0.0).signum(),
            _ => self.car.toward(self.car.along, bounds),
        };
        let mut alike = self.found.iter().filter(|it| it.kind == kind);
        let mut claims = self.meshes.iter().filter_map(|mesh| mesh.claim);
        let is_there = |other: Bounds| match kind {
            PartKind::Door => other.grown(self.car.scaled(0.1)).contains(bounds.center()),
            _ => half(other) == half(bounds),
        };
        alike.any(|it| is_there(it.bounds))
            || claims.any(|claim| self.car.place(claim).suits(kind) && is_there(claim))
    }
}

fn is_free(piece: &Piece) -> bool {
    piece.owner.is_none() && piece.may_be_panel
}

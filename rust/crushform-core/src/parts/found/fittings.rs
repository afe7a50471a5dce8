//! Gives each part what is fixed to it, so that nothing is left floating when it goes.

use glam::{Vec2, Vec3};

use super::candidates::Search;
use super::kind::PartKind;
use super::pieces::{ReadSurface, faces_of};
use crate::Bounds;
use crate::roles::Role;

/// In metres: how far a fitting may stand off its panel, and how far it may reach in behind it.
const STAND_OFF: f32 = 0.04;
const REACH_IN: f32 = 0.07;
/// The same for a door, whose lining is well inside its skin.
const DOOR_DEPTH: f32 = 0.24;

/// The outside of a panel, seen from the way that it faces.
struct Sheet {
    facing: Vec3,
    axes: (Vec3, Vec3),
    bounds: Bounds,
    faces: Vec<[Vec3; 3]>,
}

impl Sheet {
    /// How far out the panel is, on the line through a point.
    fn height_at(&self, point: Vec3) -> Option<f32> {
        let flat =
            |at: Vec3| Vec2::new((at - point).dot(self.axes.0), (at - point).dot(self.axes.1));
        let height = |face: &[Vec3; 3]| {
            let [a, b, c] = face.map(flat);
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = weights / weights.element_sum();
            let heights = Vec3::from(face.map(|corner| corner.dot(self.facing)));
            (weights.is_finite() && weights.min_element() > -1e-4).then(|| weights.dot(heights))
        };
        self.faces.iter().filter_map(height).reduce(f32::max)
    }

    /// Whether a box lies against the panel, no more than `off` outside it and `behind` inside it.
    fn bears(&self, bounds: Bounds, off: f32, behind: f32) -> bool {
        let is_within = |axis: Vec3| {
            let (own, whole) = (bounds.span(axis), self.bounds.span(axis));
            own.0 > whole.0 - off && own.1 < whole.1 + off
        };
        let ((inner, outer), whole) = (bounds.span(self.facing), self.bounds.span(self.facing));
        let is_near = inner < whole.1 + off && inner > whole.0 - behind;
        if !(is_near && is_within(self.axes.0) && is_within(self.axes.1)) {
            return false;
        }
        let spots = [(0.0, 0.0), (0.3, 0.0), (-0.3, 0.0), (0.0, 0.3), (0.0, -0.3)];
        let spot = |(a, b): (f32, f32)| {
            bounds.center() + (self.axes.0 * a + self.axes.1 * b) * bounds.size()
        };
        let heights = Vec::from_iter(spots.into_iter().filter_map(|it| self.height_at(spot(it))));
        let low = heights.iter().copied().fold(f32::MAX, f32::min);
        let high = heights.iter().copied().fold(f32::MIN, f32::max);
        // A box is as deep as the slope that it lies on, so the slope is allowed for again.
        heights.len() >= 4
            && inner < high + off
            && inner > low - behind - (high - low)
            && outer > high - behind.max(off) * 0.75
    }
}

impl Search<'_> {
    pub fn gather_fittings(&mut self, read: ReadSurface) {
        for part in 0..self.found.len() {
            let (kind, bounds) = (self.found[part].kind, self.found[part].bounds);
            match kind {
                PartKind::Mirror | PartKind::Plate => self.gather_touching(part),
                PartKind::Door => self.gather_windows(part),
                _ => {}
            }
            if kind.is_panel() {
                let facing = self.car.facing(kind, bounds);
                let sheet = Sheet {
                    facing,
                    axes: facing.any_orthonormal_pair(),
                    bounds,
                    faces: faces_of(&self.skin_of(part), self.meshes, read),
                };
                self.gather_on(part, &sheet);
            }
        }
    }

    fn gather_on(&mut self, part: usize, sheet: &Sheet) {
        let kind = self.found[part].kind;
        let off = self.car.scaled(STAND_OFF);
        let behind = self.car.scaled(match kind {
            PartKind::Door => DOOR_DEPTH,
            _ => REACH_IN,
        });
        for piece in &mut self.pieces {
            // What is as large as the panel is the body under it, unless it is a lining.
            let is_smaller = piece.bounds.size().length() < 0.9 * sheet.bounds.size().length();
            let is_lining = kind == PartKind::Door && piece.role != Role::Paint;
            if piece.owner.is_none()
                && piece.may_be_panel
                && !piece.is_innards
                && (is_smaller || is_lining)
                && sheet.bears(piece.bounds, off, behind)
            {
                piece.owner = Some(part);
            }
        }
        for other in self.found.iter_mut().filter(|it| !it.kind.is_panel()) {
            let reach = sheet.bounds.grown(3.0 * off);
            let (span, middle) = (sheet.bounds.span(self.car.along), other.bounds.center());
            let is_on = match (other.kind, kind) {
                (PartKind::Mirror, PartKind::Door) => {
                    reach.intersection(other.bounds).has_volume()
                        && (span.0..span.1).contains(&middle.dot(self.car.along))
                }
                (PartKind::Plate | PartKind::Spoiler, PartKind::Lid) => reach.contains(middle),
                _ => sheet.bears(other.bounds, off, 2.0 * behind),
            };
            if is_on && other.host.is_none() {
                (other.host, other.is_host_known) = (Some(part), other.node.is_none());
            }
        }
    }

    /// The glass that stands in a door.
    fn gather_windows(&mut self, door: usize) {
        let top = self.found[door].bounds.max.y + self.car.scaled(0.1);
        for at in 0..self.pieces.len() {
            let piece = &self.pieces[at];
            let is_free = piece.owner.is_none() && piece.may_be_panel;
            let (span, own) = (
                self.found[door].bounds.span(self.car.along),
                piece.bounds.span(self.car.along),
            );
            let slack = self.car.scaled(0.12);
            if is_free
                && piece.role == Role::Glass
                && piece.bounds.min.y < top
                && (own.0 > span.0 - slack && own.1 < span.1 + slack)
                && self.holder_of(PartKind::Door, piece.bounds) == Some(door)
            {
                self.pieces[at].owner = Some(door);
            }
        }
    }

    /// A mirror's glass and stalk, and a plate's frame.
    fn gather_touching(&mut self, part: usize) {
        let bounds = self.found[part].bounds;
        let (touch, reach) = (self.car.scaled(0.005), self.car.scaled(0.1));
        let most = 1.3 * bounds.size().length();
        for piece in &mut self.pieces {
            let (own, within) = (piece.bounds, bounds.grown(reach));
            if piece.owner.is_none()
                && piece.may_be_panel
                && (within.contains(own.min) && within.contains(own.max))
                && own.size().length() < most
                && bounds
                    .grown(touch)
                    .intersection(own.grown(touch))
                    .has_volume()
            {
                piece.owner = Some(part);
            }
        }
    }
}

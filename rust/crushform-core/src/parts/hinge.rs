//! Where a loose part hangs, and how far it can turn. Everything is in the body's frame.

use glam::{Affine3A, Quat, Vec3};

use crate::{Bounds, Lattice};

/// A part whose middle is further out than this share of the body's half width is a door.
const DOOR_OFFSET: f32 = 0.55;
/// Otherwise, one whose middle is above this share of the body's height is a lid.
const LID_HEIGHT: f32 = 0.4;
/// A mesh's origin marks the hinge if it is within this share of a door's length from one end.
const NEAR_END: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Opens outward about its upright front edge.
    Door,
    /// Opens upward about the edge nearest the body's middle.
    Lid,
    /// Hangs by one end, and the more damaged end drops.
    Bumper,
    /// Turns anticlockwise about a line of the user's.
    Custom,
    /// Lies ajar on a given line, until a jolt or the wind lifts it.
    Unlatched,
    /// Sags about a given line, nearly as far as it can.
    Drooping,
}

impl Kind {
    /// How far it opens unless the user says, in degrees.
    pub fn limit(self) -> f32 {
        match self {
            Self::Door | Self::Custom => 65.0,
            Self::Lid => 55.0,
            Self::Bumper | Self::Drooping => 9.0,
            Self::Unlatched => 75.0,
        }
    }

    /// As shares of the limit: how far its bent latch keeps it open, and where its bent hinge pulls
    /// it. Then that pull, in radians a second squared for each radian.
    fn bend(self) -> (f32, f32, f32) {
        match self {
            Self::Door | Self::Custom => (0.08, 0.4, 3.0),
            Self::Lid => (0.1, 0.55, 38.0),
            Self::Bumper => (0.1, 0.25, 110.0),
            Self::Unlatched => (0.09, 0.12, 2.0),
            Self::Drooping => (0.4, 0.8, 90.0),
        }
    }
}

/// How a part sits on its body.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub bounds: Bounds,
    pub skin: Bounds,
    /// Where the origin of its first mesh is. Modellers put a door's on its hinge.
    pub origin: Vec3,
    /// Any point in the front half of the body, or zero if the front is not known.
    pub front: Vec3,
    /// The point and axis of a hinge whose kind does not give them.
    pub line: (Vec3, Vec3),
}

impl Placement {
    pub fn guess(&self) -> Kind {
        let (_, across) = self.axes();
        let (offset, size) = (self.offset(), self.skin.size());
        if offset.dot(across).abs() > DOOR_OFFSET * size.dot(across) / 2.0 {
            Kind::Door
        } else if offset.y > (LID_HEIGHT - 0.5) * size.y {
            Kind::Lid
        } else {
            Kind::Bumper
        }
    }

    /// `limit` is in degrees, and 0 is the kind's own. `torn_at` is where the damage was deepest.
    pub fn hinge(&self, kind: Kind, limit: f32, torn_at: Vec3) -> Hinge {
        let (along, across) = self.axes();
        let (middle, half) = (self.bounds.center(), self.bounds.size() / 2.0);
        let toward = |axis: Vec3, hint: Vec3| axis * hint.dot(axis).signum();
        // The edge that holds, and the way that the rest of the part goes as it opens.
        let (held, opening) = match kind {
            Kind::Door => (
                toward(along, self.door_front()),
                toward(across, self.offset()),
            ),
            Kind::Lid => (-toward(along, self.offset()), Vec3::Y),
            _ => (-toward(across, torn_at - middle), Vec3::NEG_Y),
        };
        let (pivot, axis) = match kind {
            Kind::Door => (middle + held * half, opening.cross(held)),
            Kind::Lid | Kind::Bumper => (middle + (held + Vec3::Y) * half, opening.cross(held)),
            _ => (self.line.0, self.line.1.normalize_or(Vec3::Y)),
        };
        let limit = if limit > 0.0 { limit } else { kind.limit() }.to_radians();
        let (ajar, rest, pull) = kind.bend();
        Hinge {
            pivot,
            axis,
            middle,
            ajar: ajar * limit,
            rest: rest * limit,
            limit,
            pull,
        }
    }

    /// The body's long level axis, and its short one.
    fn axes(&self) -> (Vec3, Vec3) {
        if self.skin.size().x > self.skin.size().z {
            (Vec3::X, Vec3::Z)
        } else {
            (Vec3::Z, Vec3::X)
        }
    }

    fn offset(&self) -> Vec3 {
        self.bounds.center() - self.skin.center()
    }

    /// Points from a door's middle to its hinged end.
    fn door_front(&self) -> Vec3 {
        let (along, _) = self.axes();
        let (length, to_origin) = (
            self.bounds.size().dot(along),
            self.origin - self.bounds.center(),
        );
        let is_on_door = self.bounds.grown(NEAR_END * length).contains(self.origin);
        if is_on_door && to_origin.dot(along).abs() > (0.5 - NEAR_END) * length {
            to_origin
        } else if self.front != Vec3::ZERO {
            self.front - self.skin.center()
        } else {
            along
        }
    }
}

/// Angles are in radians from shut, anticlockwise about the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hinge {
    pub pivot: Vec3,
    pub axis: Vec3,
    /// The part's middle when it is shut.
    pub middle: Vec3,
    pub ajar: f32,
    pub limit: f32,
    pub(super) rest: f32,
    pub(super) pull: f32,
}

impl Hinge {
    /// Carried to where the dents have put the metal.
    pub fn dented(self, lattice: &Lattice) -> Self {
        Self {
            pivot: self.pivot + lattice.displacement_at(self.pivot),
            middle: self.middle + lattice.displacement_at(self.middle),
            ..self
        }
    }

    /// Takes the shut part to this angle.
    pub fn turn(&self, angle: f32) -> Affine3A {
        let turn = Quat::from_axis_angle(self.axis, angle);
        Affine3A::from_rotation_translation(turn, self.pivot - turn * self.pivot)
    }
}

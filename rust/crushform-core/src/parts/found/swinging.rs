//! How each kind of found part hangs once it is loose.

use glam::{Affine3A, Vec3};

use super::kind::PartKind;
use super::part::FoundPart;
use super::place::Car;
use crate::parts::flap::Flap;
use crate::parts::hinge::{Kind, Placement};
use crate::{Lattice, Mark, Point};

/// In degrees: the least and the most that a bumper drops on its way to the road.
const BUMPER_DROP: (f32, f32) = (5.0, 20.0);

impl FoundPart {
    /// `None` for a lamp, which cracks instead. `front` is the way that the car drives, and
    /// `road` is the height of the ground in the body's frame.
    pub fn flap(
        &self,
        lattice: &Lattice,
        front: Vec3,
        road: f32,
        to_world: Affine3A,
    ) -> Option<Flap> {
        let car = Car::new(lattice.layout().skin());
        let (middle, half) = (self.bounds.center(), self.bounds.size() / 2.0);
        let torn_at = self.torn_at(lattice);
        let torn_side = car.across * (torn_at - middle).dot(car.across).signum();
        let (side, end) = (
            car.toward(car.across, self.bounds),
            car.toward(car.along, self.bounds),
        );
        // It turns about the edge that lies towards `held`, and the rest of it goes towards `opening`.
        let edge = |held: Vec3, corner: Vec3, opening: Vec3| {
            (middle + (held + corner) * half, opening.cross(held))
        };
        let dropping = edge(-torn_side, Vec3::Y, Vec3::NEG_Y);
        let (kind, limit, line) = match self.kind {
            PartKind::Lamp => return None,
            PartKind::Door if self.facing.dot(car.along) == 0.0 => (Kind::Door, 0.0, dropping),
            PartKind::Door => (Kind::Custom, 0.0, edge(side, Vec3::ZERO, end)),
            PartKind::Lid if self.facing == Vec3::Y => {
                (Kind::Unlatched, 0.0, edge(-end, Vec3::Y, Vec3::Y))
            }
            PartKind::Lid => (Kind::Unlatched, 0.0, edge(Vec3::Y, -end, end)),
            PartKind::Wing => (Kind::Drooping, 9.0, edge(-end, Vec3::ZERO, side)),
            PartKind::Mirror => (Kind::Drooping, 60.0, edge(-side, -Vec3::Y, -Vec3::Y)),
            PartKind::Plate => (Kind::Drooping, 35.0, dropping),
            PartKind::Bumper => {
                let slope = (self.bounds.min.y - road) / (2.0 * half.dot(car.across));
                let drop = slope.atan().to_degrees().max(BUMPER_DROP.0);
                (Kind::Drooping, drop.min(BUMPER_DROP.1), dropping)
            }
            PartKind::Spoiler | PartKind::Wheel | PartKind::Other => {
                (Kind::Drooping, 9.0, dropping)
            }
        };
        let placement = Placement {
            bounds: self.bounds,
            skin: car.bounds,
            origin: self.origin,
            front: car.bounds.center() + front,
            line,
        };
        let mark = Mark {
            id: self.id,
            stage: 1,
            point: Point::new(torn_at),
        };
        Some(Flap::new(
            placement,
            (Some(kind), limit),
            lattice,
            mark,
            to_world,
        ))
    }
}

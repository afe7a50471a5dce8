//! How lights, decals, labels and particles stay on their panel. Everything is in the body's frame.

use glam::{Affine3A, Quat, Vec3};

use super::found::{FoundPart, FoundParts, PartKind, Wreckage, breaks_a_lamp_at};
use crate::wreck::{Displacement, panel_turn};
use crate::{Bounds, Lattice};

/// In metres: how far from the car's box something may be and still be on the car, how far from a
/// panel and still be on that, and how far a light may be from its lamp.
const ON_CAR: f32 = 0.2;
const ON_PART: f32 = 0.05;
const AT_LAMP: f32 = 0.4;
/// Points read along each side of a decal or a label.
const SAMPLES: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RiderKind {
    Light,
    /// A flare or a beam, which rides only at a lamp.
    Glow,
    Particles,
    /// Text or a picture in its own XY plane.
    Label,
    /// Projects along its own Y axis.
    Decal,
}

#[derive(Clone, Copy, Debug)]
pub struct Rider {
    kind: RiderKind,
    /// From its own space to the body's frame, at rest, and its box in that space.
    pose: Affine3A,
    own_bounds: Bounds,
    /// Where the metal that it follows rests.
    point: Vec3,
    /// The place of the found part that it is on.
    part: Option<usize>,
}

impl Rider {
    /// `None` for what is not on the car, such as a name above its roof.
    pub fn new(
        kind: RiderKind,
        pose: Affine3A,
        own_bounds: Bounds,
        skin: Bounds,
        found: &FoundParts,
    ) -> Option<Self> {
        let (origin, bounds) = (Vec3::from(pose.translation), own_bounds.transformed(pose));
        let is_flat = matches!(kind, RiderKind::Label | RiderKind::Decal);
        let point = if is_flat { bounds.center() } else { origin };
        let shines = matches!(kind, RiderKind::Light | RiderKind::Glow);
        let gap = |it: Bounds| it.closest_point(point).distance(point);
        let is_on = |&(_, part): &(usize, &FoundPart)| match part.kind {
            PartKind::Lamp => shines && gap(part.bounds) < AT_LAMP,
            _ => {
                let size = |it: Bounds| it.size().reject_from(part.facing).length();
                let fits = kind != RiderKind::Decal || size(bounds) < size(part.bounds);
                fits && !matches!(kind, RiderKind::Glow | RiderKind::Particles)
                    && gap(part.bounds) < ON_PART
            }
        };
        let rank = |(_, part): &(usize, &FoundPart)| {
            let (is_lamp, size) = (part.kind == PartKind::Lamp, part.bounds.size().length());
            // Both are positive, so their bits are in their order.
            (
                !is_lamp,
                [size, gap(part.bounds)][usize::from(is_lamp)].to_bits(),
            )
        };
        let part = found
            .parts
            .iter()
            .enumerate()
            .filter(is_on)
            .min_by_key(rank);
        let is_on_car = match kind {
            RiderKind::Glow => false,
            RiderKind::Decal => bounds.intersection(skin).has_volume(),
            _ => gap(skin) < ON_CAR,
        };
        (pose.inverse().is_finite() && (is_on_car || part.is_some())).then(|| Self {
            kind,
            pose,
            own_bounds,
            point: part.map_or(skin, |it| it.1.bounds).closest_point(point),
            part: part.map(|it| it.0),
        })
    }

    /// Whether its lamp is broken, or its panel has gone. With `breaks_lamps`, a light that has no
    /// lamp of its own goes out where a lamp would.
    pub fn is_out(&self, wreckage: &Wreckage, lattice: &Lattice, breaks_lamps: bool) -> bool {
        let kind = self.part.map(|it| wreckage.found().parts[it].kind);
        let is_bare = self.kind == RiderKind::Light && kind != Some(PartKind::Lamp);
        self.part.is_some_and(|part| wreckage.is_gone(part))
            || is_bare && breaks_lamps && breaks_a_lamp_at(lattice, self.point)
    }

    /// The swing of the part that it is on.
    pub fn turn(&self, wreckage: &Wreckage) -> Affine3A {
        // Particles that are already in the air would swing too.
        let part = self.part.filter(|_| self.kind != RiderKind::Particles);
        part.map_or(Affine3A::IDENTITY, |part| wreckage.turn(part))
    }

    /// Takes it from its rest to where the dents put it.
    pub fn carriage(&self, lattice: &Lattice, moved: Displacement) -> Affine3A {
        match self.kind {
            RiderKind::Label => self.label_carriage(lattice, moved),
            RiderKind::Decal => self.decal_carriage(lattice.layout().skin(), moved),
            _ => Affine3A::from_translation(moved(self.point)),
        }
    }

    /// It turns with its panel, and stays clear of the highest metal under it.
    fn label_carriage(&self, lattice: &Lattice, moved: Displacement) -> Affine3A {
        let normal = self.pose.transform_vector3(Vec3::Z).normalize_or_zero();
        let turn: Quat = panel_turn(lattice.layout(), moved, self.point, normal);
        let shift = moved(self.point) + self.point - turn * self.point;
        let carriage = Affine3A::from_rotation_translation(turn, shift);
        let side = normal.dot(self.point - lattice.layout().skin().center());
        let outward = turn * normal * side.signum();
        let above = |at: Vec3| (at + moved(at) - carriage.transform_point3(at)).dot(outward);
        let lift = self.samples(Vec3::Z).map(above).fold(0.0, f32::max);
        Affine3A::from_translation(outward * lift) * carriage
    }

    /// Its box moves with the metal, and grows as deep as the dents in it.
    fn decal_carriage(&self, skin: Bounds, moved: Displacement) -> Affine3A {
        let to_own = self.pose.inverse();
        let own_move = |at| to_own.transform_vector3(moved(skin.closest_point(at)));
        let half_depth = self
            .pose
            .transform_vector3(self.own_bounds.size() * Vec3::Y / 2.0);
        let through = |at: Vec3| [at - half_depth, at, at + half_depth];
        let moves = Vec::from_iter(self.samples(Vec3::Y).flat_map(through).map(own_move));
        let (low, high) = (moves.iter()).fold((f32::MAX, f32::MIN), |(low, high), it| {
            (low.min(it.y), high.max(it.y))
        });
        let mean = moves.iter().sum::<Vec3>() / moves.len() as f32;
        // A decal fades towards the ends of its box, so the metal is kept away from those.
        let growth = 1.0 + 1.5 * (high - low) / self.own_bounds.size().y.max(1e-3);
        let own = Affine3A::from_scale_rotation_translation(
            Vec3::ONE.with_y(growth),
            Quat::IDENTITY,
            mean.with_y(low.midpoint(high)),
        );
        self.pose * own * to_own
    }

    /// Points over the middle plane of its box that lies across its own `axis`.
    fn samples(&self, axis: Vec3) -> impl Iterator<Item = Vec3> {
        let (middle, size) = (self.own_bounds.center(), self.own_bounds.size());
        let share = |step: u8| f32::from(step) / f32::from(SAMPLES - 1) - 0.5;
        (0..SAMPLES * SAMPLES).map(move |index| {
            let (across, up) = (share(index % SAMPLES), share(index / SAMPLES));
            let offset = Vec3::new(across, up, up) * (1.0 - axis);
            self.pose.transform_point3(middle + offset * size)
        })
    }
}

//! When each kind of part comes loose, and when it falls.
//!
//! A stage is the worse of a part's mark and of what the dents now do to it. It rests on nothing
//! but the damage, so peers with the same damage agree, whenever they joined.

use glam::{BVec3, Vec3};

use super::kind::PartKind;
use super::part::{FoundPart, FoundParts};
use crate::parts::stage::{Fixing, Stage, deepest_of};
use crate::{Damage, Lattice, Mark, Point};

/// Points read along each side of a part's box. More find a smaller dent, and cost time at each hit.
const MOST_SAMPLES: f32 = 7.0;
/// On a car shorter than this, in metres, the depths shrink in step.
const SMALL_CAR: f32 = 2.0;
/// A door that is pushed in this far, in metres, is jammed shut.
const JAMMED: f32 = 0.1;
/// The change in a side or a diagonal of a door's frame that opens it, and that tears it off.
const FRAME_BEND: (f32, f32) = (0.07, 0.45);
/// A part that hangs falls once the car has gone this far, in metres, or up to twice as far.
const DRAG: f32 = 300.0;

impl PartKind {
    /// The dents that loosen it and that tear it off, in metres. A wall leaves 0.15 m at 25 km/h,
    /// 0.3 m at 40, 0.47 m at 57 and 1 m at 110.
    fn depths(self) -> (f32, f32) {
        match self {
            Self::Lamp => (0.045, 0.11),
            Self::Mirror => (0.12, 0.3),
            Self::Spoiler => (0.2, 0.55),
            Self::Bumper | Self::Plate => (0.24, 0.58),
            Self::Lid => (0.36, 0.8),
            Self::Wing => (0.42, 0.7),
            Self::Door => (0.0, 0.75),
            Self::Wheel | Self::Other => (0.2, 0.48),
        }
    }
}

impl FoundPart {
    pub fn fixing(&self) -> Fixing {
        let (loosen_depth, detach_depth) = self.own_depths.unwrap_or(self.kind.depths());
        Fixing {
            bounds: self.bounds,
            loosen_depth,
            detach_depth,
        }
    }

    pub(super) fn mark(&self, stage: Stage) -> Mark {
        Mark {
            id: self.id,
            stage: stage as u8,
            point: Point::new(self.bounds.center()),
        }
    }

    /// Whether it falls once it has been loose for so many metres. Two parts seldom go together.
    pub(super) fn falls_after(&self, metres: f32) -> bool {
        use PartKind::{Bumper, Mirror, Plate, Spoiler};
        matches!(self.kind, Bumper | Mirror | Spoiler | Plate)
            && metres > DRAG * (1.0 + f32::from(self.id as u8) / 255.0)
    }

    /// Where its deepest dent is.
    pub fn torn_at(&self, lattice: &Lattice) -> Vec3 {
        let depth = |point| lattice.dent_at(point).length();
        deepest_of(lattice, self.bounds, MOST_SAMPLES, depth).1
    }

    /// The stage that the dents call for, or else one that is no later than `marked`.
    fn stage_in(&self, lattice: &Lattice, marked: Stage) -> Stage {
        if self.own_depths.is_some() {
            return self.fixing().stage_in(lattice).0;
        }
        let needed = match self.kind {
            PartKind::Door => Some(JAMMED),
            _ => self.fixing().depth_after(marked),
        };
        let is_reached = |depth| lattice.may_have_dent_in(self.bounds, depth * scale_of(lattice));
        let depth = |point| {
            let dent = lattice.dent_at(point);
            match self.kind {
                // A door that is carried back with the cabin has not been struck.
                PartKind::Door => -dent.dot(self.facing),
                _ => dent.length(),
            }
        };
        let depth = match needed.is_some_and(is_reached) {
            true => deepest_of(lattice, self.bounds, MOST_SAMPLES, depth).0 / scale_of(lattice),
            false => 0.0,
        };
        let stage = self.fixing().stage_at(depth);
        if self.kind != PartKind::Door || depth > JAMMED {
            return stage;
        }
        match self.frame_bend(lattice) / scale_of(lattice) {
            bend if bend > FRAME_BEND.1 => Stage::Detached,
            bend if bend > FRAME_BEND.0 => Stage::Loose,
            _ => Stage::Attached,
        }
    }

    /// The most that the distance between two of its corners has changed.
    fn frame_bend(&self, lattice: &Lattice) -> f32 {
        let flat = self.facing.abs().cmpgt(Vec3::splat(0.5));
        let corner = |(is_far, is_high): (bool, bool)| {
            let far = BVec3::new(is_far, is_high, is_far);
            let corner = Vec3::select(far, self.bounds.max, self.bounds.min);
            let rest = Vec3::select(flat, self.bounds.center(), corner);
            (rest, rest + lattice.displacement_at(rest))
        };
        let corners = [(false, false), (false, true), (true, false), (true, true)].map(corner);
        let pairs = corners.iter().flat_map(|a| corners.map(|b| (*a, b)));
        let changes = pairs.map(|(a, b)| (a.1.distance(b.1) - a.0.distance(b.0)).abs());
        changes.fold(0.0, f32::max)
    }
}

impl FoundParts {
    /// One for each part.
    pub fn stages(&self, damage: &Damage) -> Vec<Stage> {
        let is_dented = !self.parts.is_empty() && damage.lattice().is_dented();
        let mut stages: Vec<Stage> = Vec::with_capacity(self.parts.len());
        for part in &self.parts {
            let host = part.host.filter(|_| part.is_host_known);
            stages.push(match Stage::of(damage.marks().stage(part.id)) {
                _ if host.is_some_and(|host| stages[host] == Stage::Detached) => Stage::Detached,
                marked if marked == Stage::Detached || !is_dented => marked,
                marked => marked.max(part.stage_in(damage.lattice(), marked)),
            });
        }
        stages
    }

    /// The marks that keep the stages, even if a later hit should push a dent back out.
    pub fn marks_due(&self, damage: &Damage) -> Vec<Mark> {
        let due = |(part, stage): (&FoundPart, Stage)| {
            (stage as u8 > damage.marks().stage(part.id)).then(|| part.mark(stage))
        };
        let stages = self.parts.iter().zip(self.stages(damage));
        stages.filter_map(due).collect()
    }
}

/// Whether a lamp at this point would be broken, for a light whose lamp is only painted on.
pub fn breaks_a_lamp_at(lattice: &Lattice, point: Vec3) -> bool {
    lattice.dent_at(point).length() >= PartKind::Lamp.depths().1 * scale_of(lattice)
}

fn scale_of(lattice: &Lattice) -> f32 {
    (lattice.layout().skin().size().max_element() / SMALL_CAR).clamp(0.01, 1.0)
}

//! What has become of one car's found parts: their stages, and how the loose ones hang.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};

use super::kind::PartKind;
use super::part::{FoundPart, FoundParts, MAX_PARTS};
use crate::parts::flap::Flap;
use crate::parts::stage::Stage;
use crate::{Damage, Mark};

/// A row of `cf_parts` is a pivot, and then an angle plus this many times its axis, from 1 to 3.
const AXIS_STEP: f32 = 8.0;
/// The row of a part that is not drawn.
const GONE: Vec4 = Vec4::new(0.0, 0.0, 0.0, -1.0);

/// What the Deform include reads in `cf_parts`: a row for the body, and one for each part.
pub type PartRows = [Vec4; MAX_PARTS + 1];

/// A part, by its place, has a new stage.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub part: usize,
    pub stage: Stage,
    /// If it has just fallen, and there is something to throw.
    pub fall: Option<Fall>,
}

/// How a part was as it fell, in the body's frame.
#[derive(Clone, Copy, Debug)]
pub struct Fall {
    pub turn: Affine3A,
    /// The velocity and the spin of its swing.
    pub motion: (Vec3, Vec3),
    /// A bit for its own number, and for that of each part that fell with it.
    pub mask: u64,
}

impl Fall {
    /// These draw the parts that fell, shut, and nothing else.
    pub fn rows(&self) -> PartRows {
        std::array::from_fn(|number| [GONE, Vec4::ZERO][(self.mask >> number & 1) as usize])
    }
}

/// What is drawn on a part's outline, besides the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backing {
    /// Darkness behind the car's insides, where a panel was.
    Hole,
    /// What is left of a broken lamp.
    Socket,
    /// The cracks of a lamp that still shines.
    Cracks,
}

/// Where a car is, for the parts that begin to hang from it.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub to_world: Affine3A,
    /// The height of the ground in the body's frame.
    pub road: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    stage: Stage,
    flap: Option<Flap>,
    /// Since the last repair or load.
    has_fallen: bool,
    /// How far the car has gone since it came loose, in metres.
    dragged: f32,
}

#[derive(Debug, Default)]
pub struct Wreckage {
    found: Arc<FoundParts>,
    /// Empty while every part is attached.
    states: Vec<State>,
}

impl Wreckage {
    pub fn found(&self) -> &Arc<FoundParts> {
        &self.found
    }

    /// Takes up the result of a new search. A part that is new over old dents throws nothing.
    pub fn follow(&mut self, found: &Arc<FoundParts>, damage: &Damage) {
        if Arc::ptr_eq(found, &self.found) {
            return;
        }
        let earlier = std::mem::take(self);
        self.found = found.clone();
        if damage.is_damaged() && !earlier.found.parts.is_empty() {
            let state = |(part, stage): (&FoundPart, Stage)| {
                let place = earlier.found.parts.iter().position(|it| it.id == part.id);
                let new = State {
                    stage,
                    ..State::default()
                };
                place.map_or(new, |place| earlier.state(place))
            };
            let stages = found.parts.iter().zip(found.stages(damage));
            self.states = stages.map(state).collect();
        }
    }

    /// Takes in the damage. Unless it `is_live`, it was loaded or sent whole, and nothing falls.
    pub fn review(&mut self, damage: &Damage, is_live: bool, stance: Stance) -> Vec<Change> {
        let (found, lattice, mut changes) = (self.found.clone(), damage.lattice(), Vec::new());
        let stages = found.stages(damage);
        self.states.resize(stages.len(), State::default());
        for (index, &stage) in stages.iter().enumerate() {
            let is_leaving = stage == Stage::Detached && !self.is_gone(index);
            let goes_alone = (found.parts[index].host).is_none_or(|it| stages[it] != stage);
            let falls = is_live && is_leaving && goes_alone && !self.states[index].has_fallen;
            if stage != self.states[index].stage {
                changes.push(Change {
                    part: index,
                    stage,
                    fall: falls.then(|| self.fall_of(index)).flatten(),
                });
            }
        }
        let is_kept = is_live && damage.is_damaged();
        for ((state, part), stage) in self.states.iter_mut().zip(&found.parts).zip(stages) {
            let was = std::mem::replace(&mut state.stage, stage);
            state.has_fallen = state.has_fallen && is_kept || stage == Stage::Detached;
            match (&mut state.flap, stage) {
                (Some(flap), Stage::Loose) if is_live => flap.follow_dents(lattice),
                (flap, Stage::Loose) => {
                    *flap = part.flap(lattice, found.front, stance.road, stance.to_world);
                    let sprung = flap.iter_mut().filter(|_| is_live && was != stage);
                    sprung.for_each(Flap::spring_open);
                }
                (flap, _) => *flap = None,
            }
            if was != stage || !is_live {
                state.dragged = 0.0;
            }
        }
        if !damage.is_damaged() {
            self.states = Vec::new();
        }
        changes
    }

    pub fn has_loose_parts(&self) -> bool {
        self.states.iter().any(|it| it.flap.is_some())
    }

    /// Swings the loose parts for `dt` seconds. Returns whether any of them, or the car, still moves.
    pub fn swing(&mut self, to_world: Affine3A, gravity: Vec3, dt: f32) -> bool {
        let mut is_moving = false;
        for state in &mut self.states {
            if let Some(flap) = &mut state.flap {
                is_moving |= flap.step(to_world, gravity, dt);
                state.dragged += flap.travel();
            }
        }
        is_moving
    }

    /// The marks of the hanging parts that have been dragged until they fall.
    pub fn dragged_off(&self) -> Vec<Mark> {
        let is_due = |(state, part): &(&State, &FoundPart)| part.falls_after(state.dragged);
        let due = self.states.iter().zip(&self.found.parts).filter(is_due);
        due.map(|(_, part)| part.mark(Stage::Detached)).collect()
    }

    /// Whether it has left the car, by itself or with its host.
    pub fn is_gone(&self, part: usize) -> bool {
        self.chain(part).any(|it| it.stage == Stage::Detached)
    }

    /// Takes a part from where it is when shut to where it hangs.
    pub fn turn(&self, part: usize) -> Affine3A {
        self.flap_of(part)
            .map_or(Affine3A::IDENTITY, |it| it.turn())
    }

    /// How far from shut a swing can take the parts whose numbers are in `mask`, in metres.
    pub fn reach_of(&self, mask: u64) -> f32 {
        let parts = (0..self.states.len()).filter(|part| mask & 2 << part != 0);
        let hinges = parts.filter_map(|part| Some(*self.flap_of(part)?.hinge()));
        let reaches = hinges.map(|it| 3.0 * it.middle.distance(it.pivot) * it.limit);
        reaches.fold(0.0, f32::max)
    }

    pub fn rows(&self) -> PartRows {
        let mut rows = [Vec4::ZERO; MAX_PARTS + 1];
        for (part, row) in rows[1..].iter_mut().enumerate().take(self.states.len()) {
            if self.is_gone(part) {
                *row = GONE;
            } else if let Some(flap) = self.flap_of(part) {
                let (pivot, axis) = (flap.hinge().pivot, flap.hinge().axis);
                let along = axis.abs().max_position();
                let angle = flap.angle() * axis[along].signum();
                *row = pivot.extend(angle + AXIS_STEP * (along + 1) as f32);
            }
        }
        rows
    }

    /// What must be drawn for the parts, by their places.
    pub fn backings(&self) -> Vec<(usize, Backing)> {
        let mut backings = Vec::new();
        for (index, (state, part)) in self.states.iter().zip(&self.found.parts).enumerate() {
            if part.backing.is_empty() {
                continue;
            }
            if part.kind != PartKind::Lamp {
                backings.extend((state.stage > Stage::Attached).then_some((index, Backing::Hole)));
                continue;
            }
            let host = part
                .host
                .filter(|&it| self.state(it).stage > Stage::Attached);
            let hole = host.filter(|&it| !self.found.parts[it].backing.is_empty());
            backings.extend(hole.map(|_| (index, Backing::Hole)));
            backings.extend(match state.stage {
                _ if host.is_some_and(|it| self.is_gone(it)) => None,
                Stage::Attached => None,
                Stage::Loose => Some((index, Backing::Cracks)),
                Stage::Detached => Some((index, Backing::Socket)),
            });
        }
        backings
    }

    fn state(&self, part: usize) -> State {
        self.states.get(part).copied().unwrap_or_default()
    }

    /// Its own state, and then those of its hosts.
    fn chain(&self, part: usize) -> impl Iterator<Item = State> {
        let host = |&part: &usize| self.found.parts.get(part)?.host;
        std::iter::successors(Some(part), host).map(|it| self.state(it))
    }

    /// A loose host carries all that is on it.
    fn flap_of(&self, part: usize) -> Option<Flap> {
        self.chain(part).filter_map(|it| it.flap).last()
    }

    /// A lamp shatters, so there is nothing of it to throw.
    fn fall_of(&self, part: usize) -> Option<Fall> {
        let parts = &self.found.parts;
        let goes = |&other: &usize| {
            (other == part || parts[other].host == Some(part))
                && parts[other].kind != PartKind::Lamp
                && !self.is_gone(other)
        };
        goes(&part).then(|| Fall {
            turn: self.turn(part),
            motion: self.flap_of(part).map(|it| it.motion()).unwrap_or_default(),
            mask: (0..parts.len()).filter(goes).map(|it| 2 << it).sum(),
        })
    }
}

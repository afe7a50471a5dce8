//! Moves a car's shapes through the coming step, and begins the crash that they meet.

use crushform_core::pulse::{Push, START_GAP};
use glam::Vec3;

use super::crashes::Crashes;
use super::scene::Scene;
use super::starting::Starting;
use crate::physics::pulse::{Entering, Met, Party, Sweeper};
use crate::world::car::Car;
use crate::world::handle::CarHandle;

/// How many things that are no crash one sweep sees past, such as the ground and a cone.
const MOST_PASSED: usize = 3;
/// A sweep starts this far above where the car is, in metres, to be clear of what it slides on.
const LIFT: f32 = 0.02;

/// A car, and its velocity over what it is swept against.
#[derive(Clone, Copy)]
pub struct Way<'a> {
    pub handle: &'a CarHandle,
    pub velocity: Vec3,
    /// Set if it is a crash that drives the car this way.
    pub push: Option<Push>,
}

impl<'a> Way<'a> {
    pub fn new(handle: &'a CarHandle, velocity: Vec3) -> Self {
        Self {
            handle,
            velocity,
            push: None,
        }
    }

    /// `None` if its shapes do not give way.
    fn party(&self) -> Option<Party> {
        self.handle
            .read(|car| car.party().filter(|_| car.can_give_way()))
    }

    /// It goes a little further than the step, since the car turns too.
    fn motion(&self, dt: f32) -> Vec3 {
        self.velocity * 1.3 * dt + self.velocity.normalize_or_zero() * 2.0 * START_GAP
    }
}

pub struct Sweeping<'a, 'b> {
    pub crashes: &'a mut Crashes,
    pub sweeper: &'a mut Sweeper,
    pub signals: &'a mut Vec<Entering>,
    pub scene: &'a mut Scene<'b>,
}

impl Sweeping<'_, '_> {
    pub fn against_car(&mut self, way: Way, other: &CarHandle) {
        let party = other.read(|car| car.party().filter(|_| car.takes_pulses()));
        let Some((own, party)) = way.party().zip(party) else {
            return;
        };
        let is_new = own.id != party.id && !self.crashes.has([&own, &party], Vec3::ZERO);
        let meet = |poses: (_, _)| {
            let motion = way.motion(self.scene.space.dt);
            way.handle
                .work(|car| other.work(|other| car.meets(other, poses.into(), motion))?)?
        };
        let found = is_new
            .then(|| own.pose().zip(party.pose()))
            .flatten()
            .and_then(meet);
        for met in found.iter().flatten() {
            if self.start(way, [&own, &party], met) {
                return;
            }
        }
    }

    /// Holds two cars apart if they overlap where a crash has cut the shapes of one.
    pub fn prop(&mut self, handles: [&CarHandle; 2]) -> Option<()> {
        let [own, other] =
            handles.map(|it| it.read(|car| car.party().filter(|_| car.takes_pulses())));
        let parties = [own?, other?];
        let [own, other] = &parties;
        (own.id != other.id && self.crashes.needs_prop([own, other])).then_some(())?;
        let poses = [own.pose()?, other.pose()?];
        let overlap = handles[0]
            .work(|car| handles[1].work(|other| car.overlap_with(other.hull()?, poses))?)??;
        (own.collides_with(other) && !own.is_excepted_with(other)).then_some(())?;
        self.crashes
            .prop(&parties, handles.map(|it| Some(it.alarm.car())), overlap);
        Some(())
    }

    /// Against all but `cars`, or against `only` one body.
    pub fn against_others(&mut self, way: Way, only: Option<&Party>, cars: &[(&CarHandle, Vec3)]) {
        let is_new = |own: &Party| only.is_none_or(|it| !self.crashes.has([own, it], Vec3::ZERO));
        let Some(own) = way.party().filter(is_new) else {
            return;
        };
        let (mut shift, mut motion) = (-own.down() * LIFT, way.motion(self.scene.space.dt));
        let mut past = Vec::from_iter(
            cars.iter()
                .filter_map(|it| Some(it.0.read(Car::party)?.rid)),
        );
        for _ in 0..MOST_PASSED {
            let found = self.sweeper.sweep(&own, [shift, motion], &past);
            if found.is_empty() {
                return;
            }
            for met in found {
                let other = Party::found(met.rid, met.object_id, self.scene.space);
                let wanted = other
                    .as_ref()
                    .filter(|it| only.is_none_or(|only| only.id == it.id));
                if wanted.is_some_and(|other| self.start(way, [&own, other], &met)) {
                    return;
                }
                // The floor and a wall may be one body, so the sweep slides along scenery.
                if only.is_none() && other.is_some_and(|it| it.node.is_none()) {
                    motion -= met.normal * motion.dot(met.normal).min(0.0);
                    shift += met.normal * LIFT / 2.0;
                } else {
                    past.push(met.rid);
                }
            }
        }
    }

    /// Returns whether a crash has begun.
    fn start(&mut self, Way { handle, push, .. }: Way, parties: [&Party; 2], met: &Met) -> bool {
        let starting = Starting {
            handle,
            parties,
            met,
            push,
        };
        let is_new = !self.crashes.has(parties, met.normal);
        let crash = is_new.then(|| starting.start(self.crashes, self.sweeper, self.scene));
        let Some(crash) = crash.flatten() else {
            return false;
        };
        self.signals
            .extend(crash.entries.iter().cloned().map(Entering::Entered));
        self.crashes.begin(crash);
        true
    }
}

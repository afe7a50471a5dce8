//! The pulses that are under way, with the bodies that they push.

use std::collections::BTreeMap;

use crushform_core::contact::Motion;
use crushform_core::pulse::{self, Backing, Body, Prop, Pulse};
use crushform_core::wreck::Overlap;
use glam::Vec3;
use godot::prelude::*;

use super::scene::Scene;
use crate::physics::pulse::{Entering, Entry, Party, Sweeper};
use crate::world::car::Car;
use crate::world::handle::CarHandle;

type Cars = BTreeMap<InstanceId, CarHandle>;

pub struct Crash {
    pub pulse: Pulse,
    /// The first is always a car.
    pub parties: [Party; 2],
    pub cars: [Option<InstanceId>; 2],
    /// The contact signals that it has begun.
    pub entries: Vec<Entry>,
}

impl Crash {
    fn is_between(&self, [one, other]: [&Party; 2]) -> bool {
        let ids = self.parties.each_ref().map(|it| it.id);
        ids == [one.id, other.id] || ids == [other.id, one.id]
    }
}

struct Running {
    crash: Crash,
    number: u64,
    /// Where its two are among this tick's bodies.
    places: [usize; 2],
}

#[derive(Default)]
pub struct Crashes {
    running: Vec<Running>,
    /// Each body that is in a crash, as it is in this tick.
    parties: Vec<Party>,
    bodies: Vec<Body>,
    /// By each party's id.
    places: BTreeMap<u64, usize>,
    /// For each of them, the places of its crashes among those that are running.
    crashes_of: Vec<Vec<usize>>,
    /// Those of this tick, each with the cars that it holds apart.
    props: Vec<(Prop, [Option<InstanceId>; 2])>,
    begun: u64,
}

impl Crashes {
    pub fn cars(&self) -> impl Iterator<Item = InstanceId> {
        self.running.iter().flat_map(|it| it.crash.cars).flatten()
    }

    pub fn get(&self, index: usize) -> Option<(&Crash, [Body; 2])> {
        let running = self.running.get(index)?;
        Some((&running.crash, running.places.map(|it| self.bodies[it])))
    }

    /// Whether two bodies are in a crash already. All scenery that faces one way counts as one.
    pub fn has(&self, [own, other]: [&Party; 2], normal: Vec3) -> bool {
        self.crashes_of(own).any(|crash| match other.node {
            Some(_) => crash.is_between([own, other]),
            None => crash.parties[0].id == own.id && crash.pulse.covers_scenery(normal),
        })
    }

    pub fn includes(&self, party: &Party) -> bool {
        self.crashes_of(party).next().is_some()
    }

    fn crashes_of(&self, party: &Party) -> impl Iterator<Item = &Crash> {
        let places = self.places.get(&party.id).map(|it| &self.crashes_of[*it]);
        places
            .into_iter()
            .flatten()
            .map(|it| &self.running[*it].crash)
    }

    /// Whether the shapes of one of two cars are cut, and no pulse keeps the two apart.
    pub fn needs_prop(&self, parties: [&Party; 2]) -> bool {
        let holds = |it: &Crash| it.is_between(parties) && !it.pulse.is_adrift();
        parties.iter().any(|it| self.includes(it)) && !self.crashes_of(parties[0]).any(holds)
    }

    pub fn prop(&mut self, parties: &[Party; 2], cars: [Option<InstanceId>; 2], overlap: Overlap) {
        let crashes = self.running.iter_mut().map(|it| &mut it.crash);
        for crash in crashes.filter(|it| it.is_between(parties.each_ref())) {
            crash.pulse.note_overlap(overlap.depth);
        }
        if let Some(places) = self.places_of(parties) {
            (self.props).push((Prop::new(places, overlap, &self.bodies), cars));
        }
    }

    /// A body as the crashes of this tick have left it. `None` if it has left the world.
    pub fn body_of(&self, party: &Party) -> Option<Body> {
        let known = self.places.get(&party.id);
        known.map_or_else(|| party.read(), |it| Some(self.bodies[*it]))
    }

    pub fn begin(&mut self, crash: Crash) {
        self.begun += 1;
        if let Some(places) = self.places_of(&crash.parties) {
            let number = self.begun;
            self.run(Running {
                crash,
                number,
                places,
            });
        }
    }

    fn run(&mut self, running: Running) {
        for place in running.places {
            self.crashes_of[place].push(self.running.len());
        }
        self.running.push(running);
    }

    /// Reads what the last step did, and ends the crashes whose bodies have gone or parted.
    pub fn follow(&mut self, scene: &Scene, sweeper: &mut Sweeper, signals: &mut Vec<Entering>) {
        self.parties.clear();
        self.bodies.clear();
        self.props.clear();
        self.places.clear();
        self.crashes_of.clear();
        for mut running in std::mem::take(&mut self.running) {
            match self.follow_one(&mut running, scene, sweeper) {
                Some(()) => self.run(running),
                None => signals.extend(running.crash.entries.into_iter().map(Entering::Exited)),
            }
        }
        for Running { crash, places, .. } in &mut self.running {
            let mut pair = places.map(|it| self.bodies[it]);
            crash.pulse.take_up(&mut pair);
            [self.bodies[places[0]], self.bodies[places[1]]] = pair;
            let overlap = crash.pulse.scenery(&pair[0]).and_then(|scenery| {
                let poses = pair.map(|it| it.pose);
                (scene.cars.get(&crash.cars[0]?)?).work(|car| car.overlap_with(&scenery, poses))?
            });
            if let Some(overlap) = overlap {
                crash.pulse.note_overlap(overlap.depth);
                (self.props).push((Prop::new(*places, overlap, &self.bodies), crash.cars));
            }
        }
    }

    /// Gives the cars this tick's blows and slides.
    pub fn feed(&mut self, scene: &Scene) {
        for Running { crash, places, .. } in &mut self.running {
            let mut loads = crash.pulse.take_loads(&places.map(|it| self.bodies[it]));
            each_car(crash.cars, scene.cars, |side, car| {
                loads[side]
                    .take()
                    .into_iter()
                    .for_each(|it| car.take_load(it));
            });
        }
    }

    pub fn push(&mut self, cars: &Cars, dt: f32, signals: &mut Vec<Entering>) {
        if self.running.is_empty() {
            return;
        }
        for Running { crash, .. } in &mut self.running {
            each_car(crash.cars, cars, |side, car| {
                car.tell_dent(&mut crash.pulse, side)
            });
        }
        let mut pulses = Vec::from_iter(
            self.running
                .iter_mut()
                .map(|it| (&mut it.crash.pulse, it.places)),
        );
        let (props, propped): (Vec<_>, Vec<_>) = self.props.drain(..).unzip();
        pulse::push(&mut pulses, &props, &mut self.bodies, dt);
        for (party, body) in self.parties.iter().zip(&self.bodies) {
            party.set_velocities(&body.motion);
        }
        for (prop, ids) in props.iter().zip(propped) {
            each_car(ids, cars, |side, car| {
                car.was_pushed(&self.bodies[prop.places[side]].motion)
            });
        }
        self.running.retain_mut(|Running { crash, places, .. }| {
            let mut are_ready = true;
            each_car(crash.cars, cars, |side, car| {
                car.was_pushed(&self.bodies[places[side]].motion);
                are_ready &= car.are_shapes_ready();
            });
            let is_over = crash.pulse.is_over(are_ready);
            if is_over {
                signals.extend(crash.entries.drain(..).map(Entering::Exited));
            }
            !is_over
        });
    }

    /// Tells the cars how their shapes must give way, and how much of their dents to show.
    pub fn tell(&self, cars: &Cars, dt: f32) {
        for id in self.cars() {
            cars.get(&id).and_then(|it| it.work(Car::forget_orders));
        }
        for Running { crash, number, .. } in &self.running {
            each_car(crash.cars, cars, |side, car| {
                car.give_way(&crash.pulse, side, *number, dt)
            });
        }
    }

    fn follow_one(
        &mut self,
        running: &mut Running,
        scene: &Scene,
        sweeper: &mut Sweeper,
    ) -> Option<()> {
        let (
            Crash {
                pulse,
                parties,
                cars,
                ..
            },
            dt,
        ) = (&mut running.crash, scene.space.dt);
        let is_there = |id: &InstanceId| {
            scene
                .cars
                .get(id)
                .and_then(|it| it.work(|car| car.takes_pulses()))
        };
        cars.iter()
            .flatten()
            .all(|id| is_there(id) == Some(true))
            .then_some(())?;
        running.places = self.places_of(parties)?;
        let mut pair = running.places.map(|it| self.bodies[it]);
        if cars[1].is_none() {
            hold_if_backed(&mut pair[1], parties.each_ref(), pulse.inward(1), sweeper);
        }
        let written = [0, 1].map(|it| {
            parties[it]
                .written_velocity()
                .unwrap_or(pair[it].motion.linear_velocity)
        });
        pulse.follow(&mut pair, written, dt).then_some(())?;
        let is_held_up =
            parties[1].node.is_some() || sweeper.meets_any(parties[0].rid, pulse.footholds());
        [
            self.bodies[running.places[0]],
            self.bodies[running.places[1]],
        ] = pair;
        is_held_up.then_some(())
    }

    fn places_of(&mut self, parties: &[Party; 2]) -> Option<[usize; 2]> {
        let mut place_of = |party: &Party| {
            if !self.places.contains_key(&party.id) {
                self.bodies.push(party.read()?);
                self.places.insert(party.id, self.parties.len());
                self.parties.push(party.clone());
                self.crashes_of.push(Vec::new());
            }
            self.places.get(&party.id).copied()
        };
        Some([place_of(&parties[0])?, place_of(&parties[1])?])
    }
}

/// A crate that stands against a wall is as good as the wall. `body` is the second party's.
pub fn hold_if_backed(
    body: &mut Body,
    [car, loose]: [&Party; 2],
    push: Vec3,
    sweeper: &mut Sweeper,
) {
    if body.motion.is_dynamic() && sweeper.is_backed(loose, car, push, Backing::REACH) {
        body.motion = Motion::FIXED;
    }
}

fn each_car(ids: [Option<InstanceId>; 2], cars: &Cars, mut edit: impl FnMut(usize, &mut Car)) {
    for (side, id) in ids.into_iter().enumerate() {
        id.and_then(|id| cars.get(&id)?.work(|car| edit(side, car)));
    }
}

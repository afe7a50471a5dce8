//! What the phases of a physics tick do to one car.

use crushform_core::Bounds;
use crushform_core::contact::{Sensed, Solved, Work, estimated_mass};
use crushform_core::sync::{Record, Touch};
use crushform_core::{Damage, Event};
use glam::{Affine3A, Vec3};

use super::state::Car;
use crate::engine::convert::ToCore;
use crate::engine::counters;
use crate::physics::collision::Collision;
use crate::physics::contacts::{CarBody, Sensor, node_of};
use crate::physics::space::Space;

/// How long a car is still before it goes without ticks, in seconds. It outlasts the pause that ends
/// a crash or a slide. Raising it keeps cars awake for longer.
const STILL_SECONDS: f32 = 0.3;
/// How far from a car's box its wheels and the weather can matter, in metres.
const REACH: f32 = 0.6;

impl Car {
    /// Notes how the car has moved, and feels for what has blocked it if a script moves it.
    pub fn feel(&mut self, space: &mut Space) {
        let (senses, to_world) = (&mut self.senses, self.model.to_world());
        let expected = std::mem::replace(&mut senses.tick, space.tick) + 1;
        if space.tick > expected {
            senses.sensor.iter_mut().for_each(|it| it.resume());
            senses.surroundings.resume();
            if let Some(collision) = &mut self.followers.collision {
                collision.pass((space.tick - expected) as f32 * space.dt);
            }
        }
        senses.still_seconds += space.dt;
        if std::mem::replace(&mut senses.to_world, to_world) != to_world {
            senses.still_seconds = 0.0;
        }
        let is_gone = |it: &mut Sensor| !(it.body.is_instance_valid() && it.body.is_inside_tree());
        if self.model.has_stand_in() && senses.sensor.take_if(is_gone).is_some() {
            self.model.is_stale = true;
        }
        if let Some(sensor) = &mut senses.sensor {
            sensor.feel(&self.model, to_world, space);
        }
    }

    /// Tells the other cars what they must know of this one.
    pub fn introduce(&self, space: &mut Space) {
        if let Some((body, lattice)) = self.model.contact_body.zip(self.damage.lattice()) {
            let mass = Some(self.options.mass).filter(|mass| *mass > 0.0);
            let mass = mass.unwrap_or_else(|| estimated_mass(lattice.layout().skin()));
            let collision =
                (self.followers.collision.as_ref()).filter(|_| !self.model.has_stand_in());
            let car = CarBody {
                car: self.alarm.car(),
                dents: self.settings.dents.enabled,
                mass,
                real: self.senses.sensor.as_ref().and_then(Sensor::real_motion),
                hull: collision.and_then(Collision::whole_hull),
            };
            space.cars.insert(body, car);
        }
    }

    /// Reads the last step's contacts, and what dirties, wets or dries the car.
    pub fn sense(&mut self, space: &mut Space) -> Sensed {
        let Some(lattice) = self.damage.lattice().filter(|_| self.is_authority()) else {
            return Sensed::default();
        };
        let (senses, model) = (&mut self.senses, &self.model);
        let mut sensed = std::mem::take(&mut self.crashing.sensed);
        if let Some(sensor) = &mut senses.sensor {
            sensor.sense(model, space, &mut sensed);
        }
        let body = || match &senses.sensor {
            Some(sensor) => sensor.body.clone().upcast(),
            None => model.body.clone(),
        };
        senses.surroundings.spray.is_unseen = self.display.is_unseen;
        sensed.soilings =
            (senses.surroundings).tick(body, senses.to_world, lattice, &self.settings.dirt, space);
        sensed
    }

    /// Probes what hit the car, and makes the events.
    pub fn plan(&mut self, sensed: Sensed, dt: f32) -> Option<Work> {
        let mut hull = Vec::new();
        if sensed.has_contacts() {
            self.catch_up(true);
            hull.clone_from(&self.model.hull);
        }
        let lattice = self.damage.lattice().filter(|_| self.is_authority())?;
        let panel_at =
            &mut |point, direction| self.model.panel_for_contact(lattice, point, direction);
        Some((self.senses.collisions).plan(sensed, (lattice, &hull), &self.settings, panel_at, dt))
    }

    /// A job for any thread. The car has no damage until [`Self::conclude`] is given its result.
    pub fn solver(&mut self, work: Work) -> impl FnOnce() -> Option<(Damage, Solved)> + use<> {
        let (mut damage, settings) = (self.damage.edit().take(), self.settings.clone());
        move || {
            let solved = counters::solving(work.event_count(), || {
                Some(work.solve(damage.as_mut()?, &settings))
            });
            damage.zip(solved)
        }
    }

    /// Ends the tick's crashes and slides.
    pub fn conclude(&mut self, damage: Option<Damage>, solved: Solved) {
        if damage.is_some() {
            *self.damage.edit() = damage;
        }
        let outcome = self.senses.collisions.conclude(solved);
        for event in &outcome.applied {
            self.publish(&Record::Event(event.clone()));
            self.note(event);
        }
        let to_world = self.senses.to_world;
        for it in outcome.reports.crashes {
            let crash = Touch::Crash(it.point, it.direction, it.amount);
            self.report(crash.placed(to_world), node_of(it.collider));
        }
        for it in outcome.reports.dents {
            let dent = Touch::Dent(it.point, it.direction, it.amount);
            self.report(dent.placed(to_world), node_of(it.collider));
        }
        for it in outcome.rubs {
            let scrape = Touch::Scrape(it.patch.center(), it.normal, it.velocity);
            self.report(scrape.placed(to_world), node_of(it.collider));
        }
        self.crashing.deepened = outcome.deepened;
        self.crashing.is_breaking_due |= outcome.applied.iter().any(Event::reshapes);
    }

    /// Whether ticks would do nothing to it, for as long as it is not moved or touched.
    pub fn can_sleep(&self) -> bool {
        let senses = &self.senses;
        let senses_nothing = || {
            senses.surroundings.is_idle() && senses.sensor.as_ref().is_none_or(|it| it.is_idle())
        };
        senses.still_seconds >= STILL_SECONDS
            && self.followers.collision.as_ref().is_none_or(Collision::is_idle)
            && !(self.followers.parts.are_swinging || self.breakup.is_swinging)
            && (!self.is_authority() || self.damage.get().is_none() || senses_nothing())
            // A sleeping car is woken by its deformer's being moved.
            && !self.deformer.is_set_as_top_level()
    }

    /// From its frame to the world, as of its last tick.
    pub fn pose_in_tick(&self) -> Affine3A {
        self.senses.to_world
    }

    pub fn stay_awake(&mut self) {
        self.senses.still_seconds = 0.0;
    }

    pub fn is_disturbed(&self) -> bool {
        let sensor = self.senses.sensor.as_ref();
        self.is_authority() && sensor.is_some_and(|it| it.is_disturbed())
    }

    /// The box in the world that the car has passed through since the last tick.
    pub fn swept(&self) -> Bounds {
        let reach = self.reach();
        let step = self.model.body.get_global_position().core()
            - Vec3::from(self.senses.to_world.translation);
        reach.union(Bounds::centered(reach.center() + step, reach.size()))
    }

    /// The box in the world, as of the last tick, outside which nothing can affect the car.
    pub fn reach(&self) -> Bounds {
        let skin = self.damage.lattice().map(|it| it.layout().skin());
        let boxes = skin.into_iter().chain(self.model.hull_bounds());
        let bounds = boxes.reduce(Bounds::union).unwrap_or_default();
        bounds.grown(REACH).transformed(self.senses.to_world)
    }
}

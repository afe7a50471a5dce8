//! What the phases of a physics tick do to one car.

use crushform_core::Bounds;
use crushform_core::contact::{Sensed, Solved, Work, estimated_mass};
use crushform_core::sync::{Record, Touch};
use crushform_core::{Damage, Event};

use glam::Vec3;

use super::state::Car;
use crate::engine::convert::ToCore;
use crate::engine::counters;
use crate::physics::collision::Collision;
use crate::physics::contacts::{Colliders, Sensor, Strikes, node_of};
use crate::physics::space::{CarBody, Space};

/// How long a car is still before it goes without ticks, in seconds. It outlasts the pause that ends
/// a crash or a slide. Raising it keeps cars awake for longer.
const STILL_SECONDS: f32 = 0.3;
/// How far from a car's box its wheels and the weather can matter, in metres.
const REACH: f32 = 0.6;

impl Car {
    /// Notes how the car has moved, and feels for what has blocked it if a script moves it.
    pub(in crate::world) fn feel(
        &mut self,
        space: &mut Space,
        shared: (&mut Colliders, &mut Strikes),
    ) {
        let senses = &mut self.senses;
        let missed = space
            .tick
            .saturating_sub(std::mem::replace(&mut senses.tick, space.tick) + 1);
        if missed > 0 {
            senses.sensor.iter_mut().for_each(|it| it.resume());
            senses.surroundings.resume();
            self.followers
                .collision
                .iter_mut()
                .for_each(|it| it.age += missed as f32 * space.dt);
        }
        let to_world = self.model.to_world();
        let has_moved = std::mem::replace(&mut senses.to_world, to_world) != to_world;
        senses.still_seconds = if has_moved {
            0.0
        } else {
            senses.still_seconds + space.dt
        };
        let is_gone = |it: &mut Sensor| !(it.body.is_instance_valid() && it.body.is_inside_tree());
        if self.model.has_stand_in() && senses.sensor.take_if(is_gone).is_some() {
            self.model.is_stale = true;
        }
        senses
            .sensor
            .iter_mut()
            .for_each(|it| it.feel(&self.model, to_world, space, (shared.0, shared.1)));
    }

    /// Tells the other cars what they must know of this one.
    pub(in crate::world) fn introduce(&self, space: &mut Space) {
        if let Some((body, lattice)) = self.model.contact_body.zip(self.damage.lattice()) {
            let mass = Some(self.options.mass).filter(|mass| *mass > 0.0);
            let mass = mass.unwrap_or_else(|| estimated_mass(lattice.layout().skin()));
            space.cars.insert(
                body,
                CarBody {
                    car: self.alarm.car(),
                    dents: self.settings.dents.enabled,
                    mass,
                    real: self.senses.sensor.as_ref().and_then(Sensor::real_motion),
                },
            );
        }
    }

    /// Reads the last step's contacts, and what dirties, wets or dries the car.
    pub(in crate::world) fn sense(
        &mut self,
        space: &mut Space,
        shared: (&mut Colliders, &mut Strikes),
    ) -> Sensed {
        let Some(lattice) = self.damage.lattice().filter(|_| self.is_authority()) else {
            return Sensed::default();
        };
        let (senses, model) = (&mut self.senses, &self.model);
        let sensed = senses
            .sensor
            .as_mut()
            .map(|it| it.sense(model, space, shared));
        let body = (senses.sensor.as_ref())
            .map_or_else(|| model.body.clone(), |it| it.body.clone().upcast());
        let mut sensed = sensed.unwrap_or_default();
        sensed.soilings =
            (senses.surroundings).tick(&body, senses.to_world, lattice, &self.settings.dirt, space);
        sensed
    }

    /// Probes what hit the car, and makes the events.
    pub(in crate::world) fn plan(&mut self, sensed: Sensed, dt: f32) -> Option<Work> {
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
    pub(in crate::world) fn solver(
        &mut self,
        work: Work,
    ) -> impl FnOnce() -> Option<(Damage, Solved)> + use<> {
        let (mut damage, settings) = (self.damage.edit().take(), self.settings.clone());
        move || {
            let solved = counters::solving(work.event_count(), || {
                Some(work.solve(damage.as_mut()?, &settings))
            });
            damage.zip(solved)
        }
    }

    /// Ends the tick's crashes and slides. Returns whether the dents have changed.
    pub(in crate::world) fn conclude(&mut self, damage: Option<Damage>, solved: Solved) -> bool {
        if damage.is_some() {
            *self.damage.edit() = damage;
        }
        let outcome = self.senses.collisions.conclude(solved, &self.settings);
        for event in &outcome.applied {
            self.publish(&Record::Event(event.clone()));
            self.note(event);
        }
        let to_world = self.senses.to_world;
        for it in outcome.reports {
            let dent = Touch::Dent(it.point, it.direction, it.depth);
            self.report(dent.placed(to_world), node_of(it.collider));
        }
        for it in outcome.rubs {
            let scrape = Touch::Scrape(it.patch.center(), it.normal, it.velocity);
            self.report(scrape.placed(to_world), node_of(it.collider));
        }
        outcome.applied.iter().any(Event::reshapes)
    }

    /// Shapes change just before a step. At any other time, Godot Physics would tell an area that
    /// the body has left it.
    pub(in crate::world) fn fit_shapes(&mut self, dt: f32) {
        let collision = &mut self.followers.collision;
        if !(self.followers.is_dented && self.options.deform_collision) {
            *collision = None;
        } else if collision.is_none() {
            *collision = self.model.body.clone().try_cast().ok().map(Collision::new);
        }
        if let Some((collision, lattice)) = collision.as_mut().zip(self.damage.lattice()) {
            collision.tick(lattice, self.model.scale, dt);
        }
    }

    /// Whether ticks would do nothing to it, for as long as it is not moved or touched.
    pub(in crate::world) fn can_sleep(&self) -> bool {
        let senses = &self.senses;
        let senses_nothing = || {
            senses.surroundings.is_idle() && senses.sensor.as_ref().is_none_or(|it| it.is_idle())
        };
        senses.still_seconds >= STILL_SECONDS
            && self.followers.collision.as_ref().is_none_or(Collision::is_idle)
            && !self.followers.parts.are_swinging
            && (!self.is_authority() || self.damage.get().is_none() || senses_nothing())
            // A sleeping car is woken by its deformer's being moved.
            && !self.deformer.is_set_as_top_level()
    }

    pub(in crate::world) fn stay_awake(&mut self) {
        self.senses.still_seconds = 0.0;
    }

    pub(in crate::world) fn is_disturbed(&self) -> bool {
        let sensor = self.senses.sensor.as_ref();
        self.is_authority() && sensor.is_some_and(|it| it.is_disturbed())
    }

    /// The box in the world that the car has passed through since the last tick.
    pub(in crate::world) fn swept(&self) -> Bounds {
        let reach = self.reach();
        let step = self.model.body.get_global_position().core()
            - Vec3::from(self.senses.to_world.translation);
        reach.union(Bounds::centered(reach.center() + step, reach.size()))
    }

    /// The box in the world, as of the last tick, outside which nothing can affect the car.
    pub(in crate::world) fn reach(&self) -> Bounds {
        let skin = self.damage.lattice().map(|it| it.layout().skin());
        let bounds = skin
            .into_iter()
            .chain(self.model.hull_bounds())
            .reduce(Bounds::union);
        bounds
            .unwrap_or_default()
            .grown(REACH)
            .transformed(self.senses.to_world)
    }
}

//! Decides what each car must be swept against in this tick.

use std::collections::BTreeSet;

use crushform_core::Bounds;
use crushform_core::pulse::near_pairs;
use crushform_core::turns::Few;
use glam::Vec3;

use super::sweeping::{Sweeping, Way};
use crate::world::car::{Car, Scout};
use crate::world::handle::CarHandle;

/// Bodies that close more slowly than this, in metres a second, are not looked at.
const LEAST_CLOSING: f32 = 1.0;
/// Cars within this distance of a car's way, in metres, may be met in a sweep of it.
const BESIDE: f32 = 0.5;

pub struct Looking<'a, 'b> {
    sweeping: Sweeping<'a, 'b>,
    scouts: Few<(&'a CarHandle, Scout)>,
}

impl<'a, 'b> Looking<'a, 'b> {
    pub fn new(sweeping: Sweeping<'a, 'b>, awake: &'a [CarHandle]) -> Self {
        let mut scouts = Few::with_capacity(awake.len());
        for handle in awake {
            let scout = handle.work(|car| car.scout(sweeping.sweeper, sweeping.scene.space));
            scouts.extend(scout.flatten().map(|it| (handle, it)));
        }
        Self { sweeping, scouts }
    }

    pub fn look(&mut self) {
        self.look_ahead_of_each();
        self.look_between_cars();
        self.look_for_rammers();
        self.look_behind_the_pushed();
        self.look_beside_the_cut();
    }

    fn look_ahead_of_each(&mut self) {
        for &(handle, scout) in self.scouts.iter().filter(|it| it.1.is_near) {
            let cars = self.cars_in(scout.swept.grown(BESIDE));
            (self.sweeping).against_others(Way::new(handle, scout.velocity), None, &cars);
        }
    }

    fn look_between_cars(&mut self) {
        let is_moving = |it: &&(&CarHandle, Scout)| it.1.velocity.length() > LEAST_CLOSING / 2.0;
        if !self.scouts.iter().any(|it| is_moving(&it)) {
            return;
        }
        let boxes: Vec<Bounds> = self.scouts.iter().map(|it| it.1.swept).collect();
        let of_awake = near_pairs(&boxes).into_iter().map(|pair| {
            let [(one, a), (other, b)] = pair.map(|it| self.scouts[it]);
            ([one, other], a.velocity - b.velocity)
        });
        let with_sleepers = self
            .scouts
            .iter()
            .filter(is_moving)
            .flat_map(|&(handle, scout)| {
                let sleepers = self.sweeping.scene.sleepers_in(scout.swept);
                sleepers.map(move |sleeper| ([handle, sleeper], scout.velocity))
            });
        let pairs = of_awake
            .chain(with_sleepers)
            .filter(|it| it.1.length() > LEAST_CLOSING);
        for ([one, other], velocity) in Vec::from_iter(pairs) {
            // The one that looks is one whose shapes give way, and that physics moves if either is.
            let fitness = |it: &CarHandle| it.read(|car| (car.can_give_way(), car.is_dynamic()));
            match fitness(one) >= fitness(other) {
                true => self.sweeping.against_car(Way::new(one, velocity), other),
                false => self.sweeping.against_car(Way::new(other, -velocity), one),
            }
        }
    }

    fn look_for_rammers(&mut self) {
        let scene = &mut self.sweeping.scene;
        scene.rammers.tick(scene.space.dt);
        let fast = scene
            .rammers
            .fast
            .values()
            .map(|it| (it.party.clone(), it.velocity, it.swept));
        for (rammer, velocity, swept) in Vec::from_iter(fast) {
            for (handle, own) in self.cars_in(swept) {
                if own.distance(velocity) > LEAST_CLOSING {
                    let cars = self.cars_in(
                        handle
                            .read(Car::reach)
                            .grown(own.distance(velocity) * self.sweeping.scene.space.dt),
                    );
                    (self.sweeping).against_others(
                        Way::new(handle, own - velocity),
                        Some(&rammer),
                        &cars,
                    );
                }
            }
        }
    }

    /// A car that is rammed is crushed by what stands behind it too, before it has any speed.
    fn look_behind_the_pushed(&mut self) {
        let (cars, dt) = (self.sweeping.scene.cars, self.sweeping.scene.space.dt);
        // A crash that begins here is looked at in its turn.
        for (index, side) in (0..).flat_map(|index| [(index, 0), (index, 1)]) {
            let Some((crash, bodies)) = self.sweeping.crashes.get(index) else {
                return;
            };
            let handle = crash.cars[side].and_then(|id| cars.get(&id));
            let push = crash.pulse.push_on(side, &bodies, dt);
            let Some((handle, push)) = handle.zip(push) else {
                continue;
            };
            let speed = bodies[side]
                .motion
                .linear_velocity
                .dot(push.direction)
                .max(0.0)
                + push.gain;
            let way = Way {
                handle,
                velocity: push.direction * speed,
                push: Some(push),
            };
            let near = self.cars_in(handle.read(Car::reach).grown(speed * dt));
            self.sweeping.against_others(way, None, &near);
            near.iter()
                .for_each(|(other, _)| self.sweeping.against_car(way, other));
        }
    }

    /// The engine does not see the part of a car's shapes that a crash has cut away.
    fn look_beside_the_cut(&mut self) {
        let (cut, cars) = (
            BTreeSet::from_iter(self.sweeping.crashes.cars()),
            self.sweeping.scene.cars,
        );
        for (id, handle) in cut.iter().filter_map(|id| Some((id, cars.get(id)?))) {
            for (other, _) in self.cars_in(handle.read(Car::reach)) {
                if other.alarm.car() > *id || !cut.contains(&other.alarm.car()) {
                    self.sweeping.prop([handle, other]);
                }
            }
        }
    }

    /// The cars that reach into a box, with their velocities.
    fn cars_in(&self, bounds: Bounds) -> Vec<(&'a CarHandle, Vec3)> {
        let is_in =
            |it: &&(&CarHandle, Scout)| it.1.swept.intersection(bounds).size().min_element() >= 0.0;
        let awake = self
            .scouts
            .iter()
            .filter(is_in)
            .map(|it| (it.0, it.1.velocity));
        let asleep = self
            .sweeping
            .scene
            .sleepers_in(bounds)
            .map(|it| (it, Vec3::ZERO));
        awake.chain(asleep).collect()
    }
}

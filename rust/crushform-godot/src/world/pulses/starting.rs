//! Begins the pulse of a car that is about to touch something, if that is a crash.

use crushform_core::pulse::{Approach, Backing, Pulse, Push};

use super::crashes::{Crash, Crashes, hold_if_backed};
use super::scene::Scene;
use crate::physics::pulse::{Entry, Met, Party, Sweeper};
use crate::world::car::Car;
use crate::world::handle::CarHandle;

/// A body that a script moves counts as coming at a car above this speed, in metres a second.
const COMING: f32 = 0.5;

pub struct Starting<'a> {
    pub handle: &'a CarHandle,
    /// The car, and what it has met.
    pub parties: [&'a Party; 2],
    pub met: &'a Met,
    pub push: Option<Push>,
}

impl Starting<'_> {
    pub fn start(
        &self,
        crashes: &Crashes,
        sweeper: &mut Sweeper,
        scene: &mut Scene,
    ) -> Option<Crash> {
        let ([own, other], met) = (self.parties, self.met);
        let handles = [Some(self.handle), scene.car_on(other)];
        let mut approach = self.approach(crashes, scene)?;
        if handles[1].is_none() {
            hold_if_backed(&mut approach.bodies[1], self.parties, -met.normal, sweeper);
        }
        let may_crush =
            |car: &Car| approach.may_crush(car.kilograms(scene.space), &car.settings.dents);
        (self.handle.read(may_crush) && own.collides_with(other)).then_some(())?;
        // A player is light, though the engine lets nothing push it.
        handles[1]
            .map_or(!other.is_character(), |it| it.read(Car::takes_pulses))
            .then_some(())?;
        // The engine's sweeps heed exceptions, but cars are swept against each other without it.
        (handles[1].is_none() || !own.is_excepted_with(other)).then_some(())?;
        if other.node.is_some() {
            approach.boxes[1] =
                Some(handles[1].map_or_else(|| other.bounds(), |it| it.read(Car::shape_bounds))?);
        }
        (!self.is_scripted_push(&approach, sweeper)).then_some(())?;
        let pulse = self.pulse(&approach, handles[1], scene)?;
        let [a, b] = met.shapes;
        let entries = [
            Entry::new([own, other], [a, b]),
            Entry::new([other, own], [b, a]),
        ];
        for handle in handles.into_iter().flatten() {
            handle.work(Car::begin_pulse);
        }
        Some(Crash {
            pulse,
            parties: self.parties.map(Party::clone),
            cars: handles.map(|it| Some(it?.alarm.car())),
            entries: entries.into_iter().flatten().collect(),
        })
    }

    /// The second's box is left out, since it takes time to find.
    fn approach(&self, crashes: &Crashes, scene: &Scene) -> Option<Approach> {
        let ([own, other], met) = (self.parties, self.met);
        let bodies = [crashes.body_of(own)?, crashes.body_of(other)?];
        // What a pulse has done to a car is real.
        let real_of = |side: usize, handle: &CarHandle| match crashes.includes(self.parties[side]) {
            true => bodies[side].motion.linear_velocity,
            false => handle.read(Car::real_velocity),
        };
        let of_car = scene.car_on(other).map(|it| real_of(1, it));
        let of_rammer = || Some(scene.rammers.fast.get(&other.instance()?)?.real);
        let others = of_car
            .or_else(of_rammer)
            .unwrap_or(bodies[1].motion.linear_velocity);
        Some(Approach {
            bodies,
            ids: [own.id, other.id],
            real: [real_of(0, self.handle), others],
            boxes: [Some(self.handle.read(Car::shape_bounds)?), None],
            touches: met.touches.clone(),
            normal: met.normal,
            offset: met.offset,
            down: own.down(),
            push: self
                .push
                .filter(|it| Backing::resists(met.normal, it.direction)),
            dt: scene.space.dt,
        })
    }

    /// A character stops where it is blocked, and a kinematic body that pins a car is a press.
    /// Those have rules of their own.
    fn is_scripted_push(&self, approach: &Approach, sweeper: &mut Sweeper) -> bool {
        [(0, -approach.normal), (1, approach.normal)]
            .into_iter()
            .any(|(side, onward)| {
                let (motion, [own, other]) = (
                    approach.bodies[side].motion,
                    [side, 1 - side].map(|it| self.parties[it]),
                );
                let is_coming = !motion.is_dynamic() && motion.linear_velocity.dot(onward) > COMING;
                is_coming
                    && (own.is_character()
                        || Backing::resists(-approach.down, onward)
                        || sweeper.is_backed(other, own, onward, Backing::PRESS_REACH))
            })
    }

    fn pulse(
        &self,
        approach: &Approach,
        second: Option<&CarHandle>,
        scene: &mut Scene,
    ) -> Option<Pulse> {
        let ([own, other], space) = (self.parties, &mut *scene.space);
        let mut cast = own.caster(other, approach.touching(0), space)?;
        (!approach.is_kerb(&mut cast)).then_some(())?;
        let surfaces = own.surfaces(other);
        self.handle.work(|car| {
            let first = car.dentable(approach, 0, cast, space)?;
            let Some(second) = second else {
                return approach.begin(first, None, surfaces);
            };
            let cast = other.caster(own, approach.touching(1), space)?;
            second.work(|car| {
                approach.begin(
                    first,
                    Some(car.dentable(approach, 1, cast, space)?),
                    surfaces,
                )
            })?
        })?
    }
}

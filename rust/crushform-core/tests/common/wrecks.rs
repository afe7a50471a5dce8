//! Random events of every kind, and what they leave of a car.

use crushform_core::dirt::{Spray, Wheel};
use crushform_core::{
    Crash, Crush, DirtKind, Event, Footprint, Impact, Mark, Point, Profile, Scrape, Soiling,
};
use glam::{Vec3, Vec4};
use proptest::prelude::RngExt;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRng};

use super::{Car, SIZE};

pub fn is_thorough() -> bool {
    std::env::var_os("CRUSHFORM_THOROUGH").is_some()
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let seed = [seed.to_le_bytes(); 4];
        Self(TestRng::from_seed(
            RngAlgorithm::ChaCha,
            seed.as_flattened(),
        ))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.random::<u32>() as usize % end
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.0.random::<f32>() * (high - low)
    }

    fn direction(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(-1.0, 1.0))).normalize_or(Vec3::X)
    }

    /// Anything but a repair, a wash or a refit.
    pub fn event(&mut self, car: &Car) -> Event {
        let outward = self.direction();
        let point = outward / outward.abs().max_element() * car.body.max;
        let (kind, amount) = (DirtKind::ALL[self.below(4)], self.between(0.05, 0.5));
        let velocity = self.direction() * self.between(2.0, 30.0);
        let (lattice, round) = (car.damage.lattice(), Footprint::round(0.3));
        match self.below(40) {
            0 => Event::Crush(Crush::new(point * (1.0 - amount), -outward)),
            1 => Event::Dirt(Soiling::dose(kind, amount / 7.0 - 0.05).unwrap()),
            2..4 => Event::Mark(Mark {
                id: self.below(24) as u32 * 0x0765_4321,
                stage: 1 + self.below(8) as u8,
                point: Point::new(point),
            }),
            4..8 => Event::Dirt(Soiling::splash(kind, point, 1.0, amount).unwrap()),
            8..18 => {
                Event::Scrape(Scrape::at(lattice, &car.settings, point, velocity, 0.1).unwrap())
            }
            18..22 => {
                let speed = amount * 40.0;
                Event::Crash(Crash::round(
                    &car.settings.dents,
                    point,
                    -outward,
                    speed,
                    0.0,
                ))
            }
            _ => Event::Impact(Impact::new(point, -outward, amount, round)),
        }
    }
}

impl Car {
    /// With few nodes, so that a test can afford many.
    pub fn coarse() -> Self {
        let profile = Profile {
            cell_size: 0.6,
            ..Profile::default()
        };
        Self::new(SIZE, profile)
    }

    pub fn batter(&mut self, dice: &mut Dice, events: usize) {
        for _ in 0..events {
            let event = dice.event(self);
            self.damage.apply(&self.settings, &event);
        }
    }

    /// What its wheels throw in each tick of a drive over every kind of ground at once.
    pub fn throws(&self, ticks: usize) -> Vec<Vec<Event>> {
        let wheels = Wheel::under(self.body, |_| Vec3::Z * 20.0).map(|wheel| Wheel {
            ground: Vec4::ONE,
            ..wheel
        });
        let mut spray = Spray::default();
        let mut tick = || spray.tick(&wheels, &[], &self.settings.dirt, 1.0 / 60.0);
        (0..ticks)
            .map(|_| tick().into_iter().map(Event::Dirt).collect())
            .collect()
    }
}

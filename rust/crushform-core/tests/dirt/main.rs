//! Dirt from scripts, wheels and weather.

#[path = "../common/mod.rs"]
mod common;
mod throws;
mod volumes;

use common::{Car, DOOR, NOSE, from_hex};
use crushform_core::DirtKind::{self, Dust, Mud, Snow, Wet};
use crushform_core::dirt::{Exposure, Pool, Puddle, Spray, Weather, Wheel};
use crushform_core::sync::Record;
use crushform_core::{Bounds, Event, Soiling, snapshot};
use glam::{Affine3A, Vec3, Vec4};

/// The ground is 0.2 m under the body.
const GROUND: f32 = -0.8;
const SILL: Vec3 = Vec3::new(0.9, -0.55, 0.6);
const TAIL: Vec3 = Vec3::new(0.0, -0.4, -2.2);
const BONNET: Vec3 = Vec3::new(0.5, 0.1, 1.2);
const ROOF: Vec3 = Vec3::new(0.6, 0.6, 0.0);

struct Drive {
    car: Car,
    spray: Spray,
    weather: Weather,
    hertz: f32,
    events: Vec<Event>,
}

impl Drive {
    fn new() -> Self {
        Self {
            car: Car::sedan(),
            spray: Spray::default(),
            weather: Weather::default(),
            hertz: 60.0,
            events: Vec::new(),
        }
    }

    fn over(kind: DirtKind, metres: f32, speed: f32) -> Self {
        let mut drive = Self::new();
        drive.run(
            metres / speed.abs(),
            &wheels(kind, speed),
            &Exposure::default(),
        );
        drive.wait(0.5);
        drive
    }

    fn apply(&mut self, soilings: impl IntoIterator<Item = Soiling>) {
        for event in soilings.into_iter().map(Event::Dirt) {
            self.car.damage.apply(&self.car.settings, &event);
            self.events.push(event);
        }
    }

    fn run(&mut self, seconds: f32, wheels: &[Wheel], exposure: &Exposure) {
        let (rates, dt) = (self.car.settings.dirt, 1.0 / self.hertz);
        for _ in 0..(seconds * self.hertz).round() as u32 {
            let throws = self.spray.tick(wheels, &exposure.puddles, &rates, dt);
            self.apply(throws);
            let weather = self
                .weather
                .tick(exposure, self.car.damage.lattice(), &rates, dt);
            self.apply(weather);
        }
    }

    fn wait(&mut self, seconds: f32) {
        self.run(seconds, &[], &Exposure::default());
    }

    fn at(&self, point: Vec3, kind: DirtKind) -> f32 {
        self.car.damage.lattice().dirt_at(point)[kind as usize]
    }
}

fn wheels(kind: DirtKind, speed: f32) -> [Wheel; 4] {
    [(0.78, 1.35), (-0.78, 1.35), (0.78, -1.35), (-0.78, -1.35)].map(|(x, z)| Wheel {
        contact: Vec3::new(x, GROUND, z),
        radius: 0.33,
        velocity: Vec3::Z * speed,
        spin: Vec3::ZERO,
        ground: Vec4::AXES[kind as usize],
    })
}

fn puddle(id: u64, center: Vec3, size: Vec3, is_round: bool) -> Puddle {
    Puddle {
        id: (id, 0),
        pool: Pool::new(Bounds::centered(center, size), Affine3A::IDENTITY, is_round),
        strength: 1.0,
    }
}

fn exposure(rain: f32, snowfall: f32, car_wash: f32, puddles: &[Puddle]) -> Exposure {
    let puddles = puddles.to_vec();
    Exposure {
        rain,
        snowfall,
        car_wash,
        puddles,
    }
}

#[track_caller]
fn assert_near(got: f32, expected: f32, within: f32) {
    assert!((got - expected).abs() <= within, "{got} is not {expected}");
}

#[test]
fn small_doses_add_up_and_a_huge_one_leaves_no_debt() {
    let mut drive = Drive::new();
    (0..1000).for_each(|_| drive.apply(Soiling::dose(Dust, 0.0001)));
    assert_near(drive.at(ROOF, Dust), 0.1, 0.001);
    drive.apply(Soiling::dose(Dust, f32::INFINITY));
    drive.apply(Soiling::dose(Dust, -0.25));
    assert_near(drive.at(ROOF, Dust), 0.75, 0.001);
}

#[test]
fn a_splash_fades_to_its_radius_and_the_smallest_still_shows() {
    let mut drive = Drive::new();
    drive.apply(Soiling::splash(Mud, DOOR, 1.0, 0.8));
    assert_near(drive.at(DOOR + Vec3::Z * 0.3, Mud), 0.8, 0.001);
    assert_near(drive.at(DOOR + Vec3::Z * 0.75, Mud), 0.4, 0.05);
    assert_eq!(drive.at(DOOR + Vec3::Z * 1.2, Mud), 0.0);
    drive.apply(Soiling::splash(Snow, NOSE, 0.001, 1.0));
    assert!(drive.at(NOSE, Snow) > 0.15);
}

#[test]
fn many_small_splashes_have_the_soft_edge_of_a_large_one() {
    let [many, one] = [500, 1].map(|count| {
        let mut drive = Drive::new();
        (0..count).for_each(|_| drive.apply(Soiling::splash(Mud, DOOR, 1.0, 0.5 / count as f32)));
        drive.at(DOOR + Vec3::Z * 0.85, Mud)
    });
    assert!(one > 0.05);
    assert_near(many, one, 0.005);
}

/// Every kind of event.
fn rally() -> Drive {
    let mut drive = Drive::over(Dust, 30.0, -8.0);
    let sliding = wheels(Mud, 12.0).map(|wheel| Wheel {
        velocity: Vec3::new(4.0, 0.0, 11.0),
        ..wheel
    });
    let water = [puddle(1, TAIL, Vec3::new(3.0, 0.5, 1.3), true)];
    drive.run(1.5, &sliding, &exposure(0.3, 1.0, 0.0, &water));
    drive.run(0.5, &wheels(Snow, 20.0), &Exposure::default());
    drive.apply(Soiling::splash(Mud, ROOF, 0.7, 0.6));
    drive.apply(Soiling::dose(Dust, -0.05));
    drive.wait(3.0);
    drive
}

/// The events are those that version 0.1.0 made of [`rally`]. A change to this value changes what a
/// recorded game replays. It must be the same on every platform.
#[test]
fn a_rally_has_the_pinned_hash() {
    let mut car = Car::sedan();
    for hex in include_str!("../../../../tests/fixtures/saves/v1/rally.txt").lines() {
        let Ok(Record::Event(event)) = snapshot::read_record(&from_hex(hex)) else {
            panic!("{hex} is no event");
        };
        car.damage.apply(&car.settings, &event);
    }
    assert_eq!(car.damage.lattice().hash(), 0x8a4d_5918_a5c3_768e);
}

#[test]
fn events_sent_as_bytes_rebuild_the_same_dirt_unless_dirt_is_off() {
    let original = rally();
    for (enabled, expected) in [(true, &original.car), (false, &Car::sedan())] {
        let mut copy = Car::sedan();
        copy.settings.dirt.enabled = enabled;
        copy.settings.dents.enabled = false;
        for event in &original.events {
            let bytes = postcard::to_allocvec(event).unwrap();
            copy.damage
                .apply(&copy.settings, &postcard::from_bytes(&bytes).unwrap());
        }
        assert!(copy.damage == expected.damage, "{enabled}");
    }
}

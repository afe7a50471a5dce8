//! How much dirt wheels throw, gathered into a few events a second.

use glam::{Vec3, Vec4};

use super::{Puddle, Rounding, Soiling, Throw};
use crate::dirt_layer::{fade, pay};
use crate::{Bounds, Direction, DirtSettings, Length, Point};

/// A tyre throws nothing up to the first speed, and all that it can from the second, in m/s.
const CRAWL: f32 = 1.5;
const FULL_SPEED: f32 = 10.0;
/// A body that seems to move faster, in m/s, was put somewhere else.
const TELEPORT: f32 = 150.0;
/// How much faster than the ground a tyre that has lost all grip turns, in m/s.
const FULL_SPIN: f32 = 10.0;
/// A puddle throws as much as wet ground of this strength.
const PUDDLE_STRENGTH: f32 = 5.0;
/// A tyre this near to water, in metres, is in it.
const PUDDLE_REACH: f32 = 0.05;
/// The seconds between batches grow from the first to the second as the wheels throw a full coat,
/// since more dirt shows less on a dirty car. Fewer would dirty more smoothly, and cost more time,
/// bytes and uploads.
const SECONDS_BETWEEN_BATCHES: [f32; 2] = [0.2, 1.0];
/// More wheels than this take longer over a batch, and no more bytes a second.
const WHEELS_IN_A_BATCH: f32 = 4.0;
/// A wheel that is still throwing waits until it has this much, since the thin edge of less
/// would round to nothing.
const WORTH_THROWING: f32 = 0.03;

/// A wheel on the ground during one tick, in the body's frame.
#[derive(Clone, Copy, Debug)]
pub struct Wheel {
    pub contact: Vec3,
    pub radius: f32,
    /// Of the hub over the ground.
    pub velocity: Vec3,
    /// Along the way that it drives: 0 long with full grip, and 1 with none.
    pub spin: Vec3,
    /// The ground's strength in each [`DirtKind`](super::DirtKind).
    pub ground: Vec4,
}

impl Wheel {
    /// One that neither moves nor spins, on clean ground.
    pub fn still(contact: Vec3, radius: f32) -> Self {
        Self {
            contact,
            radius,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            ground: Vec4::ZERO,
        }
    }

    /// Stand-ins with which a body that has no wheels splashes through puddles.
    pub fn under(skin: Bounds, velocity_at: impl Fn(Vec3) -> Vec3) -> [Self; 4] {
        let (size, floor) = (skin.size(), skin.center().with_y(skin.min.y));
        [(-0.4, -0.3), (-0.4, 0.3), (0.4, -0.3), (0.4, 0.3)].map(|(x, z)| {
            let contact = floor + size * Vec3::new(x, 0.0, z);
            Self {
                contact,
                radius: size.y / 4.0,
                velocity: velocity_at(contact),
                spin: Vec3::ZERO,
                ground: Vec4::ZERO,
            }
        })
    }

    /// Whether the ground under it matters.
    pub fn can_throw(&self) -> bool {
        (CRAWL..TELEPORT).contains(&self.travel().length())
    }

    fn travel(&self) -> Vec3 {
        (self.velocity + self.spin * FULL_SPIN).with_y(0.0)
    }

    /// Each kind, in a second.
    fn output(&self, puddles: &[Puddle], rates: &DirtSettings) -> Vec4 {
        let water = puddles
            .iter()
            .filter(|puddle| puddle.pool.gauge()(self.contact) <= PUDDLE_REACH)
            .fold(0.0, |most, puddle| puddle.strength.max(most));
        let per_metre = self.ground.max(Vec4::W * water * PUDDLE_STRENGTH)
            * Vec4::new(
                rates.dust_rate,
                rates.mud_rate,
                rates.snow_rate,
                rates.wet_rate,
            );
        let speed = self.travel().length();
        per_metre * speed * (1.0 - fade(speed, CRAWL, FULL_SPEED))
    }
}

/// What one wheel has thrown one way since its last event.
#[derive(Debug)]
struct Load {
    wheel: Wheel,
    heading: Vec3,
    owed: [f32; 4],
    /// What its events have held so far.
    landed: Vec4,
    rounding: Rounding,
    has_grown: bool,
}

#[derive(Debug, Default)]
pub struct Spray {
    /// No camera sees the body, so it takes the longest time between batches.
    pub is_unseen: bool,
    loads: Vec<Load>,
    seconds: f32,
}

impl Spray {
    /// Whether all that was thrown has landed.
    pub fn is_idle(&self) -> bool {
        self.loads.is_empty()
    }

    /// Call it every tick, with the wheels that touch the ground.
    pub fn tick(
        &mut self,
        wheels: &[Wheel],
        puddles: &[Puddle],
        rates: &DirtSettings,
        dt: f32,
    ) -> Vec<Soiling> {
        let mut is_throwing = false;
        for wheel in wheels.iter().filter(|wheel| wheel.can_throw()) {
            let thrown = wheel.output(puddles, rates) * dt;
            if thrown.max_element() > 0.0 {
                self.gather(wheel, thrown);
                is_throwing = true;
            }
        }
        if self.loads.is_empty() {
            return Vec::new();
        }
        self.seconds += dt;
        let batches = (self.loads.len() as f32 / WHEELS_IN_A_BATCH).max(1.0);
        let ([least, most], coats) = (SECONDS_BETWEEN_BATCHES, self.loads.iter().map(Load::coat));
        let coat = coats.fold(f32::from(is_throwing), f32::min);
        let patience = if self.is_unseen { 1.0 } else { coat };
        if self.seconds < (least + (most - least) * patience) * batches {
            return Vec::new();
        }
        self.seconds = 0.0;
        let throws = self.loads.iter_mut().filter_map(Load::throw).collect();
        self.loads
            .retain_mut(|load| std::mem::take(&mut load.has_grown));
        throws
    }

    fn gather(&mut self, wheel: &Wheel, thrown: Vec4) {
        let heading = wheel.travel().normalize();
        let same = self.loads.iter_mut().find(|load| {
            (load.wheel.contact - wheel.contact).with_y(0.0).length() <= wheel.radius
                && load.heading.dot(heading) > 0.0
        });
        if let Some(load) = same {
            load.wheel = *wheel;
            load.heading += heading * thrown.max_element();
            load.owed = (Vec4::from_array(load.owed) + thrown).to_array();
            load.has_grown = true;
        } else {
            self.loads.push(Load {
                wheel: *wheel,
                heading: heading * thrown.max_element(),
                owed: thrown.to_array(),
                landed: Vec4::ZERO,
                rounding: Rounding::default(),
                has_grown: true,
            });
        }
    }
}

impl Load {
    /// How much has landed, of the newest kind that is worth throwing.
    fn coat(&self) -> f32 {
        let is_due = Vec4::from_array(self.owed).cmpge(Vec4::splat(WORTH_THROWING));
        Vec4::select(is_due, self.landed, Vec4::splat(self.landed.max_element())).min_element()
    }

    fn throw(&mut self) -> Option<Soiling> {
        if self.has_grown && self.owed.iter().all(|&owed| owed < WORTH_THROWING) {
            return None;
        }
        self.landed += Vec4::from_array(self.owed);
        let throw = Throw {
            contact: Point::new(self.wheel.contact),
            radius: Length::new(self.wheel.radius),
            heading: Direction::new(self.heading),
            amounts: self.owed.each_mut().map(pay),
            rounding: self.rounding.advance(),
        };
        // Enough to know the wheel by, and too little to steer its next throw.
        self.heading = self.heading.normalize_or_zero() * 1e-6;
        (throw.amounts != [0; 4]).then_some(Soiling::Throw(throw))
    }
}

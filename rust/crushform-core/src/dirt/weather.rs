//! Rain, snowfall, standing water, car washes and drying, gathered into one event a second.

use glam::Vec4;

use super::{Puddle, Soiling};
use crate::dirt_layer::pay;
use crate::{DirtSettings, Lattice};

/// Dust, mud, snow and wet gained each second, at a strength of 1.
const RAIN: Vec4 = Vec4::new(-0.02, 0.0, 0.0, 0.25);
const SNOWFALL: Vec4 = Vec4::new(0.0, 0.0, 0.05, 0.0);
const CAR_WASH: Vec4 = Vec4::new(-0.4, -0.4, -0.4, 1.0);
/// Wet gained each second under water.
const SOAKING: f32 = 2.0;
const SECONDS_BETWEEN_EVENTS: f32 = 1.0;

/// The volumes that a body is in. Of several of one kind, the strongest counts.
#[derive(Clone, Debug, Default)]
pub struct Exposure {
    pub rain: f32,
    pub snowfall: f32,
    pub car_wash: f32,
    pub puddles: Vec<Puddle>,
}

#[derive(Debug, Default)]
pub struct Weather {
    owed: [f32; 4],
    /// Each puddle as it last lay, and the wet that it owes.
    soaks: Vec<(Puddle, f32)>,
    /// Since something began to be owed. 0 while nothing is.
    seconds: f32,
}

impl Weather {
    /// Whether no weather acts on the body, and it has nothing left to dry.
    pub fn is_idle(&self) -> bool {
        self.seconds == 0.0
    }

    /// Call it every tick.
    pub fn tick(
        &mut self,
        exposure: &Exposure,
        lattice: &Lattice,
        rates: &DirtSettings,
        dt: f32,
    ) -> Option<Soiling> {
        let mut gain =
            RAIN * exposure.rain + SNOWFALL * exposure.snowfall + CAR_WASH * exposure.car_wash;
        if gain.w == 0.0 && lattice.dirt.is_wet() {
            gain.w = -rates.dry_rate;
        }
        if gain == Vec4::ZERO && exposure.puddles.is_empty() && self.seconds == 0.0 {
            return None;
        }
        self.owed = (Vec4::from_array(self.owed) + gain * dt).to_array();
        exposure
            .puddles
            .iter()
            .for_each(|puddle| self.soak(puddle, dt));
        self.seconds += dt;
        if self.seconds < SECONDS_BETWEEN_EVENTS {
            return None;
        }
        self.seconds = 0.0;
        let coat = self.owed.each_mut().map(pay);
        // An event has room for two.
        let mut soaks = std::mem::take(&mut self.soaks);
        soaks.sort_by(|a, b| b.1.total_cmp(&a.1));
        let pools = [0, 1].map(|i| {
            soaks
                .get_mut(i)
                .map(|(puddle, owed)| (puddle.pool, pay(owed)))
        });
        (coat != [0; 4] || pools[0].is_some()).then_some(Soiling::Weather { coat, pools })
    }

    fn soak(&mut self, puddle: &Puddle, dt: f32) {
        let wet = SOAKING * puddle.strength * dt;
        match self.soaks.iter_mut().find(|soak| soak.0.id == puddle.id) {
            Some(soak) => *soak = (*puddle, soak.1 + wet),
            None => self.soaks.push((*puddle, wet)),
        }
    }
}

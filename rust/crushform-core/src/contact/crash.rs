//! Summing blows into crashes. One crash spans several ticks and contact points, and the depth
//! law applies to its total energy.

use glam::Vec3;

use super::bodies::SAME_FACE;
use super::probe::{MAX_NARROWNESS, probe};
use super::report::{Report, Reporting};
use super::{Blow, Target};
use crate::{Crash, Impact, Layout, Settings};

/// A collider's blows belong to one crash until there is a pause this long, in seconds.
const LONGEST_PAUSE: f32 = 0.1;
/// A crash is pressed in again only when it has deepened by this share.
const LEAST_GROWTH: f32 = 0.01;

/// A dent shallower than this, in metres, is not worth a crash's sound.
const LEAST_REPORTED: f32 = 0.001;

/// The signals that are due at the end of a tick.
#[derive(Debug, Default)]
pub struct Reports {
    pub crashes: Vec<Report>,
    pub dents: Vec<Report>,
}

/// The impact that one blow adds to its crash.
#[derive(Debug)]
pub struct Deepening {
    pub crash: Crash,
    collider: u64,
    slot: usize,
}

impl Deepening {
    /// `depth` is what it added.
    pub fn report(&self, depth: f32) -> Report {
        Report {
            collider: self.collider,
            point: self.crash.impact.point(),
            direction: self.crash.impact.direction(),
            amount: depth,
        }
    }
}

#[derive(Debug, Default)]
struct OpenCrash {
    collider: u64,
    /// Of a blow from scenery, or through a loose body from whatever stands behind that.
    scenery_direction: Option<Vec3>,
    pause: f32,
    sunk: f32,
    closing_speed: f32,
    speed_squared: f32,
    /// The sum of its blows' shoves.
    shove: f32,
    /// `speed_squared`, with each blow's part scaled by its narrowness.
    focused_speed_squared: f32,
    /// What the law has given so far.
    depth: f32,
    /// The barrier speed that its events have told of.
    told_speed: f32,
    crashed: Reporting,
    dented: Reporting,
}

/// The crashes that a body is in.
#[derive(Debug, Default)]
pub struct Crashes {
    open: Vec<OpenCrash>,
}

impl Crashes {
    /// Adds a blow, in the body's frame, to its crash. Apply the impact that this returns, and
    /// [`Self::record`] it before the tick ends.
    pub fn absorb(
        &mut self,
        blow: &Blow,
        target: &mut Target,
        layout: &Layout,
        settings: &Settings,
    ) -> Option<Deepening> {
        let known = self.open.iter().position(|crash| crash.includes(blow));
        let slot = known.unwrap_or_else(|| {
            self.open.push(OpenCrash {
                collider: blow.collider,
                scenery_direction: blow.is_scenery.then_some(blow.direction),
                ..OpenCrash::default()
            });
            self.open.len() - 1
        });
        let open = &mut self.open[slot];
        let before = open.told_speed;
        let impact = open.deepen(blow, target, layout, settings);
        let (speed, least) = (open.speed_squared.sqrt(), settings.dents.min_impact_speed);
        if open.closing_speed >= least && open.focused_speed_squared > least * least {
            let report = Report {
                collider: blow.collider,
                point: blow.point,
                direction: blow.direction,
                amount: speed,
            };
            open.crashed.note(report, |_| speed);
        }
        let impact = impact.filter(|_| settings.dents.enabled)?;
        open.told_speed = speed;
        Some(Deepening {
            crash: Crash::new(impact, [before, speed]),
            collider: blow.collider,
            slot,
        })
    }

    /// Notes the depth that an impact added.
    pub fn record(&mut self, deepening: &Deepening, depth: f32) {
        let open = self.open.get_mut(deepening.slot);
        if let Some(open) = open.filter(|_| depth >= LEAST_REPORTED) {
            open.dented
                .note(deepening.report(depth), |before| before + depth);
        }
    }

    /// The crash with this collider goes on, though it has dealt no blow in this tick. Its signals
    /// are raised where the metal is by now, `sunk` in from where it was touched.
    pub fn keep_open(&mut self, collider: u64, sunk: f32) {
        let open = self.open.iter_mut().filter(|it| it.collider == collider);
        open.for_each(|it| (it.pause, it.sunk) = (0.0, sunk));
    }

    /// Ends a tick of `dt` seconds.
    pub fn end_tick(&mut self, dt: f32) -> Reports {
        let mut reports = Reports::default();
        self.open.retain_mut(|crash| {
            let sunk = crash.sunk;
            let on_metal = |it: Report| Report {
                point: it.point + it.direction * sunk,
                ..it
            };
            reports
                .crashes
                .extend(crash.crashed.end_tick(dt).map(on_metal));
            reports
                .dents
                .extend(crash.dented.end_tick(dt).map(on_metal));
            let is_open = crash.pause < LONGEST_PAUSE;
            crash.pause += dt;
            is_open
        });
        reports
    }
}

impl OpenCrash {
    fn includes(&self, blow: &Blow) -> bool {
        let is_same_wall =
            |direction: Vec3| blow.is_scenery && direction.dot(blow.direction) > SAME_FACE;
        self.collider == blow.collider || self.scenery_direction.is_some_and(is_same_wall)
    }

    /// The impact that takes the dent from the crash's old depth to its new one.
    fn deepen(
        &mut self,
        blow: &Blow,
        target: &mut Target,
        layout: &Layout,
        settings: &Settings,
    ) -> Option<Impact> {
        let dents = &settings.dents;
        self.pause = 0.0;
        if blow.shove > 0.0 {
            self.scenery_direction.get_or_insert(blow.direction);
        }
        // The wall that was behind a crate takes what is left of the same change of speed.
        let (speed_squared, more) = match self.shove > 0.0 && blow.is_scenery {
            true => (0.0, blow.speed_squared.sqrt()),
            false => (blow.speed_squared, blow.shove),
        };
        let (shove_before, shove) = (self.shove, self.shove + more);
        (self.shove, self.closing_speed) =
            (shove, self.closing_speed.max(blow.closing_speed).max(shove));
        // A body that loses some of its speed to something unseen has given up their product, whether
        // that is a wall or a loose mass. One that is shunted from rest is hit as by its twin.
        let lost = self.closing_speed * if blow.is_shared { 0.5 } else { 1.0 };
        let of_shove = |shove: f32| shove * shove.max(lost);
        // A script that sets a velocity every tick feeds energy in for ever. No crash is harder
        // than meeting a barrier at its fastest closing speed.
        let added = (speed_squared + of_shove(shove) - of_shove(shove_before))
            .min(self.closing_speed * self.closing_speed - self.speed_squared)
            .max(0.0);
        self.speed_squared += added;

        let before = self.focused_speed_squared;
        let focused = |narrowness: f32| before + added * narrowness * narrowness;
        let is_deeper = |depth: f32| depth > self.depth * (1.0 + LEAST_GROWTH);
        self.focused_speed_squared = focused(1.0);
        if self.closing_speed < dents.min_impact_speed
            || !is_deeper(dents.depth_at(focused(MAX_NARROWNESS).sqrt()))
        {
            return None;
        }
        let afresh = || probe(blow, focused(1.0).sqrt(), target, layout, dents);
        let Some(probed) = blow.probed.clone().or_else(afresh) else {
            self.speed_squared -= added;
            self.focused_speed_squared = before;
            return None;
        };
        self.focused_speed_squared = focused(probed.narrowness);
        let depth = dents.depth_at(self.focused_speed_squared.sqrt());
        if !is_deeper(depth) {
            return None;
        }
        // Impacts on one spot add as squares.
        let more = (depth * depth - self.depth * self.depth).sqrt();
        self.depth = depth;
        Some(Impact::new(
            probed.point,
            blow.direction,
            more,
            probed.footprint,
        ))
    }
}

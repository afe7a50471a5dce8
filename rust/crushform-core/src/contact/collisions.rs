//! Sums what a body senses into crashes and slides, and makes their events.

use glam::{Affine3A, Vec3};

use super::moved_panels::PanelContacts;
use super::{
    Blow, Contact, Crashes, Motion, Outcome, RayHit, Rub, Slides, Solved, Strike, Target, Work,
    estimate, rubs,
};
use crate::panels::Moved;
use crate::{Bounds, Crush, Lattice, Settings, Soiling};

/// The first point of one collider on the way from one point to another, in the body's frame.
pub type Caster = Box<dyn FnMut(Vec3, Vec3) -> Option<RayHit>>;

/// A blow, and the means to probe what dealt it.
pub struct Hit {
    blow: Blow,
    cast: Caster,
    /// How far the two bodies may have sunk into each other.
    overlap: f32,
}

/// What a crash pulse does to a body in one tick, in its frame.
pub struct Load {
    pub collider: u64,
    /// What its dent has yet to be made for. The collider has been probed already.
    pub blow: Option<Blow>,
    pub rub: Option<Rub>,
    /// How far the metal has been pushed in so far.
    pub sunk: f32,
}

/// What the last step did to the body, in its frame.
#[derive(Default)]
pub struct Sensed {
    /// From the ground and the weather, and not from contacts.
    pub soilings: Vec<Soiling>,
    pub crushes: Vec<Crush>,
    hits: Vec<Hit>,
    rubs: Vec<Rub>,
    /// The collider of each [`Load`], and how far it has sunk in.
    ongoing: Vec<(u64, f32)>,
}

impl Sensed {
    pub fn has_contacts(&self) -> bool {
        !(self.hits.is_empty() && self.crushes.is_empty() && self.rubs.is_empty())
    }

    /// Adds the blows of a step of `dt` seconds. `caster_of` is given a collider's id.
    pub fn add_blows(
        &mut self,
        blows: Vec<Blow>,
        to_frame: Affine3A,
        dt: f32,
        caster_of: impl Fn(u64) -> Option<Caster>,
    ) {
        self.hits.extend(blows.into_iter().filter_map(|blow| {
            Some(Hit {
                cast: caster_of(blow.collider)?,
                overlap: blow.closing_speed * dt,
                blow: blow.transformed(to_frame),
            })
        }));
    }

    pub fn add_load(&mut self, load: Load) {
        self.ongoing.push((load.collider, load.sunk));
        self.rubs.extend(load.rub);
        self.hits.extend(load.blow.map(|blow| Hit {
            blow,
            cast: Box::new(|_, _| None),
            overlap: 0.0,
        }));
    }

    /// Adds a strike on a body of this mass.
    pub fn add_strike(
        &mut self,
        strike: &Strike,
        mass: f32,
        to_world: Affine3A,
        dt: f32,
        caster: impl Fn() -> Caster,
    ) {
        let blows = estimate(&strike.body, mass, &strike.contacts, dt);
        self.add_blows(blows, to_world.inverse(), dt, |_| Some(caster()));
        self.add_rubs(&strike.body, &strike.contacts, to_world.inverse());
    }

    pub fn add_rubs(&mut self, body: &Motion, contacts: &[Contact], to_frame: Affine3A) {
        self.rubs.extend(rubs(body, contacts, to_frame));
    }
}

/// The crashes and slides that a body is in.
#[derive(Default)]
pub struct Collisions {
    crashes: Crashes,
    slides: Slides,
    on_panels: PanelContacts,
}

impl Collisions {
    /// Probes what hit the body, and makes the events. `panel_at` is given a contact's point and
    /// direction, and tells if that belongs somewhere else on the lattice.
    pub fn plan(
        &mut self,
        mut sensed: Sensed,
        (lattice, hull): (&Lattice, &[Bounds]),
        settings: &Settings,
        panel_at: &mut dyn FnMut(Vec3, Vec3) -> Option<Moved>,
        dt: f32,
    ) -> Work {
        let mut dents = Vec::new();
        for (collider, sunk) in sensed.ongoing {
            self.crashes.keep_open(collider, sunk);
        }
        for mut hit in sensed.hits {
            let panel = panel_at(hit.blow.point, hit.blow.direction);
            self.on_panels.take_blow(&mut hit.blow, panel);
            let to_rest = panel.map_or(Affine3A::IDENTITY, |panel| panel.to_rest);
            let from_rest = to_rest.inverse();
            let mut target = Target {
                // A moved panel's box stands in for the body's shapes.
                hull: (panel.as_ref()).map_or(hull, |it| std::slice::from_ref(&it.rest)),
                overlap: hit.overlap,
                cast: &mut |from, to| {
                    let met = (hit.cast)(
                        from_rest.transform_point3(from),
                        from_rest.transform_point3(to),
                    )?;
                    Some(met.transformed(to_rest))
                },
            };
            dents.extend((self.crashes).absorb(&hit.blow, &mut target, lattice.layout(), settings));
        }
        (sensed.rubs).retain(|rub| rub.velocity.length() > settings.paint.min_scrape_speed);
        for rub in &mut sensed.rubs {
            self.on_panels
                .take_rub(rub, panel_at(rub.patch.center(), rub.normal));
        }
        sensed.crushes.retain(|_| settings.dents.enabled);
        Work {
            soilings: sensed.soilings,
            crushes: sensed.crushes,
            dents,
            scrapes: self.slides.tick(&sensed.rubs, dt, settings),
            dt,
        }
    }

    /// Ends the tick.
    pub fn conclude(&mut self, solved: Solved) -> Outcome {
        let mut deepened = Vec::new();
        for (dent, depth) in solved.work.dents.iter().zip(solved.depths) {
            deepened.push(dent.report(depth));
            self.crashes.record(dent, depth);
        }
        let mut outcome = Outcome {
            applied: solved.applied,
            deepened,
            reports: self.crashes.end_tick(solved.work.dt),
            rubs: solved.work.scrapes.iter().map(|(_, rub)| *rub).collect(),
        };
        self.on_panels.bring_back(&mut outcome);
        outcome
    }
}

//! What each of a deformer's signals sets off. Scripts may run meanwhile, so no node is borrowed.

use std::cell::Cell;
use std::sync::Arc;

use crushform_core::effects::pool::Effect;
use crushform_core::effects::{Playing, Spray, lens_colour, smoke};
use crushform_core::model::Facing;
use glam::Vec3;
use godot::classes::{AudioStream, CharacterBody3D, PackedScene, RigidBody3D};
use godot::prelude::*;

use crate::effects::particles::{self, GLASS};
use crate::effects::sounds::{self, Mix};
use crate::effects::{paint_colour, pool};
use crate::engine::convert::{ToCore, ToEngine, colour};
use crate::world::{Car, CarHandle};

/// An effect that is turned on, with the user's replacement if there is one.
pub type Chosen<T> = Option<Option<Gd<T>>>;

/// The model's facing, with the revision that it was found at.
pub type KnownFacing = Arc<Cell<Option<(u64, Facing)>>>;

/// A CrushformEffects, with its properties as they are now.
pub struct Reactions {
    pub node: Gd<Node3D>,
    pub car: CarHandle,
    pub facing: KnownFacing,
    pub sparks: Chosen<PackedScene>,
    pub flakes: Chosen<PackedScene>,
    pub crumbs: Chosen<PackedScene>,
    pub smoke: Chosen<PackedScene>,
    pub impact_sound: Chosen<AudioStream>,
    pub scrape_sound: Chosen<AudioStream>,
    pub glass_sound: Chosen<AudioStream>,
    pub mix: Mix,
}

impl Reactions {
    pub fn crash(&self, at: Vec3, speed: f32) {
        let what = Playing::impact(speed);
        self.play(Effect::ImpactSound, &self.impact_sound, at, what);
    }

    pub fn dent(&self, at: Vec3, direction: Vec3, depth: f32) {
        if let Some(flakes) = Spray::flakes(at, direction, depth).filter(|_| self.flakes.is_some())
        {
            let paint = self.car.read(|car| paint_colour(&car.model));
            self.throw(Effect::Flakes, &self.flakes, flakes, paint);
        }
    }

    pub fn scrape(&self, at: Vec3, normal: Vec3, slide: Vec3, other: Option<Gd<Node>>) {
        match Spray::sparks(at, normal, slide, velocity_of(other)) {
            Some(sparks) => self.throw(Effect::Sparks, &self.sparks, sparks, Color::WHITE),
            None => stop_particles(Effect::Sparks, &self.node),
        }
        let what = Playing::scrape(slide.length());
        self.play(Effect::ScrapeSound, &self.scrape_sound, at, what);
    }

    pub fn break_pane(&self, at: Vec3, outward: Vec3, radius: f32) {
        let body = self.car.read(|car| car.model.contact_body);
        let carried = velocity_of(body.and_then(|it| Gd::try_from_instance_id(it).ok()));
        self.shatter(Spray::crumbs(at, outward, radius, carried), GLASS);
    }

    /// `position` is the lamp's at rest, in the body's space. A lamp that was loaded broken is silent.
    pub fn break_lamp(&self, position: Vec3, has_debris: bool) {
        let burst = |car: &mut Car| {
            let is_live = has_debris || car.have_parts_just_broken();
            let lattice = car.damage.lattice().filter(|_| is_live)?;
            let rest = car.model.scale * position;
            let ahead = (rest - lattice.layout().skin().center()).dot(self.facing_of(car).front);
            let at = car.model.to_world().transform_point3(rest);
            Some((Spray::lens(at), colour(lens_colour(ahead))))
        };
        if let Some((crumbs, tint)) = self.car.work(burst).flatten() {
            self.shatter(crumbs, tint);
        }
    }

    /// Makes the smoke match the dents. Returns false if it has to wait for an emitter.
    pub fn review_smoke(&self) -> bool {
        let placed = |car: &Car| {
            let lattice = car.damage.lattice().filter(|it| it.is_dented())?;
            Some((smoke(lattice, &self.facing_of(car))?, car.model.to_world()))
        };
        let due = self
            .smoke
            .as_ref()
            .zip(self.car.work(|car| placed(car)).flatten());
        let Some((scene, (smoke, to_world))) = due else {
            pool::discard(self.node.instance_id(), |it| it == Effect::Smoke);
            return true;
        };
        let pose = to_world.engine().translated_local(smoke.at.engine());
        let emitter = pool::borrow(Effect::Smoke, scene.as_ref(), &self.node, pose.origin);
        let look = scene.is_none().then_some(&smoke);
        emitter.map(|it| particles::smoke(it, pose, look)).is_some()
    }

    /// Reads the paint's texture now, so that the first crash does not wait for it.
    pub fn prepare(&self) {
        if self.flakes == Some(None) {
            self.car.work(|car| paint_colour(&car.model));
        }
    }

    fn shatter(&self, crumbs: Spray, tint: Color) {
        self.throw(Effect::Crumbs, &self.crumbs, crumbs, tint);
        let what = Playing::glass(crumbs.radius);
        self.play(Effect::GlassSound, &self.glass_sound, crumbs.at, what);
    }

    fn facing_of(&self, car: &Car) -> Facing {
        let known = self.facing.get().filter(|it| it.0 == car.model.revision);
        let facing = known.map_or_else(|| car.model.facing(), |it| it.1);
        self.facing.set(Some((car.model.revision, facing)));
        facing
    }

    fn throw(&self, effect: Effect, chosen: &Chosen<PackedScene>, spray: Spray, tint: Color) {
        if let Some(scene) = chosen.as_ref().filter(|_| self.node.is_visible_in_tree())
            && let Some(node) = pool::borrow(effect, scene.as_ref(), &self.node, spray.at.engine())
        {
            particles::spray(node, effect, &spray, scene.is_none().then_some(tint));
        }
    }

    fn play(&self, effect: Effect, chosen: &Chosen<AudioStream>, at: Vec3, what: Playing) {
        if let Some(stream) = chosen
            && let Some(player) = pool::borrow(effect, None, &self.node, at.engine())
        {
            sounds::play(player, at.engine(), what, stream.clone(), &self.mix);
        }
    }
}

pub fn end_scrape(node: &Gd<Node3D>) {
    stop_particles(Effect::Sparks, node);
    if let Some(player) = pool::stop(Effect::ScrapeSound, node.instance_id()) {
        sounds::stop(player);
    }
}

fn stop_particles(effect: Effect, node: &Gd<Node3D>) {
    if let Some(emitter) = pool::stop(effect, node.instance_id()) {
        particles::set_emitting(&emitter, false);
    }
}

fn velocity_of(body: Option<Gd<Node>>) -> Vec3 {
    let velocity = |body: Gd<Node>| match body.try_cast::<RigidBody3D>() {
        Ok(rigid) => Some(rigid.get_linear_velocity()),
        Err(other) => Some(other.try_cast::<CharacterBody3D>().ok()?.get_velocity()),
    };
    let found = body.and_then(velocity).filter(|it| it.is_finite());
    found.unwrap_or_default().core()
}

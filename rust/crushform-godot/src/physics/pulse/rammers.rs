//! Follows the heavy bodies with no deformer that move fast enough to crash into a car.

use std::collections::BTreeMap;

use crushform_core::Bounds;
use crushform_core::turns::Turns;
use glam::Vec3;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsBody3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::Party;
use crate::engine::convert::ToCore;
use crate::engine::transforms::frame_of;

/// How many slow bodies are checked in each tick, in turn. Raising it finds sooner one that a script
/// has launched among many, and costs every tick.
const CHECKED: usize = 4;
/// A slower body, in metres a second, or a lighter one, in kilograms, cannot crush a car.
const LEAST_SPEED: f32 = 3.0;
const LEAST_MASS: f32 = 40.0;

pub struct Rammer {
    pub party: Party,
    hull: Bounds,
    position: Vec3,
    pub velocity: Vec3,
    /// Its velocity as its last two positions tell it.
    pub real: Vec3,
    /// The box in the world that it passes through in the coming step.
    pub swept: Bounds,
}

#[derive(Default)]
pub struct Rammers {
    all: BTreeMap<InstanceId, Gd<PhysicsBody3D>>,
    turns: Turns<InstanceId>,
    /// Those that have just come, and are checked without waiting for their turn.
    new: Vec<InstanceId>,
    pub fast: BTreeMap<InstanceId, Rammer>,
}

impl Rammers {
    pub fn add(&mut self, body: Gd<PhysicsBody3D>) {
        self.new.push(body.instance_id());
        self.all.insert(body.instance_id(), body);
    }

    pub fn bodies(&self) -> impl Iterator<Item = Gd<PhysicsBody3D>> {
        self.all.values().cloned()
    }

    pub fn remove(&mut self, body: InstanceId) {
        self.all.remove(&body);
        self.fast.remove(&body);
    }

    pub fn tick(&mut self, dt: f32) {
        if self.all.is_empty() {
            return self.new.clear();
        }
        for id in self
            .new
            .drain(..)
            .chain(self.turns.next(&self.all, CHECKED))
        {
            let slow = self.all.get(&id).filter(|_| !self.fast.contains_key(&id));
            if let Some(rammer) = slow.and_then(Rammer::new) {
                self.fast.insert(id, rammer);
            }
        }
        self.fast.retain(|id, rammer| {
            let (node, velocity) = (&self.all[id], velocity_of(rammer.party.rid));
            let pose = frame_of(&node.clone().upcast()).core();
            let before = std::mem::replace(&mut rammer.position, pose.translation.into());
            let here = rammer.hull.transformed(pose);
            rammer.velocity = velocity;
            rammer.real = (rammer.position - before) / dt;
            rammer.swept = here.union(here.shifted(velocity * dt));
            velocity.length() >= LEAST_SPEED
        });
    }
}

impl Rammer {
    fn new(node: &Gd<PhysicsBody3D>) -> Option<Self> {
        let party = Party::of(node.clone());
        (velocity_of(party.rid).length() >= LEAST_SPEED && !party.is_character()).then_some(())?;
        let is_light = |it: Gd<RigidBody3D>| it.get_mass() < LEAST_MASS && !it.is_freeze_enabled();
        (!node.clone().try_cast().is_ok_and(is_light)).then_some(())?;
        Some(Self {
            hull: party.bounds()?,
            position: node.get_global_position().core(),
            velocity: Vec3::ZERO,
            real: Vec3::ZERO,
            swept: Bounds::default(),
            party,
        })
    }
}

fn velocity_of(body: Rid) -> Vec3 {
    let velocity = PhysicsServer3D::singleton().body_get_state(body, BodyState::LINEAR_VELOCITY);
    velocity
        .try_to::<Vector3>()
        .map_or(Vec3::ZERO, ToCore::core)
}

//! Finds where a body's wheels touch, and on what.

use crushform_core::dirt::{Stride, Wheel};
use glam::Vec3;
use godot::classes::{VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;

use super::tyre::Tyre;
use crate::engine::convert::ToCore;
use crate::physics::ground::Ground;
use crate::physics::space::Space;

/// Reports past this many between two ticks are dropped, so that a paused body hoards none.
const MOST_REPORTS: usize = 64;

#[derive(Default)]
pub struct Wheels {
    /// What scripts have reported since the last tick, each with its ground.
    reports: Vec<(Wheel, Option<Gd<Node>>)>,
    vehicle: Option<Gd<VehicleBody3D>>,
    tyres: Vec<Tyre>,
    /// One for each tyre, or none if the last tick did not need them.
    readings: Vec<Option<Reading>>,
}

impl Wheels {
    /// `contact` is in the body's frame.
    pub fn report(&mut self, contact: Vec3, radius: f32, ground: Option<Gd<Object>>) {
        if self.reports.len() < MOST_REPORTS {
            let ground = ground.and_then(|ground| ground.try_cast().ok());
            self.reports.push((Wheel::still(contact, radius), ground));
        }
    }

    pub(super) fn drop_reports(&mut self) {
        self.reports.clear();
        self.drop_readings();
    }

    /// Call it when wheels may have come or gone.
    pub fn find(&mut self, body: &Gd<Node3D>) {
        self.vehicle = body.clone().try_cast().ok();
        let children = body.get_children();
        let nodes = children.iter_shared().filter(|_| self.vehicle.is_some());
        let nodes = nodes.filter_map(|child| child.try_cast().ok());
        self.tyres = nodes.map(Tyre::new).collect();
        self.drop_readings();
    }

    /// Whether a wheel may throw any of the ground. While all is clean it looks under one wheel a
    /// tick, so dirt is noticed up to three ticks late.
    pub(super) fn may_throw(&mut self, space: &mut Space) -> bool {
        let turn = self.turn(space);
        let tyre = (self.tyres.get_mut(turn)).filter(|tyre| tyre.node.is_instance_valid());
        if let Some((tyre, vehicle)) = tyre.zip(self.vehicle.as_ref()) {
            tyre.look(vehicle, space);
        }
        !self.reports.is_empty() || self.tyres.iter().any(Tyre::is_on_dirt)
    }

    /// Has the next tick read every wheel. Call it in a tick that does not call [`Self::touching`].
    pub(super) fn drop_readings(&mut self) {
        self.readings.clear();
    }

    /// A vehicle's wheels that are on the ground are read in turn, one in each tick. Their velocities
    /// are this tick's.
    pub(super) fn touching(&mut self, step: &Stride, space: &mut Space) -> Vec<Wheel> {
        let reported = self.reports.drain(..).map(|(wheel, ground)| {
            Reading::new(wheel, step, space, |space| {
                Some(space.grounds.read(&ground.filter(Gd::is_instance_valid)?))
            })
        });
        let mut wheels = Vec::from_iter(reported.map(|it| it.rolling(step)));
        // A frozen vehicle's wheels keep the contacts that they last had. A sleeping one's throw
        // nothing.
        let Some(vehicle) =
            (self.vehicle.as_ref()).filter(|body| !body.is_sleeping() && !body.is_freeze_enabled())
        else {
            self.drop_readings();
            return wheels;
        };
        let turn = self.turn(space);
        self.readings.resize_with(self.tyres.len(), || None);
        for (index, (reading, tyre)) in self.readings.iter_mut().zip(&mut self.tyres).enumerate() {
            if index == turn || reading.is_none() {
                *reading = Reading::of(tyre, vehicle, step, space);
            }
        }
        wheels.extend(self.readings.iter().flatten().map(|it| it.rolling(step)));
        wheels
    }

    fn turn(&self, space: &Space) -> usize {
        space.tick as usize % self.tyres.len().max(1)
    }
}

/// A wheel with its ground, and the velocity of that ground in the world.
struct Reading {
    wheel: Wheel,
    drift: Vec3,
}

impl Reading {
    /// `None` unless the wheel touches the ground.
    fn of(
        tyre: &mut Tyre,
        vehicle: &Gd<VehicleBody3D>,
        step: &Stride,
        space: &mut Space,
    ) -> Option<Self> {
        (tyre.node.is_instance_valid() && tyre.node.is_in_contact()).then_some(())?;
        let hub = tyre.node.get_global_position().core() - Vec3::from(step.to_world.translation);
        let radius = tyre.node.get_radius();
        let wheel = Wheel {
            spin: spin_of(&tyre.node),
            ..Wheel::still(step.turned_to_frame(hub) - Vec3::Y * radius, radius)
        };
        Some(Self::new(wheel, step, space, |space| {
            tyre.ground(vehicle, space)
        }))
    }

    /// The ground is read only if the wheel may throw any of it.
    fn new(
        mut wheel: Wheel,
        step: &Stride,
        space: &mut Space,
        ground: impl FnOnce(&mut Space) -> Option<Ground>,
    ) -> Self {
        let mut drift = Vec3::ZERO;
        wheel.velocity = step.velocity_at(wheel.contact);
        if let Some(ground) = wheel.can_throw().then(|| ground(space)).flatten() {
            wheel.ground = ground.strengths;
            drift = ground.velocity_at(step.to_world.transform_point3(wheel.contact));
        }
        Self { wheel, drift }
    }

    fn rolling(&self, step: &Stride) -> Wheel {
        Wheel {
            velocity: step.velocity_at(self.wheel.contact) - step.turned_to_frame(self.drift),
            ..self.wheel
        }
    }
}

/// Godot turns a wheel at the speed of the ground, so only its lost grip tells that it spins.
fn spin_of(wheel: &Gd<VehicleWheel3D>) -> Vec3 {
    let force = wheel.get_engine_force();
    if force == 0.0 {
        return Vec3::ZERO;
    }
    Vec3::Z * force.signum() * (1.0 - wheel.get_skidinfo())
}

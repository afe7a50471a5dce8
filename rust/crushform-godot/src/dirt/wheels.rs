//! Finds where a body's wheels touch, and on what.

use crushform_core::dirt::Wheel;
use glam::{Vec3, Vec4};
use godot::classes::{
    PhysicsBody3D, PhysicsRayQueryParameters3D, PhysicsServer3D, VehicleBody3D, VehicleWheel3D,
};
use godot::prelude::*;

use super::{Step, ground};
use crate::convert::{ToCore, ToEngine};

/// Reports past this many between two ticks are dropped, so that a paused body hoards none.
const MOST_REPORTS: usize = 64;

#[derive(Default)]
pub struct Wheels {
    /// What scripts have reported since the last tick, each with its ground.
    reports: Vec<(Wheel, Option<Gd<Node>>)>,
}

impl Wheels {
    /// `contact` is in the body's frame.
    pub fn report(&mut self, contact: Vec3, radius: f32, ground: Option<Gd<Object>>) {
        if self.reports.len() < MOST_REPORTS {
            let ground = ground.and_then(|ground| ground.try_cast().ok());
            self.reports.push((still(contact, radius), ground));
        }
    }

    pub(super) fn drop_reports(&mut self) {
        self.reports.clear();
    }

    pub(super) fn touching(&mut self, body: &Gd<Node3D>, step: &Step) -> Vec<Wheel> {
        let mut wheels: Vec<Wheel> = (self.reports.drain(..))
            .map(|(wheel, ground)| rolling(wheel, step, || ground.filter(Gd::is_instance_valid)))
            .collect();
        // A frozen vehicle's wheels keep the contacts that they last had. A sleeping one's throw
        // nothing.
        if let Ok(vehicle) = body.clone().try_cast::<VehicleBody3D>()
            && !vehicle.is_sleeping()
            && !vehicle.is_freeze_enabled()
        {
            let children = vehicle.get_children();
            let nodes = children
                .iter_shared()
                .filter_map(|child| child.try_cast::<VehicleWheel3D>().ok());
            for node in nodes.filter(|node| node.is_in_contact()) {
                let hub = step.turned_to_frame(
                    (node.get_global_position() - body.get_global_position()).core(),
                );
                let wheel = Wheel {
                    spin: spin_of(&node),
                    ..still(hub - Vec3::Y * node.get_radius(), node.get_radius())
                };
                wheels.push(rolling(wheel, step, || ground_under(&node, &vehicle)));
            }
        }
        wheels
    }
}

fn still(contact: Vec3, radius: f32) -> Wheel {
    Wheel {
        contact,
        radius,
        velocity: Vec3::ZERO,
        spin: Vec3::ZERO,
        ground: Vec4::ZERO,
    }
}

/// Gives a wheel its velocity and, only if it may throw any dirt, its ground.
fn rolling(mut wheel: Wheel, step: &Step, ground: impl FnOnce() -> Option<Gd<Node>>) -> Wheel {
    wheel.velocity = step.velocity_at(wheel.contact);
    if let Some(ground) = wheel.can_throw().then(ground).flatten() {
        wheel.ground = ground::strengths(ground.clone());
        if wheel.ground != Vec4::ZERO {
            let contact = step.to_world.transform_point3(wheel.contact);
            wheel.velocity -=
                step.turned_to_frame(velocity_of(ground, contact).unwrap_or_default());
        }
    }
    wheel
}

/// A car parked on a ferry throws nothing.
fn velocity_of(ground: Gd<Node>, at: Vec3) -> Option<Vec3> {
    let ground = ground.try_cast::<PhysicsBody3D>().ok()?;
    let state = PhysicsServer3D::singleton().body_get_direct_state(ground.get_rid())?;
    let offset = at.engine() - state.get_transform().origin;
    Some(state.get_velocity_at_local_position(offset).core())
}

/// Godot turns a wheel at the speed of the ground, so only its lost grip tells that it spins.
fn spin_of(wheel: &Gd<VehicleWheel3D>) -> Vec3 {
    let force = wheel.get_engine_force();
    if force == 0.0 {
        return Vec3::ZERO;
    }
    Vec3::Z * force.signum() * (1.0 - wheel.get_skidinfo())
}

/// The wheel's own `get_contact_body` is null on CSG and GridMaps, and dangles once the ground is
/// freed, so this casts a ray.
fn ground_under(wheel: &Gd<VehicleWheel3D>, body: &Gd<VehicleBody3D>) -> Option<Gd<Node>> {
    let (contact, reach) = (wheel.get_contact_point(), wheel.get_contact_normal() * 0.02);
    let mut ray = PhysicsRayQueryParameters3D::create(contact + reach, contact - reach)?;
    ray.set_collision_mask(body.get_collision_mask());
    ray.set_exclude(&array![body.get_rid()]);
    let hit = body
        .get_world_3d()?
        .get_direct_space_state()?
        .intersect_ray(&ray);
    hit.get("collider")?.try_to().ok()
}

//! Reads a body's contacts from the physics server, whichever engine is behind it.

use crushform_core::Bounds;
use crushform_core::contact::{self, Blow, Contact, Motion, Rub};
use glam::{Affine3A, Mat3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::rays::Rays;
use super::reading;
use crate::convert::ToCore;

/// Contacts past this are lost without notice, and a triangle mesh alone can give 28.
const CONTACTS_REPORTED: i32 = 64;

/// The furthest that an engine moves a body out of an overlap in one step, in metres.
const MOST_PUSHED_OUT: f32 = 0.25;

/// The world just before a step. The contacts reported after the step belong to it.
pub struct Before {
    pub dt: f32,
    pub to_world: Affine3A,
    pub motion: Motion,
    /// The layers that can push the body.
    pub mask: u32,
    /// What already touched the body. Godot Physics misreports the velocities of these.
    pub touching: Vec<(Rid, Motion)>,
}

impl Before {
    /// Whether one step can have led from here to `now`. If not, something moved the body after it
    /// was noted, as a deferred respawn does, and its velocity is not known.
    fn leads_to(&self, now: &Motion) -> bool {
        let step = self
            .motion
            .linear_velocity
            .length()
            .max(now.linear_velocity.length())
            * self.dt;
        let stepped_from = now.center_of_mass - now.linear_velocity * self.dt;
        !now.is_dynamic()
            || stepped_from.distance(self.motion.center_of_mass) <= step + MOST_PUSHED_OUT
    }
}

pub struct Sensor {
    body: Gd<PhysicsBody3D>,
    rid: Rid,
    before: Option<Before>,
}

/// What the last step's contacts did, in the body's frame.
#[derive(Default)]
pub struct Sensed {
    pub hits: Vec<Hit>,
    pub rubs: Vec<Rub>,
}

/// A blow, and the means to probe what dealt it.
pub struct Hit {
    pub blow: Blow,
    pub rays: Rays,
    /// How far the two bodies may have sunk into each other.
    pub overlap: f32,
}

impl Sensor {
    pub fn new(body: Gd<PhysicsBody3D>) -> Self {
        Self {
            rid: body.get_rid(),
            body,
            before: None,
        }
    }

    /// Drops what it noted before the coming step.
    pub fn forget(&mut self) {
        self.before = None;
    }

    /// Call it late in every physics tick, with the transform from the body's frame to the world.
    pub fn tick(&mut self, hull: &[Bounds], to_world: Affine3A, dt: f32) -> Sensed {
        let mut server = PhysicsServer3D::singleton();
        let before = self.before.take();
        let Some(state) = server.body_get_direct_state(self.rid) else {
            return Sensed::default();
        };
        let mode = server.body_get_mode(self.rid);
        // A sleeping body keeps the contacts that it fell asleep with.
        let count = if is_dynamic(mode) && state.is_sleeping() {
            0
        } else {
            state.get_contact_count()
        };
        let mut touched = Vec::new();
        let mut sensed = Sensed::default();
        let mut motion = motion_of(&state, mode);
        if let Some(before) = before.as_ref().filter(|before| before.leads_to(&motion)) {
            let contacts: Vec<Contact> = (0..count)
                .filter_map(|i| reading::contact(&state, i, hull, before, &mut touched))
                .collect();
            sensed.rubs = contact::rubs(&before.motion, &contacts, before.to_world.inverse());
            for blow in contact::estimate(&before.motion, &contacts, before.dt) {
                let collider = touched
                    .iter()
                    .find(|touched| touched.collider.id == blow.collider);
                let rays = collider
                    .zip(state.get_space_state())
                    .map(|(collider, space)| Rays::new(space, self.rid, collider, before.to_world));
                sensed.hits.extend(rays.map(|rays| Hit {
                    overlap: blow.closing_speed * before.dt,
                    blow: blow.transformed(before.to_world.inverse()),
                    rays,
                }));
            }
        }

        // No step clears a static body's contacts. Reporting none for a moment does.
        let reported = server.body_get_max_contacts_reported(self.rid);
        let must_clear = mode == BodyMode::STATIC && count > 0;
        if must_clear {
            server.body_set_max_contacts_reported(self.rid, 0);
        }
        if must_clear || reported < CONTACTS_REPORTED {
            server.body_set_max_contacts_reported(self.rid, reported.max(CONTACTS_REPORTED));
        }

        // A script may have moved the node this tick, and the server has not yet been told.
        motion.center_of_mass = to_world.transform_point3(state.get_center_of_mass_local().core());
        let touching = touched
            .iter()
            .filter_map(|touched| Some((touched.rid, touched.motion_now?)))
            .collect();
        self.before = Some(Before {
            dt,
            to_world,
            motion,
            mask: server.body_get_collision_mask(self.rid),
            touching,
        });
        sensed
    }
}

impl Drop for Sensor {
    fn drop(&mut self) {
        if self.body.is_instance_valid() {
            let rigid = self.body.clone().try_cast::<RigidBody3D>();
            let own = rigid.map_or(0, |body| body.get_max_contacts_reported());
            PhysicsServer3D::singleton().body_set_max_contacts_reported(self.rid, own);
        }
    }
}

fn is_dynamic(mode: BodyMode) -> bool {
    mode == BodyMode::RIGID || mode == BodyMode::RIGID_LINEAR
}

/// The mode decides what can move: Jolt gives static bodies a mass, and frozen ones keep theirs.
pub fn motion_of(state: &Gd<PhysicsDirectBodyState3D>, mode: BodyMode) -> Motion {
    if mode == BodyMode::STATIC {
        return Motion::FIXED;
    }
    Motion {
        center_of_mass: (state.get_transform().origin + state.get_center_of_mass()).core(),
        linear_velocity: state.get_linear_velocity().core(),
        angular_velocity: state.get_angular_velocity().core(),
        inverse_mass: if is_dynamic(mode) {
            state.get_inverse_mass()
        } else {
            0.0
        },
        inverse_inertia: if mode == BodyMode::RIGID {
            state.get_inverse_inertia_tensor().core()
        } else {
            Mat3::ZERO
        },
    }
}

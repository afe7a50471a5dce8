//! Reads a body's contacts from the physics server, whichever engine is behind it.

use crushform_core::contact::{self, Bay, Blow, Contact, Motion, Press, Rub};
use crushform_core::{Bounds, Crush};
use glam::{Affine3A, Mat3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::rays::Rays;
use super::reading;
use crate::convert::ToCore;

/// Contacts past this are lost without notice. A triangle mesh alone can give 28, and a shape that
/// follows the dents is made of many pieces.
const CONTACTS_REPORTED: i32 = 128;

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
    press: Press,
    /// How many contacts the last tick found.
    known_count: i32,
}

/// What the last step's contacts did, in the body's frame.
#[derive(Default)]
pub struct Sensed {
    pub hits: Vec<Hit>,
    pub rubs: Vec<Rub>,
    pub crushes: Vec<Crush>,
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
            press: Press::default(),
            known_count: 0,
        }
    }

    /// Drops what it noted before the coming step.
    pub fn forget(&mut self) {
        self.before = None;
        self.press = Press::default();
    }

    /// Call it late in every physics tick, with the transform from the body's frame to the world.
    pub fn tick(&mut self, hull: &[Bounds], to_world: Affine3A, dt: f32) -> Sensed {
        let mut server = PhysicsServer3D::singleton();
        let before = self.before.take();
        let Some(mut state) = server.body_get_direct_state(self.rid) else {
            return Sensed::default();
        };
        let mode = server.body_get_mode(self.rid);
        let count = self.fresh_contacts(&mut state, mode);
        let mut touched = Vec::new();
        let mut sensed = Sensed::default();
        let mut motion = motion_of(&state, mode);
        if let Some(before) = before.as_ref().filter(|before| before.leads_to(&motion)) {
            let mut contacts: Vec<Contact> = (0..count)
                .filter_map(|i| reading::contact(&state, i, hull, before, &mut touched))
                .collect();
            let rays_at = |id: u64| {
                let collider = touched.iter().find(|touched| touched.collider.id == id)?;
                Some(Rays::new(
                    state.get_space_state()?,
                    self.rid,
                    collider,
                    before.to_world,
                ))
            };
            let to_frame = before.to_world.inverse();
            let mut bay = Bay {
                motion: &before.motion,
                to_frame,
                outline: hull
                    .iter()
                    .copied()
                    .reduce(Bounds::union)
                    .unwrap_or_default(),
                down: &|| state.get_total_gravity().core().normalize_or_zero(),
                cast: &mut |id, from, to| rays_at(id)?.cast(from, to),
            };
            sensed.crushes = self.press.tick(&mut contacts, &mut bay, before.dt);
            sensed.rubs = contact::rubs(&before.motion, &contacts, to_frame);
            for blow in contact::estimate(&before.motion, &contacts, before.dt) {
                sensed.hits.extend(rays_at(blow.collider).map(|rays| Hit {
                    overlap: blow.closing_speed * before.dt,
                    blow: blow.transformed(to_frame),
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

    /// How many contacts the last step made. A sleeping body keeps those that it fell asleep with.
    /// Godot Physics adds a slow press's to them and lets the body sleep on, so it is woken.
    fn fresh_contacts(&mut self, state: &mut Gd<PhysicsDirectBodyState3D>, mode: BodyMode) -> i32 {
        let count = state.get_contact_count();
        let known = std::mem::replace(&mut self.known_count, count);
        if !is_dynamic(mode) || !state.is_sleeping() {
            return count;
        }
        let is_closing = |index: i32| {
            let velocity = state.get_contact_collider_velocity_at_position(index);
            let sunk = state.get_contact_collider_position(index)
                - state.get_contact_local_position(index);
            let normal = state.get_contact_local_normal(index);
            contact::may_press(velocity.dot(normal), sunk.dot(normal))
        };
        let is_gripped = self.press.is_gripping();
        let first_new = if is_gripped || count >= CONTACTS_REPORTED {
            0
        } else {
            known
        };
        let is_pressed = (first_new..count).any(is_closing);
        if is_pressed {
            state.set_sleep_state(false);
        }
        if is_pressed || is_gripped { count } else { 0 }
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

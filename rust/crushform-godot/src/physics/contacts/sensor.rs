//! Reads a body's contacts from the physics server, whichever engine is behind it.

use crushform_core::contact::{self, Bay, Blow, Contact, Press, Rub};
use crushform_core::{Bounds, Crush, Soiling};
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::collider::{Colliders, Touched};
use super::motion::{Before, MassProperties, Noted, is_dynamic};
use super::rays::Rays;
use super::reading;
use crate::engine::convert::ToCore;
use crate::physics::space::Space;

/// Contacts past this are lost without notice. A triangle mesh alone can give 28, and a shape that
/// follows the dents is made of many pieces.
const CONTACTS_REPORTED: i32 = 128;

/// Ticks between readings of the [`MassProperties`] of a body that touches nothing. The reading matters only
/// if the body is frozen or thawed in the tick of a hit.
const MASS_INTERVAL: u64 = 64;

pub struct Sensor {
    body: Gd<PhysicsBody3D>,
    rid: Rid,
    server: Gd<PhysicsServer3D>,
    /// It lasts as long as the body, but most of it can be read only while that is in a space.
    state: Option<Gd<PhysicsDirectBodyState3D>>,
    noted: Option<Noted>,
    mass: Option<MassProperties>,
    press: Press,
    /// How many contacts the last tick found.
    known_count: i32,
    /// Something that moves touched the body in the last tick.
    is_jostled: bool,
}

/// What the last step did to the body, in its frame.
#[derive(Default)]
pub struct Sensed {
    /// From the ground and the weather, and not from contacts.
    pub soilings: Vec<Soiling>,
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
            server: PhysicsServer3D::singleton(),
            state: None,
            noted: None,
            mass: None,
            press: Press::default(),
            known_count: 0,
            is_jostled: false,
        }
    }

    /// Drops what it noted before the coming step.
    pub fn forget(&mut self) {
        self.noted = None;
        self.press = Press::default();
    }

    /// Call it when ticks were missed. The body may have been frozen or thawed meanwhile.
    pub fn resume(&mut self) {
        self.mass = None;
    }

    /// Whether a body that has not moved may go without ticks.
    pub fn is_idle(&self) -> bool {
        let is_dynamic = self.mass.as_ref().is_some_and(|mass| is_dynamic(mass.mode));
        let is_asleep = || {
            self.server
                .body_get_state(self.rid, BodyState::SLEEPING)
                .booleanize()
        };
        !self.press.is_gripping()
            && if is_dynamic {
                is_asleep()
            } else {
                !self.is_jostled
            }
    }

    /// Whether a body that goes without ticks has been touched. It costs one call into the engine.
    pub fn is_disturbed(&self) -> bool {
        let count = self.state.as_ref().map(|state| state.get_contact_count());
        count.is_some_and(|count| count != self.known_count || count >= CONTACTS_REPORTED)
    }

    /// Call it late in every physics tick, with the transform from the body's frame to the world.
    /// A body that touches nothing costs five calls into the engine.
    pub fn tick(
        &mut self,
        hull: &[Bounds],
        to_world: Affine3A,
        space: &Space,
        colliders: &mut Colliders,
    ) -> Sensed {
        let (noted, mode) = (self.noted.take(), self.server.body_get_mode(self.rid));
        let is_mass_due = (space.tick.wrapping_add(self.rid.to_u64()))
            .is_multiple_of(MASS_INTERVAL)
            || self.mass.as_ref().is_none_or(|mass| mass.mode != mode);
        let may_be_idle = !is_mass_due && !self.press.is_gripping();
        let idle =
            (self.state.take()).filter(|state| may_be_idle && state.get_contact_count() == 0);
        let (state, count) = match idle {
            Some(state) => {
                self.known_count = 0;
                (state, 0)
            }
            None => {
                let Some(mut state) = self.server.body_get_direct_state(self.rid) else {
                    return Sensed::default();
                };
                let count = self.fresh_contacts(&mut state, mode);
                (state, count)
            }
        };
        let is_touched = count > 0 || self.press.is_gripping();
        let (mut sensed, mut touched) = (Sensed::default(), Vec::new());
        if is_touched || is_mass_due {
            let now = MassProperties::read(self.rid, &state, mode);
            // A body that a script froze on contact was still free during the step.
            let earlier = self.mass.take().filter(|earlier| earlier.mode != mode);
            let before = (noted.filter(|_| is_touched))
                .map(|noted| noted.with(earlier.as_ref().unwrap_or(&now)))
                .filter(|before| before.leads_to(&now.motion));
            if let Some(before) = before {
                let mut read = |rid, id| colliders.get(rid, id, before.dt, space);
                let contacts = (0..count)
                    .filter_map(|i| {
                        reading::contact(&state, i, hull, &before, &mut touched, &mut read)
                    })
                    .collect();
                sensed = self.weigh(contacts, &touched, &before, hull, &state);
            }
            self.mass = Some(now);
        }

        // No step clears a static body's contacts. Reporting none for a moment does.
        let reported = self.server.body_get_max_contacts_reported(self.rid);
        let must_clear = mode == BodyMode::STATIC && count > 0;
        if must_clear {
            self.server.body_set_max_contacts_reported(self.rid, 0);
        }
        if must_clear || reported < CONTACTS_REPORTED {
            let most = reported.max(CONTACTS_REPORTED);
            self.server.body_set_max_contacts_reported(self.rid, most);
        }

        self.is_jostled = must_clear || touched.iter().any(Touched::is_moving);
        let moving = |touched: &Touched| Some((touched.rid, touched.motion_now?));
        self.noted = Some(Noted {
            dt: space.dt,
            to_world,
            velocities: match mode {
                BodyMode::STATIC => [Vec3::ZERO; 2],
                _ => [state.get_linear_velocity(), state.get_angular_velocity()].map(ToCore::core),
            },
            touching: touched.iter().filter_map(moving).collect(),
        });
        self.state = Some(state);
        sensed
    }

    fn weigh(
        &mut self,
        mut contacts: Vec<Contact>,
        touched: &[Touched],
        before: &Before,
        hull: &[Bounds],
        state: &Gd<PhysicsDirectBodyState3D>,
    ) -> Sensed {
        let rays_at = |id: u64| {
            let collider = touched.iter().find(|touched| touched.collider.id == id)?;
            Some(Rays::new(self.rid, collider, before.to_world))
        };
        let mut bay = Bay {
            motion: &before.motion,
            to_frame: before.to_frame,
            outline: hull
                .iter()
                .copied()
                .reduce(Bounds::union)
                .unwrap_or_default(),
            down: &|| state.get_total_gravity().core().normalize_or_zero(),
            cast: &mut |id, from, to| rays_at(id)?.cast(from, to),
        };
        let crushes = self.press.tick(&mut contacts, &mut bay, before.dt);
        let hit = |blow: Blow| {
            Some(Hit {
                rays: rays_at(blow.collider)?,
                overlap: blow.closing_speed * before.dt,
                blow: blow.transformed(before.to_frame),
            })
        };
        let blows = contact::estimate(&before.motion, &contacts, before.dt);
        Sensed {
            hits: blows.into_iter().filter_map(hit).collect(),
            rubs: contact::rubs(&before.motion, &contacts, before.to_frame),
            crushes,
            ..Sensed::default()
        }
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
            self.server.body_set_max_contacts_reported(self.rid, own);
        }
    }
}

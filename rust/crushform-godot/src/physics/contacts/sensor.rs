//! Reads a body's contacts from the physics server, whichever engine is behind it.

use crushform_core::Bounds;
use crushform_core::contact::{self, Bay, Contact, Motion, Press, Sensed, Step, Track};
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::collider::Touched;
use super::motion::{MassProperties, Noted, Touching, is_character, is_dynamic, own_mass};
use super::rays::caster;
use super::reading::Reader;
use super::strikes;
use crate::engine::convert::ToCore;
use crate::engine::transforms::frame_of;
use crate::model::Model;
use crate::physics::space::Space;

/// Contacts past this are lost without notice. A triangle mesh alone can give 28, and a shape that
/// follows the dents is made of many pieces.
const CONTACTS_REPORTED: i32 = 128;

/// Ticks between readings of the [`MassProperties`] of a body that touches nothing. The reading
/// matters only if the body is frozen or thawed in the tick of a hit.
const MASS_INTERVAL: u64 = 64;

type BodyNow = Gd<PhysicsDirectBodyState3D>;

pub struct Sensor {
    pub body: Gd<PhysicsBody3D>,
    pub rid: Rid,
    server: Gd<PhysicsServer3D>,
    /// It lasts as long as the body, but most of it can be read only while that is in a space.
    state: Option<BodyNow>,
    /// Its mode, and the poses that [`Noted`] describes, in this tick.
    mode: BodyMode,
    poses: [Affine3A; 2],
    /// Linear and angular, for the coming step.
    pub velocities: [Vec3; 2],
    /// How many ticks it has felt, up to 2. The engine knows a body's inertia only after a step.
    ticks_felt: u8,
    track: Track,
    /// The way to what a script last moved it against.
    blocked: Option<Vec3>,
    noted: Option<Noted>,
    mass: Option<MassProperties>,
    press: Press,
    /// How many contacts the last tick found.
    known_count: i32,
    /// Something that moves touched the body in the last tick.
    is_jostled: bool,
}

impl Sensor {
    pub fn new(body: Gd<PhysicsBody3D>) -> Self {
        Self {
            rid: body.get_rid(),
            body,
            server: PhysicsServer3D::singleton(),
            state: None,
            mode: BodyMode::STATIC,
            poses: Default::default(),
            velocities: Default::default(),
            ticks_felt: 0,
            track: Track::default(),
            blocked: None,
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
        (self.press, self.track) = Default::default();
    }

    /// How it really moved before the last step, if that is known.
    pub fn real_motion(&self) -> Option<Motion> {
        self.noted.as_ref()?.real
    }

    /// The velocity that its last two poses bear out.
    pub fn real_velocity(&self) -> Vec3 {
        self.track
            .motion()
            .map_or(Vec3::ZERO, |it| it.linear_velocity)
    }

    pub fn is_dynamic(&self) -> bool {
        is_dynamic(self.mode)
    }

    /// The way that gravity pulls it, or zero.
    pub fn down(&self) -> Vec3 {
        let gravity = self.state.as_ref().map(|it| it.get_total_gravity().core());
        gravity.unwrap_or_default().normalize_or_zero()
    }

    pub fn has_been_stepped(&self) -> bool {
        self.ticks_felt > 1
    }

    pub fn kilograms(&self, space: &Space) -> f32 {
        let car = space.cars.get(&self.body.instance_id_unchecked());
        own_mass(&self.body)
            .or(car.map(|it| it.mass))
            .unwrap_or(1.0)
    }

    /// A pulse has given the body other velocities for the coming step. They are real.
    pub fn revise(&mut self, motion: &Motion) {
        let velocities = [motion.linear_velocity, motion.angular_velocity];
        if let Some(noted) = &mut self.noted {
            (noted.velocities, noted.real) = (velocities, Some(*motion));
        }
        self.track.bear_out();
    }

    /// Call it when ticks were missed. The body may have been frozen or thawed meanwhile.
    pub fn resume(&mut self) {
        self.mass = None;
    }

    /// Whether a body that has not moved may go without ticks.
    pub fn is_idle(&self) -> bool {
        let is_dynamic = self.mass.as_ref().is_some_and(|mass| is_dynamic(mass.mode));
        let sleeping = || self.server.body_get_state(self.rid, BodyState::SLEEPING);
        let is_quiet = match is_dynamic {
            true => sleeping().booleanize(),
            false => !self.is_jostled,
        };
        is_quiet && !self.press.is_gripping()
    }

    /// Whether a body that goes without ticks has been touched. It costs one call into the engine.
    pub fn is_disturbed(&self) -> bool {
        let count = self.state.as_ref().map(|state| state.get_contact_count());
        count.is_some_and(|count| count != self.known_count || count >= CONTACTS_REPORTED)
    }

    /// Call it late in every physics tick, with the transform from the car's frame to the world.
    pub fn feel(&mut self, model: &Model, to_world: Affine3A, space: &mut Space) {
        let of_stand_in = || frame_of(&self.body.clone().upcast()).core();
        let pose = model.has_stand_in().then(of_stand_in).unwrap_or(to_world);
        (self.mode, self.poses) = (self.server.body_get_mode(self.rid), [to_world, pose]);
        self.track.note(pose, space.dt);
        self.ticks_felt = 2.min(self.ticks_felt + 1);
        if self.state.is_none() {
            self.state = self.server.body_get_direct_state(self.rid);
        }
        self.velocities = match self
            .state
            .as_ref()
            .filter(|_| self.mode != BodyMode::STATIC)
        {
            None => [Vec3::ZERO; 2],
            // The car does not roll with its ball.
            Some(it) if model.rolls_on_a_ball => [it.get_linear_velocity().core(), Vec3::ZERO],
            Some(it) => [it.get_linear_velocity(), it.get_angular_velocity()].map(ToCore::core),
        };
        let direction = self.track.way_to_feel(self.blocked);
        self.blocked = direction.filter(|_| !is_dynamic(self.mode)).and_then(|it| {
            strikes::feel(
                &self.body,
                &mut self.track,
                [to_world.y_axis.into(), it],
                space,
            )
        });
    }

    /// Call it once every car has felt. A body that touches nothing costs five calls into the engine.
    pub fn sense(&mut self, model: &Model, space: &mut Space, sensed: &mut Sensed) {
        let id = self.body.instance_id_unchecked();
        for (strike, other) in space.strikes.remove(&id).unwrap_or_default() {
            let cast = || caster(self.rid, &other, self.poses[0]);
            sensed.add_strike(
                &strike,
                self.kilograms(space),
                self.poses[0],
                space.dt,
                cast,
            );
        }
        let (noted, mode) = (self.noted.take(), self.mode);
        let is_mass_due = (space.tick.wrapping_add(self.rid.to_u64()))
            .is_multiple_of(MASS_INTERVAL)
            || self.mass.as_ref().is_none_or(|mass| mass.mode != mode);
        let Some((state, count)) = self.state_and_contacts(is_mass_due) else {
            return;
        };
        let (is_touched, mut touched) = (count > 0 || self.press.is_gripping(), Vec::new());
        if is_touched || is_mass_due {
            let now = MassProperties::read(self.rid, &state, mode);
            // A body that a script froze on contact was still free during the step.
            let earlier = self.mass.take().filter(|earlier| earlier.mode != mode);
            if let Some(noted) = noted.as_ref().filter(|_| is_touched) {
                let before = earlier.as_ref().unwrap_or(&now);
                let step = Step {
                    dt: noted.dt,
                    to_world: noted.poses[0],
                    motion: before.frame.moving(noted.poses[1], noted.velocities),
                    real: noted.real,
                    after: now.motion,
                    mass: self.kilograms(space),
                    is_character: is_character(&self.body, mode),
                    is_ball: model.rolls_on_a_ball,
                };
                let reader = Reader {
                    state: &state,
                    hull: &model.hull,
                    noted,
                    step: &step,
                    mask: before.mask,
                };
                let contacts = reader.all(count, &mut touched, space);
                self.weigh(contacts, &touched, &reader, space, sensed);
            }
            self.mass = Some(now);
        }
        if !self.press.is_gripping() && !space.pressed.is_empty() {
            space.pressed.remove(&id);
        }
        let must_clear = mode == BodyMode::STATIC && count > 0;
        self.ask_for_contacts(must_clear);
        self.is_jostled = must_clear || touched.iter().any(|it| it.collider.motion.is_moving());
        let touching = touched
            .iter()
            .filter_map(|it| it.touching(noted.as_ref(), space.dt));
        self.note(state, touching.collect(), space.dt);
    }

    /// `None` while the body is in no space.
    fn state_and_contacts(&mut self, is_due: bool) -> Option<(BodyNow, i32)> {
        let known = self
            .state
            .take()
            .filter(|_| !is_due && !self.press.is_gripping());
        if let Some(state) = known.filter(|state| state.get_contact_count() == 0) {
            self.known_count = 0;
            return Some((state, 0));
        }
        let mut state = self.server.body_get_direct_state(self.rid)?;
        let count = self.fresh_contacts(&mut state);
        Some((state, count))
    }

    /// No step clears a static body's contacts. Reporting none for a moment does.
    fn ask_for_contacts(&mut self, must_clear: bool) {
        let reported = self.server.body_get_max_contacts_reported(self.rid);
        if must_clear {
            self.server.body_set_max_contacts_reported(self.rid, 0);
        }
        if must_clear || reported < CONTACTS_REPORTED {
            let most = reported.max(CONTACTS_REPORTED);
            self.server.body_set_max_contacts_reported(self.rid, most);
        }
    }

    fn note(&mut self, state: BodyNow, touching: Vec<Touching>, dt: f32) {
        let velocities = self.velocities;
        self.noted = Some(Noted {
            dt,
            poses: self.poses,
            velocities,
            real: self.track.borne_out(velocities[0]),
            touching,
        });
        self.state = Some(state);
    }

    fn weigh(
        &mut self,
        mut contacts: Vec<Contact>,
        touched: &[Touched],
        reader: &Reader,
        space: &mut Space,
        sensed: &mut Sensed,
    ) {
        let (step, to_frame) = (reader.step, reader.step.to_world.inverse());
        let caster_of = |id: u64| {
            let collider = touched.iter().find(|touched| touched.collider.id == id)?;
            Some(caster(self.rid, collider, step.to_world))
        };
        let outline = reader.hull.iter().copied().reduce(Bounds::union);
        let mut bay = Bay {
            motion: &step.motion,
            to_frame,
            outline: outline.unwrap_or_default(),
            down: &|| reader.state.get_total_gravity().core().normalize_or_zero(),
            cast: &mut |id, from, to| caster_of(id)?(from, to),
            evened: &mut |squeeze| {
                space.pressed.insert(self.body.instance_id(), squeeze);
                squeeze.evened(space.pressed.values().copied())
            },
        };
        sensed.crushes = self.press.tick(&mut contacts, &mut bay, step.dt);
        sensed.add_blows(step.blows(&contacts), to_frame, step.dt, caster_of);
        sensed.add_rubs(&step.motion, &contacts, to_frame);
    }

    /// How many contacts the last step made. A sleeping body keeps those that it fell asleep with.
    /// Godot Physics adds a slow press's to them and lets the body sleep on, so it is woken.
    fn fresh_contacts(&mut self, state: &mut BodyNow) -> i32 {
        let count = state.get_contact_count();
        let known = std::mem::replace(&mut self.known_count, count);
        if !is_dynamic(self.mode) || !state.is_sleeping() {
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
        let may_be_any = is_gripped || count >= CONTACTS_REPORTED;
        let first_new = if may_be_any { 0 } else { known };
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

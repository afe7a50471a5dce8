//! One car's part in the crash pulses of its world.

use crushform_core::Bounds;
use crushform_core::contact::{Caster, Load, Motion};
use crushform_core::pulse::{Approach, Dentable, Pulse, Rehearsal, START_GAP};
use crushform_core::wreck::{Hull, Overlap};
use glam::{Affine3A, Vec3};

use super::state::Car;
use crate::physics::collision::Collision;
use crate::physics::contacts::Sensor;
use crate::physics::pulse::{Met, Party, Sweeper};
use crate::physics::space::Space;

/// A faster car, in metres a second, is left to the engine. A look ahead would take in too much.
const MOST_SPEED: f32 = 500.0;

/// Where a car is going in the coming step.
#[derive(Clone, Copy)]
pub struct Scout {
    pub velocity: Vec3,
    /// The box in the world that it passes through.
    pub swept: Bounds,
    /// Something other than a car may be in its way.
    pub is_near: bool,
}

impl Car {
    /// Whether a crash with it can be a pulse. If not, the engine's own response stays.
    pub fn takes_pulses(&self) -> bool {
        self.is_working
            && self.options.deform_collision
            && !self.model.has_stand_in()
            && self.damage.get().is_some()
            && self
                .senses
                .sensor
                .as_ref()
                .is_some_and(Sensor::has_been_stepped)
    }

    pub fn can_give_way(&self) -> bool {
        self.takes_pulses() && self.settings.dents.enabled
    }

    pub fn is_dynamic(&self) -> bool {
        self.senses.sensor.as_ref().is_some_and(Sensor::is_dynamic)
    }

    pub fn party(&self) -> Option<Party> {
        let sensor = self.senses.sensor.as_ref()?;
        Some(Party::known(sensor.rid, sensor.body.clone()))
    }

    pub fn kilograms(&self, space: &Space) -> f32 {
        self.senses
            .sensor
            .as_ref()
            .map_or(1.0, |it| it.kilograms(space))
    }

    pub fn real_velocity(&self) -> Vec3 {
        self.senses
            .sensor
            .as_ref()
            .map_or(Vec3::ZERO, Sensor::real_velocity)
    }

    /// The box of its shapes as they are now, and as they were.
    pub fn shape_bounds(&self) -> Option<Bounds> {
        let now = self.followers.collision.as_ref().and_then(|it| it.bounds);
        (self.model.hull_bounds()).map(|rest| now.map_or(rest, |now| rest.union(now)))
    }

    /// What its shapes meet of another car's, within a motion in the world.
    pub fn meets(
        &mut self,
        other: &mut Self,
        poses: [Affine3A; 2],
        motion: Vec3,
    ) -> Option<Vec<Met>> {
        let (to_frame, bounds) = (poses[0].inverse(), self.shape_bounds()?);
        let swept = bounds.union(bounds.shifted(to_frame.transform_vector3(motion)));
        let reach = other.shape_bounds()?.transformed(to_frame * poses[1]);
        swept.intersection(reach).has_volume().then_some(())?;
        let (party, up) = (other.party()?, self.up_in(poses[0])?);
        let own = self.followers.collision_of(&self.model.body)?;
        let others = other.followers.collision_of(&other.model.body)?;
        let meetings = own.hull(self.model.scale).meetings(
            to_frame.transform_vector3(motion),
            others.hull(other.model.scale),
            to_frame * poses[1],
            up,
        );
        let met = meetings.into_iter().filter_map(|it| {
            Some(Met {
                rid: party.rid,
                object_id: party.id,
                shapes: [
                    own.shape_index(it.shapes[0])?,
                    others.shape_index(it.shapes[1])?,
                ],
                normal: poses[0].transform_vector3(it.normal),
                touches: it
                    .touches
                    .iter()
                    .map(|it| poses[0].transform_point3(*it))
                    .collect(),
                offset: motion * it.share,
            })
        });
        Some(met.collect())
    }

    /// Its shapes that can give way, in its frame.
    pub fn hull(&mut self) -> Option<&Hull> {
        let collision = self.followers.collision_of(&self.model.body)?;
        Some(collision.hull(self.model.scale))
    }

    /// Where its shapes lie deepest in another hull, in the world.
    pub fn overlap_with(&mut self, other: &Hull, poses: [Affine3A; 2]) -> Option<Overlap> {
        let up = self.up_in(poses[0])?;
        let overlap = (self.hull()?).overlap(other, poses[0].inverse() * poses[1], up)?;
        Some(Overlap {
            point: poses[0].transform_point3(overlap.point),
            normal: poses[0].transform_vector3(overlap.normal),
            ..overlap
        })
    }

    /// The way against gravity in its frame, which `pose` places. With no gravity it is its own.
    fn up_in(&self, pose: Affine3A) -> Option<Vec3> {
        let up = (pose.inverse()).transform_vector3(-self.senses.sensor.as_ref()?.down());
        Some(up.normalize_or(Vec3::Y))
    }

    pub fn scout(&mut self, sweeper: &mut Sweeper, space: &Space) -> Option<Scout> {
        let hull = self.shape_bounds().filter(|_| self.takes_pulses())?;
        let (sensor, pose) = (self.senses.sensor.as_ref()?, self.senses.to_world);
        let (velocity, dents) = (sensor.velocities[0], &self.settings.dents);
        let may_crash =
            dents.enabled && sensor.is_dynamic() && velocity.length() > dents.min_impact_speed;
        let is_clear = |outlook| sweeper.is_clear(sensor.rid, &outlook, space);
        let lookout = &mut self.crashing.lookout;
        let here = hull.transformed(pose).grown(START_GAP);
        (velocity.length() < MOST_SPEED && here.is_finite()).then(|| Scout {
            velocity,
            swept: here.union(here.shifted(velocity * space.dt)),
            is_near: may_crash
                && lookout.is_near(
                    (hull, pose),
                    velocity,
                    space.dt,
                    space.body_changes,
                    is_clear,
                ),
        })
    }

    /// `None` if it is touched on a panel that has moved, such as an open door.
    pub fn dentable(
        &mut self,
        approach: &Approach,
        side: usize,
        cast: Caster,
        space: &Space,
    ) -> Option<Dentable<'_>> {
        self.catch_up(true);
        let (mass, lattice) = (self.kilograms(space), self.damage.lattice()?);
        let (point, direction) = approach.touch_on(side);
        self.model
            .panel_for_contact(lattice, point, direction)
            .is_none()
            .then_some(())?;
        let collision = self.followers.collision_of(&self.model.body);
        let collision = collision.filter(|_| self.settings.dents.enabled);
        Some(Dentable {
            mass,
            layout: *lattice.layout(),
            dents: self.settings.dents,
            boxes: &self.model.hull,
            hull: collision.map(|it| it.hull(self.model.scale)),
            cast,
        })
    }

    pub fn begin_pulse(&mut self) {
        let crashing = &mut self.crashing;
        crashing.was_repaired = false;
        crashing.has_dent &= self.display.is_crushing();
    }

    pub fn take_load(&mut self, mut load: Load) {
        let is_authority = self.is_authority();
        let crashing = &mut self.crashing;
        load.blow.take_if(|_| crashing.was_repaired);
        if is_authority {
            crashing.sensed.add_load(load);
        } else if let Some((blow, damage)) = load.blow.zip(self.damage.get()) {
            let rehearsal = (crashing.rehearsal)
                .get_or_insert_with(|| Box::new(Rehearsal::new(damage.clone())));
            crashing
                .deepened
                .extend(rehearsal.absorb(&blow, &self.settings));
        }
    }

    pub fn tell_dent(&mut self, pulse: &mut Pulse, side: usize) {
        pulse.note_dent(side, &mut self.crashing.deepened, self.crashing.has_dent);
    }

    pub fn was_pushed(&mut self, motion: &Motion) {
        self.senses
            .sensor
            .iter_mut()
            .filter(|_| motion.is_dynamic())
            .for_each(|it| it.revise(motion));
        self.stay_awake();
    }

    /// Whether its shapes have caught up with its dents.
    pub fn are_shapes_ready(&self) -> bool {
        !self.pending.reshaped
            && self
                .followers
                .collision
                .as_ref()
                .is_none_or(Collision::is_ready)
    }

    pub fn forget_orders(&mut self) {
        self.crashing.orders = Default::default();
    }

    /// Takes what a pulse asks of its shapes and its picture in this tick.
    pub fn give_way(&mut self, pulse: &Pulse, side: usize, number: u64, dt: f32) {
        let orders = &mut self.crashing.orders;
        orders.rooms.extend(pulse.room(side, dt));
        if let Some((inward, share)) = pulse.shown(side) {
            orders.shown.push((number, inward, share));
            orders.is_folding |= share < 1.0 && pulse.is_crushing();
        }
    }

    /// Glass and parts go once the metal on screen has reached its dent, and not at the first touch.
    pub fn break_what_is_due(&mut self) {
        let crashing = &mut self.crashing;
        crashing.is_folding = crashing.orders.is_folding;
        if !crashing.is_folding && std::mem::take(&mut crashing.is_breaking_due) {
            self.break_glass_and_parts();
        }
    }

    /// Shapes change just before a step. At any other time, Godot Physics would tell an area that
    /// the body has left it.
    pub fn fit_shapes(&mut self, dt: f32) {
        let orders = std::mem::take(&mut self.crashing.orders);
        self.crashing.deepened.clear();
        if orders.rooms.is_empty() {
            self.crashing.rehearsal = None;
        }
        if self.display.crush(&orders.shown) {
            self.followers.are_due = true;
            self.alarm.ring();
        }
        let followers = &mut self.followers;
        if !self.options.deform_collision {
            followers.collision = None;
        } else if !followers.is_dented && orders.rooms.is_empty() {
            followers.collision.take_if(|it| !it.linger(dt));
        } else if let Some((collision, lattice)) = followers
            .collision_of(&self.model.body)
            .zip(self.damage.lattice())
        {
            collision.tick(lattice, self.model.scale, &orders.rooms, dt);
        }
    }
}

//! Reads one contact, and corrects what the physics engines get wrong about it.

use crushform_core::Bounds;
use crushform_core::contact::{Collider, Contact, Step};
use godot::classes::PhysicsDirectBodyState3D;
use godot::prelude::*;

use super::collider::Touched;
use super::motion::Noted;
use crate::engine::convert::ToCore;
use crate::physics::space::Space;

/// How exactly a contact far from the origin is placed, in metres.
const SLACK: f32 = 0.003;
/// No sphere that is part of a car has a smaller radius than this, in metres.
const LEAST_BALL: f32 = 0.05;

pub struct Reader<'a> {
    pub state: &'a Gd<PhysicsDirectBodyState3D>,
    pub hull: &'a [Bounds],
    pub noted: &'a Noted,
    pub step: &'a Step,
    /// The layers that can push the body.
    pub mask: u32,
}

impl Reader<'_> {
    /// Reads the first `count` contacts, and adds what they touch to `touched`.
    pub fn all(&self, count: i32, touched: &mut Vec<Touched>, space: &mut Space) -> Vec<Contact> {
        let read = |index| {
            let rid = self.state.get_contact_collider(index);
            if touched.iter().all(|it| it.rid != rid) {
                touched.push(space.collider(rid, self.state.get_contact_collider_id(index))?);
            }
            self.contact(index, touched.iter_mut().find(|it| it.rid == rid)?)
        };
        let count = if self.step.is_plausible() { count } else { 0 };
        (0..count).filter_map(read).collect()
    }

    fn contact(&self, index: i32, touched: &mut Touched) -> Option<Contact> {
        let (state, step, collider) = (self.state, self.step, touched.collider);
        // Debris that masks the body, and that the body does not mask, bounces off and leaves no mark.
        let is_unfelt = touched.layers.is_some_and(|layers| layers & self.mask == 0);
        if is_unfelt && step.motion.is_dynamic() && collider.motion.is_dynamic() {
            return None;
        }
        // Despite their names, these are in world space.
        let point = state.get_contact_local_position(index).core();
        let normal = state.get_contact_local_normal(index).core();
        let reach = point - state.get_contact_collider_position(index).core();
        let known = self.noted.touching(touched.rid);
        let motion = known.map_or(collider.motion, |it| it.motion);
        let reported = state.get_contact_collider_velocity_at_position(index);
        let contact = Contact {
            collider: Collider { motion, ..collider },
            gap: reach.dot(normal).max(0.0),
            overlap: (-reach.dot(normal)).max(0.0),
            collider_velocity: known.map_or(reported.core(), |_| motion.velocity_at(point)),
            ..Contact::new(collider, point, normal)
        };
        let turning = motion.velocity_at(point) - motion.linear_velocity;
        let real = known.and_then(|it| Some(it.real_velocity? + turning));
        let real = touched.real.map(|it| it.velocity_at(point)).or(real);

        // Once a sphere's centre is inside a box, Godot Physics reports that centre, with any normal.
        // Only its way in is a blow.
        let may_be_sphere = motion.is_dynamic() && (!collider.dents || reach.length() > LEAST_BALL);
        let mut is_sunken_sphere = || {
            let radius = touched.sphere_radius(state.get_contact_collider_shape(index));
            radius.is_some_and(|radius| (reach.length() - radius).abs() < SLACK)
        };
        let around = || {
            let local = step.to_world.inverse().transform_point3(point);
            self.hull.iter().find(|it| it.grown(SLACK).contains(local))
        };
        let contact = match (may_be_sphere && is_sunken_sphere()).then(around).flatten() {
            Some(_) if known.is_some() => return None,
            Some(shape) => contact.surfaced(&step.motion, shape, step.to_world)?,
            None => contact,
        };
        step.corrected(contact, real)
    }
}

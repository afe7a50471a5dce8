//! Reads one contact, and corrects what the physics engines get wrong about it.

use crushform_core::Bounds;
use crushform_core::contact::{Collider, Contact, Motion, TELEPORT_SPEED};
use godot::classes::PhysicsDirectBodyState3D;
use godot::prelude::*;

use super::collider::Touched;
use super::motion::Before;
use crate::engine::convert::ToCore;

/// How exactly a contact far from the origin is placed, in metres.
const SLACK: f32 = 0.003;

/// Adds the contact's collider to `touched`, if it is new there.
pub fn contact(
    state: &Gd<PhysicsDirectBodyState3D>,
    index: i32,
    hull: &[Bounds],
    before: &Before,
    touched: &mut Vec<Touched>,
    read: &mut dyn FnMut(Rid, u64) -> Option<Touched>,
) -> Option<Contact> {
    let rid = state.get_contact_collider(index);
    let slot = touched
        .iter()
        .position(|touched| touched.rid == rid)
        .or_else(|| {
            touched.push(read(rid, state.get_contact_collider_id(index))?);
            Some(touched.len() - 1)
        })?;
    // Despite their names, these are in world space.
    let point = state.get_contact_local_position(index).core();
    let normal = state.get_contact_local_normal(index).core();
    let reach = point - state.get_contact_collider_position(index).core();
    let apart = reach.dot(normal);

    let collider = touched[slot].collider;
    // Debris that masks the body, and that the body does not mask, bounces off and leaves no mark.
    let can_push = touched[slot].layers & before.mask != 0;
    if before.motion.is_dynamic() && collider.motion.is_dynamic() && !can_push {
        return None;
    }
    let known = before.touching.iter().find(|(known, _)| *known == rid);
    let (motion, collider_velocity) = match known {
        Some((_, motion)) => (*motion, motion.velocity_at(point)),
        None => (
            collider.motion,
            state
                .get_contact_collider_velocity_at_position(index)
                .core(),
        ),
    };
    let was_teleported =
        |motion: &Motion, speed: f32| !motion.is_dynamic() && speed > TELEPORT_SPEED;
    if was_teleported(&motion, collider_velocity.length())
        || was_teleported(&before.motion, before.motion.velocity_at(point).length())
    {
        return None;
    }
    let contact = Contact {
        collider: Collider { motion, ..collider },
        point,
        normal,
        gap: apart.max(0.0),
        overlap: (-apart).max(0.0),
        collider_velocity,
    };

    // Once a sphere's centre is inside a box, Godot Physics reports that centre, with any normal.
    // Only its way in is a blow.
    let local = before.to_frame.transform_point3(point);
    let mut is_sunken_sphere = || {
        let radius = touched[slot].sphere_radius(state.get_contact_collider_shape(index));
        radius.is_some_and(|radius| (reach.length() - radius).abs() < SLACK)
    };
    let around = hull.iter().find(|shape| shape.grown(SLACK).contains(local));
    match around.filter(|_| motion.is_dynamic() && is_sunken_sphere()) {
        Some(shape) => known
            .is_none()
            .then(|| contact.surfaced(&before.motion, shape, before.to_world))?,
        None => Some(contact),
    }
}

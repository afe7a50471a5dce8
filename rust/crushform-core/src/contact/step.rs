//! One step of a physics engine, as one body went through it.

use glam::{Affine3A, Vec3};

use super::bodies::{ColliderKind, Contact, Motion, SAME_FACE, TELEPORT_SPEED};
use super::estimate::{Blow, estimate};

/// The furthest that an engine moves a body out of an overlap in one step, in metres.
const MOST_PUSHED_OUT: f32 = 0.25;
/// How much speed a body can really gain within one step, in metres a second.
const MOST_GAINED: f32 = 0.5;
/// The least unexplained acceleration that counts as a shove, in m/s². Tyres, springs and gravity
/// give less.
const LEAST_SHOVE: f32 = 40.0;

/// The contacts that are reported after a step belong to the world before it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub dt: f32,
    /// From the body's frame to the world.
    pub to_world: Affine3A,
    /// The body before the step, by its velocities, and by its poses if those are known.
    pub motion: Motion,
    pub real: Option<Motion>,
    pub after: Motion,
    pub mass: f32,
    pub is_character: bool,
    /// It is a ball that rolls in place of the car's wheels.
    pub is_ball: bool,
}

/// What all of a step's contacts say together.
#[derive(Default)]
struct Around {
    /// Those of the contacts with what cannot move.
    fixed_normals: Vec<Vec3>,
    /// The deepest.
    overlap: f32,
    /// The momentum that the loose colliders have gained.
    gained: Vec3,
}

impl Around {
    fn of(contacts: &[Contact]) -> Self {
        let (mut around, mut counted) = (Self::default(), Vec::new());
        for it in contacts {
            around.overlap = around.overlap.max(it.overlap);
            if !it.collider.motion.is_dynamic() {
                around.fixed_normals.push(it.normal);
            } else if !counted.contains(&it.collider.id) {
                counted.push(it.collider.id);
                around.gained += (it.collider_velocity_after - it.collider_velocity)
                    / it.collider.motion.inverse_mass;
            }
        }
        around
    }
}

impl Step {
    /// Whether one step can have led to `after`. If not, something moved the body after it was noted,
    /// as a deferred respawn does, and its velocity is not known.
    pub fn is_plausible(&self) -> bool {
        let (before, after) = (&self.motion, &self.after);
        let step = before
            .linear_velocity
            .length()
            .max(after.linear_velocity.length())
            * self.dt;
        let stepped_from = after.center_of_mass - after.linear_velocity * self.dt;
        !after.is_dynamic()
            || stepped_from.distance(before.center_of_mass) <= step + MOST_PUSHED_OUT
    }

    /// Takes out of a contact what is no real motion. `others` is the collider's real velocity, if
    /// that is known. `None` if nothing of it counts.
    pub fn corrected(&self, contact: Contact, others: Option<Vec3>) -> Option<Contact> {
        let Contact {
            collider,
            point,
            normal,
            collider_velocity,
            ..
        } = contact;
        let was_teleported = |motion: &Motion, velocity: Vec3| {
            !motion.is_dynamic() && velocity.length() > TELEPORT_SPEED
        };
        let is_under_wheels = (self.is_ball || self.is_character)
            && normal.dot(self.to_world.y_axis.into()) > SAME_FACE;
        if is_under_wheels
            || was_teleported(&collider.motion, collider_velocity)
            || was_teleported(&self.motion, self.motion.velocity_at(point))
        {
            return None;
        }
        // A character's own approach is a strike.
        let of_collider = match others {
            _ if collider.kind == ColliderKind::Character && collider.dents => {
                collider_velocity.dot(normal)
            }
            Some(real) => (collider_velocity - real).dot(normal) - MOST_GAINED,
            None => 0.0,
        };
        Some(Contact {
            unreal_speed: self.unreal_speed(point, normal) + of_collider.max(0.0),
            ..contact
        })
    }

    /// What the contacts did to the body, with what came through them from bodies that it does not touch.
    pub fn blows(&self, contacts: &[Contact]) -> Vec<Blow> {
        let mut blows = estimate(&self.motion, self.mass, contacts, self.dt);
        let loose = contacts.iter().filter(|it| it.collider.motion.is_dynamic());
        let around = Around::of(contacts);
        let shoves = loose.filter_map(|lead| Some((lead, self.shove(lead, &around, &blows)?)));
        if let Some((lead, (shove, approach))) = shoves.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
            let points: Vec<_> = contacts
                .iter()
                .filter(|it| it.is_on_face_of(lead))
                .map(|it| it.point)
                .collect();
            let is_lead = |blow: &Blow| {
                blow.collider == lead.collider.id && blow.direction.dot(lead.normal) > SAME_FACE
            };
            let place = blows.iter().position(is_lead).unwrap_or_else(|| {
                blows.push(Blow {
                    collider: lead.collider.id,
                    point: points.iter().sum::<Vec3>() / points.len() as f32,
                    direction: lead.normal,
                    points,
                    is_shared: lead.collider.dents,
                    ..Blow::default()
                });
                blows.len() - 1
            });
            blows[place].shove = shove;
            blows[place].closing_speed = blows[place].closing_speed.max(approach);
        }
        blows
    }

    /// The part of the body's speed against `normal` that its poses do not bear out.
    fn unreal_speed(&self, point: Vec3, normal: Vec3) -> f32 {
        let said = self.motion.velocity_at(point);
        let unreal = match self.real {
            _ if self.is_character => -said.dot(normal),
            Some(real) if self.motion.is_dynamic() => {
                (real.velocity_at(point) - said).dot(normal) - MOST_GAINED
            }
            _ => 0.0,
        };
        unreal.max(0.0)
    }

    /// The body's change of speed along a contact's normal that neither its blows nor the momentum of
    /// what it touches explain, and the speed at which it met whatever is behind.
    fn shove(&self, lead: &Contact, around: &Around, blows: &[Blow]) -> Option<(f32, f32)> {
        let (normal, motion) = (lead.normal, &self.motion);
        let is_in_line = |fixed: &Vec3| fixed.dot(normal).abs() > 0.5;
        if !motion.is_dynamic() || around.fixed_normals.iter().any(is_in_line) {
            return None;
        }
        let before =
            motion.linear_velocity.dot(normal) + self.unreal_speed(motion.center_of_mass, normal);
        let pushed: f32 = blows
            .iter()
            .map(|it| it.impulse * it.direction.dot(normal))
            .sum();
        let expected = before + pushed * motion.inverse_mass;
        // An engine moves a body out of an overlap with no velocity, and a script may assign a velocity
        // with no motion. So both must agree, unless the body was held back by more than any overlap.
        let by_pose = (self.after.center_of_mass - motion.center_of_mass).dot(normal) / self.dt;
        let share = motion.inverse_mass / (motion.inverse_mass + lead.collider.motion.inverse_mass);
        let held_back = (by_pose - share * around.overlap / self.dt).min(0.0);
        let after = by_pose
            .min(self.after.linear_velocity.dot(normal))
            .max(held_back);
        let others = around.gained.dot(normal);
        let shove = (after - expected).min(after - before + others * motion.inverse_mass);
        let approach = if lead.collider.dents { 0.0 } else { -expected };
        (shove > LEAST_SHOVE * self.dt).then_some((shove, approach))
    }
}

//! The energy that one tick's contacts absorb.
//!
//! The impulses that physics engines report are late, doubled or inflated, so the contacts are
//! solved again here, without friction or bounce, from the velocities before the step.

use glam::{Affine3A, Vec3};

use super::bodies::{Contact, Motion, SAME_FACE};
use crate::Footprint;

/// Contacts that all close more slowly than this are at rest, in metres a second.
const RESTING_SPEED: f32 = 0.5;
const SWEEPS: usize = 16;

/// The shape of what dealt a blow.
#[derive(Clone, Debug)]
pub struct Probed {
    pub point: Vec3,
    pub footprint: Footprint,
    /// The factor on the barrier speed for putting the energy into less metal.
    pub narrowness: f32,
}

/// What one face of one collider did to the body in one tick.
#[derive(Clone, Debug, Default)]
pub struct Blow {
    pub collider: u64,
    /// The centre of pressure.
    pub point: Vec3,
    pub direction: Vec3,
    pub points: Vec<Vec3>,
    /// The square of the barrier speed that holds the same energy.
    pub speed_squared: f32,
    /// The fastest closing speed on this side of the body or the opposite one.
    pub closing_speed: f32,
    /// In newton seconds.
    pub impulse: f32,
    /// The change of speed that came through the collider from something behind it.
    pub shove: f32,
    /// The collider dents too.
    pub is_shared: bool,
    pub is_scenery: bool,
    /// In the body's frame, if the collider has been probed already.
    pub probed: Option<Probed>,
}

impl Blow {
    pub fn transformed(mut self, by: Affine3A) -> Self {
        self.point = by.transform_point3(self.point);
        self.direction = by.transform_vector3(self.direction);
        self.points
            .iter_mut()
            .for_each(|point| *point = by.transform_point3(*point));
        self
    }
}

/// The blows that `contacts` deal to `body` in a step of `dt` seconds. A body that is held has a
/// `mass` all the same, which says how much energy it takes to dent it.
pub fn estimate(body: &Motion, mass: f32, contacts: &[Contact], dt: f32) -> Vec<Blow> {
    let closing = |c: &Contact| c.closing_speed(body);
    let contacts = contacts
        .iter()
        .filter(|c| body.is_dynamic() || c.collider.motion.is_dynamic());
    if contacts.clone().map(closing).fold(0.0, f32::max) < RESTING_SPEED {
        return Vec::new();
    }
    let contacts: Vec<&Contact> = contacts.collect();
    let speeds: Vec<f32> = contacts.iter().map(|c| closing(c)).collect();
    let (impulses, energy) = solve(body, &contacts, &speeds, dt);
    if !(energy > 0.0 && energy.is_finite()) {
        return Vec::new();
    }
    // A wall behind a rammed car is struck too. The floor under it only holds it up.
    let struck_at = |contact: &Contact| {
        let in_line = contacts
            .iter()
            .zip(&speeds)
            .filter(|(other, _)| other.normal.dot(contact.normal).abs() > SAME_FACE);
        in_line.map(|(_, &speed)| speed).fold(0.0, f32::max)
    };
    let mut loaded: Vec<(&Contact, f32)> = contacts
        .iter()
        .copied()
        .zip(impulses)
        .filter(|(contact, impulse)| *impulse > 0.0 && struck_at(contact) >= RESTING_SPEED)
        .collect();
    loaded.sort_by(|a, b| b.1.total_cmp(&a.1));
    let energy_per_impulse = energy / loaded.iter().map(|(_, impulse)| impulse).sum::<f32>();

    let mut blows = Vec::new();
    while let Some(&(lead, _)) = loaded.first() {
        let on_face = |c: &Contact| std::ptr::eq(c, lead) || c.is_on_face_of(lead);
        let face: Vec<_> = loaded.extract_if(.., |(c, _)| on_face(c)).collect();
        let impulse: f32 = face.iter().map(|(_, impulse)| impulse).sum();
        let mean = |of: &dyn Fn(&Contact) -> Vec3| {
            face.iter()
                .map(|(c, l)| of(c) * (l / impulse))
                .sum::<Vec3>()
        };
        let share = if lead.collider.dents { 0.5 } else { 1.0 };
        blows.push(Blow {
            collider: lead.collider.id,
            point: lead.point + mean(&|c| c.point - lead.point),
            direction: mean(&|c| c.normal).normalize_or_zero(),
            points: face.iter().map(|(c, _)| c.point).collect(),
            speed_squared: 2.0 * energy_per_impulse * impulse * share / mass,
            closing_speed: struck_at(lead),
            impulse,
            shove: 0.0,
            is_shared: lead.collider.dents,
            is_scenery: lead.collider.motion.is_scenery(),
            probed: None,
        });
    }
    blows
}

/// The impulse at each contact, and the energy that they absorb together.
fn solve(body: &Motion, contacts: &[&Contact], speeds: &[f32], dt: f32) -> (Vec<f32>, f32) {
    let response = |a: &Contact, b: &Contact| {
        let shared = a.collider.id == b.collider.id && a.collider.motion.is_dynamic();
        body.response(a, b)
            + if shared {
                a.collider.motion.response(a, b)
            } else {
                0.0
            }
    };
    // Most contacts of a wreck never take an impulse, so each one's row waits until it does.
    let mut rows: Vec<Vec<f32>> = vec![Vec::new(); contacts.len()];
    let (mut impulses, mut gained) = (vec![0.0; contacts.len()], vec![0.0; contacts.len()]);
    for _ in 0..SWEEPS {
        for (i, contact) in contacts.iter().enumerate() {
            let left = speeds[i] - contact.gap / dt - gained[i];
            if left <= 0.0 && impulses[i] == 0.0 {
                continue;
            }
            let row = &mut rows[i];
            if row.is_empty() {
                row.extend(contacts.iter().map(|other| response(other, contact)));
            }
            if row[i] > 0.0 {
                let added = (left / row[i]).max(-impulses[i]);
                impulses[i] += added;
                (gained.iter_mut().zip(&*row)).for_each(|(gained, k)| *gained += k * added);
            }
        }
    }
    let energy = (0..contacts.len())
        .map(|i| impulses[i] * (speeds[i] - gained[i] / 2.0))
        .sum();
    (impulses, energy)
}

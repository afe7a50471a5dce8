//! The energy that one tick's contacts absorb.
//!
//! The impulses that physics engines report are late, doubled or inflated, so the contacts are
//! solved again here, without friction or bounce, from the velocities before the step.

use glam::{Affine3A, Mat3, Vec3};

use crate::Bounds;

/// Contacts that all close more slowly than this are at rest, in metres a second.
const RESTING_SPEED: f32 = 0.5;
const SWEEPS: usize = 16;
/// Contacts whose normals agree to this cosine make one blow.
pub(super) const SAME_FACE: f32 = 0.7;

/// A body before the step, in world space. One that contacts cannot move has no inverse mass.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub center_of_mass: Vec3,
    pub linear_velocity: Vec3,
    pub angular_velocity: Vec3,
    pub inverse_mass: f32,
    pub inverse_inertia: Mat3,
}

impl Motion {
    pub const FIXED: Self = Self {
        center_of_mass: Vec3::ZERO,
        linear_velocity: Vec3::ZERO,
        angular_velocity: Vec3::ZERO,
        inverse_mass: 0.0,
        inverse_inertia: Mat3::ZERO,
    };

    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.linear_velocity + self.angular_velocity.cross(point - self.center_of_mass)
    }

    pub fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }

    /// Scenery stands still, and all of it counts as one thing: a wall may be built of many bodies.
    pub fn is_scenery(&self) -> bool {
        !self.is_dynamic()
            && self.linear_velocity == Vec3::ZERO
            && self.angular_velocity == Vec3::ZERO
    }

    /// The speed that a unit impulse at `b` gives to `a`, each along its normal.
    fn response(&self, a: &Contact, b: &Contact) -> f32 {
        let lever = |contact: &Contact| (contact.point - self.center_of_mass).cross(contact.normal);
        a.normal.dot(b.normal) * self.inverse_mass + lever(a).dot(self.inverse_inertia * lever(b))
    }
}

/// Something that the body touches.
#[derive(Clone, Copy, Debug)]
pub struct Collider {
    pub id: u64,
    pub motion: Motion,
    /// It dents too, and so absorbs half of the energy if both bodies can move.
    pub dents: bool,
    /// A script moves it, and nothing can stop it.
    pub is_kinematic: bool,
}

/// One contact point, in world space.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub collider: Collider,
    pub point: Vec3,
    /// Points into the body.
    pub normal: Vec3,
    /// The distance still to close; 0 once they overlap.
    pub gap: f32,
    /// How far they overlap; 0 while there is a gap.
    pub overlap: f32,
    pub collider_velocity: Vec3,
}

impl Contact {
    fn is_on_face_of(&self, other: &Self) -> bool {
        let (own, others) = (&self.collider, &other.collider);
        let is_one_thing =
            own.id == others.id || own.motion.is_scenery() && others.motion.is_scenery();
        is_one_thing && self.normal.dot(other.normal) > SAME_FACE
    }

    /// Moves a sphere's contact that lies inside a box of the body to where the sphere came in.
    /// `to_world` places the box.
    pub fn surfaced(self, body: &Motion, shape: &Bounds, to_world: Affine3A) -> Option<Self> {
        let to_box = to_world.inverse();
        let velocity = self.collider_velocity - body.velocity_at(self.point);
        let (point, heading) = (
            to_box.transform_point3(self.point),
            to_box.transform_vector3(velocity).try_normalize()?,
        );
        let entry = point + heading * shape.crossing(point, heading)?.0;
        // A push on a sphere cannot spin it, wherever its centre is thought to be.
        let motion = Motion {
            inverse_inertia: Mat3::ZERO,
            ..self.collider.motion
        };
        Some(Self {
            collider: Collider {
                motion,
                ..self.collider
            },
            point: to_world.transform_point3(entry),
            normal: to_world.transform_vector3(shape.inward_at(entry)),
            gap: 0.0,
            ..self
        })
    }
}

/// What one face of one collider did to the body in one tick.
#[derive(Clone, Debug)]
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
    /// The body cannot move, and takes the barrier speed of what hit it.
    pub is_borrowed: bool,
    pub is_scenery: bool,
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

/// The blows that `contacts` deal to `body` in a step of `dt` seconds.
pub fn estimate(body: &Motion, contacts: &[Contact], dt: f32) -> Vec<Blow> {
    let closing = |c: &Contact| (c.collider_velocity - body.velocity_at(c.point)).dot(c.normal);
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
        blows.push(Blow {
            collider: lead.collider.id,
            point: lead.point + mean(&|c| c.point - lead.point),
            direction: mean(&|c| c.normal).normalize_or_zero(),
            points: face.iter().map(|(c, _)| c.point).collect(),
            speed_squared: 2.0
                * energy_per_impulse
                * impulse
                * share_per_mass(body, &lead.collider),
            closing_speed: struck_at(lead),
            is_borrowed: !body.is_dynamic(),
            is_scenery: lead.collider.motion.is_scenery(),
        });
    }
    blows
}

/// The body's share of a collision's energy, over the mass that sets its barrier speed.
fn share_per_mass(body: &Motion, collider: &Collider) -> f32 {
    match (
        body.is_dynamic(),
        collider.motion.is_dynamic() && collider.dents,
    ) {
        (false, _) => collider.motion.inverse_mass,
        (true, true) => body.inverse_mass / 2.0,
        (true, false) => body.inverse_mass,
    }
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
    let rows: Vec<Vec<f32>> = contacts
        .iter()
        .map(|a| contacts.iter().map(|b| response(a, b)).collect())
        .collect();
    let gained = |i: usize, impulses: &[f32]| -> f32 {
        rows[i].iter().zip(impulses).map(|(k, l)| k * l).sum()
    };

    let mut impulses = vec![0.0; contacts.len()];
    for _ in 0..SWEEPS {
        for (i, contact) in contacts
            .iter()
            .enumerate()
            .filter(|&(i, _)| rows[i][i] > 0.0)
        {
            let left = speeds[i] - contact.gap / dt - gained(i, &impulses);
            impulses[i] = (impulses[i] + left / rows[i][i]).max(0.0);
        }
    }
    let energy = (0..contacts.len())
        .map(|i| impulses[i] * (speeds[i] - gained(i, &impulses) / 2.0))
        .sum();
    (impulses, energy)
}

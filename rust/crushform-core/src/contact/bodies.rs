//! Bodies and their contacts, as a physics engine reports them.

use glam::{Affine3A, Mat3, Vec3};

use crate::Bounds;

/// Contacts whose normals agree to this cosine are on one face.
pub(crate) const SAME_FACE: f32 = 0.7;
/// What a script moves faster than this, in metres a second, was teleported.
pub const TELEPORT_SPEED: f32 = 120.0;
/// The mass of a car for each cubic metre of its box, in kilograms.
const DENSITY: f32 = 115.0;

/// For a body that has no mass of its own: about 1,200 kg for a sedan, and 80 kg for a person.
pub fn estimated_mass(bounds: Bounds) -> f32 {
    // A flat sign or a fence still weighs something.
    let size = bounds.size().max(Vec3::splat(0.1));
    DENSITY * size.element_product()
}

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

    /// A body that does not turn. One with no `mass` cannot be pushed.
    pub fn sliding(linear_velocity: Vec3, mass: Option<f32>) -> Self {
        Self {
            linear_velocity,
            inverse_mass: mass.map_or(0.0, f32::recip),
            ..Self::FIXED
        }
    }

    pub fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }

    /// Scenery stands still, and all of it counts as one thing: a wall may be built of many bodies.
    pub fn is_scenery(&self) -> bool {
        !self.is_dynamic() && !self.is_moving()
    }

    pub fn is_moving(&self) -> bool {
        self.linear_velocity != Vec3::ZERO || self.angular_velocity != Vec3::ZERO
    }

    /// The speed that a unit impulse at `b` gives to `a`, each along its normal.
    pub(super) fn response(&self, a: &Contact, b: &Contact) -> f32 {
        let lever = |contact: &Contact| (contact.point - self.center_of_mass).cross(contact.normal);
        a.normal.dot(b.normal) * self.inverse_mass + lever(a).dot(self.inverse_inertia * lever(b))
    }
}

/// How a body's mass lies in its own frame.
#[derive(Clone, Copy, Debug)]
pub struct MassFrame {
    center: Vec3,
    inverse_mass: f32,
    inverse_inertia: Mat3,
}

impl MassFrame {
    /// From its motion while it is turned by `turn`. `center` is in its own frame.
    pub fn new(motion: &Motion, turn: Mat3, center: Vec3) -> Self {
        Self {
            center,
            inverse_mass: motion.inverse_mass,
            inverse_inertia: turn.transpose() * motion.inverse_inertia * turn,
        }
    }

    /// Its motion in another pose, at these linear and angular velocities.
    pub fn moving(&self, to_world: Affine3A, velocities: [Vec3; 2]) -> Motion {
        let turn = Mat3::from(to_world.matrix3);
        Motion {
            center_of_mass: to_world.transform_point3(self.center),
            linear_velocity: velocities[0],
            angular_velocity: velocities[1],
            inverse_mass: self.inverse_mass,
            inverse_inertia: turn * self.inverse_inertia * turn.transpose(),
        }
    }
}

/// Something that the body touches.
#[derive(Clone, Copy, Debug)]
pub struct Collider {
    pub id: u64,
    pub motion: Motion,
    /// It dents too, and so absorbs half of the energy.
    pub dents: bool,
    pub kind: ColliderKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColliderKind {
    /// It is fixed, or physics moves it.
    Ordinary,
    /// A script moves it, and nothing can stop it.
    Kinematic,
    /// A script moves it until it is blocked, so it never pushes.
    Character,
    /// A car that the plate with this id is pressing, and that passes the load on.
    Pressed(u64),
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
    /// The same once the step was taken.
    pub collider_velocity_after: Vec3,
    /// How much of the closing speed is only a number that a script assigned, and no real motion.
    pub unreal_speed: f32,
}

impl Contact {
    /// Two surfaces that just touch.
    pub fn new(collider: Collider, point: Vec3, normal: Vec3) -> Self {
        let velocity = collider.motion.velocity_at(point);
        Self {
            collider,
            point,
            normal,
            gap: 0.0,
            overlap: 0.0,
            collider_velocity: velocity,
            collider_velocity_after: velocity,
            unreal_speed: 0.0,
        }
    }

    pub fn closing_speed(&self, body: &Motion) -> f32 {
        (self.collider_velocity - body.velocity_at(self.point)).dot(self.normal) - self.unreal_speed
    }

    pub(super) fn is_on_face_of(&self, other: &Self) -> bool {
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

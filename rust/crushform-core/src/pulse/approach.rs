//! Whether what a car is about to touch is a crash, and how that crash begins.

use glam::{Affine3A, Vec3};

use super::body::{Surfaces, felt_mass, relative_velocity};
use super::dents::{Dents, Side};
use super::face::{Face, Felt, SIGNS};
use super::running::Start;
use super::spring::travel_for;
use super::{Body, Pulse, Push, kerb_height};
use crate::contact::{
    Blow, Caster, Collider, ColliderKind, Contact, MAX_NARROWNESS, Motion, Probed, SAME_FACE,
    TELEPORT_SPEED, Target, estimate, probe,
};
use crate::frame::Frame;
use crate::wreck::Hull;
use crate::{Bounds, DentSettings, Footprint, Layout};

/// A pulse starts when the coming step would leave less than this between the bodies, in metres.
/// Jolt makes contacts across 2 cm.
pub const START_GAP: f32 = 0.03;
/// A crash that would leave less than this, in metres, is left to the engine.
const LEAST_DEPTH: f32 = 0.04;
/// So is one whose closing speed is less than this share of the whole speed: a glance of 7°.
const GLANCE: f32 = 0.12;
/// So is a loose thing that weighs less than this share of the car.
const LIGHT: f32 = 0.05;
/// So is a body that is thinner than this along the push, in metres. Its hull has no room to give.
const THINNEST: f32 = 0.4;
/// With this much of a run-up, in metres, a velocity that a script has just assigned is real.
const RUN_UP: f32 = 0.1;
/// A surface within this distance of a touch, in metres, is what was touched.
const SAME_SURFACE: f32 = 0.06;
/// The most friction between sheet metal and a wall or another car.
const MOST_FRICTION: f32 = 0.5;
/// What a notch holds a pole with. Lowering it lets the pole slide on through metal that has no dent.
const NOTCH_FRICTION: f32 = 2.5;

/// A car, just before the step in which it may meet something. The car is the first of each pair.
pub struct Approach {
    pub bodies: [Body; 2],
    pub ids: [u64; 2],
    /// The velocity of each that its poses bear out.
    pub real: [Vec3; 2],
    /// The box of each one's shapes, in its frame. Scenery has none.
    pub boxes: [Option<Bounds>; 2],
    /// Where they touch, on the second, in the world.
    pub touches: Vec<Vec3>,
    /// Points into the first.
    pub normal: Vec3,
    /// How far the first moves until they touch.
    pub offset: Vec3,
    /// The way that gravity pulls, or zero.
    pub down: Vec3,
    /// Set if another pulse is driving the first into the second.
    pub push: Option<Push>,
    pub dt: f32,
}

/// A body with a deformer.
pub struct Dentable<'a> {
    pub mass: f32,
    pub layout: Layout,
    pub dents: DentSettings,
    /// The boxes of its shapes at rest.
    pub boxes: &'a [Bounds],
    /// Its shapes as they are now. `None` if it never dents.
    pub hull: Option<&'a Hull>,
    /// Rays against the other body, from [`Approach::touching`].
    pub cast: Caster,
}

/// Where to look for what stands behind a body.
pub struct Backing;

impl Backing {
    /// Scenery within this distance behind a loose body, in metres, holds it.
    pub const REACH: f32 = 0.08;
    /// A car with scenery this near behind it is in a press, if what hits it cannot be stopped.
    pub const PRESS_REACH: f32 = 1.0;

    /// Whether a surface with this normal resists a push.
    pub fn resists(normal: Vec3, push: Vec3) -> bool {
        normal.dot(push) < -SAME_FACE
    }
}

impl Approach {
    /// From one side's frame to the world, with that side moved on until they touch.
    pub fn touching(&self, side: usize) -> Affine3A {
        let offset = self.offset * SIGNS[side];
        Affine3A::from_translation(offset) * self.bodies[side].pose
    }

    /// Where one side is touched and which way it is pushed, in its frame.
    pub fn touch_on(&self, side: usize) -> (Vec3, Vec3) {
        let (to_frame, middle) = (self.touched_pose(side).inverse(), self.middle());
        let inward = self.normal * SIGNS[side];
        (
            to_frame.transform_point3(middle),
            to_frame.transform_vector3(inward),
        )
    }

    /// Whether it may be a crash, for a car of this mass. This takes no rays.
    pub fn may_crush(&self, mass: f32, dents: &DentSettings) -> bool {
        let [first, second] = &self.bodies;
        let (gap, closing) = (-self.offset.dot(self.normal), self.closing_speed());
        let inward = first.pose.inverse().transform_vector3(self.normal);
        let (near, far) = self.boxes[0].unwrap_or_default().span(inward);
        let relative = relative_velocity(&self.bodies, self.touches[0]);
        let said = (second.motion.linear_velocity - first.motion.linear_velocity).dot(self.normal);
        let is_real =
            gap > RUN_UP || said - (self.real[1] - self.real[0]).dot(self.normal) < 0.3 * closing;
        let is_hit = gap > -0.005
            && is_real
            && closing > dents.min_impact_speed.max(GLANCE * relative.length());
        let gain = self.push.map_or(0.0, |push| push.gain);
        let is_teleported = |it: &Body| {
            !it.motion.is_dynamic() && it.motion.linear_velocity.length() > TELEPORT_SPEED
        };
        (first.motion.is_dynamic() || second.motion.is_dynamic())
            && !self.bodies.iter().any(is_teleported)
            && gap <= (closing + gain) * self.dt + START_GAP
            && (is_hit || self.push.is_some() && gap > -SAME_SURFACE)
            // The floor is stiff, and the wheels take a landing.
            && self.normal.dot(first.up()) < SAME_FACE
            && far - near >= THINNEST
            && second.motion.inverse_mass * mass * LIGHT < 1.0
    }

    /// Whether the second is a kerb, or a seam of the ground. `cast` takes the first's frame.
    pub fn is_kerb(&self, cast: &mut Caster) -> bool {
        let to_frame = self.touching(0).inverse();
        let up = to_frame.transform_vector3((-self.down).normalize_or(self.bodies[0].up()));
        let inward = to_frame.transform_vector3(self.normal);
        let (low, high) = self.boxes[0].unwrap_or_default().span(up);
        let top = low + kerb_height(high - low);
        let touches = self.touches.iter().map(|it| to_frame.transform_point3(*it));
        let level = inward.reject_from_normalized(up).normalize_or_zero();
        let mut goes_higher = |touch: Vec3| {
            let above = touch + up * (top - touch.dot(up));
            cast(above + level * 0.3, above - level * 0.5).is_some()
        };
        let middle = to_frame.transform_point3(self.middle());
        !self.bodies[1].motion.is_dynamic()
            && inward.dot(up) < SAME_FACE
            && touches.clone().all(|touch| touch.dot(up) < top)
            && !touches.chain([middle]).any(&mut goes_higher)
    }

    /// `None` if it is too slight after all, or if a shape that is touched cannot give way.
    pub fn begin(
        &self,
        first: Dentable,
        second: Option<Dentable>,
        surfaces: Surfaces,
    ) -> Option<Pulse> {
        let mut cars = [Some(first), second];
        let yields = [0, 1].map(|i| cars[i].as_ref().is_some_and(|car| car.hull.is_some()));
        let shares = [1, 0].map(|other| if yields[other] { 0.5 } else { 1.0 });
        let (mut energy, point) = self.rigid_blow();
        energy = energy.max(self.passed_on(point, shares[0]));
        let speed_of = |car: &Dentable, side: usize, energy: f32| {
            (2.0 * energy * shares[side] / car.mass).sqrt()
        };
        let deepest = |cars: &[Option<Dentable>; 2], energy: f32, narrowness: [f32; 2]| {
            let depth = |side: usize| {
                let car = cars[side].as_ref().filter(|_| yields[side])?;
                Some(
                    car.dents
                        .depth_at(speed_of(car, side, energy) * narrowness[side]),
                )
            };
            (0..2).filter_map(depth).fold(0.0, f32::max)
        };
        (deepest(&cars, energy, [MAX_NARROWNESS; 2]) >= LEAST_DEPTH).then_some(())?;

        let mut blows = [None, None];
        for (side, car) in cars.iter_mut().enumerate() {
            if let Some(car) = car {
                let speed = speed_of(car, side, energy);
                blows[side] = Some(self.felt_by(side, car, point, speed, yields[1 - side])?);
            }
        }
        let narrowness = [0, 1].map(|side| {
            let probed = blows[side]
                .as_ref()
                .and_then(|it: &Blow| it.probed.as_ref());
            probed.map_or(1.0, |it| it.narrowness)
        });
        let hull = cars[0].as_ref()?.hull?;
        let face = self.face(blows[0].as_ref()?, hull)?;
        let likely = 0.6 * travel_for(deepest(&cars, energy, narrowness));
        let center = face.read(&self.bodies, shares[0], likely)?.point;
        let closing = relative_velocity(&self.bodies, center)
            .dot(self.normal)
            .max(0.0);
        let own = felt_mass(&self.bodies, center, self.normal) * closing * closing / 2.0;
        let energy = own.max(self.passed_on(center, shares[0]));
        (deepest(&cars, energy, narrowness) >= LEAST_DEPTH && energy.is_finite()).then_some(())?;

        let sides = [0, 1].map(|side| {
            let (car, mut blow) = cars[side].as_ref().zip(blows[side].take())?;
            let pushed = self.push.map_or(0.0, |push| push.speed);
            blow.closing_speed = self.closing_speed().max(pushed);
            self.center(&mut blow, side, car, center);
            Some(Side::new(blow, 2.0 * shares[side] / car.mass, yields[side]))
        });
        let friction = match face.is_pocketed() {
            true => NOTCH_FRICTION,
            false => surfaces.friction.min(MOST_FRICTION),
        };
        let start = Start {
            closing_speed: closing,
            surfaces: Surfaces {
                friction,
                ..surfaces
            },
            is_pushed: self.push.is_some(),
        };
        Pulse::new(face, Dents::new(sides, energy), start, &self.bodies)
    }

    fn middle(&self) -> Vec3 {
        self.touches.iter().sum::<Vec3>() / self.touches.len() as f32
    }

    /// The pose in which a side is at the touches. They are on the second where it stands.
    fn touched_pose(&self, side: usize) -> Affine3A {
        if side == 0 {
            self.touching(0)
        } else {
            self.bodies[1].pose
        }
    }

    fn closing_speed(&self) -> f32 {
        let closing = |touch: &Vec3| self.contact(*touch).closing_speed(&self.first_touching());
        self.touches.iter().map(closing).fold(f32::MIN, f32::max)
    }

    fn first_touching(&self) -> Motion {
        let mut motion = self.bodies[0].motion;
        motion.center_of_mass += self.offset;
        motion
    }

    fn contact(&self, touch: Vec3) -> Contact {
        let collider = Collider {
            id: self.ids[1],
            motion: self.bodies[1].motion,
            dents: false,
            kind: ColliderKind::Ordinary,
        };
        Contact::new(collider, touch, self.normal)
    }

    /// The energy that rigid bodies would lose, and their centre of pressure.
    fn rigid_blow(&self) -> (f32, Vec3) {
        let contacts: Vec<_> = self.touches.iter().map(|it| self.contact(*it)).collect();
        // For a mass of 2 kg, the square of the barrier speed is the energy.
        let blows = estimate(&self.first_touching(), 2.0, &contacts, self.dt);
        (blows.first()).map_or((0.0, self.middle()), |blow| {
            (blow.speed_squared, blow.point)
        })
    }

    /// The energy that another pulse's force passes on through the first. All of that force comes
    /// through against a wall, and half of it against the car's twin.
    fn passed_on(&self, point: Vec3, share: f32) -> f32 {
        let Some(push) = self.push else {
            return 0.0;
        };
        let [own, others] = self.bodies.map(|it| it.give(point, self.normal));
        let speed = push.speed * own / (own + others);
        speed * speed / (2.0 * share * self.bodies[0].motion.inverse_mass)
    }

    /// One side's blow, with the shape of what deals it, but with no energy yet.
    fn felt_by(
        &self,
        side: usize,
        car: &mut Dentable,
        point: Vec3,
        speed: f32,
        is_shared: bool,
    ) -> Option<Blow> {
        let blow = Blow {
            collider: self.ids[1 - side],
            point,
            direction: self.normal * SIGNS[side],
            points: self.touches.clone(),
            is_shared,
            is_scenery: self.boxes[1 - side].is_none(),
            ..Blow::default()
        };
        let mut blow = blow.transformed(self.touched_pose(side).inverse());
        if let Some(hull) = car.hull {
            let is_on_hull = |touch: &Vec3| hull.is_near(*touch, SAME_SURFACE);
            (blow.points.iter().any(is_on_hull) && blow.direction.y < SAME_FACE).then_some(())?;
        }
        let mut target = Target {
            hull: car.boxes,
            overlap: SAME_SURFACE,
            cast: &mut car.cast,
        };
        blow.probed = Some(probe(&blow, speed, &mut target, &car.layout, &car.dents)?);
        Some(blow)
    }

    fn face(&self, blow: &Blow, hull: &Hull) -> Option<Face> {
        let probed = blow.probed.as_ref()?;
        let Footprint::Imprint(imprint) = &probed.footprint else {
            return None;
        };
        let felt = Felt {
            frame: Frame::new(probed.point, blow.direction),
            imprint,
            hull,
            touches: &blow.points,
            touching: self.touching(0),
        };
        Some(Face::new(&felt, &self.bodies[1], self.boxes, self.down))
    }

    /// A car that meets a wall a degree askew touches it with a corner, and is crushed by all of it.
    /// So the blow moves to the centre of pressure, if the two surfaces all but touch there.
    fn center(&self, blow: &mut Blow, side: usize, car: &Dentable, center: Vec3) {
        let (
            Some(Probed {
                point,
                footprint: Footprint::Imprint(imprint),
                ..
            }),
            Some(hull),
        ) = (&mut blow.probed, car.hull)
        else {
            return;
        };
        let frame = Frame::new(*point, blow.direction);
        let center = self.bodies[side].pose.inverse().transform_point3(center);
        let column = frame.column(center);
        let is_flat = imprint.setbacks()(column).is_some_and(|setback| setback < 0.005);
        let gap = hull.entry(frame.point(column), frame.inward);
        if is_flat
            && imprint.patch().closest(column) == column
            && gap.is_some_and(|gap| gap < GLANCE * column.length() + 0.01)
        {
            imprint.move_origin(column);
            *point = frame.point(column);
            blow.point = *point;
        }
    }
}

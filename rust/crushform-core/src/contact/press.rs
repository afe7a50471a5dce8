//! Telling a press from a crash. To the estimator a squeeze looks like an endless, violent impact,
//! so its contacts are taken out first.

use glam::{Affine3A, Vec3};

use super::bodies::SAME_FACE;
use super::probe::outline;
use super::{ColliderKind, Contact, Motion, RayHit};
use crate::frame::Frame;
use crate::imprint::Patch;
use crate::{Bounds, Crush};

/// A kinematic collider that closes more slowly than this stands still, in metres a second.
const LEAST_SPEED: f32 = 0.002;
/// One that stands still this deep in the body came there within the last step, in metres.
const LEAST_INTRUSION: f32 = 0.015;
/// Two normals oppose each other past this cosine.
const OPPOSED: f32 = -0.85;
/// A push this near an axis of the body, as a cosine, runs along it. A squeezed body rocks.
const ALONG_AXIS: f32 = 0.98;
/// A press lets go after this many seconds without a touch. A shape that is rebuilt loses its
/// contacts for some ticks.
const LONGEST_PAUSE: f32 = 0.25;
/// How far two fixed jaws overlap the body before it gives, in metres.
const LEAST_OVERLAP: f32 = 0.01;
/// A loose jaw may simply have been rammed. It must overlap this far, for this many seconds.
const LOOSE_JAW: (f32, f32) = (0.06, 0.15);
/// A plate crushes again when it has come this much further, in metres.
const LEAST_ADVANCE: f32 = 0.001;
/// How far a plate's face may be from flat, in metres.
const FLATNESS: f32 = 0.1;

/// To an engine a player is infinitely heavy, and may throw a car that it pinches against a lift. A real
/// one could not, so for this many seconds neither does any damage.
const PINCH_SECONDS: f32 = 3.0;

/// The body and its surroundings before a step.
pub struct Bay<'a> {
    pub motion: &'a Motion,
    /// From the world to the body's frame.
    pub to_frame: Affine3A,
    /// The box around the body, in its frame.
    pub outline: Bounds,
    /// The direction of gravity in the world, or zero.
    pub down: &'a dyn Fn() -> Vec3,
    /// The first point of a collider on the way from one point to another, in the body's frame.
    pub cast: &'a mut dyn FnMut(u64, Vec3, Vec3) -> Option<RayHit>,
    /// Is told what the body would lose, and returns what it does lose: see [`Squeeze::evened`].
    pub evened: &'a mut dyn FnMut(Squeeze) -> f32,
}

/// What a press would take from one body's thickness, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Squeeze {
    pub plate: u64,
    lost: f32,
    /// What the whole stack can have lost, if this body is at the top of one.
    most: f32,
}

impl Squeeze {
    /// A stack gives evenly, wherever the engine lets its bodies overlap or rock. `all` includes this.
    pub fn evened(self, all: impl Iterator<Item = Self>) -> f32 {
        let (mut count, mut lost, mut most) = (0.0, 0.0, f32::INFINITY);
        for other in all.filter(|other| other.plate == self.plate) {
            (count, lost, most) = (count + 1.0, lost + other.lost, most.min(other.most));
        }
        lost.min(most) / count
    }
}

/// The press that a body is in, if any.
#[derive(Debug, Default)]
pub struct Press {
    grip: Option<Grip>,
    /// A player and the lift that it has pinched the body against, and the seconds that are left.
    pinch: Option<([u64; 2], f32)>,
}

#[derive(Debug)]
struct Grip {
    /// In the world: the way in which the first jaw pushes. It is fixed once both jaws touch,
    /// because the normals of a squeezed body rock with it.
    axis: Vec3,
    jaws: [Jaw; 2],
    /// What drives the first jaw, which may be at the far end of a stack.
    plate: u64,
    /// The first jaw is a loose body, which something unseen may be pressing.
    is_plate_loose: bool,
    /// Where along the axis the first jaw met the body, once both jaws have touched.
    closed_at: Option<f32>,
    /// As of when both jaws last touched.
    squeeze: Option<Squeeze>,
    /// Seconds for which the jaws have overlapped the body enough, and since either last touched.
    age: f32,
    pause: f32,
    /// Whether its contacts are kept from the estimator.
    holds: bool,
}

#[derive(Debug, Default)]
struct Jaw {
    collider: Option<u64>,
    /// How far it has moved towards the body while both jaws touched.
    travel: f32,
    /// Settled when the body first gives.
    face: Option<Face>,
}

/// Where a jaw met the body, in the body's frame.
#[derive(Debug)]
struct Face {
    frame: Frame,
    /// Found when it first crushes. The inner `None` is a plate that covers the body.
    edges: Option<Option<Patch>>,
    depth: f32,
}

impl Press {
    pub fn is_gripping(&self) -> bool {
        self.grip.is_some() || self.pinch.is_some()
    }

    /// Takes a press's contacts out of those of a step of `dt` seconds, and returns what it crushes.
    pub fn tick(&mut self, contacts: &mut Vec<Contact>, bay: &mut Bay, dt: f32) -> Vec<Crush> {
        self.spare_pinched(contacts, dt);
        self.grip.take_if(|grip| {
            grip.pause > LONGEST_PAUSE || grip.is_plate_loose && !grip.holds && grip.age == 0.0
        });
        if self.grip.is_none() && bay.motion.is_dynamic() {
            self.grip = Grip::find(contacts, bay);
        }
        let Some(grip) = &mut self.grip else {
            return Vec::new();
        };
        let crushes = grip.tighten(contacts, bay, dt);
        if grip.holds {
            contacts.retain(|contact| !grip.includes(contact));
        }
        crushes
    }

    fn spare_pinched(&mut self, contacts: &mut Vec<Contact>, dt: f32) {
        let mut players = contacts
            .iter()
            .filter(|it| !can_hold(it) && !it.collider.dents);
        let jaws = players.find_map(|player| {
            let is_lift = |it: &&Contact| {
                it.collider.kind == ColliderKind::Kinematic
                    && it.normal.dot(player.normal) < OPPOSED
            };
            Some([
                player.collider.id,
                contacts.iter().find(is_lift)?.collider.id,
            ])
        });
        let earlier = self
            .pinch
            .map(|(id, left)| (id, left - dt))
            .filter(|it| it.1 > 0.0);
        self.pinch = jaws.map(|jaws| (jaws, PINCH_SECONDS)).or(earlier);
        contacts.retain(|it| {
            self.pinch
                .is_none_or(|(jaws, _)| !jaws.contains(&it.collider.id))
        });
    }
}

impl Grip {
    fn find(contacts: &[Contact], bay: &Bay) -> Option<Self> {
        let mut plates = contacts
            .iter()
            .filter(|contact| match contact.collider.kind {
                ColliderKind::Kinematic => may_press(speed(contact), contact.overlap),
                ColliderKind::Pressed(_) => true,
                ColliderKind::Ordinary => {
                    !contact.collider.dents
                        && contact.collider.motion.is_dynamic()
                        && contact.overlap > LOOSE_JAW.0 / 2.0
                }
                ColliderKind::Character => false,
            })
            .collect::<Vec<_>>();
        plates.sort_by_key(|plate| plate.collider.kind != ColliderKind::Kinematic);
        plates.into_iter().find_map(|plate| {
            let is_kinematic = plate.collider.kind == ColliderKind::Kinematic;
            let is_opposed = contacts.iter().any(|other| {
                other.collider.id != plate.collider.id
                    && can_hold(other)
                    && other.normal.dot(plate.normal) < OPPOSED
            });
            // Wheels report no contacts, so a plate that comes down on a body needs no second jaw yet.
            let comes_down = is_kinematic
                && plate.normal.dot((bay.down)()) > SAME_FACE
                && speed(plate) > (-bay.motion.velocity_at(plate.point).dot(plate.normal)).max(0.0);
            let jaw = Jaw {
                collider: Some(plate.collider.id),
                travel: match speed(plate) > 0.0 && is_kinematic {
                    true => 0.0,
                    false => plate.overlap.max(LEAST_ADVANCE),
                },
                ..Jaw::default()
            };
            (is_opposed || comes_down).then(|| Self {
                axis: plate.normal,
                jaws: [jaw, Jaw::default()],
                plate: match plate.collider.kind {
                    ColliderKind::Pressed(plate) => plate,
                    _ => plate.collider.id,
                },
                is_plate_loose: plate.collider.kind == ColliderKind::Ordinary,
                closed_at: None,
                squeeze: None,
                age: 0.0,
                pause: 0.0,
                holds: comes_down,
            })
        })
    }

    fn includes(&self, contact: &Contact) -> bool {
        let is_jaw = |jaw: &Jaw| jaw.collider == Some(contact.collider.id);
        self.jaws.iter().any(is_jaw) || contact.normal.dot(self.axis).abs() > SAME_FACE
    }

    fn tighten(&mut self, contacts: &[Contact], bay: &mut Bay, dt: f32) -> Vec<Crush> {
        let deepest = |wanted: &dyn Fn(&Contact) -> bool| {
            let wanted = contacts.iter().filter(|contact| wanted(contact));
            wanted.max_by(|a, b| (a.overlap - a.gap).total_cmp(&(b.overlap - b.gap)))
        };
        let is_plate = |contact: &Contact| self.jaws[0].collider == Some(contact.collider.id);
        let plate = deepest(&|c| is_plate(c) && c.normal.dot(self.axis) > -OPPOSED);
        let anvil = deepest(&|c| !is_plate(c) && can_hold(c) && c.normal.dot(self.axis) < OPPOSED);
        let is_pressed = plate.is_some_and(|plate| anvil.is_some() || speed(plate) > 0.0);
        self.pause = if is_pressed { 0.0 } else { self.pause + dt };
        let Some((plate, anvil)) = plate.zip(anvil) else {
            self.age = 0.0;
            // The rest of a stack may give while this body's shapes are clear of it.
            let crushes = self.give([None; 2], bay);
            self.pause *= f32::from(crushes.is_empty());
            return crushes;
        };
        if self.closed_at.is_none() {
            self.axis = -anvil.normal;
            let sunk = anvil.overlap + plate.overlap;
            self.closed_at = Some(surface(plate).dot(self.axis) - sunk);
        }
        let is_loose = anvil.collider.motion.is_dynamic() || self.is_plate_loose;
        self.jaws[1].collider = Some(anvil.collider.id);
        self.jaws[0].travel += speed(plate).max(0.0) * dt;
        self.jaws[1].travel += if is_loose {
            0.0
        } else {
            speed(anvil).max(0.0) * dt
        };

        let (least_overlap, least_age) = if is_loose {
            LOOSE_JAW
        } else {
            (LEAST_OVERLAP, 0.0)
        };
        let overlap = plate.overlap - plate.gap + anvil.overlap - anvil.gap;
        self.age = if overlap > least_overlap {
            self.age + dt
        } else {
            0.0
        };
        // What is passed down a stack is known to be a press.
        let is_passed_on = matches!(plate.collider.kind, ColliderKind::Pressed(_))
            && (anvil.collider.dents || !is_loose);
        let gives = self.age > least_age || is_passed_on;
        self.holds |= gives || !is_loose;
        if gives && self.jaws[0].face.is_none() {
            for (jaw, contact) in self.jaws.iter_mut().zip([plate, anvil]) {
                jaw.face = Some(Face::new(contact, bay.to_frame));
            }
        }
        self.crush([plate, anvil], bay)
    }

    /// The body cannot really shrink, so it sinks into both jaws. Only the gap between them counts.
    fn crush(&mut self, contacts: [&Contact; 2], bay: &mut Bay) -> Vec<Crush> {
        let [Some(near), Some(far)] = self.jaws.each_ref().map(|jaw| jaw.face.as_ref()) else {
            return Vec::new();
        };
        let thickness = far.frame.depth(near.frame.origin);
        // Two cars share their overlap.
        let [top, bottom] = contacts.map(|it| {
            surface(it).lerp(
                it.point,
                if it.collider.dents && it.collider.motion.is_dynamic() {
                    0.5
                } else {
                    0.0
                },
            )
        });
        let [plate, anvil] = contacts.map(|it| it.collider);
        let tops_a_stack = plate.kind == ColliderKind::Kinematic && anvil.motion.is_dynamic();
        let advance = self
            .closed_at
            .filter(|_| tops_a_stack)
            .map(|at| top.dot(self.axis) - at);
        self.squeeze = Some(Squeeze {
            plate: self.plate,
            lost: thickness - (bottom - top).dot(self.axis),
            most: advance.unwrap_or(f32::INFINITY),
        });
        self.give(contacts.map(Some), bay)
    }

    fn give(&mut self, contacts: [Option<&Contact>; 2], bay: &mut Bay) -> Vec<Crush> {
        let lost = self.squeeze.map_or(0.0, &mut *bay.evened);
        let travel = (self.jaws[0].travel + self.jaws[1].travel).max(f32::MIN_POSITIVE);
        let jaws = self.jaws.iter_mut().zip(contacts);
        jaws.filter_map(|(jaw, contact)| {
            let depth = lost * jaw.travel / travel;
            jaw.face.as_mut()?.advance(depth, contact, bay)
        })
        .collect()
    }
}

impl Face {
    fn new(contact: &Contact, to_frame: Affine3A) -> Self {
        let inward = to_frame.transform_vector3(contact.normal);
        let axis = Vec3::AXES[inward.abs().max_position()];
        let along = inward.dot(axis);
        let inward = if along.abs() > ALONG_AXIS {
            axis * along.signum()
        } else {
            inward
        };
        Self {
            frame: Frame::new(to_frame.transform_point3(contact.point), inward),
            edges: None,
            depth: 0.0,
        }
    }

    fn advance(&mut self, depth: f32, contact: Option<&Contact>, bay: &mut Bay) -> Option<Crush> {
        (depth > self.depth + LEAST_ADVANCE).then_some(())?;
        let Frame { origin, inward, .. } = self.frame;
        let patch = self.edges.or_else(|| Some(edges(origin, contact?, bay)))?;
        (self.depth, self.edges) = (depth, Some(patch));
        let crush = Crush::new(origin + inward * depth, inward);
        Some(match patch {
            Some(patch) => crush.within(patch),
            None => crush,
        })
    }
}

/// The outline of a plate around the column of `origin`, unless it covers the body.
fn edges(origin: Vec3, contact: &Contact, bay: &mut Bay) -> Option<Patch> {
    let inward = bay.to_frame.transform_vector3(contact.normal);
    let level = (bay.to_frame.transform_point3(surface(contact)) - origin).dot(inward);
    let frame = Frame::new(origin + inward * level, inward);
    let (min, max) = frame.outline(&bay.outline);
    let patch = outline(Patch { min, max }, std::iter::empty(), &mut |column| {
        let (at, reach) = (frame.point(column), inward * FLATNESS);
        (bay.cast)(contact.collider.id, at + reach, at - reach).is_some()
    });
    let uncovered = (patch.min - min).max(max - patch.max).max_element();
    (uncovered > FLATNESS).then_some(patch)
}

/// Whether a collider may be a press's plate, given how fast it closes and how far it overlaps.
pub fn may_press(speed: f32, overlap: f32) -> bool {
    speed > LEAST_SPEED || overlap > LEAST_INTRUSION
}

/// A character steps aside, however it stands.
fn can_hold(contact: &Contact) -> bool {
    contact.collider.kind != ColliderKind::Character
}

/// How fast the collider moves into the body's place.
fn speed(contact: &Contact) -> f32 {
    contact.collider_velocity.dot(contact.normal)
}

/// The contact's point on the collider.
fn surface(contact: &Contact) -> Vec3 {
    contact.point + contact.normal * (contact.overlap - contact.gap)
}

//! Summing sliding contacts into scrape reports.

use glam::{Affine3A, Vec3};

use super::bodies::SAME_FACE;
use super::{Contact, Motion};
use crate::{Bounds, Scrape, Settings};

/// Jolt reports contacts across gaps. A wider one than this, in metres, does not rub.
const WIDEST_GAP: f32 = 0.005;
/// A slide that turns past this cosine becomes a new slide.
const SAME_SLIDE: f32 = 0.9;

/// One face of one collider, rubbing for one tick. In the body's frame.
#[derive(Clone, Copy, Debug)]
pub struct Rub {
    pub collider: u64,
    /// The box around its contact points.
    pub patch: Bounds,
    /// Points into the body.
    pub normal: Vec3,
    /// Of the body over the collider.
    pub velocity: Vec3,
}

/// The contacts that slide, however slowly, joined by face. `to_frame` is from the world.
pub fn rubs(body: &Motion, contacts: &[Contact], to_frame: Affine3A) -> Vec<Rub> {
    let mut faces: Vec<(Rub, f32, f32)> = Vec::new();
    let can_move = |contact: &&Contact| body.is_dynamic() || contact.collider.motion.is_dynamic();
    for contact in contacts
        .iter()
        .filter(can_move)
        .filter(|contact| contact.gap <= WIDEST_GAP)
    {
        let relative = body.velocity_at(contact.point) - contact.collider_velocity;
        let point = to_frame.transform_point3(contact.point);
        let rub = Rub {
            collider: contact.collider.id,
            patch: Bounds {
                min: point,
                max: point,
            },
            normal: to_frame.transform_vector3(contact.normal),
            velocity: to_frame.transform_vector3(relative.reject_from_normalized(contact.normal)),
        };
        match faces.iter_mut().find(|(face, ..)| face.is_same_face(&rub)) {
            Some((face, speeds, count)) => {
                face.patch = face.patch.union(rub.patch);
                face.velocity += rub.velocity;
                (*speeds, *count) = (*speeds + rub.velocity.length(), *count + 1.0);
            }
            None => faces.push((rub, rub.velocity.length(), 1.0)),
        }
    }
    // The mean speed, not that of the mean velocity: a car that spins on its roof scrapes too.
    let with_mean_speed = |(face, speeds, count): (Rub, f32, f32)| {
        let heading = face
            .velocity
            .normalize_or(face.normal.any_orthogonal_vector().normalize_or_zero());
        Rub {
            velocity: heading * (speeds / count),
            ..face
        }
    };
    faces
        .into_iter()
        .map(with_mean_speed)
        .filter(|rub| rub.velocity.is_finite())
        .collect()
}

impl Rub {
    fn is_same_face(&self, other: &Self) -> bool {
        self.collider == other.collider && self.normal.dot(other.normal) > SAME_FACE
    }
}

/// The part of a slide since its last report.
#[derive(Debug)]
struct Stretch {
    /// Seconds since it began, and how many of them were spent sliding.
    age: f32,
    seconds: f32,
    distance: f32,
    /// The sum of its steps, all turned to point one way.
    axis: Vec3,
    /// How far the collider has moved along the body: now, and when it last touched.
    drift: Vec3,
    travel: Vec3,
    /// Where it touched, if the contact stays put on the body as a wall's does, and if it stays put
    /// on the collider as a post's does.
    on_body: Bounds,
    on_collider: Bounds,
}

#[derive(Debug)]
struct Slide {
    latest: Rub,
    /// The metres and the axis of its earlier reports.
    length: f32,
    axis: Vec3,
    stretch: Option<Stretch>,
}

/// The slides that a body is in.
#[derive(Debug, Default)]
pub struct Slides {
    open: Vec<Slide>,
}

impl Slides {
    /// Adds a tick of `dt` seconds. Returns the reports that are due, each with its latest rub.
    pub fn tick(&mut self, rubs: &[Rub], dt: f32, settings: &Settings) -> Vec<(Scrape, Rub)> {
        for rub in rubs
            .iter()
            .filter(|rub| rub.velocity.length() > settings.paint.min_scrape_speed)
        {
            let known = self
                .open
                .iter()
                .position(|slide| slide.latest.is_same_face(rub));
            let slot = known.unwrap_or_else(|| {
                self.open.push(Slide {
                    latest: *rub,
                    length: 0.0,
                    axis: Vec3::ZERO,
                    stretch: None,
                });
                self.open.len() - 1
            });
            self.open[slot].add(rub, dt);
        }
        let mut reports = Vec::new();
        self.open.retain_mut(|slide| {
            let Some(stretch) = &mut slide.stretch else {
                return false;
            };
            stretch.age += dt;
            stretch.drift -= slide.latest.velocity * dt;
            if stretch.age + dt / 2.0 >= settings.reports.interval {
                reports.extend(slide.report(settings).map(|scrape| (scrape, slide.latest)));
            }
            true
        });
        reports
    }
}

impl Slide {
    fn add(&mut self, rub: &Rub, dt: f32) {
        self.latest = *rub;
        let step = rub.velocity * dt;
        let stretch = self.stretch.get_or_insert(Stretch {
            age: 0.0,
            seconds: 0.0,
            distance: 0.0,
            axis: Vec3::ZERO,
            drift: Vec3::ZERO,
            travel: Vec3::ZERO,
            on_body: rub.patch,
            on_collider: rub.patch,
        });
        stretch.seconds += dt;
        stretch.distance += step.length();
        stretch.axis += step * stretch.axis.dot(step).signum();
        stretch.travel = stretch.drift - step;
        stretch.on_body = stretch.on_body.union(rub.patch);
        stretch.on_collider = stretch.on_collider.union(Bounds {
            min: rub.patch.min - stretch.drift,
            max: rub.patch.max - stretch.drift,
        });
    }

    fn report(&mut self, settings: &Settings) -> Option<Scrape> {
        let stretch = self.stretch.take()?;
        let axis = stretch.axis.try_normalize()?;
        let distance =
            stretch.distance * (settings.reports.max_scrape_dt / stretch.seconds).min(1.0);
        let earlier = if axis.dot(self.axis).abs() > SAME_SLIDE {
            self.length
        } else {
            0.0
        };
        (self.length, self.axis) = (earlier + distance, axis);

        // The reading that needs the shorter patch is the true one.
        let length = |patch: &Bounds| patch.size().dot(axis.abs());
        Some(if length(&stretch.on_collider) < length(&stretch.on_body) {
            let in_reach = length(&stretch.on_collider) + 2.0 * settings.paint.scrape_radius;
            Scrape::new(
                stretch.on_collider,
                stretch.travel,
                axis,
                distance,
                self.length.min(in_reach),
            )
        } else {
            Scrape::new(stretch.on_body, Vec3::ZERO, axis, distance, self.length)
        })
    }
}

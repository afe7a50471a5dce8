//! How many sparks, flakes and crumbs fly, and where to. Everything is in the world.

use glam::{Vec3, Vec4};

/// The least sliding speed that strikes sparks, and the one that throws the biggest, in m/s.
const SPARKS_FROM: f32 = 2.0;
const FIERCE: f32 = 15.0;
/// The shallowest dent that sheds paint, in metres.
const FLAKES_FROM: f32 = 0.02;

/// Particles that leave a ball in a cone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spray {
    pub at: Vec3,
    pub radius: f32,
    /// The mean velocity.
    pub throw: Vec3,
    /// How far a particle's velocity strays from that, in m/s.
    pub scatter: f32,
    pub count: u32,
    /// Scales each particle.
    pub size: f32,
}

impl Spray {
    /// `slide` is the body's velocity over a surface that moves at `carried`. `normal` points into
    /// the body.
    pub fn sparks(at: Vec3, normal: Vec3, slide: Vec3, carried: Vec3) -> Option<Self> {
        let fierceness = (slide.length() / FIERCE).min(1.0);
        (slide.length() >= SPARKS_FROM).then(|| Self {
            at,
            radius: 0.15,
            // Torn between two surfaces, they keep part of the slide's speed, and trail the body.
            throw: carried + slide * 0.55 + (normal + Vec3::Y * 2.5) * (0.4 + 0.6 * fierceness),
            scatter: 1.5 + 2.0 * fierceness,
            count: 260,
            size: 0.5 + 0.9 * fierceness,
        })
    }

    /// `direction` points into the body, and so away from what it hit.
    pub fn flakes(at: Vec3, direction: Vec3, depth: f32) -> Option<Self> {
        let hardness = depth.min(1.0);
        (depth >= FLAKES_FROM).then(|| Self {
            at,
            radius: 0.1 + 0.8 * hardness,
            throw: (Vec3::Y + direction * 0.25) * (2.0 + 7.0 * hardness),
            scatter: 2.5 + 8.0 * hardness,
            count: (10.0 + 220.0 * hardness) as u32,
            size: 0.7 + 0.8 * hardness,
        })
    }

    /// From a pane that is `radius` wide each way, on a body that moves at `carried`.
    pub fn crumbs(at: Vec3, outward: Vec3, radius: f32, carried: Vec3) -> Self {
        Self {
            at,
            radius: radius * 0.7,
            throw: carried * 0.5 + outward * 1.5 + Vec3::Y * 2.0,
            scatter: 3.0,
            count: (radius * 320.0).clamp(40.0, 200.0) as u32,
            size: 1.0,
        }
    }

    /// A lens breaks against something, so its crumbs can only go up and aside.
    pub fn lens(at: Vec3) -> Self {
        Self {
            at,
            radius: 0.14,
            throw: Vec3::Y * 3.5,
            scatter: 6.0,
            count: 45,
            size: 1.2,
        }
    }

    /// Half of the cone's angle, in degrees.
    pub fn spread(&self) -> f32 {
        self.scatter.atan2(self.throw.length()).to_degrees()
    }
}

/// The sRGB colour of a lamp's lens that is `ahead` metres in front of the body's middle.
pub fn lens_colour(ahead: f32) -> Vec4 {
    match ahead >= 0.0 {
        true => Vec4::new(0.95, 0.95, 0.9, 1.0),
        false => Vec4::new(0.8, 0.05, 0.03, 1.0),
    }
}

/// The sample that is most like the others, by weight. A mean would be a colour that a striped car
/// has nowhere.
pub fn usual_colour(samples: &[(Vec3, f32)]) -> Option<Vec3> {
    let unlikeness = |colour: Vec3| -> f32 {
        let each = samples.iter();
        each.map(|(other, weight)| colour.distance(*other).sqrt() * weight)
            .sum()
    };
    let scored = samples.iter().map(|it| (it.0, unlikeness(it.0)));
    scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

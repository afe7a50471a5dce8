//! When glass cracks and breaks.
//!
//! A pane's stage is a [`Mark`](crate::Mark): 0 is whole, each stage up to [`BROKEN`] has more
//! cracks, and at that one the glass has gone.

mod breakage;
mod pane;
mod pieces;

use glam::{Mat3, Vec3, Vec4};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Lattice, Mark, Point};
pub use breakage::{Breakage, Fractures, PaneChange};
pub use pane::{MAX_PANES, Pane};

pub const BROKEN: u8 = 8;
/// The default of the deformer's `glass_strength`, which scales the two loads below.
pub const STRENGTH: f64 = 1.0;
const WEAKEST: f32 = 0.01;
/// The bend at which a pane first cracks, and at which it breaks, as shares of its width.
const CRACKING_LOAD: f32 = 0.008;
const BREAKING_LOAD: f32 = 0.14;
/// The bend that a pane's rubber seal takes up, in metres.
const GIVE: f32 = 0.006;
/// A pane wider than this, in metres, is laminated as a windscreen is: once crazed all over, it
/// holds together until the load is [`LAMINATED_HOLD`] times that which breaks another.
const LAMINATED_WIDTH: f32 = 0.9;
const LAMINATED_HOLD: f32 = 2.2;
/// No pane stays in a frame that is crushed by more than this, in metres, however evenly.
const TORN_OUT: f32 = 0.65;
/// The share of a push that counts as bend though the pane moved as one piece. It breaks a lamp.
const JOLT: f32 = 0.15;
/// Cracks start this share of the way from the most bent spot, which is on the frame, to the middle.
const INSET: f32 = 0.5;

/// A point further than this from any pane, in metres, is on none.
pub const REACH: f32 = 0.1;

/// How damaged a pane is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fracture {
    pub stage: u8,
    /// Where its cracks start, on the undamaged body.
    pub point: Vec3,
}

impl Fracture {
    pub fn of(mark: &Mark) -> Self {
        Self {
            stage: mark.stage.min(BROKEN),
            point: mark.point.get(),
        }
    }

    pub fn mark(self, id: u32) -> Mark {
        Mark {
            id,
            stage: self.stage,
            point: Point::new(self.point),
        }
    }

    /// Glass never mends, and its cracks spread from where they began.
    pub fn worsened(self, by: Self) -> Self {
        Self {
            stage: self.stage.max(by.stage),
            point: if self.stage > 0 { self.point } else { by.point },
        }
    }

    /// From 0 for whole glass to 1 for broken.
    pub fn share(self) -> f32 {
        f32::from(self.stage.min(BROKEN)) / f32::from(BROKEN)
    }
}

/// Names a pane by the path of its mesh, and by its place among the panes that have that path.
/// Names that Godot makes up differ from run to run, and are left out.
pub fn pane_id(path: &[String], place: usize) -> u32 {
    let names = path.iter().filter(|name| !name.starts_with('@'));
    let words: Vec<&str> = std::iter::once("glass:")
        .chain(names.map(String::as_str))
        .collect();
    xxh3_64_with_seed(words.join("/").as_bytes(), place as u64) as u32
}

impl Pane {
    /// What the dents of `lattice` do to this pane, which lies in the body's frame.
    pub fn fracture(&self, lattice: &Lattice, strength: f32) -> Fracture {
        let moves: Vec<Vec3> = self
            .probes
            .iter()
            .map(|&probe| lattice.dent_at(probe))
            .collect();
        let pushed = (0..moves.len())
            .max_by(|&a, &b| moves[a].length().total_cmp(&moves[b].length()))
            .unwrap_or(0);
        let bend = bend(&self.probes, &moves) + JOLT * moves[pushed].length() - GIVE;
        let width = self.area.sqrt();
        let load = bend / (width * strength.max(WEAKEST));
        if load.is_nan() || load < CRACKING_LOAD {
            return Fracture::default();
        }
        // The first cracks come quickly.
        let share = ((load - CRACKING_LOAD) / (BREAKING_LOAD - CRACKING_LOAD)).sqrt();
        let weights = moves.iter().map(|moved| moved.length_squared().powi(4));
        let (sum, total) = self
            .probes
            .iter()
            .zip(weights)
            .fold((Vec3::ZERO, 0.0), |(sum, total), (&probe, weight)| {
                (sum + probe * weight, total + weight)
            });
        let spot = Some(sum / total).filter(|spot| spot.is_finite());
        let is_torn_out = moves[pushed].length() > TORN_OUT * strength.max(1.0);
        let holds = self.is_laminated() && load < BREAKING_LOAD * LAMINATED_HOLD && !is_torn_out;
        let share = if is_torn_out { 1.0 } else { share };
        let stage = 1 + (share.min(1.0) * f32::from(BROKEN - 1)) as u8;
        Fracture {
            stage: stage.min(BROKEN - u8::from(holds)),
            point: spot
                .unwrap_or(self.probes[pushed])
                .lerp(self.middle(), INSET),
        }
    }

    fn is_laminated(&self) -> bool {
        self.area.sqrt() > LAMINATED_WIDTH
    }

    /// Its normal, turned away from the middle of the body.
    pub fn outward(&self, lattice: &Lattice) -> Vec3 {
        let from_middle = self.center - lattice.layout().skin().center();
        self.normal * self.normal.dot(from_middle).signum()
    }

    /// That of a disc of its area.
    pub fn radius(&self) -> f32 {
        (self.area / std::f32::consts::PI).sqrt()
    }

    /// The pane as the Glass include reads it from `cf_panes`.
    pub fn for_shader(&self, id: u32, fracture: Fracture) -> impl Iterator<Item = Vec4> {
        let origin = self.flattened(fracture.point);
        let seed = (id % 4096) as f32;
        let corners = self.outline.chunks_exact(2);
        [
            self.center.extend(self.bulge),
            self.across.extend(fracture.share()),
            self.up.extend(self.area.sqrt()),
            Vec4::new(origin.x, origin.y, seed, self.is_laminated().into()),
        ]
        .into_iter()
        .chain(corners.map(|pair| Vec4::from((pair[0], pair[1]))))
    }
}

/// The furthest that a point has moved from where the best rigid motion of them all would put it.
fn bend(points: &[Vec3], moves: &[Vec3]) -> f32 {
    let mean = |all: &[Vec3]| all.iter().sum::<Vec3>() / all.len() as f32;
    let (middle, shift) = (mean(points), mean(moves));
    let arms = || points.iter().map(|point| *point - middle).zip(moves);
    let (mut inertia, mut moment) = (Mat3::IDENTITY * 1e-6, Vec3::ZERO);
    for (arm, &moved) in arms() {
        inertia += Mat3::IDENTITY * arm.length_squared();
        inertia -= Mat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        moment += arm.cross(moved - shift);
    }
    let turn = inertia.inverse() * moment;
    arms()
        .map(|(arm, &moved)| (moved - shift - turn.cross(arm)).length())
        .fold(0.0, f32::max)
}

//! How far a frame gives under a crash. A crash is measured by the depth that it would leave at a
//! wall, so a stiffer profile also bends less.

use glam::{Vec2, Vec3};

use super::loads::Loads;
use super::strength::Strength;
use crate::spine::{Beam, SLICES, Strain, ramp};

/// The length of the sedan that the numbers below are fitted to, in metres. A smaller body is built
/// stouter for its size, so a crash counts by the square root of its length over this.
const SEDAN_LENGTH: f32 = 4.8;
/// The moment at which a frame yields. A pole in a sedan's side reaches it at about 20 km/h.
const YIELD: f32 = 0.004;
/// Radians of bend for each time that the energy of yielding is spent again. It fits NHTSA test
/// 7523, in which a pole took 129 mm from a sedan's wheelbase at 32 km/h.
const BEND_PER_OVERLOAD: f32 = 0.02;
/// How many times as strong a vehicle is up and down as sideways, and any body against a twist.
const PITCH_STRENGTH: f32 = 1.6;
const TWIST_STRENGTH: f32 = 2.0;
/// A body does not bend where it is under the first of these times as long as it is thick, and
/// bends freely from the second.
const SLENDER: [f32; 2] = [1.1, 1.7];
/// Sheet metal buckles and does not stretch, so a frame bends about a line this share of the way
/// from its middle to its outside. A lengthways push takes that line further out, by the second.
const HINGE: [f32; 2] = [0.7, 1.3];
/// Metres of sway and of lean for each metre of sideways depth past the first number, which is a
/// share of the width or the height.
const SWAY: [f32; 2] = [0.045, 0.6];
const LEAN: [f32; 2] = [0.006, 3.0];
/// How hard a lengthways push on a corner drags the rest of that end towards it, by the bumper's beam.
const DRAG: f32 = 0.75;

/// What a crash asks of a frame, whatever its speed.
pub(super) struct Demand {
    beam: Beam,
    /// About each of the body's axes.
    hinges: [Hinge; 3],
    lengthways: f32,
    sway: Vec2,
    lean: Vec3,
}

struct Hinge {
    /// The greatest moment over the strength, for each metre of depth.
    peak: f32,
    /// Each slice's share of the turn, with its sign.
    spread: [f32; SLICES],
}

impl Demand {
    pub fn new(loads: &Loads, contact: Vec3, beam: Beam, strength: &Strength) -> Self {
        let (moments, lying) = (loads.moments(&beam), f32::from(beam.is_lying()));
        Self {
            beam,
            hinges: [0, 1, 2].map(|axis| Hinge::new(axis, &moments, &beam, strength)),
            lengthways: loads.inward[beam.along].abs(),
            sway: sway(loads, &beam) / Vec2::from(strength.ends) * lying,
            lean: lean(loads, contact - beam.center, &beam) / strength.roof * lying,
        }
    }

    /// A press has ironed the body along this axis, and nothing may raise it again.
    pub fn hold(&mut self, axis: usize) {
        for other in (0..3).filter(|&other| other != axis && axis != self.beam.along) {
            self.hinges[other].peak = 0.0;
        }
        self.sway *= f32::from(axis != self.beam.across[0]);
    }

    /// What a whole crash leaves, if it would be `depth` deep at a wall.
    pub fn strain_at(&self, depth: f32) -> Strain {
        let (beam, [a, b]) = (&self.beam, self.beam.across);
        let past = |[least, gain]: [f32; 2], share: f32| {
            (share.abs() - least).max(0.0) * gain * share.signum()
        };
        let sway = (self.sway * depth / beam.size[a]).to_array();
        let lean = (self.lean * depth / beam.size.y).to_array();
        let mut strain = Strain {
            sway: sway.map(|share| past(SWAY, share)).into(),
            lean: lean.map(|share| past(LEAN, share)).into(),
            ..Strain::default()
        };
        let angles = self.hinges.each_ref().map(|hinge| hinge.angle_at(depth));
        let arms = beam.size / 2.0 * (HINGE[0] + HINGE[1] * self.lengthways);
        for (index, slice) in strain.slices.iter_mut().enumerate() {
            slice.turn = [0, 1, 2]
                .map(|axis| angles[axis] * self.hinges[axis].spread[index])
                .into();
            let lost = slice.turn[a].abs() * arms[b] + slice.turn[b].abs() * arms[a];
            slice.squeeze = lost / beam.slice_length();
        }
        strain
    }
}

impl Hinge {
    fn new(axis: usize, moments: &[Vec3; SLICES], beam: &Beam, strength: &Strength) -> Self {
        let ([a, b], length) = (beam.across, beam.length());
        let (thickness, stronger) = match axis {
            _ if axis == beam.along => (beam.size[a].max(beam.size[b]), TWIST_STRENGTH),
            _ if axis == b => (beam.size[a], 1.0),
            _ if beam.is_lying() => (beam.size[b], PITCH_STRENGTH),
            _ => (beam.size[b], 1.0),
        };
        let holds = YIELD * stronger * length * (thickness * SEDAN_LENGTH).sqrt();
        let is_free = |slice: usize| f32::from(!strength.cage.holds(slice));
        let loads: [f32; SLICES] = std::array::from_fn(|at| {
            is_free(at) * moments[at][axis] / (holds * strength.slices[at])
        });
        let peak = (loads.iter()).fold(f32::MIN_POSITIVE, |most, load| load.abs().max(most));

        // The turn gathers where the load is greatest, in a hinge about as long as the body is thick.
        let reach = (thickness / 2.0 / beam.slice_length()).max(1.0);
        let gathered = loads
            .map(|load| load / peak)
            .map(|it| it * it * it * it.abs());
        let spread: [f32; SLICES] = std::array::from_fn(|at| {
            let near = |other: usize| (1.0 - at.abs_diff(other) as f32 / reach).max(0.0);
            is_free(at)
                * (0..SLICES)
                    .map(|other| gathered[other] * near(other))
                    .sum::<f32>()
        });
        let total = spread.iter().map(|it| it.abs()).sum::<f32>().max(1.0);
        let freedom = ramp(length / thickness, SLENDER[0], SLENDER[1]);
        Self {
            peak,
            spread: spread.map(|share| share / total * freedom),
        }
    }

    fn angle_at(&self, depth: f32) -> f32 {
        let overload = self.peak * depth;
        // Past any limit already, and still within what a slice's numbers can hold.
        ((overload * overload - 1.0) * BEND_PER_OVERLOAD).clamp(0.0, 3.0)
    }
}

/// The share of the load that pushes each end sideways, past what that end's own inertia takes.
fn sway(loads: &Loads, beam: &Beam) -> Vec2 {
    let side = beam.across[0];
    let off_centre = loads.mean(|point| point[side]) / (beam.size[side] / 2.0);
    let sway = |way: f32| {
        let on_end = loads.mean(|point| ramp(way * point[beam.along] / beam.length(), 0.1, 0.3));
        let end_on = (-way * loads.inward[beam.along]).max(0.0);
        ramp(on_end, 0.35, 1.0) * loads.inward[side] + DRAG * end_on * off_centre
    };
    Vec2::new(sway(-1.0), sway(1.0))
}

/// The share of the load that pushes the roof level, as in [`Strain::lean`].
fn lean(loads: &Loads, contact: Vec3, beam: &Beam) -> Vec3 {
    let height = (loads.mean(|point| point.y).min(contact.y)) / beam.size.y + 0.5;
    let push = loads.inward * ramp(height, 0.6, 0.75);
    let along = loads.mean(|point| beam.share_along(point)) - 0.5;
    let sideways = push[beam.across[0]];
    // Pillars are braced lengthways by the panels between them.
    Vec3::new(
        sideways * (1.0 - along),
        sideways * (1.0 + along),
        push[beam.along] * 0.4,
    )
}

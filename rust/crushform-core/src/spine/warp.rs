//! Where a bend takes each point of the straight body.

use glam::{Mat3, Quat, Vec2, Vec3};

use super::beam::{Beam, SLICES, ramp};
use super::cage::Cage;
use super::record::Spine;
use super::strain::{Slice, Strain};
use crate::lanes::{self, Lanes3};

/// The inside of a bend nears this loss of length, and never reaches it.
const MOST_SQUEEZE: f32 = 0.65;
/// What a whole body nears, in radians: sideways, up and down, and about its own length.
const MOST_YAW: f32 = 1.1;
const MOST_PITCH: f32 = 0.45;
const MOST_TWIST: f32 = 0.25;
/// The same for the share of its length that it loses, its sway and its lean.
const MOST_SHORTENING: f32 = 0.35;
const MOST_SWAY: f32 = 0.25;
const MOST_LEAN: f32 = 0.28;
/// An end sways between these shares of the length from its tip.
const SWAYING: [f32; 2] = [0.36, 0.08];
/// The share of the height above which pillars hold the roof.
const BELT: f32 = 0.58;

/// A cut through the bent body.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Station {
    /// From the beam's centre.
    origin: Vec3,
    turn: Mat3,
}

/// It leaves the best-fitting rigid frame of the body, or of its cage, at rest. So a bent car does not
/// drift from its physics body.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Warp {
    beam: Beam,
    stations: [Station; SLICES + 1],
    /// How far the top has moved at the low end and at the high one.
    lean: [Vec3; 2],
    /// From 0 for a straight body towards 1 for one that can bend no further.
    pub severity: f32,
}

impl Warp {
    /// With a share of the spine's bend.
    pub fn new(spine: &Spine, share: f32) -> Self {
        let (beam, strain) = (spine.beam(), spine.strain());
        let slices = strain
            .slices
            .map(|it| uninverted(it, &beam, spine.margin()));
        let load = load_of(&slices, &beam);
        let (kept, sway) = (share * levelling(load), strain.sway);
        let sway = sway * Vec2::from(sway.to_array().map(|it| levelling(it / MOST_SWAY))) * share;
        let slices = slices.map(|it| scaled(it, kept));
        let mut warp = Self {
            beam,
            stations: stations(&slices, sway, spine.cage, &beam),
            lean: lean(&strain, &beam).map(|lean| lean * share),
            severity: load * kept,
        };
        warp.centre(spine.cage.stations());
        warp
    }

    /// Where the point of the straight body is now.
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.place_all(Lanes3::splat(point)).lane(0)
    }

    /// The same for eight points. It is fastest for those of one slice.
    #[inline(always)]
    pub fn place_all(&self, points: Lanes3) -> Lanes3 {
        let (beam, points) = (&self.beam, points - self.beam.center);
        let along = |points: Lanes3| {
            lanes::clamp(
                points.axis(beam.along) * (1.0 / beam.length()) + 0.5,
                0.0,
                1.0,
            )
        };
        let height = lanes::ramp(points.y * (1.0 / beam.size.y) + 0.5, BELT, 1.0);
        let lean = Lanes3::along(self.lean[1] - self.lean[0], along(points)) + self.lean[0];
        let points = points + lean * height;

        let slices = along(points) * SLICES as f32;
        let from_middle = (slices - SLICES as f32 / 2.0) * beam.slice_length();
        let on_cut = points - Lanes3::along(beam.axis(), from_middle);
        let at = |station: usize| {
            let Station { origin, turn } = self.stations[station];
            let turned = Lanes3::by_axis(|axis| on_cut.toward(turn.row(axis)));
            turned + origin
        };
        let (low, high) = (-lanes::greatest(0.0 - slices), lanes::greatest(slices));
        let [first, last] = [low, high].map(|slices| (slices as usize).min(SLICES - 1));
        let mut placed = at(first);
        for slice in first..=last {
            let share = lanes::clamp(slices - slice as f32, 0.0, 1.0);
            placed = placed + (at(slice + 1) - placed) * share;
        }
        placed + beam.center
    }

    /// How the frame has turned at a point of the straight body. The lean of the roof is left out.
    pub fn turn_at(&self, point: Vec3) -> Mat3 {
        let along = self.beam.share_along(point - self.beam.center);
        let slices = along.clamp(0.0, 1.0) * SLICES as f32;
        let first = (slices as usize).min(SLICES - 1);
        let share = slices - first as f32;
        self.stations[first].turn * (1.0 - share) + self.stations[first + 1].turn * share
    }

    /// The point of the straight body that is now at `point`.
    pub fn origin_of(&self, point: Vec3) -> Vec3 {
        // Damped, because the plain iteration overshoots on the outside of a bend.
        (0..32).fold(point, |guess, _| {
            guess + self.turn_at(guess).transpose() * (point - self.place(guess)) * 0.7
        })
    }

    /// About the furthest that it takes any point of the skin.
    pub fn reach(&self) -> f32 {
        let cuts = (0..=SLICES)
            .step_by(2)
            .map(|at| self.beam.center + self.beam.station(at as f32));
        let points = cuts.flat_map(|cut| self.arms(1.0).map(|arm| cut + arm));
        points.fold(0.0, |most, it| self.place(it).distance(it).max(most))
    }

    /// How far from rigid each slice of the beam is: how fast it turns, in radians a metre, and how
    /// much it is squeezed or sheared, as a share of its length.
    pub fn unevenness(&self) -> (Beam, [Vec2; SLICES]) {
        let (beam, length) = (self.beam, self.beam.slice_length());
        let lean = self.lean[0].length().max(self.lean[1].length());
        let lean = lean / ((1.0 - BELT) * beam.size.y) + 2.0 * lean / beam.length();
        let slice = |at: usize| {
            let (low, high) = (self.stations[at], self.stations[at + 1]);
            let turned = |axis| high.turn.col(axis).distance_squared(low.turn.col(axis));
            let ahead = (low.turn + high.turn).col(beam.along) / 2.0;
            Vec2::new(
                (0..3).map(turned).fold(0.0, f32::max).sqrt() / length,
                ahead.distance((high.origin - low.origin) / length) + lean,
            )
        };
        (beam, std::array::from_fn(slice))
    }

    /// From the middle of a cut, this share of the way to each of its corners.
    fn arms(&self, share: f32) -> [Vec3; 4] {
        let half = self.beam.size * share / 2.0;
        let [a, b] = (self.beam.across).map(|axis| Vec3::AXES[axis] * half);
        [a + b, a - b, b - a, -a - b]
    }

    /// Takes away the rigid motion that best fits that of these stations.
    fn centre(&mut self, fitted: impl Iterator<Item = usize> + Clone) {
        // At this share the corners have the inertia of a solid cut.
        let (beam, arms, count) = (self.beam, self.arms(0.577), fitted.clone().count() as f32);
        let home = fitted
            .clone()
            .map(|at| beam.station(at as f32))
            .sum::<Vec3>()
            / count;
        let middle = fitted
            .clone()
            .map(|at| self.stations[at].origin)
            .sum::<Vec3>()
            / count;
        (self.stations.iter_mut()).for_each(|station| station.origin -= middle);
        for _ in 0..5 {
            let (mut moment, mut squares) = (Vec3::ZERO, Vec3::ZERO);
            for (at, arm) in fitted.clone().flat_map(|at| arms.map(|arm| (at, arm))) {
                let (rest, station) = (beam.station(at as f32) - home + arm, &self.stations[at]);
                moment += (station.origin + station.turn * arm).cross(rest);
                squares += rest * rest;
            }
            let back = Mat3::from_quat(rotation(moment / (squares.element_sum() - squares)));
            for station in &mut self.stations {
                (station.origin, station.turn) = (back * station.origin, back * station.turn);
            }
        }
        (self.stations.iter_mut()).for_each(|station| station.origin += home);
    }
}

/// The factor that keeps a load under 1, and leaves a small one as it is.
fn levelling(load: f32) -> f32 {
    1.0 / (1.0 + load * load).sqrt()
}

fn scaled(slice: Slice, by: f32) -> Slice {
    Slice {
        turn: slice.turn * by,
        squeeze: slice.squeeze * by,
    }
}

/// As much of a slice's strain as leaves room on the inside of its bend.
fn uninverted(slice: Slice, beam: &Beam, margin: f32) -> Slice {
    let ([a, b], arms) = (beam.across, beam.size / 2.0 + margin);
    let inside = slice.turn[a].abs() * arms[b] + slice.turn[b].abs() * arms[a];
    let squeeze = slice.squeeze + inside / beam.slice_length();
    scaled(slice, levelling(squeeze / MOST_SQUEEZE))
}

/// All of the slices' strain, over the most that a body takes.
fn load_of(slices: &[Slice; SLICES], beam: &Beam) -> f32 {
    let turns: Vec3 = slices.iter().map(|slice| slice.turn.abs()).sum();
    let squeeze: f32 = slices.iter().map(|slice| slice.squeeze).sum();
    let mut most = Vec3::splat(MOST_PITCH).with_y(MOST_YAW);
    most[beam.along] = MOST_TWIST;
    ((turns / most).extend(squeeze / SLICES as f32 / MOST_SHORTENING)).length()
}

/// Built outward from the middle, so that both ends are treated alike.
fn stations(
    slices: &[Slice; SLICES],
    sway: Vec2,
    cage: Cage,
    beam: &Beam,
) -> [Station; SLICES + 1] {
    let middle = Station {
        origin: Vec3::ZERO,
        turn: Mat3::IDENTITY,
    };
    let mut stations = [middle; SLICES + 1];
    let sideways = Vec3::AXES[beam.across[0]] * beam.size;
    let swayed = |slices_out: usize| {
        let share = ramp(
            0.5 - slices_out as f32 / SLICES as f32,
            SWAYING[0],
            SWAYING[1],
        );
        share * share * (3.0 - 2.0 * share)
    };
    for (end, way) in [(0, -1.0), (1, 1.0)] {
        let (mut origin, mut turn) = (Vec3::ZERO, Quat::IDENTITY);
        for out in 0..SLICES / 2 {
            let slice = [SLICES / 2 - 1 - out, SLICES / 2 + out][end];
            let half = rotation(slices[slice].turn * (way / 2.0));
            let length = beam.slice_length() * (1.0 - slices[slice].squeeze);
            let slip = sideways * sway[end] * (swayed(out + 1) - swayed(out));
            let slip = if cage.holds(slice) { Vec3::ZERO } else { slip };
            origin += turn * half * (beam.axis() * way * length + slip);
            turn = turn * half * half;
            let turn = Mat3::from_quat(turn);
            stations[slice + end] = Station { origin, turn };
        }
    }
    stations
}

/// A pillar keeps its length, so a roof that leans also sinks.
fn lean(strain: &Strain, beam: &Beam) -> [Vec3; 2] {
    [strain.lean.x, strain.lean.y].map(|sideways| {
        let lean = Vec3::AXES[beam.across[0]] * sideways + beam.axis() * strain.lean.z;
        let lean = lean * levelling(lean.length() / MOST_LEAN);
        (lean - Vec3::Y * lean.length_squared() / (2.0 * (1.0 - BELT))) * beam.size.y
    })
}

/// By a small angle about an axis, with no sine, whose bits differ between machines.
fn rotation(angle: Vec3) -> Quat {
    Quat::from_vec4((angle / 2.0).extend(1.0)).normalize()
}

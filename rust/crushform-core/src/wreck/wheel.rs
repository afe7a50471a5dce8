//! What damage does to a wheel: it goes with its arch, leans, wobbles, and may be torn off.

use glam::{Quat, Vec3};

use crate::roles::is_one_wheel;
use crate::spine::ramp;
use crate::{Bounds, Lattice, Layout};

pub type Displacement<'a> = &'a dyn Fn(Vec3) -> Vec3;

/// The share of the way from the mean push on its rim to the largest that a wheel goes. At 1 the
/// crushed wing would never near the tyre, and the wheel would sink deepest into the metal behind.
const FOLLOW: f32 = 0.85;
/// A floor that rises or sinks by less than these shares of a wheel's level shift and of its radius
/// has only buckled, and the wheel stays on the ground.
const BUCKLING: [f32; 2] = [0.3, 0.2];
/// The dents at a sedan's wheel that begin to bend it, and that tear it off, in metres. A wall
/// reaches the second at about 110 km/h. They grow with the square root of a wheel's radius.
const BENDING_DEPTH: f32 = 0.08;
const TEARING_DEPTH: f32 = 0.52;
const SEDAN_RADIUS: f32 = 0.33;
/// In radians, for a wheel that is about to be torn off.
const MOST_LEAN: f32 = 0.26;
const MOST_WOBBLE: f32 = 0.09;
/// A tyre's width over its radius, and its radius over the body's length, where those are not known.
const TYRE_WIDTH: f32 = 0.7;
const USUAL_RADIUS: f32 = 0.075;
/// How far a lost wheel's ray is lifted, in radii, so that it no longer finds the road.
const LOST_LIFT: f32 = 2.5;
/// In metres a second: how fast a wheel that is torn off rolls away, and springs out and up.
const ROLLING: f32 = 4.0;
const SPRINGING: [f32; 2] = [0.6, 1.2];
/// Kilograms for each cubic metre of a wheel's box.
const DENSITY: f32 = 200.0;

/// An upright wheel at rest, by its box in the body's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wheel(pub Bounds);

/// In the body's frame. Its turns are about the hub.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WheelDamage {
    pub shift: Vec3,
    /// How a bent frame has turned it, as an axis that is as long as the angle.
    pub turn: Vec3,
    /// The same for how far its top has been forced in.
    pub lean: Vec3,
    /// The angle between the wheel and its axle, which shows as it spins.
    pub wobble: f32,
}

impl Wheel {
    /// `axle` is a unit vector.
    pub fn around(hub: Vec3, axle: Vec3, radius: f32) -> Self {
        let size = 2.0 - (2.0 - TYRE_WIDTH) * axle.abs();
        Self(Bounds::centered(hub, size * radius))
    }

    /// The wheel that a body of this size would have under or over a point.
    pub fn guessed(point: Vec3, layout: &Layout) -> Self {
        let (skin, size) = (layout.skin(), layout.skin().size());
        let radius = size.x.max(size.z) * USUAL_RADIUS;
        let axle = if size.x > size.z { Vec3::Z } else { Vec3::X };
        Self::around(point.with_y(skin.min.y + radius / 3.0), axle, radius)
    }

    pub fn hub(&self) -> Vec3 {
        self.0.center()
    }

    pub fn radius(&self) -> f32 {
        self.0.size().y / 2.0
    }

    pub fn width(&self) -> f32 {
        self.0.size().dot(self.axle())
    }

    pub fn axle(&self) -> Vec3 {
        let size = self.0.size();
        if size.x < size.z { Vec3::X } else { Vec3::Z }
    }

    pub fn mass(&self) -> f32 {
        (self.0.size().element_product() * DENSITY).max(0.2)
    }

    /// False for a fan, which is round and low too, and turns about the body's length.
    pub fn rolls_along(&self, body: Bounds) -> bool {
        body.size().dot(self.axle()) < 1.2 * body.size().dot(self.ahead())
    }

    /// Whether a point is nearer to its hub than two radii, seen from above.
    pub fn is_near(&self, point: Vec3) -> bool {
        (point - self.hub()).with_y(0.0).length() < 2.0 * self.radius()
    }

    /// How far it moves so that its arch does not cut through it. What is not shaped like one wheel
    /// stays where it is. Along its axle it follows the mean push, since the largest would bury its far
    /// edge in the wall of the well. Up and down it follows the floor, and not a wing that buckles.
    pub fn shift(&self, moved: Displacement) -> Vec3 {
        if !is_one_wheel(self.0) {
            return Vec3::ZERO;
        }
        let pushes = self.rim().map(|point| moved(point).with_y(0.0));
        let mean = pushes.iter().sum::<Vec3>() / pushes.len() as f32;
        // A steep weight picks out the largest push, without a jump when another overtakes it.
        let weights = pushes.map(|push| push.length_squared() * push.length_squared());
        let weighted: Vec3 = pushes
            .iter()
            .zip(weights)
            .map(|(&it, weight)| it * weight)
            .sum();
        let largest = weighted / weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let ahead = self.ahead();
        let sills = [-1.0, 1.0].map(|side| [-1.0, 1.0].map(|end| self.point(side, end, -0.3)));
        let rise: f32 = sills.as_flattened().iter().map(|&it| moved(it).y).sum();
        let (rise, level) = (
            rise / 4.0,
            mean + ahead * (largest - mean).dot(ahead) * FOLLOW,
        );
        let buckling = (level.length() * BUCKLING[0]).min(self.radius() * BUCKLING[1]) + 1e-6;
        level + Vec3::Y * rise * ramp(rise.abs(), buckling, 2.0 * buckling)
    }

    pub fn damage(&self, lattice: &Lattice) -> WheelDamage {
        if !lattice.is_dented() || !is_one_wheel(self.0) {
            return WheelDamage::default();
        }
        let bent = ramp(self.depth(lattice), BENDING_DEPTH, TEARING_DEPTH);
        let turn = lattice.bend_turn_at(self.hub() + lattice.dent_at(self.hub()));
        WheelDamage {
            shift: self.shift(&|point| lattice.displacement_at(point)),
            turn: Quat::from_mat3(&turn).normalize().to_scaled_axis(),
            lean: self.outward(lattice.layout()).cross(Vec3::Y) * bent * MOST_LEAN,
            wobble: bent.sqrt() * MOST_WOBBLE,
        }
    }

    pub fn is_torn_off(&self, lattice: &Lattice) -> bool {
        lattice.is_dented() && is_one_wheel(self.0) && self.depth(lattice) >= TEARING_DEPTH
    }

    /// What takes the place of its shift once it has gone.
    pub fn lift(&self) -> Vec3 {
        Vec3::Y * self.radius() * LOST_LIFT
    }

    /// The way that it was pushed, and the velocity with which it leaves: away from a hit on its
    /// tread, and otherwise towards its own end of the body.
    pub fn escape(&self, lattice: &Lattice) -> (Vec3, Vec3) {
        let (push, layout) = (self.deepest(lattice).normalize_or_zero(), lattice.layout());
        let (ahead, corner) = (self.ahead(), self.hub() - layout.skin().center());
        let away = if push.dot(ahead).abs() > 0.5 {
            push
        } else {
            corner
        };
        let spring = self.outward(layout) * SPRINGING[0] + Vec3::Y * SPRINGING[1];
        (push, ahead * away.dot(ahead).signum() * ROLLING + spring)
    }

    fn ahead(&self) -> Vec3 {
        Vec3::X + Vec3::Z - self.axle()
    }

    /// Along the axle, away from the middle of the body.
    fn outward(&self, layout: &Layout) -> Vec3 {
        self.axle()
            * (self.hub() - layout.skin().center())
                .dot(self.axle())
                .signum()
    }

    /// Each share runs from −1 to 1 across its box.
    fn point(&self, side: f32, along: f32, up: f32) -> Vec3 {
        let shares = self.axle() * side + self.ahead() * along + Vec3::Y * up;
        self.hub() + self.0.size() / 2.0 * shares
    }

    /// The upper half of both of its edges.
    fn rim(&self) -> [Vec3; 10] {
        const SLANT: f32 = std::f32::consts::FRAC_1_SQRT_2;
        const ARC: [(f32, f32); 5] = [
            (1.0, 0.0),
            (SLANT, SLANT),
            (0.0, 1.0),
            (-SLANT, SLANT),
            (-1.0, 0.0),
        ];
        std::array::from_fn(|i| self.point([-1.0, 1.0][i / 5], ARC[i % 5].0, ARC[i % 5].1))
    }

    fn deepest(&self, lattice: &Lattice) -> Vec3 {
        let dents = self.rim().map(|point| lattice.dent_at(point)).into_iter();
        let deepest = dents.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        deepest.unwrap_or_default()
    }

    /// Of its deepest dent, as it would be at a sedan's wheel.
    fn depth(&self, lattice: &Lattice) -> f32 {
        self.deepest(lattice).length() * (SEDAN_RADIUS / self.radius()).sqrt()
    }
}

impl WheelDamage {
    /// The same on its way, when the metal on screen has moved the wheel by `shift`.
    pub fn shown_at(self, shift: Vec3) -> Self {
        let share = (shift.length() + 1e-3) / (self.shift.length() + 1e-3);
        let share = if share > 0.98 { 1.0 } else { share };
        Self {
            shift,
            turn: self.turn * share,
            lean: self.lean * share,
            wobble: self.wobble * share,
        }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_scaled_axis(self.turn) * Quat::from_scaled_axis(self.lean)
    }

    /// Whether a script that has moved the hub this far from rest is following the damage itself.
    pub fn is_followed_by(&self, moved: Vec3) -> bool {
        let (shift, moved) = (self.shift.with_y(0.0), moved.with_y(0.0));
        moved.dot(shift) > shift.length_squared() / 2.0 && moved.length() > 1e-3
    }
}

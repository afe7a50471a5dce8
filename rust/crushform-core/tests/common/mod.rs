//! A box-shaped car to hit. Its nose is +Z.

#![allow(dead_code, reason = "each test file uses a part of the rig")]

pub mod wrecks;

use crushform_core::contact::{Blow, Crashes, RayHit, Target};
use crushform_core::zones::Zone;
use crushform_core::{
    Bounds, Crash, Crush, Damage, Event, Footprint, Impact, Layout, Profile, Settings,
};
use glam::{Mat3, UVec3, Vec3};

pub const SIZE: Vec3 = Vec3::new(1.8, 1.2, 4.4);
pub const NOSE: Vec3 = Vec3::new(0.0, 0.0, 2.2);
pub const DOOR: Vec3 = Vec3::new(0.9, 0.0, 0.0);

/// What is hit, as the signed distance from a point to its surface.
pub type Obstacle<'a> = &'a dyn Fn(Vec3) -> f32;

pub struct Car {
    pub settings: Settings,
    pub damage: Damage,
    pub crashes: Crashes,
    pub body: Bounds,
}

impl Car {
    pub fn sedan() -> Self {
        Self::new(SIZE, Profile::default())
    }

    /// A sedan with a `max_displacement` of its own.
    pub fn limited_to(max_displacement: f64) -> Self {
        let profile = Profile {
            max_displacement,
            ..Profile::default()
        };
        Self::new(SIZE, profile)
    }

    pub fn zoned(zones: impl IntoIterator<Item = Zone>) -> Self {
        let zones = zones.into_iter().map(Some).collect();
        Self::new(
            SIZE,
            Profile {
                zones,
                ..Profile::default()
            },
        )
    }

    pub fn new(size: Vec3, profile: Profile) -> Self {
        let (settings, errors) = profile.check();
        assert_eq!(errors, []);
        let body = Bounds::centered(Vec3::ZERO, size);
        let damage = Damage::new(Layout::fit(&settings.lattice, body, body).unwrap());
        Self {
            settings,
            damage,
            crashes: Crashes::default(),
            body,
        }
    }

    pub fn layout(&self) -> &Layout {
        self.damage.lattice().layout()
    }

    /// A round dent that would be `depth` deep in undamaged metal. Returns the depth added.
    pub fn poke(&mut self, point: Vec3, inward: Vec3, depth: f32) -> f32 {
        let footprint = Footprint::round(self.settings.dents.dent_radius);
        self.damage.apply(
            &self.settings,
            &Event::Impact(Impact::new(point, inward, depth, footprint)),
        )
    }

    /// A plate with no edge has advanced as far as `point`. Returns the depth added.
    pub fn crush(&mut self, point: Vec3, inward: Vec3) -> f32 {
        self.damage
            .apply(&self.settings, &Event::Crush(Crush::new(point, inward)))
    }

    /// Leaves the blow's dent alone, with no bend.
    pub fn absorb(&mut self, blow: &Blow, obstacle: Obstacle) -> Option<Event> {
        let as_impact = |crash: &Crash| Event::Impact(crash.impact.clone());
        Some(self.absorb_as(blow, obstacle, as_impact)?.0)
    }

    /// All that a whole crash does, as in a game. Returns its event, and the depth added.
    pub fn wreck(
        &mut self,
        point: Vec3,
        inward: Vec3,
        speed: f32,
        obstacle: Obstacle,
    ) -> Option<(Event, f32)> {
        self.crashes = Crashes::default();
        self.absorb_as(&blow(point, inward, speed), obstacle, |it| {
            Event::Crash(it.clone())
        })
    }

    pub fn absorb_as(
        &mut self,
        blow: &Blow,
        obstacle: Obstacle,
        event: fn(&Crash) -> Event,
    ) -> Option<(Event, f32)> {
        let cast = &mut |from, to| march(obstacle, from, to);
        let mut target = Target {
            hull: &[self.body],
            overlap: 0.1,
            cast,
        };
        let (layout, settings) = (self.damage.lattice().layout(), &self.settings);
        let deepening = self.crashes.absorb(blow, &mut target, layout, settings)?;
        let event = event(&deepening.crash);
        let depth = self.damage.apply(settings, &event);
        self.crashes.record(&deepening, depth);
        Some((event, depth))
    }

    /// A whole crash of its own at a barrier speed.
    pub fn crash(
        &mut self,
        point: Vec3,
        inward: Vec3,
        speed: f32,
        obstacle: Obstacle,
    ) -> Option<Event> {
        self.crashes = Crashes::default();
        self.absorb(&blow(point, inward, speed), obstacle)
    }

    pub fn hit_wall(&mut self, point: Vec3, inward: Vec3, speed: f32) -> Option<Event> {
        self.crash(point, inward, speed, &wall(point, inward))
    }

    pub fn moved(&self, point: Vec3) -> Vec3 {
        self.damage.lattice().displacement_at(point)
    }

    pub fn depth(&self, point: Vec3, inward: Vec3) -> f32 {
        self.moved(point).dot(inward)
    }

    pub fn wear(&self, point: Vec3) -> f32 {
        self.damage.lattice().wear_at(point)
    }

    /// The rest position of every node, X first.
    pub fn nodes(&self) -> Vec<Vec3> {
        let (layout, n) = (self.layout(), self.layout().counts());
        let node = |i| UVec3::new(i % n.x, i / n.x % n.y, i / (n.x * n.y));
        (0..n.element_product())
            .map(|i| layout.bounds().min + node(i).as_vec3() * layout.cell())
            .collect()
    }
}

pub fn zone(min: [f32; 3], max: [f32; 3], stiffness: f64) -> Zone {
    Zone {
        bounds: Bounds {
            min: min.into(),
            max: max.into(),
        }
        .into(),
        stiffness,
        ..Zone::default()
    }
}

pub fn blow(point: Vec3, inward: Vec3, speed: f32) -> Blow {
    Blow {
        collider: 1,
        point,
        direction: inward,
        points: vec![point],
        speed_squared: speed * speed,
        closing_speed: speed,
        ..Blow::default()
    }
}

pub fn wall(point: Vec3, inward: Vec3) -> impl Fn(Vec3) -> f32 {
    move |at| (at - point).dot(inward)
}

/// An upright pole that touches `point`.
pub fn pole(point: Vec3, inward: Vec3, radius: f32) -> impl Fn(Vec3) -> f32 {
    move |at| (at - point + inward * radius).with_y(0.0).length() - radius
}

fn march(obstacle: Obstacle, from: Vec3, to: Vec3) -> Option<RayHit> {
    let (heading, mut travelled) = ((to - from).normalize(), 0.0);
    for _ in 0..64 {
        let point = from + heading * travelled;
        let distance = obstacle(point);
        if distance < 1e-4 {
            let normal =
                Vec3::from_array(Vec3::AXES.map(|axis| obstacle(point + axis * 1e-3) - distance));
            return Some(RayHit {
                point,
                normal: normal.normalize(),
            });
        }
        travelled += distance;
        if travelled > from.distance(to) {
            break;
        }
    }
    None
}

/// The least share of its volume that any cell keeps, at its corners, edges, faces and centre.
pub fn least_volume(car: &Car) -> f32 {
    let (cell, n) = (
        car.layout().cell(),
        car.layout().counts().to_array().map(|n| n as usize),
    );
    let moved: Vec<Vec3> = car
        .nodes()
        .into_iter()
        .map(|node| car.moved(node) / cell)
        .collect();
    let mut least = f32::MAX;
    for first in (0..moved.len())
        .filter(|i| i % n[0] < n[0] - 1 && i / n[0] % n[1] < n[1] - 1 && i / n[0] / n[1] < n[2] - 1)
    {
        let corner = |x: usize, y: usize, z: usize| moved[first + x + n[0] * (y + n[1] * z)];
        let edges = |edge: &dyn Fn(usize, usize) -> Vec3| {
            let along = |b| [edge(0, b), (edge(0, b) + edge(1, b)) / 2.0, edge(1, b)];
            let (low, high) = (along(0), along(1));
            [0, 1, 2].map(|a| [low[a], (low[a] + high[a]) / 2.0, high[a]])
        };
        let xs = edges(&|y, z| Vec3::X + corner(1, y, z) - corner(0, y, z));
        let ys = edges(&|x, z| Vec3::Y + corner(x, 1, z) - corner(x, 0, z));
        let zs = edges(&|x, y| Vec3::Z + corner(x, y, 1) - corner(x, y, 0));
        for (x, y, z) in (0..27).map(|i| (i % 3, i / 3 % 3, i / 9)) {
            least = least.min(Mat3::from_cols(xs[y][z], ys[x][z], zs[x][y]).determinant());
        }
    }
    least
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

pub fn from_hex(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

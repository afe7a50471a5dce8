//! A loose part: its hinge, and how it swings there. Everything is in the body's frame.

use glam::{Affine3A, Vec3};

use super::{Hinge, Kind, Placement, Ride, Swing};
use crate::{Lattice, Mark};

#[derive(Clone, Copy, Debug)]
pub struct Flap {
    placement: Placement,
    kind: Kind,
    limit: f32,
    /// On the undamaged body, and where the dents have put it.
    resting: Hinge,
    hinge: Hinge,
    swing: Swing,
    ride: Ride,
}

impl Flap {
    /// It hangs as if it had been loose for some time. With no `kind`, its placement decides.
    pub fn new(
        placement: Placement,
        (kind, limit): (Option<Kind>, f32),
        lattice: &Lattice,
        mark: Mark,
        to_world: Affine3A,
    ) -> Self {
        let kind = kind.unwrap_or_else(|| placement.guess());
        let hinge = placement.hinge(kind, limit, mark.point.get());
        Self {
            placement,
            kind,
            limit,
            resting: hinge,
            hinge: hinge.dented(lattice),
            swing: Swing::hanging(&hinge),
            ride: Ride::new(to_world),
        }
    }

    /// Its latch has just let go.
    pub fn spring_open(&mut self) {
        self.swing = Swing::sprung(&self.hinge);
    }

    /// Moves the hinge with the dents.
    pub fn rehinge(&mut self, lattice: &Lattice, mark: Mark) {
        self.resting = self
            .placement
            .hinge(self.kind, self.limit, mark.point.get());
        self.follow_dents(lattice);
    }

    /// The same, for a part that goes on hanging by the same end.
    pub fn follow_dents(&mut self, lattice: &Lattice) {
        self.hinge = self.resting.dented(lattice);
    }

    /// Follows the body to its pose `dt` seconds later. Returns whether either is still moving.
    pub fn step(&mut self, to_world: Affine3A, gravity: Vec3, dt: f32) -> bool {
        let before = self.swing;
        self.ride.advance(to_world, dt);
        self.swing.step(&self.hinge, &self.ride, gravity);
        self.swing != before || !self.ride.is_still()
    }

    /// How far the body went in the last step, in metres. A teleport is no distance.
    pub fn travel(&self) -> f32 {
        self.ride.travel()
    }

    /// In radians from shut.
    pub fn angle(&self) -> f32 {
        self.swing.angle
    }

    /// As the dents have left it.
    pub fn hinge(&self) -> &Hinge {
        &self.hinge
    }

    /// Takes the shut part to where it is.
    pub fn turn(&self) -> Affine3A {
        self.hinge.turn(self.swing.angle)
    }

    /// The velocity and the spin that the swing gives it.
    pub fn motion(&self) -> (Vec3, Vec3) {
        let spin = self.hinge.axis * self.swing.speed;
        (self.swing.velocity(&self.hinge), spin)
    }
}

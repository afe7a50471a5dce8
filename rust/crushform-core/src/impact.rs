//! One push into a body, and the shape of what pushes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{DentSettings, Direction, Imprint, Length, Point};

/// The shape of what pushes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footprint {
    Round { radius: Length },
    Imprint(Imprint),
}

impl Footprint {
    pub fn round(radius: f32) -> Self {
        Self::Round {
            radius: Length::new(radius),
        }
    }
}

/// One push into the body, in the body's frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Impact {
    point: Point,
    direction: Direction,
    depth: Length,
    pub(crate) footprint: Footprint,
}

impl Impact {
    /// `depth` is what the push leaves in undamaged metal.
    pub fn new(point: Vec3, direction: Vec3, depth: f32, footprint: Footprint) -> Self {
        Self {
            point: Point::new(point),
            direction: Direction::new(direction),
            depth: Length::new(depth),
            footprint,
        }
    }

    /// As deep as hitting a rigid barrier at `speed`. A radius of 0 is the profile's.
    pub fn round(
        dents: &DentSettings,
        point: Vec3,
        direction: Vec3,
        speed: f32,
        radius: f32,
    ) -> Self {
        let radius = if radius > 0.0 {
            radius
        } else {
            dents.dent_radius
        };
        Self::new(
            point,
            direction,
            dents.depth_at(speed),
            Footprint::round(radius),
        )
    }

    /// The same push somewhere else.
    pub(crate) fn placed(&self, point: Vec3, direction: Vec3) -> Self {
        Self::new(point, direction, self.depth(), self.footprint.clone())
    }

    /// The same push with a share of its depth.
    pub(crate) fn scaled(&self, share: f32) -> Self {
        Self {
            depth: Length::new(self.depth() * share),
            ..self.clone()
        }
    }

    pub fn point(&self) -> Vec3 {
        self.point.get()
    }

    /// A unit vector, or zero for an impact that does nothing.
    pub fn direction(&self) -> Vec3 {
        self.direction.get()
    }

    pub fn depth(&self) -> f32 {
        self.depth.metres()
    }
}

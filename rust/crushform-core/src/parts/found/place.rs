//! Where a box lies on a car, and which parts could lie there.

use glam::Vec3;

use super::kind::PartKind;
use crate::Bounds;

/// The length of the car that distances here are given for, in metres.
const SEDAN: f32 = 4.4;

/// The box of a car without its wheels, and its level axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Car {
    pub bounds: Bounds,
    pub along: Vec3,
    pub across: Vec3,
}

/// All are shares of the car's own size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub width: f32,
    pub height: f32,
    pub length: f32,
    /// Of its middle: from 0 in the middle of the car to 1 at a side or an end.
    pub aside: f32,
    pub endward: f32,
    /// Of its middle: from 0 at the bottom to 1 at the top.
    pub level: f32,
}

impl Car {
    pub fn new(bounds: Bounds) -> Self {
        let (along, across) = match bounds.size().x > bounds.size().z {
            true => (Vec3::X, Vec3::Z),
            false => (Vec3::Z, Vec3::X),
        };
        Self {
            bounds,
            along,
            across,
        }
    }

    /// A distance on a sedan, on this car.
    pub fn scaled(&self, metres: f32) -> f32 {
        metres * self.bounds.size().dot(self.along) / SEDAN
    }

    /// A barrel, a crate and a lamp post are not.
    pub fn is_vehicle(&self) -> bool {
        let size = self.bounds.size();
        size.dot(self.along) > 1.1 * size.y.max(size.dot(self.across))
    }

    pub fn offset(&self, bounds: Bounds) -> Vec3 {
        bounds.center() - self.bounds.center()
    }

    /// The axis, pointed to the half of the car that the box is in.
    pub fn toward(&self, axis: Vec3, bounds: Bounds) -> Vec3 {
        axis * self.offset(bounds).dot(axis).signum()
    }

    pub fn place(&self, bounds: Bounds) -> Place {
        let size = bounds.size() / self.bounds.size();
        let middle = self.offset(bounds) / self.bounds.size();
        Place {
            width: size.dot(self.across),
            height: size.y,
            length: size.dot(self.along),
            aside: 2.0 * middle.dot(self.across).abs(),
            endward: 2.0 * middle.dot(self.along).abs(),
            level: middle.y + 0.5,
        }
    }

    /// The way out of the car through a part.
    pub fn facing(&self, kind: PartKind, bounds: Bounds) -> Vec3 {
        let place = self.place(bounds);
        let size = bounds.size();
        let axis = match kind {
            PartKind::Door if place.is_end_door() => self.along,
            PartKind::Door | PartKind::Wing | PartKind::Mirror => self.across,
            PartKind::Lid if size.y > size.dot(self.along) => self.along,
            PartKind::Lid | PartKind::Spoiler => return Vec3::Y,
            PartKind::Bumper | PartKind::Plate => self.along,
            _ if place.aside > place.endward => self.across,
            _ => self.along,
        };
        self.toward(axis, bounds)
    }
}

impl Place {
    /// Whether something that is named as this kind can be one whole part of it.
    pub fn suits(&self, kind: PartKind) -> bool {
        let Self {
            width,
            height,
            length,
            aside,
            endward,
            level,
        } = *self;
        // How near an end of the car it comes, up to 1.
        let reach = endward + length;
        let spans = |least: f32| width > least && aside < 0.25;
        match kind {
            PartKind::Bumper => spans(0.5) && reach > 0.85 && length < 0.3 && level < 0.6,
            PartKind::Door => {
                let is_at_side = aside > 0.55 && width < 0.4 && (0.06..0.55).contains(&length);
                height > 0.2 && (is_at_side || self.is_end_door())
            }
            PartKind::Lid => {
                spans(0.4) && endward > 0.3 && reach > 0.65 && length < 0.55 && level > 0.25
            }
            PartKind::Wing => {
                aside > 0.5 && width < 0.42 && (0.08..0.5).contains(&length) && endward > 0.25
            }
            PartKind::Mirror => aside > 0.65 && width < 0.3 && length < 0.12 && level > 0.35,
            PartKind::Spoiler => spans(0.4) && endward > 0.4 && length < 0.25 && height < 0.45,
            PartKind::Plate => {
                (0.05..0.5).contains(&width) && length < 0.05 && height < 0.25 && endward > 0.7
            }
            PartKind::Lamp => self.is_lamp() && (width < 0.25 || !self.straddles()),
            PartKind::Wheel | PartKind::Other => false,
        }
    }

    /// Small enough for a lamp or a bar of them, and on the outside of the car.
    pub fn is_lamp(&self) -> bool {
        let is_outside = self.endward > 0.6 || self.aside > 0.8 || self.level > 0.88;
        is_outside && self.length < 0.22 && self.height < 0.5 && self.width * self.height < 0.2
    }

    /// Whether it lies on both sides of the car.
    pub fn straddles(&self) -> bool {
        self.width > self.aside
    }

    /// One of the pair at the back of a van.
    pub fn is_end_door(&self) -> bool {
        self.endward > 0.8 && self.length < 0.12 && (0.3..0.6).contains(&self.width)
    }
}

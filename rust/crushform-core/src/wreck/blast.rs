//! An explosion, as one impact on each side of the body that faces it.

use glam::{Vec2, Vec3};

use crate::frame::Frame;
use crate::imprint::{Patch, SIDE};
use crate::{Bounds, DentSettings, Footprint, Impact, Imprint};

/// A blast that touches a panel still meets it as if from this share of its radius away. From
/// no distance at all it would graze everything but one spot.
const STAND_OFF: f32 = 0.15;

/// In the body's frame.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    pub center: Vec3,
    /// The barrier speed at the centre. It falls evenly to nothing at `radius`.
    pub speed: f32,
    pub radius: f32,
}

impl Blast {
    /// Deepest first. A blast inside the skin's box dents the side that it is nearest.
    pub fn impacts(&self, skin: Bounds, dents: &DentSettings) -> Vec<Impact> {
        let nearest = skin.closest_point(self.center);
        let toward = nearest - self.center;
        let inwards: Vec<Vec3> = if toward == Vec3::ZERO {
            vec![skin.inward_at(nearest)]
        } else {
            let facing = (0..3).filter(|&axis| toward[axis] != 0.0);
            facing
                .map(|axis| Vec3::AXES[axis] * toward[axis].signum())
                .collect()
        };
        let mut impacts: Vec<Impact> = inwards
            .into_iter()
            .filter_map(|inward| self.impact(Frame::new(nearest, inward), skin, dents))
            .collect();
        impacts.sort_by(|a, b| b.depth().total_cmp(&a.depth()));
        impacts
    }

    fn impact(&self, frame: Frame, skin: Bounds, dents: &DentSettings) -> Option<Impact> {
        let toward = (frame.origin - self.center).normalize_or(frame.inward);
        let source = self.center - toward * (STAND_OFF * self.radius);
        let depth_at = |column: Vec2| {
            let point = frame.point(column);
            let strength = 1.0 - point.distance(self.center) / self.radius;
            // A slanting panel catches less of the energy, which goes as the speed squared.
            let caught = (point - source).normalize_or_zero().dot(frame.inward);
            dents
                .depth_at(self.speed * strength * caught.max(0.0).sqrt())
                .min(dents.furthest_along(skin, frame.inward))
        };
        let depth = Some(depth_at(Vec2::ZERO)).filter(|depth| *depth > 0.0)?;
        let (min, max) = frame.outline(&skin);
        let (min, max) = (
            min.max(Vec2::splat(-self.radius)),
            max.min(Vec2::splat(self.radius)),
        );
        // The deepest spot must be one of the imprint's samples, or the dent would lose its peak.
        let spacing = ((max - min) / (SIDE - 2) as f32).max(Vec2::splat(f32::MIN_POSITIVE));
        let min = (min / spacing).floor() * spacing;
        let patch = Patch {
            min,
            max: min + spacing * (SIDE - 1) as f32,
        };
        let imprint = Imprint::new(patch, depth, |column| Some(depth - depth_at(column)));
        Some(Impact::new(
            frame.origin,
            frame.inward,
            depth,
            Footprint::Imprint(imprint),
        ))
    }
}

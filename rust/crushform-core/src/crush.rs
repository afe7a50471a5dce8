//! What a press does: it flattens the body against its plate, whatever the zones.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::dent::{self, Limits};
use crate::frame::Frame;
use crate::imprint::Patch;
use crate::{Direction, Lattice, Length, Point, Settings};

/// A press leaves at least the rest of the body's thickness. More would turn cells inside out.
const MAX_SHARE_OF_THICKNESS: f32 = 0.66;
/// The squeezed length is this many cells plus [`SQUEEZE_PER_DEPTH`] depths: pillars fold before
/// the body under them does.
const SQUEEZE_CELLS: f32 = 2.0;
const SQUEEZE_PER_DEPTH: f32 = 1.5;
/// How far the sides bulge, and how far panels wander out of line, as shares of the depth.
const BULGE: f32 = 0.2;
const WARP: f32 = 0.16;
/// A push counts as going an axis's way if this much of it does.
const LEAST_WAY: f32 = 0.3;

/// A flat plate that has advanced along a direction as far as a point, in the body's frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crush {
    point: Point,
    direction: Direction,
    /// The plate's corners around the point. Without them it has no edge.
    corners: Option<[[Length; 2]; 2]>,
}

impl Crush {
    pub fn new(point: Vec3, direction: Vec3) -> Self {
        Self {
            point: Point::new(point),
            direction: Direction::new(direction),
            corners: None,
        }
    }

    pub(crate) fn within(self, patch: Patch) -> Self {
        Self {
            corners: Some(patch.stored()),
            ..self
        }
    }

    pub fn point(&self) -> Vec3 {
        self.point.get()
    }

    /// A unit vector, or zero for a crush that does nothing.
    pub fn direction(&self) -> Vec3 {
        self.direction.get()
    }

    /// Returns the most depth that it added anywhere.
    pub(crate) fn apply(&self, lattice: &mut Lattice, settings: &Settings) -> f32 {
        let (layout, inward) = (*lattice.layout(), self.direction());
        let (near, far) = layout.skin().span(inward);
        let depth = (self.point().dot(inward) - near)
            .min((far - near) * MAX_SHARE_OF_THICKNESS)
            .min(settings.dents.max_displacement);
        if !settings.dents.enabled || inward == Vec3::ZERO || depth <= 0.0 {
            return 0.0;
        }
        let (frame, cell) = (Frame::new(self.point(), inward), layout.cell_size());
        let plate = self.corners.map(Patch::from_stored);
        let rim = settings.dents.dent_radius.max(1.5 * cell) + depth * 0.65;
        let under_plate = |column: Vec2| {
            plate.map_or(1.0, |plate| {
                dent::fade((column.distance(plate.closest(column)) - cell / 2.0).max(0.0) / rim)
            })
        };
        // The nodes on both sides of the skin move in full, so that the skin itself does.
        let axis = inward.abs().max_position();
        let (face, pitch) = (
            layout.skin().center()[axis] - layout.skin().size()[axis] / 2.0 * inward[axis].signum(),
            layout.cell()[axis],
        );
        let to_next =
            ((layout.bounds().min[axis] - face) * inward[axis].signum()).rem_euclid(pitch);
        let lead = (to_next * inward[axis].abs()).min((far - near - depth / 0.75).max(0.0));
        let shape = Shape {
            frame,
            skin: layout.skin(),
            cell,
            near: near + lead,
            thickness: far - near - lead,
        };

        let moves: Vec<Vec3> = (0..layout.node_count())
            .map(|node| {
                let position = layout.position(node);
                let push = shape.push(position, depth * under_plate(frame.column(position)));
                let old = lattice.displacement(node).dot(inward);
                if push <= 0.0 || push < old + layout.step() {
                    return Vec3::ZERO;
                }
                inward * (push - old) + shape.spread(position) * (push - old.max(0.0))
            })
            .collect();
        let limits = Limits::for_crush(&layout, settings.dents.max_displacement, inward);
        let offsets = dent::settle(lattice, &limits, &moves, inward);
        let added = offsets
            .iter()
            .zip(&lattice.offsets)
            .map(|(new, old)| (new - old).as_vec3().dot(inward));
        let added = added.fold(0.0, f32::max) * layout.step();
        if added > 0.0 {
            let way = |along: Vec3| along.cmpgt(Vec3::splat(LEAST_WAY)).bitmask() as u8;
            lattice.crushed_ways |= way(inward) | way(-inward) << 3;
        }
        dent::commit(lattice, &settings.paint, offsets);
        added
    }
}

/// Where a press takes each point. It depends on the depth alone, and not on the steps to it.
struct Shape {
    frame: Frame,
    skin: crate::Bounds,
    cell: f32,
    /// Where the squeeze begins along the push, and how much of the body lies behind that.
    near: f32,
    thickness: f32,
}

impl Shape {
    fn push(&self, position: Vec3, depth: f32) -> f32 {
        let length = (SQUEEZE_CELLS * self.cell + SQUEEZE_PER_DEPTH * depth).min(self.thickness);
        let along = ((position.dot(self.frame.inward) - self.near) / length).clamp(0.0, 1.0);
        depth * (1.0 - along) * (1.0 - 0.1 * along)
    }

    /// How far a point moves across the push for each metre that it moves along it.
    fn spread(&self, position: Vec3) -> Vec3 {
        let size = self.skin.size().max(Vec3::splat(self.cell));
        let place = (self.skin.closest_point(position) - self.skin.center()) / size * 2.0;
        // The plate holds what it touches.
        let free =
            ((position.dot(self.frame.inward) - self.near) / (2.5 * self.cell)).clamp(0.0, 1.0);
        // The noise is the same along the push, because metal squeezed so flat cannot also shear.
        let noise = dent::kinked(
            position.reject_from_normalized(self.frame.inward) / (3.0 * self.cell) + 9.7,
        );
        let outward = place * (1.0 + 0.6 * noise.y) * BULGE * (0.2 + 1.3 * free);
        (outward + noise * WARP * (0.5 + free)).reject_from_normalized(self.frame.inward)
    }
}

//! What a press does: it flattens the body against its plate, whatever the zones.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::dent::{self, Attempt, Edit, Limits, Places, batches};
use crate::frame::Frame;
use crate::imprint::Patch;
use crate::lanes::{self, Lanes, Lanes3, clamp, ramp, splat};
use crate::{Direction, Lattice, Layout, Length, Point, Settings};

/// A press leaves at least the rest of the body's thickness. More would turn cells inside out.
const MAX_SHARE_OF_THICKNESS: f32 = 0.66;
/// The most of the thickness that moves as one with the plate.
const MOST_LEAD: f32 = 0.15;
/// The squeezed length is this many grains plus [`SQUEEZE_PER_DEPTH`] depths: pillars fold before
/// the body under them does.
const SQUEEZE_GRAINS: f32 = 2.0;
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
            .min(settings.dents.max_displacement.unwrap_or(f32::MAX));
        if !settings.dents.enabled || inward == Vec3::ZERO || depth <= 0.0 {
            return 0.0;
        }
        let way = |along: Vec3| along.cmpgt(Vec3::splat(LEAST_WAY)).bitmask() as u8;
        let ways = way(inward) | way(-inward) << 3;
        let limits = Limits::new(lattice, settings.dents.max_displacement).of_a_press(ways);
        let mut edit = Edit::new(lattice, &limits);
        let contact = layout.skin().closest_point(self.point() - inward * depth);
        let press = |edit: &mut Edit, Attempt { share, grain }| {
            let radius = settings.dents.dent_radius;
            Shape::new(&layout, self, depth * share, radius, grain).press(edit, &layout);
        };
        dent::push_soundly(&mut edit, (contact, inward), depth, press);
        edit.wear(&settings.paint);
        let added = edit.furthest(inward);
        drop(edit);
        if added > 0.0 {
            lattice.crushed_ways |= ways;
        }
        added
    }
}

/// Where a press takes each point. It depends on the depth alone, and not on the steps to it.
struct Shape {
    frame: Frame,
    places: Places,
    plate: Option<Patch>,
    depth: f32,
    rim: f32,
    cell_size: f32,
    grain: f32,
    /// Where the squeeze begins along the push, and how much of the body lies behind that.
    near: f32,
    thickness: f32,
}

impl Shape {
    fn new(layout: &Layout, crush: &Crush, depth: f32, dent_radius: f32, grain: f32) -> Self {
        let (inward, skin) = (crush.direction(), layout.skin());
        let ((near, far), axis) = (skin.span(inward), inward.abs().max_position());
        // The nodes on both sides of the skin move in full, so that the skin itself does.
        let face = if inward[axis] > 0.0 {
            skin.min
        } else {
            skin.max
        }[axis];
        let to_next = ((layout.bounds().min[axis] - face) * inward[axis].signum())
            .rem_euclid(layout.cell()[axis]);
        let lead = (to_next * inward[axis].abs()).min((far - near) * MOST_LEAD);
        Self {
            frame: Frame::new(crush.point(), inward),
            places: Places::new(layout),
            plate: crush.corners.map(Patch::from_stored),
            depth,
            rim: dent::rim(dent_radius, depth, layout.cell_size()),
            cell_size: layout.cell_size(),
            grain,
            near: near + lead,
            thickness: far - near - lead,
        }
    }

    fn press(&self, edit: &mut Edit, layout: &Layout) {
        let inward = self.frame.inward;
        for nodes in batches(layout.node_count()) {
            let position = Lanes3::each(|lane| layout.position(nodes[lane]));
            let (push, old) = (
                self.push(position),
                edit.displacements(&nodes).toward(inward),
            );
            // What the plate has not reached stays, be it ever so bent.
            let is_pushed = (old + layout.step()).fast_max(splat(0.0)).simd_lt(push);
            if is_pushed.to_bitmask() != 0 {
                // Rounded before they are subtracted, so that no error builds up over a slow press.
                let spread = self.spread(position) * (1.0 / layout.step());
                let [from, to] = [old.fast_max(splat(0.0)), push].map(|depth| {
                    let depth = lanes::round(depth * (1.0 / layout.step())) * layout.step();
                    (spread * depth).map(lanes::round)
                });
                let moves = Lanes3::along(inward, push - old) + (to - from) * layout.step();
                edit.move_by(
                    &nodes,
                    Lanes3::select(is_pushed, moves, Lanes3::splat(Vec3::ZERO)),
                );
            }
        }
    }

    fn push(&self, position: Lanes3) -> Lanes {
        let depth = self.plate.map_or(splat(self.depth), |plate| {
            let outside = |axis: Vec3, part: usize| {
                let at = (position - self.frame.origin).toward(axis);
                at - clamp(at, plate.min[part], plate.max[part])
            };
            let (x, y) = (outside(self.frame.across, 0), outside(self.frame.up, 1));
            self.depth
                * dent::fade(((x * x + y * y).sqrt() - self.cell_size / 2.0) * (1.0 / self.rim))
        });
        let length = (SQUEEZE_GRAINS * self.grain + SQUEEZE_PER_DEPTH * depth)
            .fast_min(splat(self.thickness));
        depth
            * (1.0
                - clamp(
                    (position.toward(self.frame.inward) - self.near) / length,
                    0.0,
                    1.0,
                ))
    }

    /// How far a point moves across the push for each metre that it moves along it.
    fn spread(&self, position: Lanes3) -> Lanes3 {
        let inward = self.frame.inward;
        // The plate holds what it touches.
        let free = ramp(position.toward(inward) - self.near, 0.0, 2.5 * self.grain);
        // The noise is the same along the push, because metal squeezed so flat cannot also shear.
        let noise =
            dent::kinked(position.across(inward) * (1.0 / (3.0 * self.grain)) + Vec3::splat(9.7));
        let outward =
            self.places.of(position) * ((1.0 + 0.6 * noise.y) * BULGE * (0.2 + 1.3 * free));
        (outward + noise * (WARP * (0.5 + free))).across(inward)
    }
}

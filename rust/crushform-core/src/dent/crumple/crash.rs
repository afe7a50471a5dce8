//! The crumple of a crash. The face stays flat against what crushed it, the metal behind squeezes
//! up evenly, and the panels around that stand out in a few straight ridges.
//!
//! Everything here is the same in a mirror, so mirrored hits give mirrored wrecks.

use glam::Vec3;

use super::bonnet::Bonnet;
use super::metal::{Moved, Places, freedom};
use crate::Layout;
use crate::dent::noise::mirrored;
use crate::frame::Frame;
use crate::lanes::{Lanes, Lanes3, clamp, ramp, round, splat};

/// The squeezed length is this share of the body's thickness, or [`LEAST_SQUEEZE_GRAINS`] if that
/// is more, plus [`SQUEEZE_PER_DEPTH`] depths. Any longer, and 57 km/h would reach the doors.
const SQUEEZE_OF_THICKNESS: f32 = 0.125;
const LEAST_SQUEEZE_GRAINS: f32 = 1.5;
const SQUEEZE_PER_DEPTH: f32 = 1.45;
/// The least squeezed length, in depths. The metal then keeps 30% of its length.
const MIN_SQUEEZE_PER_DEPTH: f32 = 1.8;
/// The squeeze is even over this share of its length, and then dies out.
const EVEN: f32 = 0.6;
/// From one ridge to the next, in grains.
const RIDGE_GRAINS: f32 = 6.0;
/// How far ridges stand out of the sides and of the top, and how far panels wander out of line
/// and the face droops. Each is a share of the depth, and then the most as a share of the ridges' pitch.
const SIDE_RIDGE: [f32; 2] = [0.16, 0.17];
const TOP_RIDGE: [f32; 2] = [0.2, 0.26];
const WARP: [f32; 2] = [0.24, 0.27];
const DROOP: [f32; 2] = [0.18, 0.11];
/// Panels wander less up and down, so that a crushed front gets no taller.
const WARP_AXES: Vec3 = Vec3::new(1.0, 0.55, 1.0);
/// Beside a narrow object the metal is sheared, and has room for only this share of that.
const NARROW_WARP: f32 = 0.4;

pub(crate) struct CrashCrumple {
    frame: Frame,
    places: Places,
    center: Vec3,
    grain: f32,
    /// The squeezed length of the shallowest dent.
    least_length: f32,
    /// How freely the body's outline moves along X and Z. A hit does not make a body longer.
    freedom: Vec3,
    /// How much panels wander along each axis.
    warp: Vec3,
    bonnet: Option<Bonnet>,
}

impl CrashCrumple {
    pub fn new(layout: &Layout, frame: Frame, width: f32, grain: f32) -> Self {
        let size = layout.skin().size().max(Vec3::splat(layout.cell_size()));
        let thickness = 1.0 / (frame.inward / size).length();
        let slimness = size.x.min(size.z) / size;
        let breadth = ((width / size.dot(frame.across.abs()) - 0.6) / 0.3).clamp(0.0, 1.0);
        Self {
            frame,
            places: Places::new(layout),
            center: layout.skin().center(),
            grain,
            least_length: (SQUEEZE_OF_THICKNESS * thickness).max(LEAST_SQUEEZE_GRAINS * grain),
            freedom: (slimness * slimness).with_y(0.0),
            warp: WARP_AXES * (NARROW_WARP + (1.0 - NARROW_WARP) * breadth),
            bonnet: Bonnet::struck(layout, &frame),
        }
    }

    #[inline(always)]
    pub fn reach(&self, depth: f32) -> f32 {
        let bonnet = self.bonnet.as_ref().map_or(0.0, |it| it.reach(depth));
        (self.least_length + SQUEEZE_PER_DEPTH * depth)
            .max(MIN_SQUEEZE_PER_DEPTH * depth)
            .max(bonnet)
    }

    #[inline(always)]
    pub fn at(&self, position: Lanes3, behind: Lanes, depth: Lanes) -> Moved {
        let length =
            (self.least_length + SQUEEZE_PER_DEPTH * depth).fast_max(MIN_SQUEEZE_PER_DEPTH * depth);
        let along = clamp(behind / length, 0.0, 1.0);
        // How hard the metal is squeezed here, from 1 to 0. The push is the sum of that from behind.
        let squeeze = ramp(along, 1.0, EVEN);
        let sum = (EVEN - along).fast_max(splat(0.0)) + squeeze * squeeze * ((1.0 - EVEN) / 2.0);
        let buckle = self.buckle(position, behind, depth, squeeze);
        Moved {
            push: depth * sum * (2.0 / (1.0 + EVEN)),
            buckle: buckle.across(self.frame.inward),
        }
    }

    #[inline(always)]
    fn buckle(&self, position: Lanes3, behind: Lanes, depth: Lanes, squeeze: Lanes) -> Lanes3 {
        let (place, pitch) = (self.places.of(position), RIDGE_GRAINS * self.grain);
        // A shallow dent only stretches its panel; a deep one has metal to spare.
        let spare = depth * (depth * (0.5 / self.grain)).fast_min(splat(1.0));
        let size =
            |[share, most]: [f32; 2]| (spare * share).fast_min(splat(most * pitch)) * squeeze;
        let phase = behind.fast_max(splat(0.0)) * (1.0 / pitch);
        let ridge = (phase - round(phase)).abs() * 2.0;

        let mut buckle = place.map(|it| it * it.abs()) * self.freedom * (ridge * size(SIDE_RIDGE));
        buckle.y = ramp(place.y, -0.3, 0.7) * ridge * size(TOP_RIDGE);
        if let Some(bonnet) = &self.bonnet {
            let droop = ramp(place.y, -0.9, 0.1) * ramp(phase, 0.8, 0.35) * size(DROOP);
            buckle.y = bonnet.fold(position, place, depth, buckle.y, droop);
        }
        let noise = mirrored((position - self.center) * (1.0 / (4.2 * self.grain)), 17.3);
        buckle
            + noise * self.warp * (size(WARP) * freedom(position - self.frame.origin, self.grain))
    }
}

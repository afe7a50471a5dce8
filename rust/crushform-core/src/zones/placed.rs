//! One zone, or its twin, fitted to a body.

use glam::{BVec3, Vec3};

use super::{Zone, Zones};
use crate::{Bounds, Layout};

/// A face this near the collision's is on it, and one this far past the lattice is inside it. In cells.
const TOLERANCE: f32 = 0.02;
/// A contact may lie this far off the face that it met, in cells.
const CONTACT_SLACK: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct PlacedZone<'a> {
    pub zone: &'a Zone,
    /// Its place in the profile's list.
    pub index: usize,
    pub is_twin: bool,
    /// The zone's box, widened to the nearest nodes where it is thinner than a cell.
    pub bounds: Bounds,
    /// Where it has its full strength. The edge band lies between this and `bounds`.
    pub core: Bounds,
    /// Some of it lies past the lattice, and is ignored.
    pub is_outside: bool,
    /// `bounds` and `core`, with the faces that are not inner ones moved out past the skin.
    pub(super) reach: Bounds,
    pub(super) full_reach: Bounds,
}

impl<'a> PlacedZone<'a> {
    pub(super) fn new(zone: &'a Zone, index: usize, is_twin: bool, layout: &Layout) -> Self {
        let written = if is_twin {
            zone.bounds.get().mirrored()
        } else {
            zone.bounds.get()
        };
        let (lattice, cell, skin) = (layout.bounds(), layout.cell(), layout.skin());
        let is_ignored = written.intersection(lattice).size().min_element() < 0.0;
        let nearest = lattice.min
            + ((lattice.closest_point(written.center()) - lattice.min) / cell).round() * cell;
        let is_thin = written.size().cmplt(cell) & BVec3::splat(!is_ignored);
        let bounds = Bounds {
            min: Vec3::select(
                is_thin,
                written.min.min(nearest - cell * TOLERANCE),
                written.min,
            ),
            max: Vec3::select(
                is_thin,
                written.max.max(nearest + cell * TOLERANCE),
                written.max,
            ),
        };

        // For the low faces and then the high ones, whether each lies inside a box.
        let inside = |of: Bounds| {
            [
                bounds.min.cmpgt(of.min + cell * TOLERANCE),
                bounds.max.cmplt(of.max - cell * TOLERANCE),
            ]
        };
        let (is_inner, is_in_skin) = (inside(layout.collision()), inside(skin));
        let inner = is_inner.map(Vec3::from);
        // The core stays a cell thick, so that it holds a node.
        let spare = (bounds.intersection(skin).size() - cell).max(Vec3::ZERO);
        let edge =
            (spare / (inner[0] + inner[1]).max(Vec3::ONE)).min(Vec3::splat(zone.edge_width as f32));
        let core = Bounds {
            min: bounds.min + edge * inner[0],
            max: bounds.max - edge * inner[1],
        };

        let [low, high] = [0, 1].map(|side| {
            let past = Vec3::select(is_in_skin[side], cell * CONTACT_SLACK, lattice.size());
            Vec3::select(is_inner[side] | BVec3::splat(is_ignored), Vec3::ZERO, past)
        });
        let moved_out = |of: Bounds| Bounds {
            min: of.min - low,
            max: of.max + high,
        };
        let roomy = lattice.grown(layout.cell_size() * TOLERANCE);
        Self {
            zone,
            index,
            is_twin,
            bounds,
            core,
            is_outside: !roomy.contains(written.min) || !roomy.contains(written.max),
            reach: moved_out(bounds),
            full_reach: moved_out(core),
        }
    }

    /// From 0 at an inner face to 1 in the core.
    pub fn weight_at(&self, point: Vec3) -> f32 {
        weight(&self.reach, &self.full_reach, point)
    }

    /// The furthest that its core may move.
    pub fn cap(&self, max_displacement: f32) -> f32 {
        let cap = self.zone.max_depth as f32;
        if cap > 0.0 {
            cap.min(max_displacement)
        } else {
            max_displacement
        }
    }
}

/// 1 in `core`, and falling straight to 0 at the faces of `reach`.
pub(super) fn weight(reach: &Bounds, core: &Bounds, point: Vec3) -> f32 {
    let side = |past_core: Vec3, band: Vec3| {
        let left = 1.0 - past_core / band.max(Vec3::splat(f32::MIN_POSITIVE));
        Vec3::select(past_core.cmpgt(Vec3::ZERO), left, Vec3::ONE).min_element()
    };
    side(core.min - point, core.min - reach.min)
        .min(side(point - core.max, reach.max - core.max))
        .max(0.0)
}

impl Zones {
    /// Each zone and twin as it applies to a body, softest first.
    pub fn placed(&self, layout: &Layout) -> Vec<PlacedZone<'_>> {
        self.placed_if(layout, |_| true)
    }

    /// As [`Self::placed`], for some of the zones.
    pub(crate) fn placed_if(
        &self,
        layout: &Layout,
        is_wanted: impl Fn(&Zone) -> bool,
    ) -> Vec<PlacedZone<'_>> {
        let wanted = self.0.iter().filter(|(_, zone)| is_wanted(zone));
        let each = wanted.flat_map(|(index, zone)| {
            let twins = [false, true]
                .into_iter()
                .filter(|&is_twin| zone.mirrored || !is_twin);
            twins.map(|is_twin| PlacedZone::new(zone, *index, is_twin, layout))
        });
        each.collect()
    }
}

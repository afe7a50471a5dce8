//! What a crash does beyond its dent: it loads the body's frame, which bends where it yields.
//!
//! Dents are pressed into the straightened body, and the bend then carries them along.

mod loads;
mod strength;
mod yielding;

use glam::Vec3;

use crate::dent::Cause;
use crate::frame::Frame;
use crate::spine::{Spine, Strain, Warp};
use crate::zones::ZoneField;
use crate::{Crash, Crush, Impact, Lattice, Settings, dent};
use loads::Loads;
use strength::Strength;
use yielding::Demand;

/// The bend takes its part of the law's depth from the dent, but leaves it this share.
const LEAST_DENT: f32 = 0.6;
/// A press halves a bend that stands in its way for each such share of the thickness that it flattens.
const IRONING: f32 = 0.05;

/// Returns the depth added at the contact.
pub(crate) fn impact(lattice: &mut Lattice, settings: &Settings, impact: &Impact) -> f32 {
    let impact = straightened(lattice, impact);
    lattice.reshape(|lattice, _| dent::press(lattice, settings, &impact, Cause::Impact))
}

/// Returns the depth added at the contact, by the dent and the bend together.
pub(crate) fn crash(lattice: &mut Lattice, settings: &Settings, crash: &Crash) -> f32 {
    let impact = straightened(lattice, &crash.impact);
    let Some(contact) = contact_of(lattice, settings, &impact) else {
        return lattice.reshape(|lattice, _| dent::press(lattice, settings, &impact, Cause::Crash));
    };
    let (was_bent, before) = (lattice.is_bent(), lattice.displacement_at(contact));
    let dented = lattice.reshape(|lattice, spine| {
        let give = strength::give(&spine.beam(), impact.direction());
        // A soft roof does not make the frame under it soft.
        let depths = crash
            .speeds()
            .map(|it| settings.dents.depth_at(it) * give.min(1.0));
        let impact = impact.scaled(give);
        let kept = bend(spine, lattice, settings, (&impact, contact), depths);
        dent::press(lattice, settings, &impact.scaled(kept), Cause::Crash)
    });
    if !(was_bent || lattice.is_bent()) {
        return dented;
    }
    let moved = lattice.displacement_at(contact) - before;
    moved.dot(crash.impact.direction()).max(0.0)
}

/// Returns the most depth that it added anywhere.
pub(crate) fn crush(lattice: &mut Lattice, settings: &Settings, crush: &Crush) -> f32 {
    lattice.reshape(|lattice, spine| {
        let added = crush.apply(lattice, settings);
        let (beam, axis) = (spine.beam(), crush.direction().abs().max_position());
        if added > 0.0 && axis != beam.along {
            let kept = 1.0 / (1.0 + added / (IRONING * beam.size[axis]));
            let (before, mut after) = (spine.strain(), spine.strain());
            let turns = Vec3::splat(kept).max(Vec3::AXES[axis]);
            after.slices.iter_mut().for_each(|it| it.turn *= turns);
            after.sway *= if axis == beam.across[0] { kept } else { 1.0 };
            spine.advance(&before, &after);
        }
        added
    })
}

/// The same hit on the same metal, if the body were not bent.
fn straightened(lattice: &Lattice, impact: &Impact) -> Impact {
    let Some(warp) = lattice.warp() else {
        return impact.clone();
    };
    let (skin, inward) = (lattice.layout().skin(), impact.direction());
    // A hit from afar first travels to the metal. Space far from a bend has no straight twin.
    let (step, around) = (lattice.layout().cell_size(), skin.grown(warp.reach()));
    let (enter, leave) = around.crossing(impact.point(), inward).unwrap_or_default();
    let steps = ((leave - enter.max(0.0)) / step).clamp(0.0, 64.0);
    let along = |steps: u32| impact.point() + inward * (enter.max(0.0) + steps as f32 * step);
    let mut way = (0..=steps as u32).map(|steps| warp.origin_of(along(steps)));
    let point = way
        .find(|&point| skin.grown(step).contains(point))
        .unwrap_or_else(|| {
            let point = warp.origin_of(impact.point());
            // Collision that does not follow the bend is touched where the metal used to be.
            match skin.grown(step).contains(impact.point()) {
                true => skin.closest_point(point),
                false => point,
            }
        });
    impact.placed(point, warp.turn_at(point).transpose() * inward)
}

/// Where the metal that takes a hit rests. `None` for a hit that misses the body, or does nothing.
fn contact_of(lattice: &Lattice, settings: &Settings, impact: &Impact) -> Option<Vec3> {
    let (layout, inward) = (lattice.layout(), impact.direction());
    (settings.dents.enabled && inward != Vec3::ZERO && impact.depth() > 0.0).then_some(())?;
    let point = dent::rest_point(lattice, impact.point(), inward)?;
    // Collision may stand well out from the meshes.
    let body = layout
        .bounds()
        .union(layout.skin())
        .grown(layout.cell_size());
    (body.contains(point)).then(|| layout.skin().closest_point(point))
}

/// Bends the spine as a crash grows from one depth at a wall to another. Returns the share of the
/// impact's depth that is left for the dent.
fn bend(
    spine: &mut Spine,
    lattice: &Lattice,
    settings: &Settings,
    (impact, contact): (&Impact, Vec3),
    [before, after]: [f32; 2],
) -> f32 {
    if after <= before || !spine.raise_limit(settings.dents.max_displacement) {
        return 1.0;
    }
    let (layout, beam, inward) = (lattice.layout(), spine.beam(), impact.direction());
    // An impact's depth adds as squares, and a narrow object goes deeper than a wall.
    let narrowness = (impact.depth() / (after * after - before * before).sqrt()).clamp(1.0, 2.5);
    let depth = (after * narrowness).min(settings.dents.furthest_along(layout.skin(), inward));
    let frame = Frame::new(contact, inward);
    let loads = Loads::new(&frame, &impact.footprint, depth, layout.skin(), &beam);
    let strength = Strength::new(&beam, settings, layout);
    if spine.is_straight() {
        spine.cage = strength.cage;
    }
    let mut demand = Demand::new(&loads, contact, beam, &strength);
    let is_pressed = |axis: &usize| lattice.crushed_ways >> axis & 0b1001 != 0;
    (0..3).filter(is_pressed).for_each(|axis| demand.hold(axis));
    let strains = [before, after].map(|depth| demand.strain_at(depth));
    spine.advance(&strains[0], &strains[1]);

    // A zone divides the dent by its stiffness afterwards, and the bend has already felt that.
    let zones = (!settings.zones.is_empty()).then(|| ZoneField::new(settings, layout));
    let stiffness = zones.map_or(1.0, |zones| zones.stiffness_at(contact));
    let dent_at = |depth: f32, strain: &Strain| {
        let mut alone = Spine::straight(layout);
        alone.cage = strength.cage;
        alone.advance(&Strain::default(), strain);
        if alone.is_straight() {
            return depth;
        }
        let floor = contact + inward * depth;
        let travel = (Warp::new(&alone, 1.0).place(floor) - floor).dot(inward);
        (depth - travel * stiffness).clamp(depth * LEAST_DENT, depth)
    };
    let [before, after] = [before, after].map(|depth| depth * narrowness);
    let (from, to) = (dent_at(before, &strains[0]), dent_at(after, &strains[1]));
    let energy = (to * to - from * from) / (after * after - before * before);
    energy.clamp(LEAST_DENT * LEAST_DENT / 2.0, 1.0).sqrt()
}

//! Pressing an impact into the lattice.

mod aim;
mod crumple;
mod die;
mod guard;
mod noise;

use glam::Vec3;

use crate::frame::Frame;
use crate::{Impact, Lattice, Settings};
pub(crate) use aim::rest_point;
use crumple::Crumple;
use die::Die;
pub(crate) use die::fade;
pub(crate) use guard::{Limits, settle};
pub(crate) use noise::kinked;

/// The most that a push is scaled up. More would squeeze the first cells flat.
const MAX_GAIN: f32 = 1.12;
/// The most that the scaling takes a node past its column's depth.
const MAX_OVERSHOOT: f32 = 1.08;

/// What makes good the depth that interpolation loses between the nodes around the contact.
#[derive(Clone, Copy)]
struct Boost {
    gain: f32,
    /// How far behind the contact the metal still moves in full.
    lead: f32,
}

struct Press<'a> {
    lattice: &'a Lattice,
    frame: Frame,
    die: Die,
    crumple: Crumple,
    limits: Limits,
    /// How deep the contact lies before and after.
    contact: (f32, f32),
    /// No metal further behind the contact than this is squeezed.
    reach: f32,
    /// How far racking may take a node from rest.
    max_rack: f32,
}

/// Dents the lattice and wears its paint. Returns the depth added at the contact.
pub(crate) fn press(lattice: &mut Lattice, settings: &Settings, impact: &Impact) -> f32 {
    let Some(press) = Press::new(lattice, settings, impact) else {
        return 0.0;
    };
    let boost = press.boost();
    let moves: Vec<Vec3> = (0..lattice.offsets.len())
        .map(|node| press.movement(node, boost))
        .collect();
    let offsets = settle(lattice, &press.limits, &moves, press.frame.inward);

    let Frame { origin, inward, .. } = press.frame;
    let contact = lattice
        .layout()
        .skin()
        .grown(lattice.layout().cell_size())
        .closest_point(origin);
    let before = lattice.displacement_at(contact);
    commit(lattice, &settings.paint, offsets);
    (lattice.displacement_at(contact) - before)
        .dot(inward)
        .max(0.0)
}

pub(crate) fn commit(
    lattice: &mut Lattice,
    paint: &crate::PaintSettings,
    offsets: Vec<glam::IVec3>,
) {
    for (node, offset) in offsets.into_iter().enumerate() {
        if offset != lattice.offsets[node] {
            let from = lattice.displacement(node).length();
            lattice.offsets[node] = offset;
            let wear = paint.dent_wear(from, lattice.displacement(node).length());
            lattice.wear[node].add(wear, paint.max_paint_wear);
        }
    }
}

impl<'a> Press<'a> {
    fn new(lattice: &'a Lattice, settings: &Settings, impact: &Impact) -> Option<Self> {
        let (layout, inward) = (lattice.layout(), impact.direction());
        if !settings.dents.enabled || inward == Vec3::ZERO || impact.depth() <= 0.0 {
            return None;
        }
        let frame = Frame::new(rest_point(lattice, impact.point(), inward)?, inward);
        let limits = Limits::new(layout, settings.dents.max_displacement);
        let zones = crate::zones::ZoneField::new(settings, layout);
        let depth = (impact.depth() / zones.stiffness_at(frame.origin))
            .min(zones.cap_at(frame.origin))
            .min(limits.deepest(inward));
        let die = Die::new(
            &impact.footprint,
            depth,
            settings.dents.dent_radius,
            layout.cell_size(),
        );
        let mut press = Self {
            lattice,
            frame,
            crumple: Crumple::new(layout, frame, die.width()),
            die,
            contact: (0.0, 0.0),
            reach: crumple::squeezed_length(limits.deepest(inward), layout.cell_size()),
            limits,
            max_rack: crumple::MAX_RACK.min(settings.paint.min_abrasion_depth * 0.7),
        };
        // A push beside the body reaches it only with the rim of its die.
        let nearest = frame.column(layout.skin().closest_point(frame.origin));
        if press.die.depth_at(nearest) <= 0.0 {
            return None;
        }
        press.contact = press.deepened(frame.origin, depth);
        Some(press)
    }

    /// How deep the metal at `point` lies before and after a push that would leave `depth` in
    /// undamaged metal. Their energies add, so the depths add as squares.
    fn deepened(&self, point: Vec3, depth: f32) -> (f32, f32) {
        let inward = self.frame.inward;
        let old = self.lattice.displacement_at(point).dot(inward).max(0.0);
        (
            old,
            (old * old + depth * depth)
                .sqrt()
                .min(self.limits.deepest(inward))
                .max(old),
        )
    }

    /// The difference between the crumple at the column's new depth and at its old one, so that
    /// many small hits leave the shape of one large hit.
    fn movement(&self, node: usize, boost: Boost) -> Vec3 {
        let position = self.lattice.layout().position(node);
        let old = self.lattice.displacement(node);
        let rack = if old.length() <= self.max_rack {
            (old + self.crumple.rack(position, self.contact.0, self.contact.1))
                .clamp_length_max(self.max_rack)
                - old
        } else {
            Vec3::ZERO
        };

        let column = self.frame.column(position);
        let behind = self.frame.depth(position) - boost.lead;
        let depth = if behind < self.reach {
            self.die.depth_at(column)
        } else {
            0.0
        };
        if depth <= 0.0 {
            return rack;
        }
        let (old, new) = self.deepened(
            self.frame.point(column),
            depth * self.crumple.unevenness(column),
        );
        let (before, after) = (
            self.crumple.at(position, behind, old),
            self.crumple.at(position, behind, new),
        );
        let push = ((after.push - before.push) * boost.gain).min((new - old) * MAX_OVERSHOOT);
        rack + self.frame.inward * push + after.buckle - before.buckle
    }

    /// The least boost with which the contact reads its full depth, wherever it lies in its cell.
    fn boost(&self) -> Boost {
        let (layout, Frame { origin, inward, .. }) = (self.lattice.layout(), self.frame);
        // The gain comes first, because a lead leaves the skin less flat.
        let boost = |effort: f32| Boost {
            gain: 1.0 + (MAX_GAIN - 1.0) * effort.min(1.0),
            lead: layout.cell().dot(inward.abs()) * (effort - 1.0).max(0.0),
        };
        if !layout.bounds().grown(layout.step()).contains(origin) {
            return boost(0.0);
        }
        let added = |effort: f32| -> f32 {
            let moved = |node: usize| {
                let old = self.lattice.displacement(node);
                self.limits
                    .clamp(old, old + self.movement(node, boost(effort)))
                    - old
            };
            layout
                .weights(origin)
                .iter()
                .map(|&(node, weight)| moved(node).dot(inward) * weight)
                .sum()
        };
        // A contact at its limit only nears the last of its depth, whatever the boost.
        let (mut low, mut high) = (0.0, 2.0);
        let wanted = (self.contact.1 - self.contact.0).min(added(high) * 0.98);
        for _ in 0..8 {
            let effort = (low + high) / 2.0;
            if added(effort) < wanted {
                low = effort
            } else {
                high = effort
            }
        }
        boost(low)
    }
}

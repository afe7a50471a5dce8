//! Pressing an impact into the lattice.

mod aim;
mod crumple;
mod die;
mod guard;
mod noise;

use glam::Vec3;

use crate::frame::Frame;
use crate::{Impact, Lattice, Settings};
use crumple::Crumple;
use die::Die;
pub(crate) use guard::{Limits, settle};

/// The most that a push is scaled up, to make good what interpolation loses at the contact.
const MAX_GAIN: f32 = 2.5;
/// The most that the scaling takes a node past its column's depth.
const MAX_OVERSHOOT: f32 = 1.08;

/// What an impact asks of one node.
#[derive(Clone, Copy, Default)]
struct Demand {
    /// Along the push, before scaling.
    push: f32,
    max_push: f32,
    /// Across the push.
    buckle: Vec3,
    rack: Vec3,
}

struct Press<'a> {
    lattice: &'a Lattice,
    frame: Frame,
    die: Die,
    crumple: Crumple,
    limits: Limits,
    /// How deep the contact lies before and after.
    contact: (f32, f32),
    /// How far racking may take a node from rest.
    max_rack: f32,
}

/// Dents the lattice and wears its paint. Returns the depth added at the contact.
pub(crate) fn press(lattice: &mut Lattice, settings: &Settings, impact: &Impact) -> f32 {
    let Some(press) = Press::new(lattice, settings, impact) else {
        return 0.0;
    };
    let gain = press.gain();
    let moves: Vec<Vec3> = (0..lattice.offsets.len())
        .map(|node| press.movement(node, &press.demand(node), gain))
        .collect();
    let offsets = settle(lattice, &press.limits, &moves);

    let Frame { origin, inward, .. } = press.frame;
    let contact = lattice
        .layout()
        .skin()
        .grown(lattice.layout().cell_size())
        .closest_point(origin);
    let before = lattice.displacement_at(contact);
    for (node, offset) in offsets.into_iter().enumerate() {
        if offset != lattice.offsets[node] {
            let from = lattice.displacement(node).length();
            lattice.offsets[node] = offset;
            let wear = settings
                .paint
                .dent_wear(from, lattice.displacement(node).length());
            lattice.add_wear(node, wear, settings.paint.max_paint_wear);
        }
    }
    (lattice.displacement_at(contact) - before)
        .dot(inward)
        .max(0.0)
}

impl<'a> Press<'a> {
    fn new(lattice: &'a Lattice, settings: &Settings, impact: &Impact) -> Option<Self> {
        let (layout, inward) = (lattice.layout(), impact.direction());
        if !settings.dents.enabled || inward == Vec3::ZERO || impact.depth() <= 0.0 {
            return None;
        }
        let frame = Frame::new(aim::rest_point(lattice, impact.point(), inward)?, inward);
        let limits = Limits::new(layout, settings.dents.max_displacement);
        let depth = impact.depth().min(limits.deepest(inward));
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
            limits,
            contact: (0.0, 0.0),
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
    fn demand(&self, node: usize) -> Demand {
        let position = self.lattice.layout().position(node);
        let rack = self.crumple.rack(position, self.contact.1)
            - self.crumple.rack(position, self.contact.0);
        let column = self.frame.column(position);
        let depth = self.die.depth_at(column);
        if depth <= 0.0 {
            return Demand {
                rack,
                ..Demand::default()
            };
        }
        let (old, new) = self.deepened(
            self.frame.point(column),
            depth * self.crumple.unevenness(column),
        );
        let (before, after) = (
            self.crumple.at(position, old),
            self.crumple.at(position, new),
        );
        Demand {
            push: after.push - before.push,
            max_push: (new - old) * MAX_OVERSHOOT,
            buckle: after.buckle - before.buckle,
            rack,
        }
    }

    fn movement(&self, node: usize, demand: &Demand, gain: f32) -> Vec3 {
        let old = self.lattice.displacement(node);
        let racked = (old + demand.rack).clamp_length_max(self.max_rack.max(old.length()));
        racked - old + self.frame.inward * (demand.push * gain).min(demand.max_push) + demand.buckle
    }

    /// The scale at which the contact reads its full depth, wherever it lies in its cell.
    fn gain(&self) -> f32 {
        let Frame { origin, inward, .. } = self.frame;
        if !self
            .lattice
            .layout()
            .bounds()
            .grown(self.lattice.layout().step())
            .contains(origin)
        {
            return 1.0;
        }
        let corners = self
            .lattice
            .layout()
            .weights(origin)
            .map(|(i, weight)| (i, weight, self.demand(i)));
        let added = |gain: f32| -> f32 {
            let moved = |node: usize, demand: &Demand| {
                let old = self.lattice.displacement(node);
                self.limits
                    .clamp(old, old + self.movement(node, demand, gain))
                    - old
            };
            corners
                .iter()
                .map(|(node, weight, demand)| moved(*node, demand).dot(inward) * weight)
                .sum()
        };
        // A contact at its limit only nears the last of its depth, whatever the scale.
        let wanted = (self.contact.1 - self.contact.0).min(added(MAX_GAIN) * 0.98);
        let (mut low, mut high) = (1.0, MAX_GAIN);
        for _ in 0..12 {
            let gain = (low + high) / 2.0;
            if added(gain) < wanted {
                low = gain
            } else {
                high = gain
            }
        }
        low
    }
}

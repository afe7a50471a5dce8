//! Pressing an impact into the lattice.

mod aim;
mod attempts;
mod bent;
mod cell;
mod columns;
mod crumple;
mod die;
mod edit;
mod guard;
mod hold;
mod limits;
mod noise;
mod push;
mod rack;
mod resample;

use glam::Vec3;

use crate::frame::Frame;
use crate::lanes::{self, Lanes3, WIDTH};
use crate::zones::ZoneField;
use crate::{Impact, Lattice, PaintSettings, Settings};
pub(crate) use aim::rest_point;
pub(crate) use attempts::{Attempt, push_soundly};
pub(crate) use cell::is_sound_throughout;
use columns::{Columns, Reached, deepened};
use crumple::Crumple;
pub(crate) use crumple::{Cause, Places};
use die::Die;
pub(crate) use die::{fade, rim};
pub(crate) use edit::{Edit, batches};
pub(crate) use limits::Limits;
pub(crate) use noise::kinked;
use push::Push;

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

/// Dents the lattice and wears its paint. Returns the depth added at the contact.
pub(crate) fn press(
    lattice: &mut Lattice,
    settings: &Settings,
    impact: &Impact,
    cause: Cause,
) -> f32 {
    let layout = *lattice.layout();
    let zones = (!settings.zones.is_empty()).then(|| ZoneField::new(settings, &layout));
    let limits = Limits::new(lattice, settings.dents.max_displacement);
    let Some(push) = Push::new(lattice, settings, zones.as_ref(), &limits, impact, cause) else {
        return 0.0;
    };
    let Frame { origin, inward, .. } = push.frame;
    let limits = limits.with_caps(
        zones.as_ref().and_then(ZoneField::node_caps),
        lattice,
        inward,
    );
    let contact = layout
        .skin()
        .grown(layout.cell_size())
        .closest_point(origin);
    let before = lattice.displacement_at(contact);
    let mut edit = Edit::new(lattice, &limits);
    if cause == Cause::Crash {
        edit.face(contact, inward);
    }
    let move_nodes = |edit: &mut Edit, Attempt { share, grain }| {
        let weaker = (share < 1.0).then(|| push.weakened(share, edit.lattice, settings, impact));
        let push = weaker.as_ref().unwrap_or(&push);
        push.move_nodes(edit, grain, zones.as_ref(), &settings.paint);
    };
    push_soundly(&mut edit, (contact, inward), push.contact.1, move_nodes);
    edit.wear(&settings.paint);
    drop(edit);
    (lattice.displacement_at(contact) - before)
        .dot(inward)
        .max(0.0)
}

impl Push {
    fn new(
        lattice: &Lattice,
        settings: &Settings,
        zones: Option<&ZoneField>,
        limits: &Limits,
        impact: &Impact,
        cause: Cause,
    ) -> Option<Self> {
        let (layout, inward) = (lattice.layout(), impact.direction());
        if !settings.dents.enabled || inward == Vec3::ZERO || impact.depth() <= 0.0 {
            return None;
        }
        let frame = Frame::new(rest_point(lattice, impact.point(), inward)?, inward);
        let (deepest, on_body) = (
            limits.deepest(inward),
            layout.skin().closest_point(frame.origin),
        );
        let stiffness = zones.map_or(1.0, |zones| zones.stiffness_at(on_body));
        let cap = zones.map_or(deepest, |zones| zones.cap_at(on_body).min(deepest));
        let depth = (impact.depth() / stiffness).min(cap);
        let die = Die::new(
            &impact.footprint,
            depth,
            settings.dents.dent_radius,
            layout.cell_size(),
        );
        // A push beside the body reaches it only with the rim of its die.
        (die.depth_at([frame.column(on_body); WIDTH]).to_array()[0] > 0.0).then(|| Self {
            cause,
            frame,
            die,
            depth,
            cap,
            stiffness,
            contact: deepened(lattice, frame.origin, inward, depth, cap),
            deepest,
        })
    }

    /// The same push with a share of its depth.
    fn weakened(
        &self,
        share: f32,
        lattice: &Lattice,
        settings: &Settings,
        impact: &Impact,
    ) -> Self {
        let (depth, Frame { origin, inward, .. }) = (self.depth * share, self.frame);
        let (radius, cell_size) = (settings.dents.dent_radius, lattice.layout().cell_size());
        Self {
            die: Die::new(&impact.footprint, depth, radius, cell_size),
            depth,
            contact: deepened(lattice, origin, inward, depth, self.cap),
            ..*self
        }
    }

    fn move_nodes(
        &self,
        edit: &mut Edit,
        grain: f32,
        zones: Option<&ZoneField>,
        paint: &PaintSettings,
    ) {
        let layout = *edit.lattice.layout();
        let crumple = Crumple::new(self.cause, &layout, self.frame, self.die.width(), grain);
        let columns = Columns::new(self, &crumple, edit.lattice, zones);
        let boost = self.boost(&crumple, edit.lattice, &columns, edit.limits);
        let reached = columns.reached(self, &layout, boost.lead, &crumple);
        let moves: Vec<Lanes3> = batches(reached.len())
            .map(|batch| self.movement(&crumple, &batch.map(|i| reached[i]), boost))
            .collect();
        let shares = zones.map(|zones| {
            let pushes: Vec<f32> = moves
                .iter()
                .flat_map(|moves| moves.toward(self.frame.inward).to_array())
                .collect();
            hold::shares(self, zones, &layout, &reached, &pushes)
        });

        // The twist is always the same way round, so a crash that had it would have no mirror image.
        if self.cause == Cause::Impact {
            rack::rack(edit, &self.frame, self.contact, paint);
        }
        for (batch, moves) in batches(reached.len()).zip(moves) {
            let moves = shares.as_ref().map_or(moves, |shares| {
                moves * lanes::each(|lane| shares[batch[lane]])
            });
            edit.move_by(&batch.map(|i| reached[i].node), moves);
        }
    }

    /// The difference between the crumple at each column's new depth and at its old one, so that
    /// many small hits leave the shape of one large hit.
    fn movement(&self, crumple: &Crumple, nodes: &[Reached; WIDTH], boost: Boost) -> Lanes3 {
        let position = Lanes3::each(|lane| nodes[lane].position);
        let behind = (position - self.frame.origin).toward(self.frame.inward) - boost.lead;
        let [old, new] = [0, 1].map(|time| lanes::each(|lane| nodes[lane].depths[time]));
        let (before, after) = (
            crumple.at(position, behind, old),
            crumple.at(position, behind, new),
        );
        let push = ((after.push - before.push) * boost.gain).fast_min((new - old) * MAX_OVERSHOOT);
        Lanes3::along(self.frame.inward, push) + (after.buckle - before.buckle)
    }

    /// The least boost with which the contact reads its full depth, wherever it lies in its cell.
    fn boost(
        &self,
        crumple: &Crumple,
        lattice: &Lattice,
        columns: &Columns,
        limits: &Limits,
    ) -> Boost {
        let (layout, Frame { origin, inward, .. }) = (lattice.layout(), self.frame);
        // The gain comes first, because a lead leaves the skin less flat.
        let boost = |effort: f32| Boost {
            gain: 1.0 + (MAX_GAIN - 1.0) * effort.min(1.0),
            lead: layout.cell().dot(inward.abs()) * (effort - 1.0).max(0.0),
        };
        if !layout.bounds().grown(layout.step()).contains(origin) {
            return boost(0.0);
        }
        let weights = layout.weights(origin);
        let nodes = weights.map(|(node, _)| node);
        let around = nodes.map(|node| {
            let position = layout.position(node);
            Reached {
                node,
                position,
                depths: columns.depths_at(self.frame.column(position)),
            }
        });
        let old = lattice.offsets.gather(&nodes);
        let added = |effort: f32| -> f32 {
            let steps = self.movement(crumple, &around, boost(effort)) * (1.0 / layout.step());
            let moved = (limits.moved(&nodes, old, steps) - old)
                .toward(inward)
                .to_array();
            weights
                .iter()
                .zip(moved)
                .map(|(&(_, weight), moved)| moved * weight)
                .sum::<f32>()
                * layout.step()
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

//! Takes contacts on an open door or a turned turret to where that panel rests, and their signals back.

use std::collections::VecDeque;

use glam::Affine3A;

use super::{Blow, Outcome, Rub};
use crate::panels::Moved;

/// How many colliders on moved panels are remembered. An older one is announced at the panel's rest.
const REMEMBERED: usize = 8;

#[derive(Default)]
pub struct PanelContacts {
    /// For each collider that last touched a moved panel, from that panel's rest to its pose.
    from_rest: VecDeque<(u64, Affine3A)>,
}

impl PanelContacts {
    /// `panel` is the moved panel that the blow is on, if any.
    pub fn take_blow(&mut self, blow: &mut Blow, panel: Option<Moved>) {
        if let Some(panel) = self.note(blow.collider, panel) {
            *blow = blow.clone().transformed(panel.to_rest);
        }
    }

    pub fn take_rub(&mut self, rub: &mut Rub, panel: Option<Moved>) {
        if let Some(panel) = self.note(rub.collider, panel) {
            move_rub(rub, panel.to_rest);
        }
    }

    /// Puts what is to be announced where it happened.
    pub fn bring_back(&self, outcome: &mut Outcome) {
        for &(collider, from_rest) in &self.from_rest {
            let reports = (outcome.reports.crashes.iter_mut()).chain(&mut outcome.reports.dents);
            for report in reports.filter(|it| it.collider == collider) {
                report.point = from_rest.transform_point3(report.point);
                report.direction = from_rest.transform_vector3(report.direction);
            }
            for rub in (outcome.rubs.iter_mut()).filter(|it| it.collider == collider) {
                move_rub(rub, from_rest);
            }
        }
    }

    fn note(&mut self, collider: u64, panel: Option<Moved>) -> Option<Moved> {
        self.from_rest.retain(|(known, _)| *known != collider);
        self.from_rest
            .push_front((collider, panel?.to_rest.inverse()));
        self.from_rest.truncate(REMEMBERED);
        panel
    }
}

fn move_rub(rub: &mut Rub, by: Affine3A) {
    rub.patch = rub.patch.transformed(by);
    rub.normal = by.transform_vector3(rub.normal);
    rub.velocity = by.transform_vector3(rub.velocity);
}

//! What the deformer does in every frame and tick, for which every call into the engine counts.

use super::CrushformDeformer;
use super::announcing::News;
use super::upkeep::Check;
use crate::body::Body;
use crate::contacts::Outcome;
use crate::convert::ToEngine;
use crate::{clock, watch};

/// How many bodies look for edits of their profile and meshes in one frame. More take turns, each
/// within the second number of frames. Godot signals no such edit.
const CHECKED_BODIES: (usize, usize) = (25, 8);
/// The same for a body that draws the user's own materials, on which an edit shows by itself.
const CHECKED_WHOLE_BODIES: (usize, usize) = (6, 32);

impl CrushformDeformer {
    pub(super) fn frame(&mut self) {
        let (at_once, longest) = match &self.body {
            Some(body) if body.wiring.is_wired() => CHECKED_BODIES,
            _ => CHECKED_WHOLE_BODIES,
        };
        let turn = watch::body_count().div_ceil(at_once).clamp(1, longest);
        self.frames = self.frames.wrapping_add(1);
        let is_its_turn = self.frames.is_multiple_of(turn);
        let check = if is_its_turn {
            Check::Numbers
        } else {
            Check::Nodes
        };
        let is_at_work = self.refresh(check).is_some();
        let Some(body) = self.body.as_mut().filter(|_| is_at_work) else {
            return;
        };
        for material in self.live_materials.iter_shared().flatten() {
            body.wiring.sync_material(&material);
        }
        if body.wiring.poll(&body.node, is_its_turn) {
            self.is_survey_due = true;
            self.flush_later();
        }
    }

    pub(super) fn physics_tick(&mut self) -> Option<()> {
        let body = self.refresh(Check::Nodes)?;
        let tick = clock::now();
        let sensed = body.sense(tick);
        if !sensed.hits.is_empty() || !sensed.crushes.is_empty() {
            self.refresh(Check::Zones);
        } else if !sensed.rubs.is_empty() {
            self.refresh(Check::Numbers);
        }
        let work = self.body.as_mut()?.plan(sensed, tick.dt);
        self.wreck_tick(tick.dt);
        let body = self.body.as_mut()?;
        let is_flush_due =
            body.needs_upload() || work.as_ref().is_some_and(|work| work.event_count() > 0);
        if let Some(outcome) = work.and_then(|work| body.solve(work)) {
            self.report_outcome(outcome);
        }
        is_flush_due.then(|| self.flush_later())
    }

    /// Takes the damage back from a worker thread. The flush at the end of the tick does so at the
    /// latest, and whatever uses the body before then must.
    pub(super) fn finish_tick(&mut self) {
        if let Some(outcome) = self.body.as_mut().and_then(Body::finish_solving) {
            self.report_outcome(outcome);
        }
    }

    fn report_outcome(&mut self, outcome: Outcome) {
        let has_news = !outcome.reports.is_empty() || !outcome.rubs.is_empty();
        let Some(to_world) = self.body.as_ref().filter(|_| has_news).map(Body::to_world) else {
            return;
        };
        for report in outcome.reports {
            self.report(News::Dented {
                point: to_world.transform_point3(report.point).engine(),
                direction: to_world.transform_vector3(report.direction).engine(),
                depth: report.depth,
                collider: Some(report.collider),
            });
        }
        for rub in outcome.rubs {
            self.report(News::Scraped {
                point: to_world.transform_point3(rub.patch.center()).engine(),
                normal: to_world.transform_vector3(rub.normal).engine(),
                velocity: to_world.transform_vector3(rub.velocity).engine(),
                collider: Some(rub.collider),
            });
        }
        self.flush_later();
    }
}

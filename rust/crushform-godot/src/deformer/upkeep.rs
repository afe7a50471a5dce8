//! Keeps the deformer's [`Body`] up to date: at the start, each frame and each tick.

use godot::prelude::*;

use super::announcing::{News, announce};
use super::checking::{Freshness, checked};
use super::{CrushformDeformer, GROUP, PHYSICS_PRIORITY};
use crate::body::Body;
use crate::convert::ToEngine;
use crate::project_settings;
use crate::watch::Watch;

impl CrushformDeformer {
    pub(super) fn claim_parent(&mut self) {
        let parent = self.parent();
        // Damage belongs to the body that took it.
        self.body.take_if(|body| {
            Some(body.node.instance_id_unchecked()) != parent.as_ref().map(Gd::instance_id)
        });
        if let Some(parent) = parent {
            self.body.get_or_insert_with(|| Body::new(parent));
        }
    }

    pub(super) fn start(&mut self) {
        self.claim_parent();
        self.default_profile = project_settings::default_profile().ok().flatten();
        self.reports = project_settings::reports().0;
        // The siblings may not be there yet, so the survey waits for the first need of it.
        self.is_survey_due = true;
        self.flush_later();
        let mut base = self.base_mut();
        if base.get_physics_process_priority() == 0 {
            base.set_physics_process_priority(PHYSICS_PRIORITY);
        }
        base.add_to_group(GROUP);
        base.set_physics_process_internal(true);
        base.set_process_internal(true);
    }

    /// The body, brought up to date, if the deformer is at work.
    pub(super) fn working_body(&mut self) -> Option<&mut Body> {
        self.body_as_of(Freshness::Now)
    }

    fn body_as_of(&mut self, freshness: Freshness) -> Option<&mut Body> {
        if self.watch.is_none() && self.base().is_inside_tree() && self.is_first() {
            // Fails for as long as a deformer that is on its way out has the body.
            self.watch = Watch::start(&self.body.as_ref()?.node, self.flusher());
        }
        let has_changed = self.watch.as_ref()?.take_change();
        let profile = self.profile.as_ref().or(self.default_profile.as_ref());
        let (mut settings, errors) = checked(profile, freshness);
        settings.reports = self.reports;
        let has_new_errors = std::mem::replace(&mut self.profile_errors, errors) < errors;
        self.keep_seat();
        let body = self.body.as_mut()?;
        let style = self.paint_style.as_ref();
        body.wiring
            .set_style(style.map(|style| style.bind().checked()));
        body.display.glass.strength = self.breakable_glass.then_some(self.glass_strength as f32);
        let must_survey = std::mem::take(&mut self.is_survey_due) || has_changed;
        if must_survey {
            body.survey(&self.role_overrides);
        }
        if must_survey || has_new_errors || settings != body.settings {
            body.adopt(settings);
            self.wreck_surveyed();
            self.keep_seat();
            self.log_warnings();
            self.flush_later();
        }
        self.body.iter_mut().for_each(Body::bind);
        self.body.as_mut()
    }

    /// As [`Self::working_body`], but outside the tree the body as it was left.
    pub(super) fn known_body(&mut self) -> Option<&mut Body> {
        self.working_body();
        self.body.as_mut()
    }

    pub(super) fn frame(&mut self) {
        // A change to the profile can wait for the next tick. A node that has gone cannot.
        self.is_survey_due |= self.watch.as_ref().is_some_and(Watch::take_change);
        if self.watch.is_none() || self.is_survey_due {
            self.working_body();
        }
        let Some(body) = self.body.as_mut().filter(|_| self.watch.is_some()) else {
            return;
        };
        for material in self.live_materials.iter_shared().flatten() {
            body.wiring.sync_material(&material);
        }
        if body.wiring.poll(&body.node) {
            self.is_survey_due = true;
            self.flush_later();
        }
        self.looks_frame();
    }

    pub(super) fn physics_tick(&mut self) {
        let dt = self.base().get_physics_process_delta_time() as f32;
        let Some(body) = self.body_as_of(Freshness::ThisTick) else {
            return;
        };
        if body.is_authority() {
            self.sense(dt);
        }
        self.wreck_tick(dt);
    }

    fn sense(&mut self, dt: f32) {
        let Some(body) = &mut self.body else {
            return;
        };
        let to_world = body.to_world();
        body.soil(to_world, dt);
        let (reports, rubs) = body.physics_tick(to_world, dt);
        if body.needs_upload() || !reports.is_empty() {
            self.flush_later();
        }
        for report in reports {
            self.report(News::Dented {
                point: to_world.transform_point3(report.point).engine(),
                direction: to_world.transform_vector3(report.direction).engine(),
                depth: report.depth,
                collider: Some(report.collider),
            });
        }
        for rub in rubs {
            self.report(News::Scraped {
                point: to_world.transform_point3(rub.patch.center()).engine(),
                normal: to_world.transform_vector3(rub.normal).engine(),
                velocity: to_world.transform_vector3(rub.velocity).engine(),
                collider: Some(rub.collider),
            });
        }
    }

    /// Asks for one [`Self::flush`] at the end of this frame or tick, paused or not.
    pub(super) fn flush_later(&mut self) {
        if !std::mem::replace(&mut self.is_flush_due, true) {
            self.flusher().call_deferred(&[]);
        }
    }

    /// Flushes and announces. It is made once, as a crash asks for it every tick.
    pub(super) fn flusher(&self) -> Callable {
        let make = || {
            let mut this = self.to_gd();
            self.to_gd().linked_callable("flush", move |_| {
                this.bind_mut().flush();
                announce(this.clone());
            })
        };
        self.flusher.get_or_init(make).clone()
    }

    fn flush(&mut self) {
        // Whatever this finds to do is done here, and needs no further flush.
        self.is_flush_due = true;
        if let Some(is_reshaped) = self.working_body().map(|body| body.is_reshaped) {
            self.show(is_reshaped);
            if self
                .body
                .as_mut()
                .is_some_and(|body| std::mem::take(&mut body.is_reshaped))
            {
                self.wreck_changed();
                self.body
                    .iter()
                    .for_each(|body| crate::parts::changed(&body.node));
                self.news
                    .push_back(News::Signal("damage_changed", Vec::new()));
            }
        } else if self.base().is_inside_tree() {
            self.log_warnings();
        }
        self.is_flush_due = false;
    }
}

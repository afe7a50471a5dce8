//! Keeps the deformer's [`Body`] up to date with its nodes and its profile.

use crushform_core::Profile;
use godot::prelude::*;

use super::announcing::{News, announce};
use super::{CrushformDeformer, PHYSICS_PRIORITY};
use crate::body::Body;
use crate::profile::CrushformProfile;
use crate::project_settings;
use crate::watch::{self, Watch};

/// How closely to look for edits. Each takes in the one before it, and costs more.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    /// Nodes that came or went, and the network.
    Nodes,
    /// The profile and the paint style.
    Numbers,
    /// The profile's zones, which matter only to dents and queries.
    Zones,
}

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
        self.is_started = true;
        self.default_profile = project_settings::default_profile().ok().flatten();
        self.reports = project_settings::reports().0;
        // The siblings may not be there yet, so the survey waits for the first need of it.
        self.is_survey_due = true;
        self.flush_later();
        self.frames = watch::body_count();
        let mut base = self.base_mut();
        if base.get_physics_process_priority() == 0 {
            base.set_physics_process_priority(PHYSICS_PRIORITY);
        }
        base.set_physics_process_internal(true);
        base.set_process_internal(true);
    }

    /// The body, brought up to date, if the deformer is at work.
    pub(super) fn working_body(&mut self) -> Option<&mut Body> {
        self.refresh(Check::Zones)
    }

    pub(super) fn refresh(&mut self, check: Check) -> Option<&mut Body> {
        self.finish_tick();
        if self.watch.is_none() && self.is_started && self.is_first() {
            // Fails for as long as a deformer that is on its way out has the body.
            self.watch = Watch::start(&self.body.as_ref()?.node, self.flusher());
        }
        let has_changed = self.watch.as_ref()?.take_change();
        self.keep_seat();
        let body = self.body.as_mut()?;
        let style = self.paint_style.as_ref();
        body.display.glass.strength = self.breakable_glass.then_some(self.glass_strength as f32);
        let must_survey = std::mem::take(&mut self.is_survey_due) || has_changed;
        if must_survey || check != Check::Nodes {
            body.wiring
                .set_style(style.map(|style| style.bind().checked()));
        }
        if must_survey {
            body.survey(&self.role_overrides);
        }
        if must_survey || check != Check::Nodes && !self.is_profile_known(check == Check::Zones) {
            self.adopt_profile(must_survey);
        }
        self.body.iter_mut().for_each(Body::bind);
        self.body.as_mut()
    }

    fn active_profile(&self) -> Option<&Gd<CrushformProfile>> {
        self.profile.as_ref().or(self.default_profile.as_ref())
    }

    /// Godot signals no edit of a property or an array, so the values are compared.
    fn is_profile_known(&self, with_zones: bool) -> bool {
        match (self.active_profile(), &self.profile_values) {
            (Some(profile), Some(values)) => {
                let profile = profile.bind();
                profile.has_numbers(values) && (!with_zones || profile.has_zones(values))
            }
            (profile, values) => profile.is_none() && values.is_none(),
        }
    }

    fn adopt_profile(&mut self, was_surveyed: bool) {
        let values = profile_of(self.active_profile());
        let (mut settings, errors) = values.check();
        settings.reports = self.reports;
        self.watch
            .iter()
            .for_each(|watch| watch.set_dents(settings.dents.enabled));
        self.profile_values = self.active_profile().map(|_| values);
        let has_new_errors =
            std::mem::replace(&mut self.profile_errors, errors.len()) < errors.len();
        let is_due = |body: &&mut Body| was_surveyed || has_new_errors || settings != body.settings;
        if let Some(body) = self.body.as_mut().filter(is_due) {
            body.adopt(settings);
            self.wreck_surveyed();
            self.keep_seat();
            self.log_warnings();
            self.flush_later();
        }
    }

    /// As [`Self::working_body`], but outside the tree the body as it was left.
    pub(super) fn known_body(&mut self) -> Option<&mut Body> {
        self.working_body();
        self.body.as_mut()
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
        self.watch.iter().for_each(Watch::recall_losses);
        if self.working_body().is_some() {
            self.show();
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

pub(super) fn profile_of(resource: Option<&Gd<CrushformProfile>>) -> Profile {
    resource.map_or_else(Profile::default, |profile| profile.bind().values())
}

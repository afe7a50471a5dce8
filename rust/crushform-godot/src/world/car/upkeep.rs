//! Keeps a car up to date with its nodes and its profile, as it enters and leaves worlds.

use std::sync::Arc;

use crushform_core::{Event, Settings, edited};
use godot::prelude::*;

use super::followers::Moves;
use super::state::Car;
use crate::engine::transforms::parent_of;
use crate::model::contact_body;
use crate::net::Mailbox;
use crate::physics::contacts::Sensor;
use crate::world::alarm::Cause;
use crate::world::options::Options;

impl Car {
    /// Damage belongs to the body that took it, so under another parent the car starts afresh.
    pub fn claim_parent(&mut self) {
        let body = parent_of(&self.deformer).unwrap_or_else(|| self.deformer.clone());
        if body.instance_id() != self.model.body.instance_id_unchecked() {
            let fresh = self.blank_on(body);
            let earlier = std::mem::replace(self, fresh);
            (self.alarm, self.signals.is_emitting) = (earlier.alarm, earlier.signals.is_emitting);
        }
    }

    pub fn set_options(&mut self, options: Options) {
        self.options = options;
        self.pending.options = true;
        self.alarm.ring_for(Cause::FollowerMoved);
    }

    /// The siblings may not be there yet, so the survey waits for the first need of it.
    pub fn enter_world(&mut self, mailbox: Mailbox) {
        self.claim_parent();
        self.profile.read_project();
        (self.model.is_stale, self.replication.mailbox) = (true, Some(mailbox));
    }

    /// Ends the crashes and slides that the car is in, unannounced.
    pub fn leave_world(&mut self) {
        (self.is_working, self.replication.mailbox) = (false, None);
        if let Some(collision) = &mut self.followers.collision {
            collision.leave_world();
        }
        self.senses.forget_contacts();
        self.display.drop_carried();
        self.leave_network();
    }

    /// Puts back all that was changed on the body. The damage is kept.
    pub fn release(&mut self) -> Moves {
        self.display.substitutes.restore();
        self.display.drop_carried();
        self.senses = Default::default();
        self.release_followers()
    }

    /// Follows the changes that are known of. `with_profile` also looks for edits of the profile.
    pub fn catch_up(&mut self, with_profile: bool) {
        if !self.is_working {
            return;
        }
        let with_profile = with_profile | std::mem::take(&mut self.pending.options);
        self.glass.strength = self.options.glass_strength;
        self.keep_sync_mode();
        self.model.is_stale |= self.alarm.take(Cause::NodesChanged);
        self.model.is_stale |= std::mem::take(&mut self.display.substitutes.needs_survey);
        if with_profile || self.model.is_stale {
            self.display.substitutes.set_style(self.options.style());
        }
        if (self.model.is_stale || with_profile && !self.profile.is_current(&self.options))
            && self.read_inputs()
        {
            self.bind();
            self.find_contact_body();
            self.find_followers();
            self.keep_sync_mode();
            self.log_warnings(Some(&self.model));
            self.alarm.ring();
        } else if self.pending.replaced {
            self.bind();
        }
    }

    fn find_contact_body(&mut self) {
        let found = self.model.find_contact_body(self.options.contact_body);
        let (senses, id) = (&mut self.senses, self.model.contact_body);
        let on_wheels = found.clone().map_or(self.model.body.clone(), Gd::upcast);
        senses.surroundings.wheels.find(&on_wheels);
        (senses.sensor).take_if(|it| Some(it.body.instance_id_unchecked()) != id);
        senses.sensor = senses.sensor.take().or_else(|| found.map(Sensor::new));
    }

    /// Surveys the model if it is stale, reads the profile, and fits the lattice. It changes nothing
    /// outside the car. Returns whether there was anything new.
    pub(super) fn read_inputs(&mut self) -> bool {
        let (is_first, was_stale) = (self.model.revision == 0, self.model.is_stale);
        if was_stale {
            self.model.survey(&self.options.role_overrides);
            self.find_parts();
        }
        let (settings, has_errors) = self.profile.read(&self.options);
        let is_new = was_stale || has_errors || settings != *self.settings;
        if is_new {
            self.adopt(settings, is_first);
        }
        is_new
    }

    /// Fits the lattice to the model. A dented car keeps its lattice when meshes come and go, and a
    /// lattice that is refused changes nothing. Only the authority refits: a dedicated server may
    /// measure a car differently from its clients.
    pub fn adopt(&mut self, settings: Settings, is_first: bool) {
        let is_reconfigured = settings.lattice != self.settings.lattice;
        if let Some(Ok(fitting)) = self.model.fitting_layout(&settings) {
            match (self.damage.get(), std::mem::take(&mut self.pending.fit)) {
                (None, _) if is_first || !self.is_authority() => {
                    self.change(&Event::Refit(fitting), None);
                }
                (None, _) => drop(self.apply(&Event::Refit(fitting))),
                (Some(loaded), true) => {
                    let fitted = self.fitted(loaded.clone(), &fitting, &settings);
                    if fitted != *loaded {
                        self.replace_here(fitted);
                    }
                }
                (Some(damage), false) => {
                    let layout = match is_reconfigured {
                        true => fitting,
                        false => edited::layout_after_edit(damage, &fitting, &settings.lattice),
                    };
                    if !layout.is_like(damage.lattice().layout()) {
                        self.apply(&Event::Refit(layout));
                    }
                }
            }
        }
        if settings != *self.settings {
            self.replication.replica.settings_changed();
            self.replication.has_mail = true;
            self.settings = Arc::new(settings);
            self.damage.edit();
        }
        self.pending.reshaped |= self.damage.is_dented();
    }

    /// Looks for the edits that Godot does not signal, at `meshes` of its meshes. Returns whether
    /// its profile or its style has changed, which other cars may share.
    pub fn poll(&mut self, meshes: usize) -> bool {
        if meshes > 0 {
            self.model.poll(meshes);
            // A body beside the model may have come or gone.
            if self.model.contact_body != Some(self.model.body.instance_id_unchecked()) {
                let found = contact_body::find(&self.model.body, self.options.contact_body);
                self.model.is_stale |= found.map(|it| it.instance_id()) != self.model.contact_body;
            }
        }
        self.model.is_stale |= self.model.has_edited_mesh();
        let has_changed = self.display.substitutes.set_style(self.options.style())
            | !self.profile.is_current(&self.options);
        self.catch_up(has_changed);
        has_changed
    }
}

//! What scripts ask of a car. Nothing here changes it.

use crushform_core::glass;
use crushform_core::sync::SyncMode;
use glam::Vec3;
use godot::init::is_main_thread;

use super::state::Car;
use crate::net;
use crate::world::alarm::Cause;

impl Car {
    /// The car as it will be once its world has followed the latest edits, if there are any. Only
    /// the main thread may look for them.
    pub fn foreseen(&self) -> Option<Self> {
        (self.is_working && is_main_thread()).then_some(())?;
        let is_stale = self.model.is_stale
            || self.alarm.has(Cause::NodesChanged)
            || self.alarm.has(Cause::NodeLost);
        (is_stale || !self.profile.is_current(&self.options)).then_some(())?;
        let mut car = self.blank_on(self.model.body.clone());
        (car.profile, car.settings) = (self.profile.clone(), self.settings.clone());
        (car.damage, car.glass) = (self.damage.clone(), self.glass.clone());
        (car.pending, car.replication.mode) = (self.pending, self.replication.mode);
        car.model = self.model.copy(is_stale);
        car.breakup.listed.clone_from(&self.breakup.listed);
        car.read_inputs();
        // The answer may rest on a setting that was refused.
        self.log_warnings(Some(&car.model));
        Some(car)
    }

    /// A survey of its own, which knows nothing of the damage. It works in the editor too.
    pub fn surveyed_afresh(&self) -> Option<Self> {
        let body = self.deformer.get_parent().filter(|it| it.is_inside_tree());
        let mut car = self.blank_on(body?.try_cast().ok()?);
        car.model.survey(&self.options.role_overrides);
        car.model.find_contact_body(self.options.contact_body);
        car.settings = self.options.checked_settings().0.into();
        Some(car)
    }

    /// The same, with its parts found. No CrushformPart may be borrowed meanwhile.
    pub fn searched_afresh(&self) -> Option<Self> {
        let mut car = self.surveyed_afresh()?;
        car.find_parts();
        Some(car)
    }

    /// As [`Self::is_authority`], by the connection and the authority as they are now.
    pub fn decides(&self) -> bool {
        if !self.is_working || !is_main_thread() {
            return self.is_authority();
        }
        let mode = || net::sync_mode_now(&self.deformer.clone().upcast());
        let follows = || matches!(mode(), SyncMode::Follow(_));
        !(self.options.events_only || self.options.replicate && follows())
    }

    /// Of the nearest pane to a point in the body's frame, from 0 to 1.
    pub fn glass_damage_at(&self, point: Vec3) -> Option<f32> {
        let panes = self.model.panes.iter();
        let panes = panes.map(|it| (it.pane.distance(point), it));
        let near = panes.filter(|(distance, _)| *distance <= glass::REACH);
        let (_, nearest) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let known = Some(&self.glass.fractures).filter(|_| !self.pending.replaced);
        let glass = glass::Breakage {
            strength: self.options.glass_strength,
            fractures: known.cloned().unwrap_or_default(),
        };
        let fracture = glass.fracture(self.damage.get()?, nearest.id, &nearest.pane);
        Some(fracture.share())
    }
}

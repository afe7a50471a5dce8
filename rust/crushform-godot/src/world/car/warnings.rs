//! What is wrong with a deformer's set-up. The editor shows it, and a debug build logs it.

use crushform_core::mistakes::DeformerMistake;
use crushform_core::{PaintHint, Settings};
use godot::classes::{Os, PhysicsBody3D, RigidBody3D};
use godot::init::is_main_thread;
use godot::prelude::*;

use super::state::Car;
use crate::engine::transforms::parent_of;
use crate::model::{Model, contact_body, deformer_on};
use crate::render::materials;
use crate::settings::project;

impl Car {
    /// Only the main thread may survey, so another gets those of the last survey.
    pub fn warnings(&self) -> Vec<String> {
        if is_main_thread() {
            self.warnings_for(self.searched_afresh().as_ref().map(|car| &car.model), true)
        } else {
            self.warnings_for(self.is_working.then_some(&self.model), true)
        }
    }

    /// The furthest that a hit can move the metal, if that is known yet.
    pub fn furthest_dent(&self) -> Option<f32> {
        let afresh = (!self.is_working).then(|| self.surveyed_afresh()).flatten();
        let model = afresh.as_ref().map_or(&self.model, |car| &car.model);
        furthest_dent(Some(model), &self.options.checked_settings().0)
    }

    /// Logs each warning once. A game may still be building the car, so what it lacks is no fault.
    pub fn log_warnings(&self, model: Option<&Model>) {
        if Os::singleton().is_debug_build() {
            for warning in self.warnings_for(model, false) {
                if self.warned.borrow_mut().insert(warning.clone()) {
                    godot_warn!("{}: {warning}", self.deformer.get_path());
                }
            }
        }
    }

    fn warnings_for(&self, model: Option<&Model>, is_complete: bool) -> Vec<String> {
        let (settings, mut warnings) = self.options.checked_settings();
        warnings.extend(self.misplacement(model).map(|it| it.to_string()));
        if let Some(model) = model {
            if is_complete && model.body.clone().try_cast::<PhysicsBody3D>().is_ok() {
                let mistake = DeformerMistake::in_collision(model.hull_bounds(), model.bounds());
                warnings.extend(mistake.map(|it| it.to_string()));
            }
            let error = model.fitting_layout(&settings).and_then(Result::err);
            warnings.extend(error.map(|error| error.to_string()));
            if is_complete || model.bounds().is_some() {
                warnings.extend(model.warnings(&self.options.role_overrides));
                warnings.extend(model.part_warnings(&self.options.part_overrides));
                warnings.extend(materials::warnings(model));
            }
        }
        if is_complete && settings.dents.enabled {
            warnings.extend(self.paint_hints(model, &settings));
        }
        warnings
    }

    /// Each of these may be a choice, so a game never logs them.
    fn paint_hints(&self, model: Option<&Model>, settings: &Settings) -> Vec<String> {
        let mut hints = PaintHint::all_for(settings, furthest_dent(model, settings));
        let style = self.options.style().filter(|style| style.paint_wear == 0.0);
        hints.extend(style.map(|_| PaintHint::StyleHidesWear));
        let mut hints = Vec::from_iter(hints.iter().map(ToString::to_string));
        hints.extend(model.into_iter().flat_map(materials::paint_hints));
        hints
    }

    fn misplacement(&self, model: Option<&Model>) -> Option<DeformerMistake> {
        let (parent, chosen) = (parent_of(&self.deformer), self.options.contact_body);
        let body = (parent.as_ref()).and_then(|it| contact_body::find(it, chosen));
        let Some((parent, body)) = parent.zip(body) else {
            return Some(DeformerMistake::NoBody);
        };
        let is_first = deformer_on(&parent.clone().upcast())
            .is_none_or(|it| it.instance_id() == self.deformer.instance_id());
        let lacks_model = model.is_some_and(|model| {
            let mut meshes = model.meshes.iter();
            !meshes.any(|it| it.found.is_shown && !it.found.is_detached)
        });
        let is_on_body = parent.instance_id() == body.instance_id();
        let has_pulse =
            is_on_body && self.options.deform_collision && !contact_body::is_ball(&body);
        let engine = project::setting("physics/3d/physics_engine");
        let is_continuous = |body: Gd<RigidBody3D>| body.is_using_continuous_collision_detection();
        if !is_first && !self.deformer.is_queued_for_deletion() {
            Some(DeformerMistake::SecondDeformer)
        } else if is_on_body && lacks_model && contact_body::is_ball(&body) {
            Some(DeformerMistake::OnRollingSphere)
        } else if !has_pulse
            && body.try_cast().is_ok_and(is_continuous)
            && engine.stringify() != "Jolt Physics"
        {
            Some(DeformerMistake::ContinuousCollision)
        } else {
            None
        }
    }
}

fn furthest_dent(model: Option<&Model>, settings: &Settings) -> Option<f32> {
    let automatic = || Some(settings.dents.furthest(model?.bounds()?));
    settings.dents.max_displacement.or_else(automatic)
}

//! What is wrong with a deformer's set-up. The editor shows it, and a debug build logs it.

use crushform_core::{PaintHint, Settings, is_misfit};
use godot::classes::{Os, PhysicsBody3D, RigidBody3D};
use godot::init::is_main_thread;
use godot::prelude::*;

use super::state::Car;
use crate::model::{Model, contact_body, deformer_on};
use crate::render::materials;
use crate::settings::project;

impl Car {
    /// Only the main thread may survey, so another gets those of the last survey.
    pub fn warnings(&self) -> Vec<String> {
        if is_main_thread() {
            self.warnings_for(self.surveyed_afresh().as_ref().map(|car| &car.model), true)
        } else {
            self.warnings_for(self.is_working.then_some(&self.model), true)
        }
    }

    /// Logs each warning once. A game may still be building the car, so what it lacks is no fault.
    pub(in crate::world) fn log_warnings(&self, model: Option<&Model>) {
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
        warnings.extend(self.misplacement(model).map(String::from));
        if let Some(model) = model {
            warnings.extend(is_complete.then(|| bad_collision(model)).flatten());
            let error = model.fitting_layout(&settings).and_then(Result::err);
            warnings.extend(error.map(|error| error.to_string()));
            if is_complete || model.bounds().is_some() {
                warnings.extend(model.warnings(&self.options.role_overrides));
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
        let mut hints =
            Vec::from_iter(PaintHint::all_for(settings).iter().map(ToString::to_string));
        if self
            .options
            .style()
            .is_some_and(|style| style.paint_wear == 0.0)
        {
            hints
                .push("The paint never wears: the paint style's paint_wear is 0. Raise it.".into());
        }
        hints.extend(model.into_iter().flat_map(materials::paint_hints));
        hints
    }

    fn misplacement(&self, model: Option<&Model>) -> Option<&'static str> {
        let parent = self
            .deformer
            .get_parent()
            .and_then(|it| it.try_cast::<Node3D>().ok());
        let body =
            (parent.as_ref()).and_then(|it| contact_body::find(it, self.options.contact_body));
        let Some((parent, body)) = parent.zip(body) else {
            return Some(
                "The parent is not a physics body, and no single body is above or beside it, so no crash can dent \
                 it. Make the deformer a direct child of a RigidBody3D, VehicleBody3D or CharacterBody3D, or \
                 set contact_body to the body that the model follows.",
            );
        };
        let is_first = deformer_on(&parent.clone().upcast())
            .is_none_or(|it| it.instance_id() == self.deformer.instance_id());
        let lacks_model = |model: &Model| {
            !model
                .meshes
                .iter()
                .any(|it| it.found.is_shown && !it.found.is_detached)
        };
        let engine = project::setting("physics/3d/physics_engine");
        let is_continuous = |body: Gd<RigidBody3D>| body.is_using_continuous_collision_detection();
        if !is_first && !self.deformer.is_queued_for_deletion() {
            Some("The body already has a CrushformDeformer. Remove this one.")
        } else if parent.instance_id() == body.instance_id()
            && model.is_some_and(lacks_model)
            && contact_body::is_ball(&body)
        {
            Some(
                "The parent is a rolling sphere, so dents would roll with it. Move the deformer under the \
                 car's model, the node that follows the sphere.",
            )
        } else if body.try_cast().is_ok_and(is_continuous) && engine.stringify() != "Jolt Physics" {
            Some(
                "With continuous_cd, Godot Physics brakes the body before it reports a contact, so crashes leave \
                 shallow dents. Turn continuous_cd off on the body, or use Jolt Physics.",
            )
        } else {
            None
        }
    }
}

fn bad_collision(model: &Model) -> Option<String> {
    model.body.clone().try_cast::<PhysicsBody3D>().ok()?;
    let skin = model.bounds();
    let fault = match model.hull_bounds() {
        None => {
            "The body has no collision shape, so it cannot crash. Add a CollisionShape3D with a shape."
        }
        Some(hull) if is_misfit(hull, skin?) => {
            "The collision shapes are far from the size of the meshes, so dents will miss the panels. Resize them."
        }
        Some(_) => return None,
    };
    let fit = skin.map(|skin| {
        let (size, center) = (skin.size(), skin.center());
        format!(" A box of size {size:.2} at {center:.2} fits the meshes.")
    });
    Some(fault.to_owned() + &fit.unwrap_or_default())
}

//! What is wrong with a deformer's set-up. The editor shows it, and a debug build logs it.

use crushform_core::{Bounds, PaintHint, Settings, is_misfit};
use godot::classes::{Os, PhysicsBody3D, RigidBody3D};
use godot::prelude::*;

use super::CrushformDeformer;
use super::upkeep::profile_of;
use crate::body::Body;
use crate::convert::ToCore;
use crate::{project_settings, wiring};

/// Seconds between the editor's checks. Nothing announces a change to a sibling's material.
const CHECK_INTERVAL: f64 = 1.0;

impl CrushformDeformer {
    pub(super) fn warnings(&self) -> Vec<String> {
        let Some(parent) = self.parent().filter(|parent| parent.is_inside_tree()) else {
            return self.warnings_for(None, true);
        };
        let mut body = Body::new(parent);
        body.survey(&self.role_overrides);
        self.warnings_for(Some(&body), true)
    }

    /// Logs each warning once. A game may still be building the body, so lacking parts are no fault.
    pub(super) fn log_warnings(&mut self) {
        if Os::singleton().is_debug_build() {
            for warning in self.warnings_for(self.body.as_ref(), false) {
                if self.warned.insert(warning.clone()) {
                    godot_warn!("{}: {warning}", self.base().get_path());
                }
            }
        }
    }

    pub(super) fn recheck_warnings(&mut self) {
        self.seconds_since_check += self.base().get_process_delta_time();
        if self.seconds_since_check >= CHECK_INTERVAL {
            self.seconds_since_check = 0.0;
            let warnings = self.warnings().into_iter().collect();
            if self.warned != warnings {
                self.warned = warnings;
                self.base_mut().update_configuration_warnings();
            }
        }
    }

    fn warnings_for(&self, body: Option<&Body>, is_complete: bool) -> Vec<String> {
        let resource = self
            .profile
            .clone()
            .map_or_else(project_settings::default_profile, |own| Ok(Some(own)));
        let (mut settings, errors) =
            profile_of(resource.as_ref().ok().and_then(Option::as_ref)).check();
        let mut warnings = Vec::from_iter(resource.err());
        let (reports, report_errors) = project_settings::reports();
        settings.reports = reports;
        warnings.extend(report_errors);
        warnings.extend(errors.iter().map(ToString::to_string));
        warnings.extend(self.misplacement().map(String::from));
        if let Some(body) = body {
            warnings.extend(is_complete.then(|| bad_collision(body)).flatten());
            warnings.extend(
                body.fitting_layout(&settings)
                    .and_then(Result::err)
                    .map(|error| error.to_string()),
            );
            if is_complete || body.wiring.bounds().is_some() {
                warnings.extend(body.wiring.warnings(&self.role_overrides));
            }
        }
        if is_complete && settings.dents.enabled {
            warnings.extend(self.paint_hints(body, &settings));
        }
        warnings
    }

    /// Each of these may be a choice, so a game never logs them.
    fn paint_hints(&self, body: Option<&Body>, settings: &Settings) -> Vec<String> {
        let mut hints =
            Vec::from_iter(PaintHint::all_for(settings).iter().map(ToString::to_string));
        let style = self
            .paint_style
            .as_ref()
            .map(|style| style.bind().checked());
        if style.is_some_and(|style| style.paint_wear == 0.0) {
            hints
                .push("The paint never wears: the paint style's paint_wear is 0. Raise it.".into());
        }
        if let Some(body) = body {
            hints.extend(wiring::paint_hints(&body.node, &self.role_overrides));
        }
        hints
    }

    fn misplacement(&self) -> Option<&'static str> {
        let Some(parent) = self
            .parent()
            .filter(|parent| parent.clone().try_cast::<PhysicsBody3D>().is_ok())
        else {
            return Some(
                "The parent is not a physics body, so no crash can dent it. Make the deformer a direct child of a \
                 RigidBody3D, VehicleBody3D or StaticBody3D.",
            );
        };
        let engine = project_settings::setting("physics/3d/physics_engine");
        let brakes_early = parent
            .try_cast::<RigidBody3D>()
            .is_ok_and(|body| body.is_using_continuous_collision_detection())
            && engine.stringify() != "Jolt Physics";
        if !self.is_first() && !self.base().is_queued_for_deletion() {
            Some("The body already has a CrushformDeformer. Remove this one.")
        } else if brakes_early {
            Some(
                "With continuous_cd, Godot Physics brakes the body before it reports a contact, so crashes leave \
                 shallow dents. Turn continuous_cd off on the body, or use Jolt Physics.",
            )
        } else {
            None
        }
    }
}

fn bad_collision(body: &Body) -> Option<String> {
    body.node.clone().try_cast::<PhysicsBody3D>().ok()?;
    let skin = body.wiring.bounds().map(ToCore::core);
    let fault = match body.hull.iter().copied().reduce(Bounds::union) {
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

//! What the editor plugin asks about a body.

mod drawings;
mod rehearsal;

use crushform_core::preview::{self, DEFAULT_HIT_SPEED, Fitted};
use crushform_core::zones::{self, MAX_ZONES};
use crushform_core::{Bounds, Profile, ron_text, sketch};
use glam::Vec3;
use godot::prelude::*;

use crate::engine::convert::ToEngine;
use crate::engine::transforms::parent_of;
use crate::nodes::CrushformDeformer;
use crate::settings::{CrushformProfile, CrushformZone, project};
use rehearsal::Rehearsal;

/// Used internally by Crushform's editor plugin. Do not use it in a game, because it may change in
/// any release.
///
/// Points and boxes are in meters along the body's axes, regardless of the body's scale.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct CrushformEditorPreview {
    resource: Option<Gd<CrushformProfile>>,
    profile: Profile,
    /// `None` while the deformer has no parent that could dent.
    rehearsal: Option<Rehearsal>,
    is_survey_due: bool,
    has_news: bool,
}

#[godot_api]
impl CrushformEditorPreview {
    /// Updates the preview from the deformer's profile and body. Returns `true` if the result of
    /// any other method may have changed.
    #[func]
    fn refresh(&mut self, deformer: Gd<CrushformDeformer>) -> bool {
        let own = deformer.get("profile").try_to().ok();
        self.resource = own.or_else(|| project::default_profile().ok()?);
        let resource = self.resource.as_ref();
        let profile = resource.map_or_else(Profile::default, |profile| profile.bind().values());
        let mut has_changed = std::mem::take(&mut self.has_news) || profile != self.profile;
        self.profile = profile;

        let parent = parent_of(&deformer).filter(|node| node.is_inside_tree());
        if self.rehearsal.as_ref().map(Rehearsal::id) != parent.as_ref().map(Gd::instance_id) {
            self.rehearsal = parent.map(|body| Rehearsal::new(deformer.clone().upcast(), body));
            (self.is_survey_due, has_changed) = (true, true);
        }
        let Some(rehearsal) = &mut self.rehearsal else {
            return has_changed;
        };
        let options = deformer.bind().car().read(|car| car.options.clone());
        if rehearsal.set_breakable(&options) {
            (self.is_survey_due, has_changed) = (true, true);
        }
        if std::mem::take(&mut self.is_survey_due) | rehearsal.poll() {
            let overrides = deformer.get("role_overrides").try_to().unwrap_or_default();
            has_changed |= rehearsal.survey(&overrides);
        }
        if has_changed {
            rehearsal.replay(self.profile.check().0);
        }
        rehearsal.set_style(deformer.get("paint_style").try_to().ok());
        has_changed
    }

    /// Makes the next [method refresh] read the body's meshes and collision shapes again.
    #[func]
    fn survey_again(&mut self) {
        self.is_survey_due = true;
    }

    /// Returns the deformer's own profile, or else the project's default profile, or else `null`.
    #[func]
    fn get_profile(&self) -> Option<Gd<CrushformProfile>> {
        self.resource.clone()
    }

    /// Returns the transform from the space of the other results to global space.
    #[func]
    fn get_frame(&self) -> Transform3D {
        let frame = self.rehearsal.as_ref().and_then(Rehearsal::frame);
        frame.unwrap_or_default()
    }

    /// Returns what to draw for each working zone and each mirrored copy. The keys are `index`,
    /// `is_twin`, `box`, `is_outside` and `colour`, the lines `outline` and `band`, the triangles
    /// `fill`, and the label's `title`, `detail`, `warning` and `label_at`.
    #[func]
    fn get_drawings(&self) -> Array<VarDictionary> {
        self.fitted().map(drawings::zones).unwrap_or_default()
    }

    /// Returns the `title`, `detail` and `colour` of the zone at [param index].
    #[func]
    fn get_summary(&self, index: u32) -> VarDictionary {
        let zone = self.profile.zones.get(index as usize);
        drawings::summary(index as usize, zone.and_then(Option::as_ref))
    }

    /// Returns what is wrong with the zone at [param index], or with the list of zones if the index
    /// is -1.
    #[func]
    fn get_fault(&self, index: i32) -> GString {
        let fault = match usize::try_from(index) {
            Ok(index) => preview::fault_of_one(&self.profile, index, self.fitted()),
            Err(_) => preview::fault_of_all(&self.profile, self.fitted()),
        };
        GString::from(&fault.unwrap_or_default())
    }

    /// Returns the lines along the edges of the lattice's box.
    #[func]
    fn get_lattice_outline(&self) -> PackedVector3Array {
        let bounds = self.fitted().map(|(_, layout)| layout.bounds());
        let edges = bounds.into_iter().flat_map(sketch::edges);
        edges.map(ToEngine::engine).collect()
    }

    /// Returns the `points` and `colours` of the lattice around the zone at [param index], or of
    /// the whole lattice if the index is -1.
    #[func]
    fn get_heatmap(&self, index: i32) -> VarDictionary {
        drawings::heatmap(self.fitted(), usize::try_from(index).ok())
    }

    /// Returns the box that a new zone starts with.
    #[func]
    fn get_new_zone_box(&self) -> Aabb {
        let first = self
            .fitted()
            .map(|(it, layout)| zones::new_bounds(layout, &it.zones));
        let unit = Bounds::centered(Vec3::ZERO, Vec3::ONE);
        first.unwrap_or(unit).engine()
    }

    /// Returns new zones named Nose, Cabin, Sides and Tail, fitted to the body. It leaves out the
    /// names that the profile already has.
    #[func]
    fn get_usual_zones(&self) -> Array<Gd<CrushformZone>> {
        let usual = self.rehearsal.as_ref().and_then(Rehearsal::usual_zones);
        let is_taken = |name: &str| {
            self.profile
                .zones
                .iter()
                .flatten()
                .any(|it| it.name == name)
        };
        let missing = usual.iter().flatten().filter(|it| !is_taken(&it.name));
        missing.map(CrushformZone::from_values).collect()
    }

    /// Adds a test hit, like [method CrushformDeformer.apply_crash]. The hit shows after the next
    /// [method refresh].
    #[func]
    fn add_hit(&mut self, global_point: Vector3, global_direction: Vector3, speed: f64) {
        if let Some(rehearsal) = &mut self.rehearsal {
            rehearsal.add_hit(global_point, global_direction, speed as f32);
            self.has_news = true;
        }
    }

    /// Removes the test hits at the next refresh. Freeing the preview does so at once.
    #[func]
    fn clear_hits(&mut self) {
        self.rehearsal.iter_mut().for_each(|it| it.hits.clear());
        self.has_news = true;
    }

    /// Returns each test hit's `point` on the dented surface, the `depth` that it added, and the
    /// `text` of its label.
    #[func]
    fn get_hits(&self) -> Array<VarDictionary> {
        let outcomes = self.rehearsal.as_ref().map(Rehearsal::outcomes);
        outcomes.unwrap_or_default()
    }

    /// Returns the parts after the test hits, like [method CrushformDeformer.get_parts].
    #[func]
    fn get_parts(&self) -> Array<VarDictionary> {
        let parts = self.rehearsal.as_ref().map(Rehearsal::parts);
        parts.unwrap_or_default()
    }

    /// Returns the `name`, `detail`, `colour`, `fault` and zone properties of each zone preset in
    /// the project.
    #[func]
    fn get_presets() -> Array<VarDictionary> {
        drawings::presets()
    }

    /// Fills [param profile] from the bytes of a RON file. Returns an error message, or an empty
    /// string on success.
    #[func]
    fn read_ron(mut profile: Gd<CrushformProfile>, bytes: PackedByteArray) -> GString {
        match ron_text::decode(bytes.as_slice()) {
            Ok(text) => profile.call("from_ron", vslice![text]),
            Err(error) => return GString::from(&error.to_string()),
        };
        profile.call("get_ron_error", &[]).stringify()
    }

    /// Returns the size limit of a RON file, in bytes.
    #[func]
    fn get_max_ron_bytes() -> i64 {
        ron_text::MAX_BYTES as i64
    }

    /// Returns the largest number of zones that a profile can have.
    #[func]
    fn get_max_zones() -> i64 {
        MAX_ZONES as i64
    }

    /// Returns the speed that Test Hit starts with, in m/s.
    #[func]
    fn get_default_hit_speed() -> f64 {
        DEFAULT_HIT_SPEED
    }
}

impl CrushformEditorPreview {
    fn fitted(&self) -> Option<Fitted<'_>> {
        self.rehearsal.as_ref()?.fitted()
    }
}

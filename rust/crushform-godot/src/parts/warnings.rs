//! What is wrong with a part's set-up. The editor shows it, and a debug build logs it.

use godot::classes::{GeometryInstance3D, MeshInstance3D, Os};
use godot::prelude::*;

use super::carried;
use super::node::CrushformPart;
use super::settings::Limits;
use crate::deformer::CrushformDeformer;

/// Seconds between the editor's checks. Nothing announces a change to another node.
const CHECK_INTERVAL: f64 = 1.0;

impl CrushformPart {
    /// A game may still be building the body, so unless `is_complete`, what it lacks is no fault.
    pub(super) fn warnings(&self, is_complete: bool) -> Vec<String> {
        let mut warnings = Limits::read().errors;
        let part = self.node();
        let body = carried::body_above(&part);
        let deformer = body
            .clone()
            .and_then(|body| CrushformDeformer::on(&body.upcast()));
        if is_complete && deformer.is_none() {
            warnings.push(
                "Nothing can damage the part. Put it under a physics body, and add a CrushformDeformer as a \
                 child of that body."
                    .into(),
            );
        }
        let Some(body) = body else { return warnings };
        for path in self.meshes.iter_shared() {
            if carried::target(&part, &body, &path).is_none() {
                warnings.push(format!(
                    "\"{path}\" in meshes is not a Node3D under the body. Pick one that is, or remove the entry. To \
                     pick a mesh inside an imported scene, turn on Editable Children for that scene."
                ));
            }
        }
        let roots = self.roots(&body);
        let meshes = carried::meshes_under(&roots);
        if is_complete && meshes.is_empty() {
            warnings.push(
                "The part has no mesh. Make it the parent or the child of a MeshInstance3D, or add one to meshes."
                    .into(),
            );
        }
        warnings.extend(meshes.iter().filter(|mesh| is_skinned(mesh)).map(|mesh| {
            format!(
                "\"{}\" is skinned, so its debris would lose its pose. Export the part as a mesh of its own, with no skin.",
                body.get_path_to(mesh)
            )
        }));
        warnings.extend(self.sharing(&body, &roots));
        if let Some(deformer) = deformer.filter(|_| is_complete) {
            let most = deformer.bind().settings().dents.max_displacement;
            for (name, depth) in [
                ("loosen_depth", self.loosen_depth),
                ("detach_depth", self.detach_depth),
            ] {
                if depth as f32 >= most {
                    warnings.push(format!(
                        "No dent passes the profile's max_displacement of {most} m, and {name} is {depth} m. Lower \
                         it, or set it to 0 to leave that stage to scripts."
                    ));
                }
            }
        }
        warnings
    }

    fn sharing(&self, body: &Gd<Node3D>, roots: &[Gd<Node3D>]) -> Option<String> {
        let all = body
            .find_children_ex("*")
            .type_("CrushformPart")
            .owned(false)
            .done();
        let others = all
            .iter_shared()
            .filter(|other| other.instance_id() != self.node().instance_id());
        others
            .filter_map(|other| other.try_cast::<Self>().ok())
            .find_map(|other| {
                let theirs = other.bind().roots(body);
                let shared = roots.iter().find(|root| theirs.contains(root))?;
                Some(format!(
                    "\"{}\" also belongs to the part \"{}\". Give it to one part only.",
                    body.get_path_to(shared),
                    body.get_path_to(&other)
                ))
            })
    }

    pub(super) fn log_warnings(&mut self) {
        if self.warned.is_none() && Os::singleton().is_debug_build() {
            let warnings = self.warnings(false);
            for warning in &warnings {
                godot_warn!("{}: {warning}", self.base().get_path());
            }
            self.warned = Some(warnings);
        }
    }

    pub(super) fn recheck_warnings(&mut self) {
        self.seconds_since_check += self.base().get_process_delta_time();
        if self.seconds_since_check >= CHECK_INTERVAL {
            self.seconds_since_check = 0.0;
            let warnings = Some(self.warnings(true));
            if self.warned != warnings {
                self.warned = warnings;
                self.base_mut().update_configuration_warnings();
            }
        }
    }
}

fn is_skinned(mesh: &Gd<GeometryInstance3D>) -> bool {
    let mesh = mesh.clone().try_cast::<MeshInstance3D>();
    mesh.is_ok_and(|mesh| mesh.get_skin().is_some())
}

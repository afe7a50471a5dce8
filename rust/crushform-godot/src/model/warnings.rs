//! What is wrong with a body's meshes, and how to fix it.

use std::collections::HashSet;
use std::rc::Rc;

use crushform_core::model::{Overrides, label, mesh_keys};
use crushform_core::parts::found::Choice;
use crushform_core::roles::Role;
use godot::classes::{CsgShape3D, ShaderMaterial};
use godot::prelude::*;

use super::mesh::ModelMesh;
use super::overrides::{self, MaterialKeys, role_of, text_of};
use super::parts::choice_of;
use super::riders::rider_kind;
use super::search::Found;
use super::survey::Model;

impl Model {
    /// As of the last survey, which had these overrides.
    pub fn warnings(&self, overrides: &VarDictionary) -> Vec<String> {
        let meshes = self.meshes.iter().map(|mesh| &mesh.found);
        let found: Vec<_> = meshes.chain(&self.others).collect();
        if found.iter().all(|found| found.node.is_instance_valid()) {
            warnings(&self.meshes, &found, overrides)
        } else {
            Vec::new()
        }
    }

    /// What is wrong with the overrides that the parts were last looked for with.
    pub fn part_warnings(&self, overrides: &VarDictionary) -> Vec<String> {
        let (wanted, found) = (&self.found_parts.wanted, &self.found_parts.found);
        // With no vertices, as on a dedicated server, only some parts can be found.
        let is_searched = (wanted.panels || wanted.lamps)
            && self.denting().all(|it| !it.measures.surfaces.is_empty());
        let names = || found.guesses.iter().map(|(name, _)| name.clone());
        let check = |(key, value): (Variant, Variant)| {
            let nodes = self.meshes.iter().flat_map(|it| mesh_keys(&it.found.path));
            let is_known = |key: String| names().chain(nodes).any(|it| it == key);
            if choice_of(&value).is_none() {
                let kinds = Choice::ALL.map(Choice::name).join(", ");
                Some(format!(
                    "part_overrides gives \"{key}\" the kind \"{value}\". Use one of: {kinds}."
                ))
            } else {
                (is_searched && !text_of(&key).is_some_and(is_known)).then(|| format!(
                    "part_overrides names \"{key}\", which is neither a found part nor under the body. \
                     Remove it, or write a name from get_parts() or \"meshes/<path from the body>\"."
                ))
            }
        };
        overrides.iter_shared().filter_map(check).collect()
    }
}

fn warnings(meshes: &[Rc<ModelMesh>], found: &[&Found], overrides: &VarDictionary) -> Vec<String> {
    let chosen = overrides::read(overrides);
    let mut warnings = Vec::from_iter(nothing_dents(meshes));
    let others = found.iter().filter(|found| !found.can_dent);
    warnings.extend(others.filter_map(|found| cannot_dent(found, &chosen)));
    if !overrides.is_empty() {
        warnings.extend(bad_overrides(overrides, found, meshes));
    }
    warnings
}

fn nothing_dents(meshes: &[Rc<ModelMesh>]) -> Option<String> {
    let is_unbuilt_csg = |mesh: &ModelMesh| {
        mesh.rest.is_none() && mesh.found.node.clone().try_cast::<CsgShape3D>().is_ok()
    };
    if meshes
        .iter()
        .any(|mesh| mesh.dents() || is_unbuilt_csg(mesh))
    {
        None
    } else if meshes.iter().any(|mesh| mesh.at_rest().is_some()) {
        Some("Every mesh of the body is a wheel or is ignored, so no dent will show. Under Roles, set one to Paint.".into())
    } else {
        Some(
            "There is no mesh under the deformer's parent, so no dent will show. Add a \
             MeshInstance3D with a mesh there, or move the deformer to the node that holds the \
             car's meshes."
                .into(),
        )
    }
}

fn cannot_dent(found: &Found, chosen: &Overrides) -> Option<String> {
    let node = &found.node;
    let rides = rider_kind(node).is_some();
    let has_own_shader = node
        .get_material_override()
        .is_some_and(|material| material.try_cast::<ShaderMaterial>().is_ok());
    let is_ignored = chosen.for_mesh(&found.path) == Some(Role::Ignore);
    let needs_no_help = found.is_detached || found.carrier.is_some() || rides || has_own_shader;
    (!needs_no_help && !is_ignored).then(|| {
        format!(
            "\"{}\" is a {}, which cannot follow dents. Use a MeshInstance3D instead, or set it to Ignore under Roles.",
            label(&found.path),
            node.get_class()
        )
    })
}

fn bad_overrides(
    overrides: &VarDictionary,
    found: &[&Found],
    meshes: &[Rc<ModelMesh>],
) -> Vec<String> {
    let mut keys: HashSet<String> = found
        .iter()
        .flat_map(|found| mesh_keys(&found.path))
        .collect();
    keys.extend(MaterialKeys::of(meshes).all().cloned());
    let check = |(key, value): (Variant, Variant)| {
        if role_of(&value).is_none() {
            let roles = Role::ALL.map(Role::name).join(", ");
            Some(format!(
                "role_overrides gives \"{key}\" the role \"{value}\". Use one of: {roles}."
            ))
        } else if !text_of(&key).is_some_and(|key| keys.contains(&key)) {
            Some(format!(
                "role_overrides names \"{key}\", which is not under the body. Remove it, or write \
                 \"meshes/<path from the body>\" or \"materials/<name>\"."
            ))
        } else {
            None
        }
    };
    overrides.iter_shared().filter_map(check).collect()
}

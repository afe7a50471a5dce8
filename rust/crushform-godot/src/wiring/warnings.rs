//! What is wrong with a body's meshes, and how to mend it.

use std::collections::HashSet;

use crushform_core::Bounds;
use crushform_core::roles::Role;
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::{CsgShape3D, ShaderMaterial};
use godot::prelude::*;

use super::Wiring;
use super::casting::{cast, parts_of};
use super::overrides::{MaterialKeys, Overrides, label, mesh_keys, role_of, text_of};
use super::part::Part;
use super::search::Found;
use crate::materials;

impl Wiring {
    /// As of the last scan, which had these overrides.
    pub fn warnings(&self, overrides: &VarDictionary) -> Vec<String> {
        let meshes = self.parts.iter().map(|part| &part.found);
        let found: Vec<_> = meshes.chain(&self.unwirable).collect();
        if found.iter().all(|found| found.node.is_instance_valid()) {
            warnings(&self.parts, &found, overrides)
        } else {
            Vec::new()
        }
    }
}

fn warnings(parts: &[Part], found: &[&Found], overrides: &VarDictionary) -> Vec<String> {
    let chosen = Overrides::read(overrides);
    let mut warnings = Vec::from_iter(nothing_dents(parts));
    let unwirable = found.iter().filter(|found| !found.is_wirable);
    warnings.extend(unwirable.filter_map(|found| cannot_dent(found, &chosen)));
    warnings.extend(hidden_giants(parts));
    if !overrides.is_empty() {
        warnings.extend(bad_overrides(overrides, found, parts));
    }
    let mut seen = HashSet::new();
    for part in parts {
        let wired = part
            .setup
            .materials
            .iter()
            .zip(&part.roles)
            .filter(|(_, role)| **role != Role::Ignore);
        for material in wired
            .flat_map(|(material, _)| [material, &part.setup.overlay])
            .flatten()
        {
            if seen.insert(material.instance_id()) {
                warnings.extend(materials::warnings(material));
            }
        }
    }
    warnings
}

/// Why the body's paint may not wear as expected. Each of these can also be meant.
pub fn paint_hints(body: &Gd<Node3D>, overrides: &VarDictionary) -> Vec<String> {
    let (mut parts, _) = parts_of(body);
    cast(&mut parts, &Overrides::read(overrides));
    let has_paint = parts.iter().any(|part| part.roles.contains(&Role::Paint));
    if !has_paint && parts.iter().any(Part::dents) {
        return vec![
            "No surface has the Paint role, so nothing wears. If something should, set it to Paint under Roles.".into(),
        ];
    }
    let mut seen = HashSet::new();
    parts
        .iter()
        .flat_map(|part| part.setup.materials.iter().zip(&part.roles))
        .filter_map(|(material, role)| material.as_ref().filter(|_| *role == Role::Paint))
        .filter(|material| seen.insert(material.instance_id()))
        .filter_map(materials::paint_hint)
        .collect()
}

fn nothing_dents(parts: &[Part]) -> Option<String> {
    let is_unbuilt_csg = |part: &Part| {
        part.shape.is_none() && part.found.node.clone().try_cast::<CsgShape3D>().is_ok()
    };
    if parts
        .iter()
        .any(|part| part.dents() || is_unbuilt_csg(part))
    {
        None
    } else if parts.iter().any(|part| part.drawn_shape().is_some()) {
        Some("Every mesh of the body is a wheel or is ignored, so no dent will show. Under Roles, set one to Paint.".into())
    } else {
        Some("The body has no mesh, so no dent will show. Add a MeshInstance3D with a mesh under the body.".into())
    }
}

/// Meshes such as a shield or a blast, which wait unseen and stretch the lattice over empty space.
fn hidden_giants(parts: &[Part]) -> Vec<String> {
    let (shown, hidden): (Vec<_>, Vec<_>) = parts
        .iter()
        .filter(|part| part.dents())
        .filter_map(|part| Some((&part.found, part.drawn_shape()?.bounds())))
        .partition(|(found, _)| found.node.is_visible_in_tree());
    let body = shown
        .into_iter()
        .map(|(_, bounds)| bounds)
        .reduce(Bounds::union);
    hidden
        .into_iter()
        .filter(|(_, bounds)| body.is_some_and(|body| bounds.size().length() > 3.0 * body.size().length()))
        .map(|(found, _)| format!(
            "\"{}\" is hidden and far larger than what is shown, so it makes dents coarse. Set it to Ignore under Roles.",
            label(&found.path)
        ))
        .collect()
}

fn cannot_dent(found: &Found, chosen: &Overrides) -> Option<String> {
    let node = &found.node;
    let faces_camera = node
        .get("billboard")
        .try_to::<BillboardMode>()
        .is_ok_and(|mode| mode != BillboardMode::DISABLED);
    let has_own_shader = node
        .get_material_override()
        .is_some_and(|material| material.try_cast::<ShaderMaterial>().is_ok());
    let is_ignored = chosen.for_mesh(&found.path) == Some(Role::Ignore);
    let needs_no_help =
        found.is_detached || found.carrier.is_some() || faces_camera || has_own_shader;
    (!needs_no_help && !is_ignored).then(|| {
        format!(
            "\"{}\" is a {}, which cannot follow dents. Use a MeshInstance3D instead, or set it to Ignore under Roles.",
            label(&found.path),
            node.get_class()
        )
    })
}

fn bad_overrides(overrides: &VarDictionary, found: &[&Found], parts: &[Part]) -> Vec<String> {
    let mut keys: HashSet<String> = found
        .iter()
        .flat_map(|found| mesh_keys(&found.path))
        .collect();
    keys.extend(MaterialKeys::of(parts).all().cloned());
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

//! Describes a body's meshes to the core, which gives each surface its role.

use std::collections::HashMap;
use std::rc::Rc;

use crushform_core::Bounds;
use crushform_core::model::{Candidate, Overrides, Verdict, judge};
use crushform_core::roles::Finish;
use crushform_core::shader_text::UserShader;
use glam::Vec3;
use godot::classes::base_material_3d::{
    BillboardMode, BlendMode, Feature, Flags, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material};
use godot::prelude::*;

use super::mesh::ModelMesh;
use super::overrides::{MaterialKeys, name_of};
use super::shader_use::ShaderUse;

/// With `remembers`, what a mesh was before counts too.
pub fn assign_roles(
    meshes: &mut [Rc<ModelMesh>],
    overrides: &Overrides,
    hull: Option<Bounds>,
    remembers: bool,
) {
    let keys = MaterialKeys::of(if overrides.0.is_empty() { &[] } else { meshes });
    let ids: Vec<_> = meshes.iter().map(|mesh| mesh.id()).collect();
    let mut finishes = HashMap::new();
    let mut surface = |material: Option<&Gd<Material>>| {
        let known = material.map(|it| finishes.entry(it.clone()).or_insert_with_key(finish));
        let chosen = material.and_then(|it| overrides.0.get(keys.get(it)?));
        (known.cloned().unwrap_or_default(), chosen.copied())
    };
    let mut candidates = Vec::new();
    for mesh in meshes.iter() {
        let (found, materials) = (&mesh.found, &mesh.setup.materials);
        let surfaces = (0..materials.len().max(1)).map(|at| materials.get(at)?.as_ref());
        candidates.push(Candidate {
            rest: mesh.at_rest(),
            path: &found.path,
            carrier: found.carrier.map(InstanceId::to_i64),
            is_shown: found.is_shown,
            is_detached: found.is_detached,
            is_attached: found.is_attached,
            chosen: overrides.for_mesh(&found.path),
            surfaces: surfaces.map(&mut surface).collect(),
            earlier: remembers.then(|| Verdict {
                roles: mesh.roles.clone(),
                wheel: ids.iter().position(|id| Some(*id) == mesh.wheel),
                is_excluded: mesh.is_excluded,
            }),
        });
    }
    let verdicts = judge(&candidates, hull);
    let finishes = |it: Candidate| it.surfaces.into_iter().map(|it| it.0).collect();
    let finishes: Vec<Vec<_>> = candidates.into_iter().map(finishes).collect();
    let meshes = meshes.iter_mut().map(Rc::make_mut);
    for ((mesh, verdict), finishes) in meshes.zip(verdicts).zip(finishes) {
        mesh.finishes = finishes;
        (mesh.roles, mesh.is_excluded) = (verdict.roles, verdict.is_excluded);
        mesh.wheel = verdict.wheel.map(|tyre| ids[tyre]);
    }
}

pub fn finish(material: &Gd<Material>) -> Finish {
    let name = name_of(material);
    let Ok(material) = material.clone().try_cast::<BaseMaterial3D>() else {
        let alpha_of = |uniform: &str| {
            let value = material.get(&format!("shader_parameter/{uniform}"));
            (value
                .try_to()
                .map(|color: Color| color.a)
                .or_else(|_| value.try_to()))
            .ok()
        };
        return Finish {
            name,
            is_see_through: ShaderUse::is(material, |shader| shader.is_see_through(alpha_of)),
            is_effect: ShaderUse::is(material, UserShader::is_effect),
            ..Finish::default()
        };
    };
    let has = |texture| material.get_texture(texture).is_some();
    let (albedo, emission) = (material.get_albedo(), material.get_emission());
    let is_plain =
        !has(TextureParam::ALBEDO) && !material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR);
    let blends = matches!(
        material.get_transparency(),
        Transparency::ALPHA | Transparency::ALPHA_DEPTH_PRE_PASS
    );
    Finish {
        name,
        color: is_plain.then_some(Vec3::new(albedo.r, albedo.g, albedo.b)),
        is_polished_metal: material.get_metallic() > 0.8 && material.get_roughness() < 0.35,
        has_clearcoat: material.get_feature(Feature::CLEARCOAT),
        is_see_through: blends && albedo.a < 0.95 || material.get_feature(Feature::REFRACTION),
        // An emission texture may light a few lamps on a sheet that holds the whole car.
        glows: material.get_feature(Feature::EMISSION)
            && !has(TextureParam::EMISSION)
            && emission.r + emission.g + emission.b > 0.0,
        is_effect: material.get_billboard_mode() != BillboardMode::DISABLED
            || material.get_blend_mode() != BlendMode::MIX,
    }
}

//! Describes a body's meshes to the core, which gives each surface its role.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use crushform_core::panels::levelling;
use crushform_core::roles::{self, Finish, MeshRoles, Role};
use crushform_core::shader_text::UserShader;
use glam::{Affine3A, Quat, Vec3};
use godot::classes::base_material_3d::{
    BillboardMode, BlendMode, Feature, Flags, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material};
use godot::prelude::*;

use super::mesh::ModelMesh;
use super::overrides::{MaterialKeys, Overrides, name_of};
use super::poses::largest;
use super::rest::RestMesh;
use super::shader_use::ShaderUse;
use crate::engine::convert::ToEngine;

/// How many kinds of body have their roles remembered.
const KEPT_MODELS: usize = 16;

thread_local! {
    /// Newest first.
    static ASSIGNED: RefCell<VecDeque<(Vec<roles::MeshFacts>, Vec<MeshRoles>)>> = RefCell::default();
}

/// With `keeps_wheels`, a mesh that was a wheel stays one, wherever a script has put it since.
pub fn assign_roles(meshes: &mut [Rc<ModelMesh>], overrides: &Overrides, keeps_wheels: bool) {
    let earlier: Vec<_> = meshes
        .iter()
        .map(|it| {
            it.wheel
                .filter(|_| keeps_wheels)
                .map(|wheel| (wheel, it.roles.clone()))
        })
        .collect();
    let presences: Vec<_> = meshes
        .iter()
        .map(|mesh| {
            Some(roles::Presence {
                bounds: mesh.at_rest()?.bounds(),
                is_shown: mesh.found.is_shown,
                is_detached: mesh.found.is_detached,
            })
        })
        .collect();
    let chosen: Vec<_> = (meshes.iter().zip(roles::strangers(&presences)))
        .map(|(mesh, is_stranger)| {
            overrides
                .for_mesh(&mesh.found.path)
                .or(is_stranger.then_some(Role::Ignore))
        })
        .collect();
    judge(meshes, overrides, &chosen, Quat::IDENTITY);

    // A model that leans from the start may show more wheels when it is stood upright.
    let count =
        |meshes: &[Rc<ModelMesh>]| meshes.iter().filter(|it| it.wheel == Some(it.id())).count();
    if let Some(turn) = largest(meshes).and_then(|(_, rest)| levelling(rest.placement().matrix3)) {
        let mut upright = meshes.to_vec();
        judge(&mut upright, overrides, &chosen, turn);
        if count(&upright) > count(meshes) {
            meshes.clone_from_slice(&upright);
        }
    }
    for (mesh, earlier) in meshes.iter_mut().map(Rc::make_mut).zip(earlier) {
        let is_lost = mesh.wheel.is_none() && !mesh.is_excluded && !mesh.found.is_attached;
        if let Some((wheel, roles)) = earlier.filter(|it| is_lost && it.1.len() == mesh.roles.len())
        {
            (mesh.wheel, mesh.roles) = (Some(wheel), roles);
        }
    }
}

/// `chosen` has the role, if any, that each whole mesh is given. `turn` turns the model first.
fn judge(meshes: &mut [Rc<ModelMesh>], overrides: &Overrides, chosen: &[Option<Role>], turn: Quat) {
    let keys = MaterialKeys::of(if overrides.is_empty() { &[] } else { meshes });
    let (mut finishes, mut described, mut drawn) = (HashMap::new(), Vec::new(), Vec::new());
    for (mesh, &for_mesh) in meshes.iter_mut().map(Rc::make_mut).zip(chosen) {
        mesh.roles = vec![Role::Ignore; mesh.setup.materials.len().max(1)];
        (mesh.wheel, mesh.is_excluded) = (None, for_mesh == Some(Role::Ignore));
        if let Some(rest) = mesh.at_rest() {
            let chosen = |material: Option<&Gd<Material>>| {
                for_mesh.or_else(|| overrides.get(keys.get(material?)?))
            };
            let turned = (turn != Quat::IDENTITY).then(|| {
                let mut turned = rest.clone();
                turned.set_pose(Affine3A::from_quat(turn).engine() * rest.pose());
                turned
            });
            described.push(describe(
                mesh,
                turned.as_ref().unwrap_or(rest),
                chosen,
                &mut finishes,
            ));
            drawn.push(mesh);
        }
    }
    for (index, assigned) in assigned(described).into_iter().enumerate() {
        let is_carried = |index: &usize| drawn[*index].found.is_attached;
        let tyre = (assigned.wheel).filter(|tyre| !is_carried(tyre) && !is_carried(&index));
        drawn[index].wheel = tyre.map(|tyre| drawn[tyre].id());
        drawn[index].roles = assigned.roles;
    }
}

/// Reading names is slow, and bodies of one kind have the same.
fn assigned(mut described: Vec<roles::MeshFacts>) -> Vec<MeshRoles> {
    let mut carriers = HashMap::new();
    for carrier in described.iter_mut().flat_map(|mesh| &mut mesh.carrier) {
        let next = carriers.len() as i64;
        *carrier = *carriers.entry(*carrier).or_insert(next);
    }
    ASSIGNED.with_borrow_mut(|models| {
        if let Some((_, roles)) = models.iter().find(|(known, _)| *known == described) {
            return roles.clone();
        }
        let roles = roles::assign(&described);
        models.push_front((described, roles.clone()));
        models.truncate(KEPT_MODELS);
        roles
    })
}

fn describe(
    mesh: &ModelMesh,
    shape: &RestMesh,
    chosen: impl Fn(Option<&Gd<Material>>) -> Option<Role>,
    finishes: &mut HashMap<Gd<Material>, Finish>,
) -> roles::MeshFacts {
    let surface = |index: usize| {
        let material = mesh.setup.materials.get(index).and_then(Option::as_ref);
        let known = |material: &Gd<Material>| {
            finishes
                .entry(material.clone())
                .or_insert_with_key(finish)
                .clone()
        };
        roles::Surface {
            finish: material.map(known).unwrap_or_default(),
            area: shape.surface_area(index),
            bounds: shape.surface_bounds(index),
            chosen: chosen(material),
        }
    };
    roles::MeshFacts {
        names: mesh.found.path.iter().rev().cloned().collect(),
        bounds: shape.bounds(),
        is_round: shape.could_roll(),
        carrier: mesh.found.carrier.map(InstanceId::to_i64),
        surfaces: (0..mesh.roles.len()).map(surface).collect(),
    }
}

fn finish(material: &Gd<Material>) -> Finish {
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

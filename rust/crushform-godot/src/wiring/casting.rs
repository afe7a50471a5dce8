//! Describes a body's meshes to the core, which gives each surface its role.

use crushform_core::roles::{self, Finish, Role};
use glam::Vec3;
use godot::classes::base_material_3d::{
    BillboardMode, BlendMode, Feature, Flags, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material};
use godot::prelude::*;

use super::overrides::{MaterialKeys, Overrides};
use super::part::Part;
use super::search::find;
use super::shape::Shape;

/// The body's meshes as they are now, with no roles yet.
pub fn parts_of(body: &Gd<Node3D>) -> Vec<Part> {
    find(body)
        .into_iter()
        .filter(|found| found.is_wirable())
        .map(|found| Part::new(found, body))
        .collect()
}

pub fn cast(parts: &mut [Part], overrides: &Overrides) {
    let keys = MaterialKeys::of(parts);
    // A whole model may be detached so that a script can smooth its motion.
    let has_attached = parts
        .iter()
        .any(|part| !part.found.is_detached && part.drawn_shape().is_some());
    let mut described = Vec::new();
    let mut drawn = Vec::new();
    for part in parts {
        part.roles = vec![Role::Ignore; part.setup.materials.len().max(1)];
        part.wheel = None;
        let is_stray = has_attached && part.found.is_detached;
        let for_mesh = overrides
            .for_mesh(&part.found.path)
            .or(is_stray.then_some(Role::Ignore));
        part.is_excluded = for_mesh == Some(Role::Ignore);
        if let Some(shape) = part.drawn_shape() {
            let chosen = |material: Option<&Gd<Material>>| {
                for_mesh.or_else(|| overrides.get(keys.get(material?)?))
            };
            described.push(describe(part, shape, chosen));
            drawn.push(part);
        }
    }
    for (index, casting) in roles::assign(&described).into_iter().enumerate() {
        let is_carried = |index: &usize| drawn[*index].found.is_attached;
        let tyre = casting
            .wheel
            .filter(|tyre| !is_carried(tyre) && !is_carried(&index));
        drawn[index].wheel = tyre.map(|tyre| drawn[tyre].id());
        drawn[index].roles = casting.roles;
    }
}

fn describe(
    part: &Part,
    shape: &Shape,
    chosen: impl Fn(Option<&Gd<Material>>) -> Option<Role>,
) -> roles::Part {
    let surface = |index: usize| {
        let material = part.setup.materials.get(index).and_then(Option::as_ref);
        roles::Surface {
            finish: material.map(finish).unwrap_or_default(),
            area: shape.surface_area(index),
            bounds: shape.surface_bounds(index),
            chosen: chosen(material),
        }
    };
    roles::Part {
        names: part.found.path.iter().rev().cloned().collect(),
        bounds: shape.bounds(),
        is_round: shape.could_roll(),
        carrier: part.found.carrier.map(InstanceId::to_i64),
        surfaces: (0..part.roles.len()).map(surface).collect(),
    }
}

/// Its resource name, or else the name of the file that it has to itself.
pub fn name_of(material: &Gd<Material>) -> String {
    let (name, path) = (material.get_name(), material.get_path());
    let is_own_file = name.is_empty() && !path.contains("::");
    if is_own_file {
        path.get_file().get_basename()
    } else {
        name
    }
    .to_string()
}

fn finish(material: &Gd<Material>) -> Finish {
    let name = name_of(material);
    let Ok(material) = material.clone().try_cast::<BaseMaterial3D>() else {
        return Finish {
            name,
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

//! Describes a body's meshes to the core, which gives each surface its role.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use crushform_core::roles::{self, Casting, Finish, Role};
use glam::Vec3;
use godot::classes::base_material_3d::{
    BillboardMode, BlendMode, Feature, Flags, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material};
use godot::prelude::*;

use super::overrides::{MaterialKeys, Overrides};
use super::part::Part;
use super::search::{Found, find};
use super::shape::Shape;

/// How many kinds of body have their roles remembered.
const KEPT_CASTS: usize = 16;

thread_local! {
    /// Newest first.
    static CASTS: RefCell<VecDeque<(Vec<roles::Part>, Vec<Casting>)>> = RefCell::default();
}

/// The body's meshes as they are now, with no roles yet, and what else it draws.
pub fn parts_of(body: &Gd<Node3D>) -> (Vec<Part>, Vec<Found>) {
    let (meshes, others): (Vec<_>, _) = find(body).into_iter().partition(|found| found.is_wirable);
    let parts = meshes.into_iter().map(|found| Part::new(found, body));
    (parts.collect(), others)
}

pub fn cast(parts: &mut [Part], overrides: &Overrides) {
    let keys = MaterialKeys::of(if overrides.is_empty() { &[] } else { parts });
    let mut finishes = HashMap::new();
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
            described.push(describe(part, shape, chosen, &mut finishes));
            drawn.push(part);
        }
    }
    for (index, casting) in assigned(described).into_iter().enumerate() {
        let is_carried = |index: &usize| drawn[*index].found.is_attached;
        let tyre = casting
            .wheel
            .filter(|tyre| !is_carried(tyre) && !is_carried(&index));
        drawn[index].wheel = tyre.map(|tyre| drawn[tyre].id());
        drawn[index].roles = casting.roles;
    }
}

/// Reading names is slow, and bodies of one kind have the same.
fn assigned(mut described: Vec<roles::Part>) -> Vec<Casting> {
    let mut carriers = HashMap::new();
    for carrier in described.iter_mut().flat_map(|part| &mut part.carrier) {
        let next = carriers.len() as i64;
        *carrier = *carriers.entry(*carrier).or_insert(next);
    }
    CASTS.with_borrow_mut(|casts| {
        if let Some((_, cast)) = casts.iter().find(|(known, _)| *known == described) {
            return cast.clone();
        }
        let cast = roles::assign(&described);
        casts.push_front((described, cast.clone()));
        casts.truncate(KEPT_CASTS);
        cast
    })
}

fn describe(
    part: &Part,
    shape: &Shape,
    chosen: impl Fn(Option<&Gd<Material>>) -> Option<Role>,
    finishes: &mut HashMap<Gd<Material>, Finish>,
) -> roles::Part {
    let surface = |index: usize| {
        let material = part.setup.materials.get(index).and_then(Option::as_ref);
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
            is_see_through: crate::materials::draws_glass(material),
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

//! The colour of a car's paint, for its flakes.

use std::cell::RefCell;
use std::collections::HashMap;

use crushform_core::effects::usual_colour;
use crushform_core::roles::Role;
use glam::Vec3;
use godot::classes::base_material_3d::{Flags, TextureParam};
use godot::classes::mesh::ArrayType;
use godot::classes::{BaseMaterial3D, Image, Material, Mesh, ShaderMaterial, Texture2D};
use godot::prelude::*;

use crate::model::{Model, SurfaceData};

/// How many of a surface's triangles are looked at.
const SAMPLES: usize = 200;
/// For a car whose paint cannot be read.
const PRIMER: Color = Color::from_rgb(0.6, 0.6, 0.6);
/// A shader's colour is its first colour uniform with one of these in its name, in this order.
const UNIFORM_WORDS: [&str; 5] = ["paint", "albedo", "base", "body", "col"];

/// A mesh, one of its surfaces, the texture on that, and whether its vertices' colours count.
type Pattern = (InstanceId, usize, Option<InstanceId>, bool);

thread_local! {
    /// Reading a texture back is slow, so the cars of one model share the answer.
    static KNOWN: RefCell<HashMap<Pattern, Color>> = RefCell::default();
}

/// The colour of most of the model's paint, as its materials are now.
pub fn paint_colour(model: &Model) -> Color {
    let mut painted = Vec::new();
    for mesh in model.meshes.iter().filter(|it| it.found.is_shown) {
        let surfaces = mesh.setup.materials.iter().zip(&mesh.roles).enumerate();
        for (index, (material, _)) in surfaces.filter(|(_, it)| *it.1 == Role::Paint) {
            let area = mesh.at_rest().map_or(0.0, |it| it.surface_area(index));
            let drawn = material.as_ref().zip(mesh.setup.mesh.as_ref());
            painted.extend(drawn.map(|(material, mesh)| (material, mesh, index, area)));
        }
    }
    let mut areas = HashMap::<_, f32>::new();
    for (material, _, _, area) in &painted {
        *areas.entry(material.instance_id()).or_default() += area;
    }
    let of_material = |material: &Gd<Material>| areas[&material.instance_id()];
    let largest = painted.into_iter().max_by(|a, b| {
        let by_material = of_material(a.0).total_cmp(&of_material(b.0));
        by_material.then(a.3.total_cmp(&b.3))
    });
    let colour = largest.and_then(|(material, mesh, index, _)| colour_of(material, mesh, index));
    colour.unwrap_or(PRIMER).with_alpha(1.0)
}

fn colour_of(material: &Gd<Material>, mesh: &Gd<Mesh>, surface: usize) -> Option<Color> {
    let Ok(standard) = material.clone().try_cast::<BaseMaterial3D>() else {
        return shader_colour(&material.clone().try_cast().ok()?);
    };
    let texture = standard.get_texture(TextureParam::ALBEDO);
    let is_tinted = standard.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR);
    if texture.is_none() && !is_tinted {
        return Some(standard.get_albedo());
    }
    let texture_id = texture.as_ref().map(Gd::instance_id);
    let key = (mesh.instance_id(), surface, texture_id, is_tinted);
    let read = || pattern_colour(&standard, mesh, surface).unwrap_or(Color::WHITE);
    let known = KNOWN.with_borrow(|known| known.get(&key).copied());
    let pattern = known.unwrap_or_else(read);
    KNOWN.with_borrow_mut(|known| known.insert(key, pattern));
    Some(standard.get_albedo() * pattern)
}

fn shader_colour(material: &Gd<ShaderMaterial>) -> Option<Color> {
    let shader = material.get_shader()?;
    let uniforms = shader.get_shader_uniform_list();
    let names = uniforms.iter_shared().filter_map(|uniform| {
        let name = uniform.try_to::<VarDictionary>().ok()?.get("name")?;
        Some(name.to_string())
    });
    let colours: Vec<(String, Color)> = names
        .filter_map(|name| {
            // As a property, a uniform that was never set gives its default.
            let value = material.get(&format!("shader_parameter/{name}"));
            Some((name.to_lowercase(), value.try_to().ok()?))
        })
        .collect();
    let named = |word| colours.iter().find(|(name, _)| name.contains(word));
    let chosen = UNIFORM_WORDS.into_iter().find_map(named);
    chosen.or(colours.first()).map(|it| it.1)
}

/// The usual colour of the texture and the vertices, over the surface's area.
fn pattern_colour(material: &Gd<BaseMaterial3D>, mesh: &Gd<Mesh>, surface: usize) -> Option<Color> {
    let data = SurfaceData::read(mesh, surface as i32);
    let uvs: PackedVector2Array = data.array(ArrayType::TEX_UV);
    let tints: PackedColorArray = data.array(ArrayType::COLOR);
    let image = material.get_texture(TextureParam::ALBEDO).and_then(pixels);
    let (scale, offset) = (material.get_uv1_scale(), material.get_uv1_offset());
    let sample = |corners: &[u32; 3]| {
        let corners = corners.map(|it| it as usize);
        let texel = || {
            let [a, b, c] = corners.map(|it| uvs.get(it));
            let (uv, image) = ((a? + b? + c?) / 3.0, image.as_ref()?);
            let pixel = |at: f32, side: i32| ((at * side as f32).floor() as i32).rem_euclid(side);
            let x = pixel(uv.x * scale.x + offset.x, image.get_width());
            Some(image.get_pixel(x, pixel(uv.y * scale.y + offset.y, image.get_height())))
        };
        let tint = (tints.get(corners[0]))
            .filter(|_| material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR))
            .map(|tint| match material.get_flag(Flags::SRGB_VERTEX_COLOR) {
                true => tint,
                false => tint.linear_to_srgb(),
            });
        let colour = texel().unwrap_or(Color::WHITE) * tint.unwrap_or(Color::WHITE);
        let [a, b, c] = corners.map(|it| data.triangles.positions.get(it));
        let area = (b? - a?).cross(c? - a?).length();
        Some((Vec3::new(colour.r, colour.g, colour.b), area))
    };
    let triangles = data.triangles.indices.as_chunks().0;
    let some = triangles.iter().step_by(triangles.len() / SAMPLES + 1);
    let usual = usual_colour(&some.filter_map(sample).collect::<Vec<_>>())?;
    Some(Color::from_rgb(usual.x, usual.y, usual.z))
}

fn pixels(texture: Gd<Texture2D>) -> Option<Gd<Image>> {
    let mut image = texture.get_image().filter(|it| !it.is_empty())?;
    if image.is_compressed() {
        image = image.duplicate_resource();
        image.decompress();
    }
    (!image.is_compressed()).then_some(image)
}

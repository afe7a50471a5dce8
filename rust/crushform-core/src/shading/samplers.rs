//! Gives a material's maps as few samplers as they can share, and no more than there are.

use super::features::{MAPS_BY_IMPORTANCE, Map, NOT_IN_COMPATIBILITY};
use super::limits::{Limits, Renderer};
use super::source::{SourceMaterial, Value};

const FILTERS: &[&str] = &[
    "filter_nearest",
    "filter_linear",
    "filter_nearest_mipmap",
    "filter_linear_mipmap",
    "filter_nearest_mipmap_anisotropic",
    "filter_linear_mipmap_anisotropic",
];

pub struct Sampler {
    /// The properties that read it. The first gives it its name.
    pub maps: Vec<&'static str>,
    pub hints: String,
    /// The texture, whether it holds colours, and how it is filtered and repeated.
    reads: (i64, bool, String),
}

/// The samplers for the `maps` of the features that are on, beside `ours` for the damage.
pub fn samplers_for(
    source: &mut impl SourceMaterial,
    maps: &[(&'static str, Map)],
    ours: usize,
    limits: &Limits,
) -> Vec<Sampler> {
    let is_drawn = |name: &str, is_orm: bool| {
        let is_left_out =
            limits.renderer == Renderer::Compatibility && NOT_IN_COMPATIBILITY.contains(&name);
        !(is_left_out || is_orm && name == "ao_texture")
    };
    let drawn: Vec<_> = (MAPS_BY_IMPORTANCE.iter())
        .filter(|name| is_drawn(name, source.is_orm()))
        .filter_map(|name| maps.iter().find(|(wanted, _)| wanted == name))
        .collect();
    let mut samplers: Vec<Sampler> = Vec::new();
    for &&(name, map) in &drawn {
        let Value::Texture(texture) = source.value(name) else {
            continue;
        };
        let reads = (texture, map.is_color(), sampling(source, map));
        match samplers.iter_mut().find(|known| known.reads == reads) {
            Some(known) => known.maps.push(name),
            None => samplers.push(Sampler {
                maps: vec![name],
                hints: format!("{}, {}", map.hints(), reads.2),
                reads,
            }),
        }
    }
    // Godot's own shader has a sampler for each map, even an empty one. Wherever the material is
    // drawn at all, there are that many.
    samplers.truncate(limits.samplers().max(drawn.len()) - ours);
    samplers
}

fn sampling(source: &mut impl SourceMaterial, map: Map) -> String {
    let filter = source.pick("texture_filter", FILTERS);
    let repeat = source.pick("texture_repeat", &["repeat_disable", "repeat_enable"]);
    let sampling = format!("{filter}, {repeat}");
    match map {
        // Godot always smooths heights.
        Map::Height => sampling.replace("nearest", "linear"),
        _ => sampling,
    }
}

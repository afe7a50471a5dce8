//! Generated shaders keep to what the GPU has.

use std::collections::HashMap;

use crushform_core::shading::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each switch, and the maps that Godot declares a sampler for while it is on.
const FEATURES: [(&str, &[&str]); 10] = [
    ("emission_enabled", &["emission_texture"]),
    ("normal_enabled", &["normal_texture"]),
    ("rim_enabled", &["rim_texture"]),
    ("clearcoat_enabled", &["clearcoat_texture"]),
    ("anisotropy_enabled", &["anisotropy_flowmap"]),
    ("ao_enabled", &["ao_texture"]),
    ("heightmap_enabled", &["heightmap_texture"]),
    ("backlight_enabled", &["backlight_texture"]),
    ("refraction_enabled", &["refraction_texture"]),
    (
        "detail_enabled",
        &["detail_albedo", "detail_normal", "detail_mask"],
    ),
];
const ALWAYS: [&str; 3] = ["albedo_texture", "metallic_texture", "roughness_texture"];

#[derive(Default)]
struct Material(HashMap<&'static str, Value>);

impl SourceMaterial for Material {
    fn value(&mut self, property: &'static str) -> Value {
        self.0.get(property).copied().unwrap_or(Value::Empty)
    }

    fn is_orm(&self) -> bool {
        false
    }
}

impl Material {
    fn new(switches: &[&'static str], maps: &[(&'static str, i64)]) -> Self {
        let switches = switches.iter().map(|name| (*name, Value::Flag(true)));
        let maps = maps.iter().map(|&(name, id)| (name, Value::Texture(id)));
        Self(switches.chain(maps).collect())
    }

    fn code(&mut self, is_skinned: bool, limits: Limits) -> String {
        StandardShader::of(self, extras(is_skinned), true, false, &limits)
            .recipe
            .code()
    }
}

fn extras(is_skinned: bool) -> Extras {
    Extras {
        is_skinned,
        ..Extras::coated(Coating::Paint)
    }
}

fn limits(renderer: Renderer, minor: u8, varyings: Option<usize>) -> Limits {
    let version = (4, minor);
    Limits {
        renderer,
        version,
        varyings,
    }
}

/// The names of the samplers that take a unit of the material's.
fn samplers(code: &str) -> Vec<&str> {
    let is_skinned = code.contains("\n#define CF_SKINNED\n");
    let declared = code
        .lines()
        .filter(|line| line.starts_with("uniform sampler"));
    (declared.filter_map(|line| line.split(' ').nth(2)))
        .filter(|name| !name.starts_with("cf_screen") && (is_skinned || *name != "cf_bones"))
        .collect()
}

#[test]
fn a_gltf_material_keeps_every_map_in_five_samplers() {
    let switches = ["ao_enabled", "normal_enabled", "emission_enabled"];
    let maps = [
        ("albedo_texture", 1),
        ("metallic_texture", 2),
        ("roughness_texture", 2),
        ("ao_texture", 2),
        ("normal_texture", 3),
        ("emission_texture", 4),
    ];
    let code =
        Material::new(&switches, &maps).code(false, limits(Renderer::Compatibility, 7, None));
    assert_eq!(samplers(&code).len(), 5);
    for (map, _) in maps {
        assert!(code.contains(&format!("CF_{}(place) CF_READ_", map.to_uppercase())));
    }
}

#[test]
fn a_texture_that_is_read_as_colour_and_as_data_takes_two_samplers() {
    let maps = [
        ("albedo_texture", 1),
        ("roughness_texture", 1),
        ("emission_texture", 1),
    ];
    let code =
        Material::new(&["emission_enabled"], &maps).code(false, limits(Renderer::Mobile, 6, None));
    assert_eq!(
        samplers(&code),
        ["albedo_texture", "roughness_texture", "cf_lattice"]
    );
}

#[test]
fn the_damage_takes_only_the_varyings_that_are_left() {
    let taken = |renderer, all, switches: &[&'static str]| {
        let code = Material::new(switches, &[]).code(true, limits(renderer, 6, all));
        code.split_once("#define CF_VARYINGS ").unwrap().1[..1].to_owned()
    };
    assert_eq!(taken(Renderer::Mobile, Some(16), &[]), "1");
    assert_eq!(taken(Renderer::Mobile, Some(17), &["uv1_triplanar"]), "0");
    assert_eq!(taken(Renderer::Mobile, Some(32), &["uv1_triplanar"]), "1");
    assert_eq!(taken(Renderer::ForwardPlus, Some(16), &[]), "1");
    assert_eq!(
        taken(Renderer::ForwardPlus, Some(31), &["uv2_triplanar"]),
        "4"
    );
    assert_eq!(taken(Renderer::Compatibility, None, &[]), "1");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_copy_needs_no_more_samplers_than_its_source_or_than_every_gpu_has(
        features in proptest::sample::subsequence(FEATURES.to_vec(), 0..=10),
        textures in prop_oneof![Just((1..=15).collect()), proptest::collection::vec(0..12i64, 15)],
        is_skinned: bool,
        minor in 6..=7u8,
    ) {
        let switches: Vec<_> = features.iter().map(|(switch, _)| *switch).collect();
        let slots: Vec<_> = ALWAYS.iter().chain(features.iter().flat_map(|it| it.1)).copied().collect();
        let filled: Vec<_> = slots.iter().copied().zip(textures).filter(|(_, id)| *id > 0).collect();
        let mut material = Material::new(&switches, &filled);
        let whole = material.code(is_skinned, limits(Renderer::ForwardPlus, minor, None));
        let fitted = material.code(is_skinned, limits(Renderer::Compatibility, minor, None));
        let room = slots.len().max(if minor == 6 { 7 } else { 5 });
        prop_assert_eq!(samplers(&fitted).len(), samplers(&whole).len().min(room));
        prop_assert_eq!(samplers(&fitted)[0], samplers(&whole)[0]);
        prop_assert_eq!(samplers(&fitted).contains(&"cf_bones"), is_skinned);
        for (map, _) in filled {
            let reads_it = format!("CF_{}(place) CF_READ_", map.to_uppercase());
            prop_assert!(whole.contains(&reads_it));
        }
    }
}

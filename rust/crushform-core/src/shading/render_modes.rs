//! The `render_mode` and `stencil_mode` lines for a `BaseMaterial3D`.

use super::source::SourceMaterial;

/// Each property, and the mode for each of its values.
pub const MODES: &[(&str, &[&str])] = &[
    (
        "blend_mode",
        &[
            "blend_mix",
            "blend_add",
            "blend_sub",
            "blend_mul",
            "blend_premul_alpha",
        ],
    ),
    ("cull_mode", &["cull_back", "cull_front", "cull_disabled"]),
    (
        "depth_draw_mode",
        &["depth_draw_opaque", "depth_draw_always", "depth_draw_never"],
    ),
    ("depth_test", &["", "depth_test_inverted"]),
    ("no_depth_test", &["", "depth_test_disabled"]),
    (
        "diffuse_mode",
        &[
            "diffuse_burley",
            "diffuse_lambert",
            "diffuse_lambert_wrap",
            "diffuse_toon",
        ],
    ),
    (
        "specular_mode",
        &["specular_schlick_ggx", "specular_toon", "specular_disabled"],
    ),
    ("shading_mode", &["unshaded", "", "vertex_lighting"]),
    ("transparency", &["", "", "", "", "depth_prepass_alpha"]),
    (
        "alpha_antialiasing_mode",
        &["", "alpha_to_coverage", "alpha_to_coverage_and_one"],
    ),
    ("subsurf_scatter_skin_mode", &["", "sss_mode_skin"]),
    ("disable_receive_shadows", &["", "shadows_disabled"]),
    ("disable_ambient_light", &["", "ambient_light_disabled"]),
    ("disable_fog", &["", "fog_disabled"]),
    (
        "disable_specular_occlusion",
        &["", "specular_occlusion_disabled"],
    ),
    ("shadow_to_opacity", &["", "shadow_to_opacity"]),
];

/// Whether the transparency is alpha scissor or alpha hash.
pub fn is_cutout(source: &mut impl SourceMaterial) -> bool {
    matches!(source.number("transparency"), 2 | 3)
}

pub fn render_mode(source: &mut impl SourceMaterial) -> String {
    let modes = MODES.iter().map(|&(property, words)| match property {
        "depth_draw_mode" if source.is_on("refraction_enabled") => "depth_draw_always",
        "depth_test" if source.is_on("no_depth_test") => "",
        "alpha_antialiasing_mode" if !is_cutout(source) => "",
        "subsurf_scatter_skin_mode" if !source.is_on("subsurf_scatter_enabled") => "",
        _ => source.pick(property, words),
    });
    let modes: Vec<_> = modes.filter(|mode| !mode.is_empty()).collect();
    format!("render_mode {};\n", modes.join(", "))
}

/// The outline and X-ray presets need nothing more: Godot keeps them as a `next_pass`.
pub fn stencil_mode(source: &mut impl SourceMaterial) -> String {
    const FLAGS: [(i64, &str); 3] = [(1, "read, "), (2, "write, "), (4, "write_depth_fail, ")];
    const COMPARISONS: &[&str] = &[
        "always",
        "less",
        "equal",
        "less_or_equal",
        "greater",
        "not_equal",
        "greater_or_equal",
    ];

    if !source.is_on("stencil_mode") {
        return String::new();
    }
    let flags = source.number("stencil_flags");
    let access: String = FLAGS
        .iter()
        .filter(|(bit, _)| flags & bit != 0)
        .map(|(_, word)| *word)
        .collect();
    if access.is_empty() {
        return String::new();
    }
    let comparison = source.pick("stencil_compare", COMPARISONS);
    let reference = source.number("stencil_reference").max(0);
    format!("stencil_mode {access}compare_{comparison}, {reference};\n")
}

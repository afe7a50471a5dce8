//! Which properties of a `BaseMaterial3D` reach the shader, and in what form.
//!
//! `shaders/templates/standard_common.gdshaderinc` shows what each kind turns into.

/// Properties that matter only together.
pub struct Feature {
    pub when: When,
    /// Become `#define`s, so each value needs a shader of its own.
    pub options: &'static [&'static str],
    /// Become uniforms.
    pub values: &'static [&'static str],
    /// Become samplers, unless their slot is empty.
    pub maps: &'static [(&'static str, Map)],
}

pub enum When {
    Always,
    /// This property, which becomes a `#define` too, is not zero.
    On(&'static str),
    /// The material is, or is not, an `ORMMaterial3D`.
    Orm(bool),
    /// The transparency is alpha scissor or alpha hash.
    Cutout,
}

/// What a texture holds, which decides how it is read and what an empty slot stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Map {
    Color,
    Glow,
    Factor,
    Addend,
    Height,
    Normal,
    Flow,
}

impl Map {
    pub fn hints(self) -> &'static str {
        match self {
            Self::Color => "source_color",
            Self::Glow => "source_color, hint_default_black",
            Self::Factor => "hint_default_white",
            Self::Addend | Self::Height => "hint_default_black",
            Self::Normal => "hint_normal",
            Self::Flow => "hint_anisotropy",
        }
    }

    /// Slots share a sampler only if they agree on this.
    pub fn is_color(self) -> bool {
        matches!(self, Self::Color | Self::Glow)
    }

    pub fn blank(self) -> &'static str {
        match self {
            Self::Color | Self::Factor => "vec4(1.0)",
            Self::Glow | Self::Addend | Self::Height => "vec4(0.0, 0.0, 0.0, 1.0)",
            Self::Normal => "vec4(CF_BLANK_HALF, CF_BLANK_HALF, 1.0, 1.0)",
            Self::Flow => "vec4(1.0, CF_BLANK_HALF, 1.0, 1.0)",
        }
    }
}

impl Feature {
    const fn new(when: When) -> Self {
        Self {
            when,
            options: &[],
            values: &[],
            maps: &[],
        }
    }

    const fn options(self, options: &'static [&'static str]) -> Self {
        Self { options, ..self }
    }

    const fn values(self, values: &'static [&'static str]) -> Self {
        Self { values, ..self }
    }

    const fn maps(self, maps: &'static [(&'static str, Map)]) -> Self {
        Self { maps, ..self }
    }

    /// Every property that this feature names.
    pub fn properties(&self) -> impl Iterator<Item = &'static str> {
        let switch = match self.when {
            When::On(switch) => Some(switch),
            _ => None,
        };
        let maps = self.maps.iter().map(|(name, _)| name);
        self.options
            .iter()
            .chain(self.values)
            .chain(maps)
            .copied()
            .chain(switch)
    }
}

const fn on(switch: &'static str) -> Feature {
    Feature::new(When::On(switch))
}

/// Every map, in the order in which they keep their samplers where there are too few.
pub const MAPS_BY_IMPORTANCE: &[&str] = &[
    "albedo_texture",
    "detail_albedo",
    "detail_mask",
    "orm_texture",
    "metallic_texture",
    "roughness_texture",
    "emission_texture",
    "normal_texture",
    "refraction_texture",
    "detail_normal",
    "clearcoat_texture",
    "rim_texture",
    "anisotropy_flowmap",
    "backlight_texture",
    "heightmap_texture",
    "ao_texture",
    "bent_normal_texture",
    "subsurf_scatter_texture",
    "subsurf_scatter_transmittance_texture",
];

/// The maps that the Compatibility renderer does not draw.
pub const NOT_IN_COMPATIBILITY: &[&str] = MAPS_BY_IMPORTANCE.split_at(16).1;

pub const FEATURES: &[Feature] = &[
    Feature::new(When::Always)
        .options(&[
            "transparency",
            "shading_mode",
            "shadow_to_opacity",
            "fixed_size",
            "vertex_color_use_as_albedo",
            "vertex_color_is_srgb",
            "albedo_texture_force_srgb",
            "uv1_world_triplanar",
            "detail_uv_layer",
        ])
        .values(&[
            "albedo_color",
            "uv1_scale",
            "uv1_offset",
            "uv2_scale",
            "uv2_offset",
        ])
        .maps(&[("albedo_texture", Map::Color)]),
    Feature::new(When::Orm(false))
        .values(&[
            "metallic",
            "metallic_specular",
            "metallic_texture_channel",
            "roughness",
            "roughness_texture_channel",
        ])
        .maps(&[
            ("metallic_texture", Map::Factor),
            ("roughness_texture", Map::Factor),
        ]),
    Feature::new(When::Orm(true)).maps(&[("orm_texture", Map::Factor)]),
    Feature::new(When::Cutout)
        .options(&["alpha_antialiasing_mode"])
        .values(&[
            "alpha_scissor_threshold",
            "alpha_hash_scale",
            "alpha_antialiasing_edge",
        ]),
    on("albedo_texture_msdf").values(&["msdf_pixel_range", "msdf_outline_size"]),
    on("emission_enabled")
        .options(&["emission_on_uv2"])
        .values(&[
            "emission",
            "emission_energy_multiplier",
            "emission_intensity",
            "emission_operator",
        ])
        .maps(&[("emission_texture", Map::Glow)]),
    on("normal_enabled")
        .values(&["normal_scale"])
        .maps(&[("normal_texture", Map::Normal)]),
    on("bent_normal_enabled").maps(&[("bent_normal_texture", Map::Normal)]),
    on("rim_enabled")
        .values(&["rim", "rim_tint"])
        .maps(&[("rim_texture", Map::Factor)]),
    on("clearcoat_enabled")
        .values(&["clearcoat", "clearcoat_roughness"])
        .maps(&[("clearcoat_texture", Map::Factor)]),
    on("anisotropy_enabled")
        .values(&["anisotropy"])
        .maps(&[("anisotropy_flowmap", Map::Flow)]),
    on("ao_enabled")
        .options(&["ao_on_uv2"])
        .values(&["ao_light_affect", "ao_texture_channel"])
        .maps(&[("ao_texture", Map::Factor)]),
    on("heightmap_enabled")
        .options(&["heightmap_deep_parallax"])
        .values(&[
            "heightmap_scale",
            "heightmap_min_layers",
            "heightmap_max_layers",
            "heightmap_flip_tangent",
            "heightmap_flip_binormal",
            "heightmap_flip_texture",
        ])
        .maps(&[("heightmap_texture", Map::Height)]),
    on("subsurf_scatter_enabled")
        .values(&["subsurf_scatter_strength"])
        .maps(&[("subsurf_scatter_texture", Map::Factor)]),
    on("subsurf_scatter_transmittance_enabled")
        .values(&[
            "subsurf_scatter_transmittance_color",
            "subsurf_scatter_transmittance_depth",
            "subsurf_scatter_transmittance_boost",
        ])
        .maps(&[("subsurf_scatter_transmittance_texture", Map::Factor)]),
    on("backlight_enabled")
        .values(&["backlight"])
        .maps(&[("backlight_texture", Map::Addend)]),
    on("refraction_enabled")
        .values(&["refraction_scale", "refraction_texture_channel"])
        .maps(&[("refraction_texture", Map::Factor)]),
    on("detail_enabled").values(&["detail_blend_mode"]).maps(&[
        ("detail_albedo", Map::Color),
        ("detail_normal", Map::Normal),
        ("detail_mask", Map::Factor),
    ]),
    on("uv1_triplanar").values(&["uv1_triplanar_sharpness"]),
    on("uv2_triplanar")
        .options(&["uv2_world_triplanar"])
        .values(&["uv2_triplanar_sharpness"]),
    on("billboard_mode").values(&["billboard_keep_scale"]),
    on("grow").values(&["grow_amount"]),
    on("use_point_size").values(&["point_size"]),
    on("use_z_clip_scale").values(&["z_clip_scale"]),
    on("use_fov_override").values(&["fov_override"]),
    on("proximity_fade_enabled").values(&["proximity_fade_distance"]),
    on("distance_fade_mode").values(&["distance_fade_min_distance", "distance_fade_max_distance"]),
];

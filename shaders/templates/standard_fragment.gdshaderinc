// See standard_common.gdshaderinc.

#if CF_PARALLAX
// How far below the surface the height map lies, from 0 to 1.
float cf_relief(vec2 cf_ray) {
	float cf_stored = CF_HEIGHTMAP_TEXTURE(RAY).r;
	return heightmap_flip_texture ? cf_stored : 1.0 - cf_stored;
}

// Where a ray that enters at `cf_entry` meets the height map. `cf_eye` is in tangent space.
vec2 cf_parallax(vec2 cf_entry, vec3 cf_eye) {
	vec2 cf_reach = cf_eye.xy * heightmap_scale * 0.01;
#if CF_HEIGHTMAP_DEEP_PARALLAX
	float cf_layers = mix(float(heightmap_max_layers), float(heightmap_min_layers), abs(cf_eye.z));
	float cf_layer = 1.0 / max(cf_layers, 1.0);
	vec2 cf_stride = cf_reach * cf_layer;
	float cf_sunk = 0.0;
	float cf_gap = cf_relief(cf_entry);
	while (cf_gap > 0.0) {
		cf_entry -= cf_stride;
		cf_sunk += cf_layer;
		cf_gap = cf_relief(cf_entry) - cf_sunk;
	}
	float cf_last_gap = cf_relief(cf_entry + cf_stride) - cf_sunk + cf_layer;
	return cf_entry + cf_stride * cf_gap / (cf_gap - cf_last_gap);
#else
	return cf_entry - cf_reach * cf_relief(cf_entry);
#endif
}
#endif

#if CF_DISTANCE_FIELD
// The share of a pixel that a multi-channel signed distance field covers. The pixel is `cf_texels` wide.
float cf_field_cover(vec4 cf_field, vec2 cf_texels) {
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	// The sampler took the distances for colours.
	vec3 cf_curve = 1.055 * pow(cf_field.rgb, vec3(1.0 / 2.4)) - 0.055;
	cf_field.rgb = mix(cf_curve, cf_field.rgb * 12.92, lessThan(cf_field.rgb, vec3(0.0031308)));
#endif
	float cf_median = clamp(cf_field.b, min(cf_field.r, cf_field.g), max(cf_field.r, cf_field.g));
	float cf_sharpness = max(msdf_pixel_range * (0.5 / cf_texels.x + 0.5 / cf_texels.y), 1.0);
	float cf_outline = min(msdf_outline_size, msdf_pixel_range * 0.5 - 1.0) / msdf_pixel_range;
	float cf_outlined = (min(cf_median, cf_field.a) - 0.5 + cf_outline) * cf_sharpness;
	return clamp(msdf_outline_size > 0.0 ? cf_outlined : (cf_median - 0.5) * cf_sharpness + 0.5, 0.0, 1.0);
}
#endif

void fragment() {
#if !CF_UV1_TRIPLANAR
	vec2 cf_uv1 = UV;
#endif
#if CF_DETAIL_UV_LAYER || CF_AO_ON_UV2 || CF_EMISSION_ON_UV2
	vec2 cf_uv2 = UV2;
#endif
#if CF_PARALLAX
	mat3 cf_relief_axes = mat3(
			heightmap_flip_tangent ? -TANGENT : TANGENT,
			heightmap_flip_binormal ? BINORMAL : -BINORMAL,
			NORMAL);
	cf_uv1 = cf_parallax(cf_uv1, normalize((EYE_OFFSET - VERTEX) * cf_relief_axes));
#if CF_DETAIL_ENABLED && CF_DETAIL_UV_LAYER
	cf_uv2 -= cf_uv1;
#endif
#endif

#if CF_USE_POINT_SIZE
	vec4 cf_albedo = CF_ALBEDO_TEXTURE(POINT);
#else
	vec4 cf_albedo = CF_ALBEDO_TEXTURE(UV1);
#endif
#if CF_DISTANCE_FIELD && CF_USE_POINT_SIZE
	cf_albedo = vec4(vec3(1.0), cf_field_cover(cf_albedo, fwidth(POINT_COORD) * CF_ALBEDO_TEXTURE(SIZE).xy));
#elif CF_DISTANCE_FIELD
	cf_albedo = vec4(vec3(1.0), cf_field_cover(cf_albedo, fwidth(cf_uv1) * CF_ALBEDO_TEXTURE(SIZE).xy));
#elif CF_ALBEDO_TEXTURE_FORCE_SRGB
	cf_albedo.rgb = cf_srgb_to_linear(cf_albedo.rgb);
#endif
#if CF_VERTEX_COLOR_USE_AS_ALBEDO
	cf_albedo *= COLOR;
#endif
	cf_albedo *= albedo_color;
	ALBEDO = cf_albedo.rgb;

#if CF_ORM
	vec4 cf_orm = CF_ORM_TEXTURE(UV1);
	ROUGHNESS = cf_orm.g;
	METALLIC = cf_orm.b;
#else
	ROUGHNESS = roughness * cf_channel(CF_ROUGHNESS_TEXTURE(UV1), roughness_texture_channel);
	METALLIC = metallic * cf_channel(CF_METALLIC_TEXTURE(UV1), metallic_texture_channel);
	SPECULAR = metallic_specular;
#endif

#if CF_AO_ENABLED
#if CF_ORM
	AO = cf_orm.r;
#elif CF_AO_ON_UV2
	AO = cf_channel(CF_AO_TEXTURE(UV2), ao_texture_channel);
#else
	AO = cf_channel(CF_AO_TEXTURE(UV1), ao_texture_channel);
#endif
	AO_LIGHT_AFFECT = ao_light_affect;
#endif

#if CF_NORMAL_ENABLED
	NORMAL_MAP = CF_NORMAL_TEXTURE(UV1).rgb;
	NORMAL_MAP_DEPTH = normal_scale;
#endif
#if CF_BENT_NORMAL_ENABLED
	BENT_NORMAL_MAP = CF_BENT_NORMAL_TEXTURE(UV1).rgb;
#endif

#if CF_EMISSION_ENABLED
#if CF_EMISSION_ON_UV2
	vec3 cf_glow = CF_EMISSION_TEXTURE(UV2).rgb;
#else
	vec3 cf_glow = CF_EMISSION_TEXTURE(UV1).rgb;
#endif
	cf_glow = emission_operator == 0 ? emission.rgb + cf_glow : emission.rgb * cf_glow;
	EMISSION = cf_glow * emission_energy_multiplier;
#if CF_PHYSICAL_LIGHT_UNITS
	EMISSION *= emission_intensity;
#endif
#endif

#if CF_RIM_ENABLED
	vec4 cf_rim = CF_RIM_TEXTURE(UV1);
	RIM = rim * cf_rim.r;
	RIM_TINT = rim_tint * cf_rim.g;
#endif
#if CF_CLEARCOAT_ENABLED
	vec4 cf_lacquer = CF_CLEARCOAT_TEXTURE(UV1);
	CLEARCOAT = clearcoat * cf_lacquer.r;
	CLEARCOAT_ROUGHNESS = clearcoat_roughness * cf_lacquer.g;
#endif
#if CF_ANISOTROPY_ENABLED
	vec4 cf_flow = CF_ANISOTROPY_FLOWMAP(UV1);
	ANISOTROPY = anisotropy * cf_flow.a;
	ANISOTROPY_FLOW = cf_flow.rg * 2.0 - 1.0;
#endif
#if CF_SUBSURF_SCATTER_ENABLED
	SSS_STRENGTH = subsurf_scatter_strength * CF_SUBSURF_SCATTER_TEXTURE(UV1).r;
#endif
#if CF_SUBSURF_SCATTER_TRANSMITTANCE_ENABLED
	vec4 cf_transmitted = CF_SUBSURF_SCATTER_TRANSMITTANCE_TEXTURE(UV1);
	SSS_TRANSMITTANCE_COLOR = subsurf_scatter_transmittance_color * cf_transmitted;
	SSS_TRANSMITTANCE_DEPTH = subsurf_scatter_transmittance_depth;
	SSS_TRANSMITTANCE_BOOST = subsurf_scatter_transmittance_boost;
#endif
#if CF_BACKLIGHT_ENABLED
	BACKLIGHT = backlight.rgb + CF_BACKLIGHT_TEXTURE(UV1).rgb;
#endif

	// Ahead of refraction, which reads the creased normal.
	CF_DEFORM_FRAGMENT
#if CF_WITH_GLASS
	CF_GLASS_FRAGMENT
#if CF_EMISSION_ENABLED
	EMISSION *= 1.0 - cf_glass.gone;
#endif
#if CF_CLEARCOAT_ENABLED
	CLEARCOAT *= 1.0 - cf_glass.gone;
#endif
#if CF_IS_PANE || CF_REFRACTION_ENABLED
	// Nothing is there to crack in the clear parts of a sticker.
	cf_albedo.a = mix(cf_albedo.a, 1.0, cf_glass.frost * step(0.01, cf_albedo.a));
#endif
#endif

#if CF_REFRACTION_ENABLED
	vec3 cf_lens = NORMAL;
#if CF_NORMAL_ENABLED
	vec2 cf_tilt = NORMAL_MAP.xy * 2.0 - 1.0;
	vec3 cf_bump = vec3(cf_tilt, sqrt(max(1.0 - dot(cf_tilt, cf_tilt), 0.0)));
	cf_lens = normalize(mix(NORMAL, mat3(TANGENT, BINORMAL, NORMAL) * cf_bump, normal_scale));
#endif
	float cf_bend = cf_channel(CF_REFRACTION_TEXTURE(UV1), refraction_texture_channel);
	vec2 cf_bent_uv = SCREEN_UV - cf_lens.xy * cf_bend * refraction_scale;
	float cf_bent_z = cf_view_z(textureLod(cf_screen_depth, cf_bent_uv, 0.0).r, SCREEN_UV, INV_PROJECTION_MATRIX);
	// Only what is well behind the surface is bent in full.
	cf_bent_uv = mix(SCREEN_UV, cf_bent_uv, smoothstep(0.0, 1.0, VERTEX.z - cf_bent_z));
	EMISSION += textureLod(cf_screen, cf_bent_uv, ROUGHNESS * 8.0).rgb * (1.0 - cf_albedo.a) * EXPOSURE;
	ALBEDO *= cf_albedo.a;
	ALPHA = 1.0;
#elif CF_TRANSPARENCY || CF_SHADOW_TO_OPACITY || CF_FADE_BY_ALPHA || CF_PROXIMITY_FADE_ENABLED
	ALPHA *= cf_albedo.a;
#endif

#if CF_ALPHA_SCISSOR
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#elif CF_ALPHA_HASH
	ALPHA_HASH_SCALE = alpha_hash_scale;
#endif
#if CF_ALPHA_ANTIALIASING_MODE
	ALPHA_ANTIALIASING_EDGE = alpha_antialiasing_edge;
	ALPHA_TEXTURE_COORDINATE = UV * CF_ALBEDO_TEXTURE(SIZE).xy;
#endif

#if CF_DETAIL_ENABLED
#if CF_DETAIL_UV_LAYER
	vec4 cf_detail = CF_DETAIL_ALBEDO(UV2);
	vec3 cf_detail_bump = CF_DETAIL_NORMAL(UV2).rgb;
#else
	vec4 cf_detail = CF_DETAIL_ALBEDO(UV1);
	vec3 cf_detail_bump = CF_DETAIL_NORMAL(UV1).rgb;
#endif
	// In the order of BaseMaterial3D.BlendMode.
	vec3 cf_blends[4] = { cf_detail.rgb, ALBEDO + cf_detail.rgb, ALBEDO - cf_detail.rgb, ALBEDO * cf_detail.rgb };
	float cf_detail_share = cf_detail.a * CF_DETAIL_MASK(UV1).r;
	ALBEDO = mix(ALBEDO, cf_blends[clamp(detail_blend_mode, 0, 3)], cf_detail_share);
	NORMAL_MAP = mix(NORMAL_MAP, cf_detail_bump, cf_detail_share);
#endif

#if CF_WITH_PAINT
	CF_PAINT_FRAGMENT
#elif CF_WITH_DIRT
	CF_DIRT_FRAGMENT
#endif
#if CF_WITH_DIRT && CF_CLEARCOAT_ENABLED
	CF_PAINT_CLEARCOAT
#endif
#if CF_WITH_DIRT && (CF_EMISSION_ENABLED || CF_REFRACTION_ENABLED)
	EMISSION *= 1.0 - cf_painted.soiled;
#endif
#if CF_WITH_DIRT && CF_IS_PANE && !CF_SHADOW_TO_OPACITY
	// Nothing is there to get dirty in the clear parts of a sticker.
	if (ALPHA > 0.01) {
		CF_PAINT_ALPHA
	}
#endif

#if CF_WITH_GLASS && (CF_TRANSPARENCY || CF_REFRACTION_ENABLED)
	if (cf_glass.gone > 0.5) {
		discard;
	}
#endif

#if CF_PROXIMITY_FADE_ENABLED
	float cf_behind_z = cf_view_z(textureLod(cf_screen_depth, SCREEN_UV, 0.0).r, SCREEN_UV, INV_PROJECTION_MATRIX);
	ALPHA *= smoothstep(0.0, proximity_fade_distance, VERTEX.z - cf_behind_z);
#endif

#if CF_DISTANCE_FADE_MODE
#if CF_FADE_BY_OBJECT_DITHER
	// Godot measures all four components.
	float cf_range = length(VIEW_MATRIX * MODEL_MATRIX[3]);
#else
	float cf_range = length(VERTEX);
#endif
	float cf_shown = smoothstep(distance_fade_min_distance, distance_fade_max_distance, cf_range);
#if CF_FADE_BY_ALPHA
	ALPHA *= cf_shown;
#else
	// Jimenez's interleaved gradient noise, which Godot dithers with too.
	float cf_dither = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
	if (cf_shown < max(cf_dither, 0.001)) {
		discard;
	}
#endif
#endif
}

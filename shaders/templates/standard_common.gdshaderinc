// A deforming BaseMaterial3D, in three parts: this one, the vertex and the fragment.
//
// The core writes a header above them from the table in shading/features.rs. Every name
// in it comes from a property of the material:
//
//     rim_enabled    #define CF_RIM_ENABLED 1    0 when off; an enum gives its number
//     rim_tint       uniform float rim_tint;     only while the feature is on
//     rim_texture    CF_RIM_TEXTURE(UV1)         its texel, or a constant if the slot is empty
//
// The results must match Godot's own, quirks included.

#define CF_ALPHA_SCISSOR (CF_TRANSPARENCY == 2)
#define CF_ALPHA_HASH (CF_TRANSPARENCY == 3)
#define CF_FADE_BY_ALPHA (CF_DISTANCE_FADE_MODE == 1)
#define CF_FADE_BY_OBJECT_DITHER (CF_DISTANCE_FADE_MODE == 3)
#define CF_LIT_PER_VERTEX (CF_SHADING_MODE == 2)
#define CF_UPRIGHT_BILLBOARD (CF_BILLBOARD_MODE == 2)
#define CF_PARALLAX (CF_HEIGHTMAP_ENABLED && !CF_UV1_TRIPLANAR)
#define CF_DISTANCE_FIELD (CF_ALBEDO_TEXTURE_MSDF && !CF_UV1_TRIPLANAR)
#define CF_NEEDS_TANGENTS (CF_NORMAL_ENABLED || CF_BENT_NORMAL_ENABLED || CF_ANISOTROPY_ENABLED || CF_DETAIL_ENABLED || CF_PARALLAX)

// The renderers round a half differently in their blank normal and flow maps.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define CF_BLANK_HALF (127.0 / 255.0)
#else
#define CF_BLANK_HALF (128.0 / 255.0)
#endif

// A texture's macro takes the last word of one of the CF_READ_ macros.
#if CF_UV1_TRIPLANAR
varying vec3 cf_uv1_point;
varying vec3 cf_uv1_weights;
#define CF_READ_UV1(map) cf_triplanar(map, cf_uv1_point, cf_uv1_weights)
#else
#define CF_READ_UV1(map) texture(map, cf_uv1)
#endif

#if CF_UV2_TRIPLANAR
varying vec3 cf_uv2_point;
varying vec3 cf_uv2_weights;
#define CF_READ_UV2(map) cf_triplanar(map, cf_uv2_point, cf_uv2_weights)
#else
#define CF_READ_UV2(map) texture(map, cf_uv2)
#endif

#define CF_READ_POINT(map) texture(map, POINT_COORD)
#define CF_READ_RAY(map) texture(map, cf_ray)
#define CF_READ_SIZE(map) vec2(textureSize(map, 0))

vec4 cf_triplanar(sampler2D cf_map, vec3 cf_at, vec3 cf_weights) {
	return cf_weights.z * texture(cf_map, vec2(cf_at.x, -cf_at.y))
			+ cf_weights.y * texture(cf_map, cf_at.xz)
			+ cf_weights.x * texture(cf_map, -cf_at.zy);
}

vec3 cf_triplanar_weights(vec3 cf_facing, float cf_sharpness) {
	vec3 cf_weights = pow(abs(cf_facing), vec3(cf_sharpness));
	return cf_weights / (cf_weights.x + cf_weights.y + cf_weights.z);
}

// Picks a BaseMaterial3D.TextureChannel: red, green, blue, alpha or grey.
float cf_channel(vec4 cf_rgba, int cf_index) {
	vec4 cf_mask = vec4(equal(ivec4(cf_index), ivec4(0, 1, 2, 3)));
	return dot(cf_rgba, cf_index == 4 ? vec4(vec3(1.0 / 3.0), 0.0) : cf_mask);
}

vec3 cf_srgb_to_linear(vec3 cf_srgb) {
	vec3 cf_curve = pow((cf_srgb + 0.055) / 1.055, vec3(2.4));
	return mix(cf_curve, cf_srgb / 12.92, lessThan(cf_srgb, vec3(0.04045)));
}

#if CF_REFRACTION_ENABLED
uniform sampler2D cf_screen : hint_screen_texture, repeat_disable, filter_linear_mipmap;
#endif

#if CF_REFRACTION_ENABLED || CF_PROXIMITY_FADE_ENABLED
uniform sampler2D cf_screen_depth : hint_depth_texture, repeat_disable, filter_nearest;

// The view-space z of a value from the depth buffer.
float cf_view_z(float cf_stored, vec2 cf_screen_uv, mat4 cf_unproject) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	cf_stored = cf_stored * 2.0 - 1.0;
#endif
	vec4 cf_seen = cf_unproject * vec4(cf_screen_uv * 2.0 - 1.0, cf_stored, 1.0);
	return cf_seen.z / cf_seen.w;
}
#endif

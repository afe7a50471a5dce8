// Crushform's Paint: chips the paint to primer and then to metal. Include it after Deform.
//
//     void fragment() { ... CF_DEFORM_FRAGMENT CF_PAINT_FRAGMENT }
//
// A shader that sets CLEARCOAT adds CF_PAINT_CLEARCOAT after those.

group_uniforms cf_paint_layers;
// Scales wear and cracking. 0 keeps the paint whole.
uniform float cf_paint_wear : hint_range(0.0, 1.0) = 1.0;
// Both colours are linear.
uniform vec3 cf_primer_color = vec3(0.1, 0.105, 0.095);
uniform vec3 cf_metal_color = vec3(0.3, 0.3, 0.3);
// Chips a metre.
uniform float cf_chip_tiling = 40.0;
group_uniforms;

// Deep dents crack the paint on top of their wear: none at the first depth, all at the second.
const vec2 CF_CRACKING_DEPTHS = vec2(0.03, 0.25);
const float CF_CRACKING = 0.06;
// How closely chips keep to creases, 0 to 1.
const float CF_GATHERING = 0.88;

struct CFPaint {
	vec3 color;
	float roughness;
	float metallic;
	// The share of the clearcoat that is left.
	float clearcoat;
};

// The order in which points lose their paint. It is spread evenly from 0 to 1, so that the share
// of points below a level equals that level.
float cf_chip_order(CFSurface cf_s) {
	vec3 cf_at = cf_s.rest * cf_chip_tiling;
	vec3 cf_grain = cf_facets(cf_at * 2.3 + 3.1, 0.001).value;
	float cf_flakes = cf_facets(cf_at * 0.7 + cf_grain * 0.12, 0.001).value.x;
	float cf_patches = cf_facets(cf_at * 0.17 + 11.7, 0.001).value.x;
	// Near normal, with a deviation of 1.
	float cf_noise = (cf_flakes * 0.7 + cf_patches * 0.57 + cf_grain.x * 0.43) / 0.365;
	// Crumpled metal sheds its paint along its creases. This mix keeps the deviation.
	float cf_gathered = CF_GATHERING * cf_s.crumple;
	float cf_z = cf_noise * sqrt(1.0 - cf_gathered * cf_gathered) - cf_s.crease * cf_gathered;
	return 1.0 / (1.0 + exp(-cf_z * (1.55 + 0.1 * cf_z * cf_z)));
}

CFPaint cf_paint(CFPaint cf_base, CFSurface cf_s) {
	float cf_cracked = clamp((cf_s.depth - CF_CRACKING_DEPTHS.x) / (CF_CRACKING_DEPTHS.y - CF_CRACKING_DEPTHS.x), 0.0, 1.0);
	float cf_lost = min((cf_s.wear + cf_cracked * CF_CRACKING) * cf_paint_wear, 1.0);
	cf_base.color *= 1.0 - 0.7 * cf_s.hollow;
	if (cf_lost <= 0.0) {
		return cf_base;
	}
	// Edges soften with distance, until a pixel shows only the mean of the chips in it.
	vec2 cf_levels = cf_lost * vec2(1.0, min(0.1 + 2.0 * cf_lost, 0.85));
	float cf_blur = cf_s.pixel * cf_chip_tiling;
	vec2 cf_edge = cf_blur * 2.0 * cf_levels * (1.0 - cf_levels) + 1e-5;
	vec2 cf_bare = smoothstep(-cf_edge, cf_edge, cf_levels * 1.0001 - cf_chip_order(cf_s));
	cf_bare = mix(cf_bare, cf_levels, smoothstep(0.3, 1.2, cf_blur));

	float cf_paint_left = 1.0 - cf_bare.x;
	float cf_primer = cf_bare.x - cf_bare.y;
	return CFPaint(
			cf_base.color * cf_paint_left + cf_primer_color * cf_primer + cf_metal_color * cf_bare.y,
			cf_base.roughness * cf_paint_left + 0.85 * cf_primer + 0.42 * cf_bare.y,
			cf_base.metallic * cf_paint_left + cf_bare.y,
			cf_base.clearcoat * cf_paint_left);
}

#define CF_PAINT_FRAGMENT \
	CFPaint cf_painted = cf_paint(CFPaint(ALBEDO, ROUGHNESS, METALLIC, 1.0), cf_surface); \
	ALBEDO = cf_painted.color; \
	ROUGHNESS = cf_painted.roughness; \
	METALLIC = cf_painted.metallic;

#define CF_PAINT_CLEARCOAT CLEARCOAT *= cf_painted.clearcoat;

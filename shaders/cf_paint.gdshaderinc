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

struct CFPaint {
	vec3 color;
	float roughness;
	float metallic;
	// The share of the clearcoat that is left.
	float clearcoat;
};

// Spread evenly from 0 to 1, so that the share of points below a level equals that level.
float cf_chip_order(vec3 cf_point) {
	vec3 cf_at = cf_point * cf_chip_tiling;
	vec3 cf_grain = cf_facets(cf_at * 2.3 + 3.1, 0.001).value;
	float cf_flakes = cf_facets(cf_at * 0.7 + cf_grain * 0.12, 0.001).value.x;
	float cf_patches = cf_facets(cf_at * 0.17 + 11.7, 0.001).value.x;
	float cf_sum = cf_flakes * 0.7 + cf_patches * 0.57 + cf_grain.x * 0.43;
	// The sum is near normal with a deviation of 0.365; this is its cumulative distribution.
	float cf_z = cf_sum / 0.365;
	return 1.0 / (1.0 + exp(-cf_z * (1.55 + 0.1 * cf_z * cf_z)));
}

CFPaint cf_paint(CFPaint cf_base, CFSurface cf_s) {
	float cf_cracked = clamp((cf_s.depth - CF_CRACKING_DEPTHS.x) / (CF_CRACKING_DEPTHS.y - CF_CRACKING_DEPTHS.x), 0.0, 1.0);
	float cf_lost = min((cf_s.wear + cf_cracked * CF_CRACKING) * cf_paint_wear, 1.0);
	cf_base.color *= 1.0 - 0.55 * cf_s.hollow;
	if (cf_lost <= 0.0) {
		return cf_base;
	}
	// Crumpled metal sheds its paint along its creases, and keeps it between them.
	float cf_gathered = mix(1.0, 0.05 + 5.0 * cf_s.crease * cf_s.crease, cf_s.crumple * (1.0 - cf_lost * cf_lost));
	float cf_primer_level = min(cf_lost * cf_gathered, 1.0);
	float cf_metal_level = cf_primer_level * min(0.1 + 2.0 * cf_lost, 0.85);

	// Edges soften with distance, until a pixel shows only the mean of the chips in it.
	vec2 cf_levels = vec2(cf_primer_level, cf_metal_level);
	float cf_blur = cf_s.pixel * cf_chip_tiling;
	vec2 cf_edge = cf_blur * 2.0 * cf_levels * (1.0 - cf_levels) + 1e-5;
	vec2 cf_bare = smoothstep(-cf_edge, cf_edge, cf_levels * 1.0001 - cf_chip_order(cf_s.rest));
	cf_bare = mix(cf_bare, cf_levels, smoothstep(0.3, 1.2, cf_blur));

	float cf_paint_left = 1.0 - cf_bare.x;
	float cf_primer = cf_bare.x - cf_bare.y;
	// Strained paint crazes and loses its gloss.
	float cf_dulled = max(cf_base.roughness, mix(cf_base.roughness, 0.55, min(cf_primer_level, 1.0)));
	return CFPaint(
			cf_base.color * cf_paint_left + cf_primer_color * cf_primer + cf_metal_color * cf_bare.y,
			cf_dulled * cf_paint_left + 0.85 * cf_primer + 0.42 * cf_bare.y,
			cf_base.metallic * cf_paint_left + cf_bare.y,
			cf_base.clearcoat * cf_paint_left);
}

#define CF_PAINT_FRAGMENT \
	CFPaint cf_painted = cf_paint(CFPaint(ALBEDO, ROUGHNESS, METALLIC, 1.0), cf_surface); \
	ALBEDO = cf_painted.color; \
	ROUGHNESS = cf_painted.roughness; \
	METALLIC = cf_painted.metallic;

#define CF_PAINT_CLEARCOAT CLEARCOAT *= cf_painted.clearcoat;

// Crushform's Paint: scratches the paint, chips it to primer and metal, tears the sheet, and draws dirt over it.
// Include it after Deform.
//
//     void fragment() { ... CF_DEFORM_FRAGMENT CF_PAINT_FRAGMENT }
//
// CF_DIRT_FRAGMENT, in place of CF_PAINT_FRAGMENT, draws dirt alone. After either, `cf_painted` is
// a CFPaint. A shader that sets CLEARCOAT then adds CF_PAINT_CLEARCOAT, and one that sets ALPHA adds
// CF_PAINT_ALPHA.

group_uniforms cf_paint_layers;
// Scales wear, cracking, lines and tears. 0 keeps the paint whole.
uniform float cf_paint_wear : hint_range(0.0, 1.0) = 1.0;
uniform vec3 cf_primer_color : source_color = vec3(0.349, 0.358, 0.341);
uniform vec3 cf_metal_color : source_color = vec3(0.58, 0.58, 0.58);
// Chips a metre.
uniform float cf_chip_tiling = 40.0;
// Repeats a metre, each of CF_LANES lines at most.
uniform float cf_scratch_tiling = 2.0;
uniform vec3 cf_dust_color : source_color = vec3(0.52, 0.48, 0.4);
uniform vec3 cf_mud_color : source_color = vec3(0.28, 0.205, 0.13);
uniform vec3 cf_snow_color : source_color = vec3(0.78, 0.81, 0.86);
// Scales dust, mud, snow and wet.
uniform float cf_dirt_strength : hint_range(0.0, 4.0) = 1.0;
// Off, no dirt is drawn, and `cf_painted.dirt` is there for a look of your own.
uniform bool cf_built_in_look = true;
group_uniforms;

// Deep dents crack the paint on top of their wear: none at the first depth, all at the second.
const vec2 CF_CRACKING_DEPTHS = vec2(0.03, 0.25);
const float CF_CRACKING = 0.06;
// How closely chips keep to creases, and to the streaks of a scrape, 0 to 1.
const float CF_GATHERING = 0.93;
const float CF_STREAKING = 0.86;
// Sheet metal splits once it has grown by this share of its length.
const float CF_TEARING = 0.4;
const float CF_LANES = 150.0;
// The share of the paint that lines take when every lane has one.
const float CF_FULL_COVER = 0.36;
// Where a pixel is this many patches wide, their noise is not worked out.
const float CF_ONLY_MEAN = 1.2;

// Paint's inputs, other than the material and the damage. Start from `cf_style()`.
struct CFStyle {
	float paint_wear;
	vec3 primer_color;
	vec3 metal_color;
	float chip_tiling;
	float scratch_tiling;
	vec3 dust_color;
	vec3 mud_color;
	vec3 snow_color;
	float dirt_strength;
	bool built_in_look;
};

// A material, before or after Paint. Start from `cf_base()`.
struct CFPaint {
	vec3 color;
	float roughness;
	float metallic;
	// The share of the clearcoat that is left.
	float clearcoat;
	// In view space.
	vec3 normal;
	// The shares of the pixel that are chipped, chipped to metal, lined, and hidden by dirt.
	float chipped;
	float bare_metal;
	float lined;
	float soiled;
	// Dust, mud, snow and wet, times the dirt strength.
	vec4 dirt;
	// The share of the pixel that is the dark inside of a tear.
	float torn;
};

struct CFLines {
	// The share of the pixel in a groove, and in one that reaches the primer.
	float groove;
	float deep;
	// Of the groove's wall, in the body's space.
	vec3 slope;
	// How hard the scrape bore down here. Normally spread.
	float streak;
};

CFStyle cf_style() {
	return CFStyle(cf_paint_wear, cf_primer_color, cf_metal_color, cf_chip_tiling, cf_scratch_tiling,
			cf_dust_color, cf_mud_color, cf_snow_color, cf_dirt_strength, cf_built_in_look);
}

CFPaint cf_base(vec3 cf_color, float cf_roughness, float cf_metallic, CFSurface cf_s) {
	return CFPaint(cf_color, cf_roughness, cf_metallic, 1.0, cf_s.normal, 0.0, 0.0, 0.0, 0.0, cf_s.dirt, 0.0);
}

// Lays another material over a share of the pixel.
CFPaint cf_covered(CFPaint cf_p, float cf_share, vec3 cf_color, float cf_roughness, float cf_metallic) {
	cf_p.color = mix(cf_p.color, cf_color, cf_share);
	cf_p.roughness = mix(cf_p.roughness, cf_roughness, cf_share);
	cf_p.metallic = mix(cf_p.metallic, cf_metallic, cf_share);
	cf_p.clearcoat *= 1.0 - cf_share;
	return cf_p;
}

// Turns a normally spread value into one spread evenly from 0 to 1.
float cf_to_even(float cf_z) {
	return 1.0 / (1.0 + exp(-cf_z * (1.55 + 0.1 * cf_z * cf_z)));
}

// Whether a point whose place in the order is `cf_order` lies in the first `cf_share` of a surface.
// Edges soften as `cf_blur`, a pixel's width in patches, grows, until only the mean is left.
vec2 cf_within(float cf_order, vec2 cf_share, float cf_blur) {
	vec2 cf_edge = cf_blur * 2.0 * cf_share * (1.0 - cf_share) + 1e-5;
	vec2 cf_sharp = smoothstep(-cf_edge, cf_edge, cf_share * 1.0002 - 0.0001 - cf_order);
	return mix(cf_sharp, cf_share, smoothstep(0.3, CF_ONLY_MEAN, cf_blur));
}

// The lines of a slide along one axis. They are the cuts of a stack of sheets that hold the axis,
// so they stay parallel and unbroken on a curved panel.
CFLines cf_lines_along(vec3 cf_axis, float cf_density, float cf_tiling, CFSurface cf_s) {
	vec3 cf_level = normalize(cross(cf_axis, abs(cf_axis.y) < 0.8 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0)));
	vec3 cf_other = cross(cf_axis, cf_level);
	vec3 cf_across = abs(dot(cf_level, cf_s.facing)) < abs(dot(cf_other, cf_s.facing)) ? cf_level : cf_other;
	float cf_along = dot(cf_s.rest, cf_axis) * cf_tiling;
	float cf_lane = dot(cf_s.rest, cf_across) * cf_tiling * CF_LANES;
	// The car rocked a little as it slid.
	cf_lane += sin(cf_along * 2.3 + cf_lane * 0.011) * 1.6;

	vec3 cf_streaks = cf_facets(vec3(cf_along * 1.3, cf_lane * 0.17, 0.5), 0.001).value;
	// A warped wave is as often high as low on any small panel, where plain noise might not be.
	float cf_wave = abs(fract(cf_lane * 0.06 + cf_streaks.y * 0.45) - 0.5) * 4.0 - 1.0;
	vec3 cf_own = cf_random(vec3(floor(cf_lane), 3.0, 5.0));
	float cf_run = cf_along * (1.3 + cf_own.y * 0.8) + cf_own.x * 9.0;
	vec3 cf_line = cf_random(vec3(floor(cf_lane), floor(cf_run), 11.0)) * 0.5 + 0.5;
	// Lines come in bundles, with the same mean density.
	float cf_bundle = cf_random(vec3(floor(cf_lane / 7.0), floor(cf_run * 0.5), 17.0)).x;
	float cf_chance = cf_density + sign(cf_bundle) * min(cf_density, 1.0 - cf_density) * 0.85;

	// Each tapers to its ends. The factors make the mean width CF_FULL_COVER of a lane.
	float cf_end = fract(cf_run) * 2.0 - 1.0;
	float cf_half = CF_FULL_COVER * 0.625 * (0.45 + 1.1 * cf_line.y) * (1.0 - cf_end * cf_end * cf_end * cf_end);
	float cf_off = fract(cf_lane) - 0.5;
	float cf_blur = max(cf_s.pixel * cf_tiling * CF_LANES, 0.001);
	float cf_in = max(min(cf_off + cf_blur * 0.5, cf_half) - max(cf_off - cf_blur * 0.5, -cf_half), 0.0) / cf_blur;
	cf_in *= step(cf_line.x, cf_chance);

	float cf_far = smoothstep(0.7, 2.0, cf_blur);
	return CFLines(
			mix(cf_in, CF_FULL_COVER * mix(cf_chance, cf_density, smoothstep(3.0, 8.0, cf_blur)), cf_far),
			mix(cf_in * step(0.75, cf_line.y), CF_FULL_COVER * cf_density * 0.35, cf_far),
			cf_across * (cf_line.z * 2.0 - 1.0) * cf_in * (1.0 - cf_far),
			cf_streaks.x / 0.365 * 0.55 + cf_to_normal(vec3(cf_wave)).x * 0.835);
}

// Nodes whose axes differ each draw their own lines, and those are faded together. Blending the
// axes would make the lines swirl.
CFLines cf_lines(CFSurface cf_s, float cf_cover, float cf_tiling) {
	CFLines cf_sum = CFLines(0.0, 0.0, vec3(0.0), 0.0);
	vec3 cf_node = cf_node_at(cf_s.rest);
	vec3 cf_axes[8];
	float cf_weights[8];
	float cf_total = 0.0;
	for (int cf_i = 0; cf_i < 8; cf_i++) {
		vec3 cf_corner = vec3(ivec3(cf_i, cf_i >> 1, cf_i >> 2) & ivec3(1));
		vec3 cf_sides = 1.0 - abs(fract(cf_node) - cf_corner);
		vec4 cf_texel = cf_read(CF_SCRATCH_LAYER, floor(cf_node) + cf_corner);
		cf_axes[cf_i] = round(cf_texel.xyz * 8.0);
		cf_weights[cf_i] = cf_axes[cf_i] == vec3(0.0) ? 0.0 : cf_sides.x * cf_sides.y * cf_sides.z * cf_texel.w;
		cf_total += cf_weights[cf_i];
	}
	float cf_left = cf_total;
	float cf_variance = 1e-12;
	// One round for each distinct axis: nearly always one.
	for (int cf_round = 0; cf_round < 8 && cf_left > cf_total * 0.001; cf_round++) {
		vec3 cf_axis = vec3(0.0);
		for (int cf_i = 0; cf_i < 8; cf_i++) {
			cf_axis = cf_weights[cf_i] > 0.0 ? cf_axes[cf_i] : cf_axis;
		}
		float cf_weight = 0.0;
		for (int cf_i = 0; cf_i < 8; cf_i++) {
			float cf_same = cf_axes[cf_i] == cf_axis ? cf_weights[cf_i] : 0.0;
			cf_weight += cf_same;
			cf_weights[cf_i] -= cf_same;
		}
		cf_left -= cf_weight;
		cf_weight /= cf_total;
		CFLines cf_one = cf_lines_along(normalize(cf_axis), min(cf_cover / CF_FULL_COVER, 1.0), cf_tiling, cf_s);
		cf_sum = CFLines(cf_sum.groove + cf_one.groove * cf_weight, cf_sum.deep + cf_one.deep * cf_weight,
				cf_sum.slope + cf_one.slope * cf_weight, cf_sum.streak + cf_one.streak * cf_weight);
		cf_variance += cf_weight * cf_weight;
	}
	cf_sum.streak *= inversesqrt(cf_variance);
	return cf_sum;
}

// Scratch lines and chips.
CFPaint cf_wear(CFPaint cf_p, CFSurface cf_s, CFStyle cf_with) {
	float cf_cracked = clamp((cf_s.depth - CF_CRACKING_DEPTHS.x) / (CF_CRACKING_DEPTHS.y - CF_CRACKING_DEPTHS.x), 0.0, 1.0);
	float cf_lost = min((cf_s.wear + cf_cracked * cf_s.dented * CF_CRACKING) * cf_with.paint_wear, 1.0);
	float cf_cover = cf_s.scratch * cf_with.paint_wear;
	cf_p.color *= 1.0 - 0.7 * cf_s.hollow;

	float cf_streak = 0.0;
	float cf_streaked = 0.0;
	if (cf_cover > 0.0) {
		CFLines cf_l = cf_lines(cf_s, cf_cover, cf_with.scratch_tiling);
		cf_streak = cf_l.streak;
		cf_streaked = CF_STREAKING * smoothstep(0.0, 0.004, cf_s.scratch) * (1.0 - 0.6 * cf_s.crumple);
		cf_p = cf_covered(cf_p, cf_l.groove, mix(cf_p.color, vec3(0.75), 0.55), max(cf_p.roughness, 0.55), 0.0);
		cf_p.color = mix(cf_p.color, cf_with.primer_color, cf_l.deep * 0.7);
		cf_p.normal = cf_tilted(cf_p.normal, cf_s.to_view * cf_l.slope * 0.7);
		cf_p.lined = cf_l.groove;
	}
	if (cf_lost <= 0.0) {
		return cf_p;
	}

	// Every term is normally spread, and each mix keeps a deviation of 1. So the order in which points
	// lose their paint is spread evenly, and the share that has lost it equals the wear.
	vec3 cf_at = cf_s.rest * cf_with.chip_tiling;
	float cf_blur = cf_s.pixel * cf_with.chip_tiling;
	CFFacets cf_grain = CFFacets(vec3(0.0), mat3(0.0));
	CFFacets cf_flakes = cf_grain;
	float cf_patches = 0.0;
	if (cf_blur < CF_ONLY_MEAN) {
		cf_grain = cf_facets(cf_at * 2.3 + 3.1, 0.001);
		cf_flakes = cf_facets(cf_at * 0.7 + cf_grain.value * 0.12, 0.001);
		cf_patches = cf_facets(cf_at * 0.27 + 11.7, 0.001).value.x;
	}
	float cf_z = (cf_flakes.value.x * 0.8 + cf_patches * 0.42 + cf_grain.value.x * 0.43) / 0.365;
	float cf_gathered = CF_GATHERING * cf_s.crumple;
	cf_z = cf_z * sqrt(1.0 - cf_gathered * cf_gathered) - cf_s.crease * cf_gathered;
	cf_z = cf_z * sqrt(1.0 - cf_streaked * cf_streaked) - cf_streak * cf_streaked;
	float cf_order = cf_to_even(cf_z);
	vec2 cf_bare = cf_within(cf_order, cf_lost * vec2(1.0, min(0.1 + 2.0 * cf_lost, 0.85)), cf_blur);

	// The paint has a thickness: its broken edge tilts towards the chip, and shades the primer.
	float cf_near = (1.0 - smoothstep(0.1, 0.4, cf_blur)) * step(cf_lost, 0.999);
	float cf_rim = cf_near * (1.0 - smoothstep(0.0, 0.35, abs(cf_order - cf_lost) / (cf_lost * (1.0 - cf_lost) + 1e-4)));
	vec3 cf_edge = cf_flakes.slope[0] * 0.35 + cf_grain.slope[0] * 0.5;
	cf_p.normal = cf_tilted(cf_p.normal, cf_s.to_view * (cf_edge * cf_rim * (1.0 - cf_bare.x) * 0.6 + cf_grain.slope[1] * cf_bare.y * cf_near * 0.06));

	cf_p = cf_covered(cf_p, cf_bare.x, cf_with.primer_color * (1.0 - 0.55 * cf_rim), 0.85, 0.0);
	cf_p.color += (cf_with.metal_color - cf_with.primer_color) * cf_bare.y;
	cf_p.roughness -= 0.47 * cf_bare.y;
	cf_p.metallic += cf_bare.y;
	cf_p.chipped = cf_bare.x;
	cf_p.bare_metal = cf_bare.y;
	cf_p.lined *= 1.0 - cf_bare.x;
	return cf_p;
}

// Tears run across the stretch, and open wider as it grows. They are drawn dark, and are no holes.
CFPaint cf_tear(CFPaint cf_p, CFSurface cf_s, CFStyle cf_with) {
	vec3 cf_excess = max(cf_s.growth - CF_TEARING, 0.0) * min(cf_with.paint_wear, 1.0);
	if (cf_excess == vec3(0.0)) {
		return cf_p;
	}
	float cf_pitch = cf_fold_length() * 0.6;
	vec3 cf_at = cf_s.rest / cf_pitch;
	vec3 cf_course = cf_facets(cf_at * 0.6 + 5.3, 0.001).value;
	vec3 cf_teeth = cf_facets(cf_at * 5.0, 0.001).value;
	// From 0 on the line of a tear to 1 midway between two.
	vec3 cf_off = abs(fract(cf_at + cf_course.x * 0.45 + cf_teeth.x * 0.06) - 0.5) * 2.0;
	vec3 cf_width = cf_excess * max(1.1 + cf_course.y * 1.5 + cf_teeth.y * 0.5, 0.0) + smoothstep(vec3(0.25), vec3(0.55), cf_excess + cf_teeth.z * 0.2);
	vec3 cf_rim = min(cf_width * 2.0, 0.09 + cf_teeth.z * 0.07);
	float cf_blur = cf_s.pixel / cf_pitch * 2.0 + 1e-4;
	vec3 cf_open = clamp((cf_width - cf_off) / cf_blur + 0.5, 0.0, 1.0) * min(cf_width / cf_blur, 1.0);
	vec3 cf_bare = clamp((cf_width + cf_rim - cf_off) / cf_blur + 0.5, 0.0, 1.0) * min((cf_width + cf_rim) / cf_blur, 1.0);
	float cf_edge = max(cf_bare.x, max(cf_bare.y, cf_bare.z));
	cf_p.torn = max(cf_open.x, max(cf_open.y, cf_open.z));
	cf_p = cf_covered(cf_p, cf_edge, cf_with.metal_color, 0.45, 0.7);
	cf_p.chipped = max(cf_p.chipped, cf_edge);
	cf_p.bare_metal = max(cf_p.bare_metal, cf_edge);
	// Black metal reflects nothing, where black paint would still have a sheen.
	return cf_covered(cf_p, cf_p.torn, vec3(0.004), 1.0, 1.0);
}

// Dust, then mud, then wet, then snow.
CFPaint cf_soil(CFPaint cf_p, CFSurface cf_s, CFStyle cf_with) {
	cf_p.dirt = clamp(cf_s.dirt * cf_with.dirt_strength, 0.0, 1.0);
	if (!cf_with.built_in_look || cf_p.dirt == vec4(0.0)) {
		return cf_p;
	}
	CFFacets cf_clouds = cf_facets(cf_s.rest * vec3(3.2, 5.0, 3.2), 0.6);
	// Detail finer than a pixel is left out, so that nothing sparkles.
	vec2 cf_seen = 1.0 - smoothstep(vec2(0.25), vec2(0.8), cf_s.pixel * vec2(24.0, 85.0));
	CFFacets cf_lumps = CFFacets(vec3(0.0), mat3(0.0));
	CFFacets cf_specks = cf_lumps;
	if (cf_seen.x > 0.0) {
		cf_lumps = cf_facets(cf_s.rest * vec3(14.0, 24.0, 14.0) + cf_clouds.value * 0.5, 0.6);
	}
	if (cf_s.pixel * 70.0 < CF_ONLY_MEAN) {
		cf_specks = cf_facets(cf_s.rest * 85.0, 0.6);
	}
	vec3 cf_lump = cf_lumps.value * cf_seen.x;
	cf_clouds.value *= 1.0 - smoothstep(0.1, 0.5, cf_s.pixel * 5.0);
	vec3 cf_speck = cf_specks.value * cf_seen.y;
	vec3 cf_bumps = cf_lumps.slope[0] * cf_seen.x * 0.1 + cf_specks.slope[0] * cf_seen.y * 0.1;
	float cf_up = smoothstep(0.35, 0.8, cf_s.facing.y + cf_clouds.value.y * 0.1);
	float cf_low = 1.0 - smoothstep(0.05, 0.6, cf_s.height);

	// Dust dulls the gloss long before it hides the colour.
	float cf_film = cf_p.dirt.x * (0.55 + 0.15 * cf_up + 0.3 * cf_low) * (1.0 + cf_clouds.value.z * 0.18 + cf_lump.z * 0.1 + cf_speck.z * 0.25);
	float cf_dust = clamp(cf_film, 0.0, 0.92);
	// Light passes through a film twice on its way to the paint and back.
	cf_p.color *= 1.0 - cf_dust;
	cf_p = cf_covered(cf_p, cf_dust, cf_with.dust_color, 1.0, 0.0);
	cf_p.roughness = mix(cf_p.roughness, 0.9, cf_dust);
	cf_p.clearcoat *= 1.0 - cf_dust;

	// Mud cakes low down, and thins upward into a spray of drops. Its edges dry pale.
	float cf_thrown = pow(cf_p.dirt.y, 1.5 - 0.9 * cf_low);
	float cf_caking = (cf_clouds.value.x * 0.62 + cf_lump.x * 0.62 + cf_speck.x * 0.48) / 0.41;
	vec2 cf_mud = cf_within(cf_to_even(-cf_caking), cf_thrown * vec2(cf_thrown * 0.6 + 0.4, cf_thrown * 0.8), max(cf_s.pixel * 40.0, 0.2));
	float cf_drops = cf_within(cf_to_even((cf_specks.value.y * 0.93 - cf_lump.x * 0.37) / 0.41), vec2(sqrt(cf_p.dirt.y) * 0.22), cf_s.pixel * 70.0).x;
	float cf_haze = clamp(cf_thrown * (0.75 + cf_caking * 0.18), 0.0, 1.0);
	cf_p.color *= 1.0 - cf_haze;
	cf_p = cf_covered(cf_p, max(cf_mud.x, cf_haze), mix(cf_with.mud_color, cf_with.dust_color, 0.22), 0.95, 0.0);
	float cf_thick = max(cf_mud.y, cf_drops * (1.0 - cf_mud.x * 0.5));
	cf_p = cf_covered(cf_p, cf_thick, cf_with.mud_color * (1.0 + cf_lump.y * 0.35), 0.75, 0.0);
	float cf_muddied = max(cf_mud.x, cf_drops);
	vec3 cf_slope = cf_bumps * cf_muddied;

	// Water soaks what is rough, and beads on what is smooth.
	float cf_wet = cf_p.dirt.w;
	float cf_bead = smoothstep(0.0, 0.15, cf_specks.value.z - 1.0 + (0.55 + cf_lump.z * 0.2) * sqrt(cf_wet)) * cf_seen.y;
	cf_p.color *= 1.0 - cf_wet * (0.22 + 0.25 * cf_p.roughness * (1.0 - cf_p.metallic));
	cf_p.roughness = mix(cf_p.roughness, min(cf_p.roughness, 0.08 + 0.4 * cf_muddied), cf_wet);
	cf_slope += (cf_specks.slope[2] * cf_bead * 0.4) * (1.0 - cf_muddied);

	// Snow lies on what faces up, and packs onto the sides only at the bottom, where wheels throw it.
	float cf_lying = max(cf_up * 1.3, (1.0 - smoothstep(0.0, 0.4, cf_s.height)) * 0.75);
	float cf_depth = cf_p.dirt.z * cf_lying;
	float cf_drift = cf_clouds.value.y * 0.3 + cf_lump.x * 0.16 + cf_speck.x * 0.42;
	float cf_snow = smoothstep(0.03, 0.9, cf_depth * (1.0 + cf_drift * 2.2 * max(1.15 - cf_depth, 0.0)));
	cf_p = cf_covered(cf_p, cf_snow, cf_with.snow_color * (0.92 + cf_speck.y * 0.14 + cf_lump.y * 0.08), 0.85, 0.0);
	cf_slope = mix(cf_slope, cf_bumps * 1.1 + cf_clouds.slope[1] * 0.14, cf_snow);

	cf_p.normal = cf_tilted(normalize(mix(cf_p.normal, cf_s.normal, max(cf_snow, cf_muddied))), cf_s.to_view * cf_slope);
	cf_p.soiled = 1.0 - (1.0 - cf_dust) * (1.0 - max(cf_muddied, cf_haze)) * (1.0 - cf_snow);
	return cf_p;
}

CFPaint cf_paint(CFPaint cf_p, CFSurface cf_s, CFStyle cf_with) {
	return cf_soil(cf_tear(cf_wear(cf_p, cf_s, cf_with), cf_s, cf_with), cf_s, cf_with);
}

#define CF_PAINT_OUTPUT \
	ALBEDO = cf_painted.color; \
	ROUGHNESS = cf_painted.roughness; \
	METALLIC = cf_painted.metallic; \
	NORMAL = cf_painted.normal;

#define CF_PAINT_FRAGMENT \
	CFPaint cf_painted = cf_paint(cf_base(ALBEDO, ROUGHNESS, METALLIC, cf_surface), cf_surface, cf_style()); \
	CF_PAINT_OUTPUT

#define CF_DIRT_FRAGMENT \
	CFPaint cf_painted = cf_soil(cf_base(ALBEDO, ROUGHNESS, METALLIC, cf_surface), cf_surface, cf_style()); \
	CF_PAINT_OUTPUT

#define CF_PAINT_CLEARCOAT CLEARCOAT *= cf_painted.clearcoat;
#define CF_PAINT_ALPHA ALPHA = mix(ALPHA, 1.0, cf_painted.soiled);

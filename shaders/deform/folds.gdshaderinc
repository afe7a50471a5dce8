// The folds of squeezed metal that are too fine for the lattice.

// From one fold to the next, as a share of the body's mean size.
const float CF_FOLD_LENGTH = 0.1;
// The fold_amplitude at which folds have their natural steepness.
const float CF_NATURAL_FOLD = 0.03;

struct CFFolds {
	// From -1 to 1.
	float height;
	vec3 slope;
	// Nearness to a crease, normally spread with this variance.
	float crease;
	float variance;
};

float cf_fold_length() {
	return CF_FOLD_LENGTH * pow(cf_skin_size.x * cf_skin_size.y * cf_skin_size.z, 1.0 / 3.0);
}

vec4 cf_strain_of(mat3 cf_stretch, float cf_depth) {
	vec3 cf_squeeze = 1.0 - vec3(cf_stretch[0].x, cf_stretch[1].y, cf_stretch[2].z);
	mat3 cf_change = cf_stretch - mat3(1.0);
	float cf_bent = length(vec3(length(cf_change[0]), length(cf_change[1]), length(cf_change[2])));
	// Metal that moved as one piece was still pressed against what hit it.
	float cf_pressed = smoothstep(0.2, 1.2, cf_depth / cf_fold_length());
	return vec4(smoothstep(vec3(0.04), vec3(0.3), cf_squeeze), max(smoothstep(0.04, 0.6, cf_bent), cf_pressed));
}

// Accordion folds run across the squeeze; buckles run any way, where metal was bent or pressed.
// Both are sharp creases between smooth flanks, and noise makes them wander and die out.
// `cf_at` is in fold lengths, and `cf_blur` is a pixel's width in those.
CFFolds cf_folds(vec3 cf_at, vec4 cf_amount, float cf_blur) {
	CFFacets cf_noise = cf_facets(cf_at * 0.45, 0.35);
	vec3 cf_phase = fract(cf_at + cf_noise.value.x * 0.36) - 0.5;
	vec3 cf_zigzag = abs(cf_phase) * 4.0 - 1.0;
	// Ridges are sharp; valleys are rounder.
	vec3 cf_radius = mix(vec3(0.4), vec3(0.09), step(0.0, cf_zigzag)) + cf_blur * 3.0;
	vec3 cf_steep = 4.0 * sign(cf_phase) * smoothstep(vec3(0.0), cf_radius, 1.0 - abs(cf_zigzag));
	vec3 cf_across = cf_amount.xyz / max(1.0, dot(cf_amount.xyz, vec3(1.0)));
	float cf_buckled = cf_amount.w * (1.0 - 0.45 * dot(cf_across, vec3(1.0)));
	cf_across *= smoothstep(-0.85, -0.05, cf_noise.value.y);

	// One buckle stands out and the other sinks in.
	vec2 cf_level = cf_noise.value.zy;
	vec2 cf_bold = vec2(-1.0, 0.8) * cf_buckled * smoothstep(-0.5, 0.3, vec2(cf_noise.value.x, -cf_noise.value.x));
	vec2 cf_flank = exp(-3.5 * abs(cf_level));
	vec2 cf_tilt = cf_bold * cf_flank * clamp(cf_level / (0.015 + cf_blur * 0.7), -1.0, 1.0) * 3.2;

	// The zigzag is evenly spread; this fit to the noise's distribution makes the buckles so too.
	vec2 cf_off_buckle = 2.0 / (1.0 + exp(-abs(cf_level) * (3.42 + 2.2 * cf_level * cf_level))) - 1.0;
	vec3 cf_buckle_weight = vec3(abs(cf_bold), 0.0);
	return CFFolds(
			clamp(dot(cf_across, cf_zigzag) - dot(cf_bold, cf_flank) * 0.7 + cf_noise.value.x * cf_buckled * -0.3, -1.0, 1.0),
			cf_across * cf_steep + cf_noise.slope * vec3(dot(cf_across, cf_steep) * 0.16 - 0.5 * cf_buckled, cf_tilt.y, cf_tilt.x),
			dot(cf_across, cf_to_normal(cf_zigzag)) + dot(cf_buckle_weight, cf_to_normal(vec3(1.0 - 2.0 * cf_off_buckle, 0.0))),
			dot(cf_across, cf_across) + dot(cf_bold, cf_bold));
}

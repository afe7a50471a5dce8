// The folds of squeezed metal that are too fine for the lattice: a few long, sharp creases, with
// smooth facets between them.

// From one fold to the next on the undamaged body, as a share of its mean size.
const float CF_FOLD_LENGTH = 0.21;
// The fold_amplitude at which folds have their natural steepness.
const float CF_NATURAL_FOLD = 0.03;
// How high buckles are, beside the folds across a squeeze.
const float CF_BUCKLES = 0.62;

struct CFFolds {
	// From -1 to 1.
	float height;
	vec3 slope;
	// Nearness to a crease, normally spread with this variance.
	float crease;
	float variance;
	// 1 at the bottom of a fold across the squeeze.
	float hollow;
};

float cf_fold_length() {
	return CF_FOLD_LENGTH * pow(cf_skin_size.x * cf_skin_size.y * cf_skin_size.z, 1.0 / 3.0);
}

// How much each of three steps has grown, as a share of its length. Turning does not change that,
// so a panel that a bend only carries along stays smooth, and so do the flanks of a tent.
vec3 cf_growth(mat3 cf_steps) {
	return vec3(length(cf_steps[0]), length(cf_steps[1]), length(cf_steps[2])) - 1.0;
}

// How crumpled the metal is, 0 to 1. A panel that was pressed face on is squeezed through its thickness.
// One that was only sheared out of line is creased a little.
float cf_crumple_of(mat3 cf_stretch) {
	vec3 cf_grown = cf_growth(cf_stretch);
	vec3 cf_shear = vec3(dot(cf_stretch[0], cf_stretch[1]), dot(cf_stretch[1], cf_stretch[2]), dot(cf_stretch[2], cf_stretch[0]));
	return max(smoothstep(0.05, 0.28, -min(cf_grown.x, min(cf_grown.y, cf_grown.z))), 0.18 * smoothstep(0.1, 0.5, length(cf_shear)));
}

// See CFVertex's `strain`. `cf_normal` is that of the undamaged panel.
vec4 cf_strain_of(mat3 cf_stretch, vec3 cf_normal) {
	vec3 cf_per_length = inversesqrt(max(1.0 - cf_normal * cf_normal, 0.01));
	mat3 cf_steps = cf_stretch - outerProduct(cf_stretch * cf_normal, cf_normal);
	vec3 cf_on_panel = (cf_growth(cf_steps) + 1.0) * cf_per_length - 1.0;
	return vec4(cf_on_panel * (1.0 - smoothstep(vec3(0.8), vec3(0.97), abs(cf_normal))), cf_crumple_of(cf_stretch));
}

// How folded the metal is, 0 to 1: across each of the body's axes, and into buckles.
vec4 cf_folding(vec4 cf_strained) {
	return vec4(smoothstep(vec3(0.06), vec3(0.42), -cf_strained.xyz), clamp(cf_strained.w, 0.0, 1.0));
}

// Each kind of fold is a zigzag. Three run across the body's axes, and buckles run along its length.
// Noise kinks their creases, leans each against the next, and makes them end in points.
// `cf_at` is in fold lengths, and `cf_blur` is a pixel's width in those.
CFFolds cf_folds(vec3 cf_at, vec4 cf_amount, float cf_blur) {
	vec3 cf_shortness = min(cf_fold_length() / CF_FOLD_LENGTH / cf_skin_size, 2.0);
	vec3 cf_grain = 0.52 * sqrt(cf_shortness);
	vec3 cf_sideways = normalize(cf_shortness * cf_shortness + vec3(0.0, 0.5, 0.0)) * 0.8;
	CFFacets cf_noise = cf_facets(cf_at * cf_grain, 0.04);
	vec3 cf_lean = cos(cf_at * PI) * 0.24;
	vec4 cf_phase = vec4(cf_at + cf_noise.value.x * 0.3 + cf_noise.value.z * cf_lean, dot(cf_at, cf_sideways) + cf_noise.value.z * 0.7);
	cf_phase = fract(cf_phase) - 0.5;
	vec4 cf_zigzag = abs(cf_phase) * 4.0 - 1.0;
	// Ridges are sharp; valleys are rounder.
	vec4 cf_radius = mix(vec4(0.22), vec4(0.04), step(0.0, cf_zigzag)) + cf_blur * 3.0;
	vec4 cf_steep = 4.0 * sign(cf_phase) * smoothstep(vec4(0.0), cf_radius, 1.0 - abs(cf_zigzag)) * (1.0 - 0.22 * cf_zigzag);

	vec4 cf_full = vec4(cf_amount.xyz / max(1.0, dot(cf_amount.xyz, vec3(1.0))), cf_amount.w * CF_BUCKLES);
	// Where one kind dies out, the other takes over.
	vec4 cf_turn = vec4(0.9, 0.9, 0.9, -0.9);
	vec4 cf_left = 0.7 + cf_turn * cf_noise.value.y;
	vec4 cf_bold = cf_full * clamp(cf_left, 0.2, 1.0);
	vec4 cf_fading = cf_full * cf_turn * smoothstep(vec4(0.0), vec4(0.05 + cf_blur), 0.4 - abs(cf_left - 0.6));
	cf_steep *= cf_bold;
	vec3 cf_by_noise = vec3(dot(cf_steep.xyz, vec3(0.3)), dot(cf_fading, cf_zigzag), dot(cf_steep, vec4(cf_lean, 0.7)));
	// Squared, so that chips follow the boldest crease, and not the points where creases cross.
	vec4 cf_weight = cf_bold * cf_bold;
	vec4 cf_near = abs(cf_zigzag) * 2.0 - 1.0;
	return CFFolds(
			clamp(dot(cf_bold, cf_zigzag), -1.0, 1.0),
			cf_steep.xyz + cf_steep.w * cf_sideways + cf_noise.slope * cf_by_noise * cf_grain,
			dot(cf_weight.xyz, cf_to_normal(cf_near.xyz)) + cf_weight.w * cf_to_normal(cf_near.www).x,
			dot(cf_weight, cf_weight),
			dot(cf_bold, smoothstep(vec4(0.2), vec4(1.0), -cf_zigzag)));
}

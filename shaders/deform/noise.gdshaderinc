// Random numbers and noise that are fixed to the body.

// Three random fields, and the gradient of each.
struct CFFacets {
	vec3 value;
	mat3 slope;
};

// What a step along each axis adds to a knot's number.
const uvec3 CF_STRIDES = uvec3(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu);

uint cf_number(vec3 cf_knot) {
	uvec3 cf_k = uvec3(ivec3(cf_knot)) * CF_STRIDES;
	return cf_k.x + cf_k.y + cf_k.z;
}

uint cf_stride(vec3 cf_axis) {
	return cf_axis.x > 0.5 ? CF_STRIDES.x : (cf_axis.y > 0.5 ? CF_STRIDES.y : CF_STRIDES.z);
}

vec3 cf_scrambled(uint cf_bits) {
	cf_bits = (cf_bits ^ (cf_bits >> 15u)) * 0x2C1B3C6Du + 0x9E3779B9u;
	cf_bits = (cf_bits ^ (cf_bits >> 13u)) * 0x297A2D39u;
	cf_bits ^= cf_bits >> 16u;
	return vec3(ivec3((uvec3(cf_bits) >> uvec3(0u, 11u, 22u)) & uvec3(1023u))) * (1.0 / 511.5) - 1.0;
}

// Three values from -1 to 1 for a point with whole coordinates.
vec3 cf_random(vec3 cf_knot) {
	return cf_scrambled(cf_number(cf_knot));
}

// Noise that is flat inside each tetrahedron of a grid, so its level lines run straight and then
// kink, as creases and the edges of flakes do. `cf_round` is the width of the bend between facets.
CFFacets cf_facets(vec3 cf_at, float cf_round) {
	// Skews cubes into near-regular tetrahedra, and turns them off the body's axes.
	mat3 cf_skew = mat3(vec3(1.21, 0.13, 0.62), vec3(0.57, 1.26, 0.09), vec3(0.14, 0.51, 1.27));
	vec3 cf_grid = cf_skew * cf_at;
	vec3 cf_first = floor(cf_grid);
	vec3 cf_in = cf_grid - cf_first;
	vec3 cf_beats = vec3(step(cf_in.y, cf_in.x), step(cf_in.z, cf_in.y), 1.0 - step(cf_in.z, cf_in.x));
	vec3 cf_most = cf_beats * (1.0 - cf_beats.zxy);
	vec3 cf_least = (1.0 - cf_beats) * cf_beats.zxy;
	vec3 cf_middle = 1.0 - cf_most - cf_least;
	vec3 cf_sorted = vec3(dot(cf_in, cf_most), dot(cf_in, cf_middle), dot(cf_in, cf_least));
	vec4 cf_share = vec4(1.0, cf_sorted) - vec4(cf_sorted, 0.0);

	vec4 cf_eased = cf_share / (cf_share + cf_round);
	vec4 cf_weight = cf_share * cf_eased;
	float cf_total = dot(cf_weight, vec4(1.0));
	vec4 cf_rate = cf_eased * (2.0 - cf_eased) / cf_total;
	uint cf_low = cf_number(cf_first);
	uint cf_high = cf_low + cf_number(vec3(1.0));
	vec3 cf_a = cf_scrambled(cf_low);
	vec3 cf_b = cf_scrambled(cf_low + cf_stride(cf_most));
	vec3 cf_c = cf_scrambled(cf_high - cf_stride(cf_least));
	vec3 cf_d = cf_scrambled(cf_high);
	vec3 cf_value = (cf_a * cf_weight.x + cf_b * cf_weight.y + cf_c * cf_weight.z + cf_d * cf_weight.w) / cf_total;
	cf_a = (cf_a - cf_value) * cf_rate.x;
	cf_b = (cf_b - cf_value) * cf_rate.y;
	cf_c = (cf_c - cf_value) * cf_rate.z;
	cf_d = (cf_d - cf_value) * cf_rate.w;
	mat3 cf_slope = outerProduct(cf_most, cf_b - cf_a) + outerProduct(cf_middle, cf_c - cf_b) + outerProduct(cf_least, cf_d - cf_c);
	return CFFacets(cf_value, transpose(cf_skew) * cf_slope);
}

// Turns values spread evenly from -1 to 1 into normally spread ones.
vec3 cf_to_normal(vec3 cf_even) {
	vec3 cf_share = clamp(cf_even * 0.5 + 0.5, 0.001, 0.999);
	return 4.91 * (pow(cf_share, vec3(0.14)) - pow(1.0 - cf_share, vec3(0.14)));
}

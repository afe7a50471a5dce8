// What is drawn on the outline of a part that has moved or broken. Its mesh is in the body's frame.

render_mode cull_disabled;

// In the order of the core's `Backing`.
const int CF_HOLE = 0;
const int CF_SOCKET = 1;
uniform int cf_backing = 0;

// Across one shard of a lens, in metres.
const float CF_SHARD = 0.055;
// How far cracks are drawn before their lens, and the furthest that a hole is drawn behind its panel.
const float CF_CRACKS_AHEAD = 0.012;
const float CF_HOLE_DEPTH = 1.3;

varying vec3 cf_on_lens;

void vertex() {
	cf_on_lens = VERTEX / CF_SHARD;
	CF_DEFORM_VERTEX
	// A vertex that moves along the line of sight stays where it is on the screen.
	mat4 cf_from_view = inverse(MODELVIEW_MATRIX);
	bool cf_is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
	vec3 cf_sight = normalize(cf_is_orthogonal ? -cf_from_view[2].xyz : VERTEX - cf_from_view[3].xyz);
	if (cf_backing != CF_HOLE) {
		VERTEX -= cf_sight * (cf_backing == CF_SOCKET ? 0.003 : CF_CRACKS_AHEAD);
	} else if (!IN_SHADOW_PASS && all(lessThan(abs(cf_from_view[3].xyz - cf_skin_center), cf_skin_size * 0.5))) {
		// The driver looks out through the hole.
		VERTEX = vec3(0.0);
	} else {
		// At the far side of the car, it lets the engine and the seats show, and hides the road.
		vec3 cf_way = mix(vec3(-1.0), vec3(1.0), step(0.0, cf_sight));
		vec3 cf_exits = (cf_skin_size * 0.5 - (VERTEX - cf_skin_center) * cf_way) / max(abs(cf_sight), 1e-4);
		VERTEX += cf_sight * clamp(min(cf_exits.x, min(cf_exits.y, cf_exits.z)), 0.01, CF_HOLE_DEPTH);
	}
}

// A value from -1 to 1 for the shard at a point, and how far its edge is, in shards.
vec2 cf_shard_at(vec3 cf_at) {
	vec3 cf_first = floor(cf_at - 0.5);
	vec2 cf_gaps = vec2(9.0);
	float cf_own = 0.0;
	for (int cf_i = 0; cf_i < 8; cf_i++) {
		vec3 cf_cell = cf_first + vec3(ivec3(cf_i & 1, (cf_i >> 1) & 1, cf_i >> 2));
		vec3 cf_drawn = cf_random(cf_cell);
		float cf_gap = distance(cf_cell + 0.5 + cf_drawn * 0.4, cf_at);
		cf_own = cf_gap < cf_gaps.x ? fract(cf_drawn.x * 7.0) * 2.0 - 1.0 : cf_own;
		cf_gaps = vec2(min(cf_gaps.x, cf_gap), min(cf_gaps.y, max(cf_gaps.x, cf_gap)));
	}
	return vec2(cf_own, cf_gaps.y - cf_gaps.x);
}

void fragment() {
	vec3 cf_flat = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	NORMAL = cf_flat * sign(dot(cf_flat, VIEW));
	ALBEDO = vec3(0.006);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	if (cf_backing != CF_HOLE) {
		vec2 cf_shard = cf_shard_at(cf_on_lens);
		bool cf_is_crack = cf_shard.y < 0.07;
		if (cf_backing == CF_SOCKET) {
			// A few dull pieces of the reflector are left.
			ALBEDO += 0.012 * cf_shard.x * cf_shard.x + 0.12 * step(0.6, cf_shard.x) * float(!cf_is_crack);
			ROUGHNESS = 0.45;
			SPECULAR = 0.15;
		} else if (cf_is_crack) {
			ALBEDO = vec3(0.2);
		} else if (cf_shard.x < 0.8) {
			discard;
		}
	}
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// That renderer takes colours in sRGB.
	ALBEDO = pow(ALBEDO, vec3(1.0 / 2.2));
#endif
}

// Crushform's Glass: cracks the panes that the deformer has found, and takes broken ones away.
// Include it after Deform.
//
//     void fragment() { ... CF_DEFORM_FRAGMENT CF_GLASS_FRAGMENT CF_GLASS_ALPHA }
//
// Leave CF_GLASS_ALPHA out for opaque glass, whose holes are then black. After CF_GLASS_FRAGMENT,
// `cf_glass` is a CFGlass.

group_uniforms cf_set_by_the_deformer;
// CF_PANE_ROWS for each pane: its middle and half its depth; one axis and its damage; the other
// and its width; where its cracks start, a seed, and 1 if it is laminated; and its outline, two
// corners to a row.
#ifdef CF_SMALL
uniform vec4 cf_panes[100];
#else
uniform vec4 cf_panes[400];
#endif
group_uniforms;

const int CF_PANE_ROWS = 10;
// The width of a crack's bright face, in metres.
const float CF_CRACK_WIDTH = 0.003;
// Across one of the crumbs that crazed glass falls into, in metres.
const float CF_CRUMB = 0.015;
const vec3 CF_CRACK_COLOR = vec3(0.56, 0.66, 0.65);

struct CFGlass {
	// The share of the pixel that cracks have turned white.
	float frost;
	// 1 where the glass has fallen out.
	float gone;
	// In view space. Each shard lies at its own angle.
	vec3 normal;
};

// The share of a pixel that a line covers, `cf_off` from its middle. Where lines `cf_gap` apart are
// too close to tell apart, it is their mean, so that none shimmers.
float cf_crack(float cf_off, float cf_width, float cf_gap, float cf_pixel) {
	float cf_spread = max(cf_width, cf_pixel * 1.1);
	float cf_line = max(1.0 - abs(cf_off) / cf_spread, 0.0) * cf_width / cf_spread;
	return mix(cf_line, min(cf_width / cf_gap, 1.0), smoothstep(0.2, 0.55, cf_pixel / cf_gap));
}

// A line of straight pieces from -1 to 1, with a kink at each whole `cf_at`.
float cf_kinked(float cf_at, float cf_line, float cf_seed) {
	vec3 cf_knot = vec3(floor(cf_at), cf_line, cf_seed);
	return mix(cf_random(cf_knot).x, cf_random(cf_knot + vec3(1.0, 0.0, 0.0)).x, fract(cf_at));
}

// Three values from -1 to 1 for the crumb at a point, and last the distance to its edge.
vec4 cf_crumb(vec2 cf_at, float cf_seed, out vec2 cf_middle) {
	vec2 cf_first = floor(cf_at - 0.5);
	vec2 cf_gaps = vec2(9.0);
	vec2 cf_second = vec2(0.0);
	vec3 cf_own = vec3(0.0);
	cf_middle = vec2(0.0);
	for (int cf_i = 0; cf_i < 4; cf_i++) {
		vec2 cf_cell = cf_first + vec2(ivec2(cf_i & 1, cf_i >> 1));
		vec3 cf_drawn = cf_random(vec3(cf_cell, cf_seed));
		vec2 cf_site = cf_cell + 0.5 + cf_drawn.xy * 0.42;
		float cf_gap = dot(cf_site - cf_at, cf_site - cf_at);
		if (cf_gap < cf_gaps.x) {
			cf_gaps = vec2(cf_gap, cf_gaps.x);
			cf_second = cf_middle;
			cf_middle = cf_site;
			cf_own = cf_drawn;
		} else if (cf_gap < cf_gaps.y) {
			cf_gaps.y = cf_gap;
			cf_second = cf_site;
		}
	}
	return vec4(cf_own, (cf_gaps.y - cf_gaps.x) / (2.0 * distance(cf_middle, cf_second)));
}

// One family of cracks that run out from the origin.
struct CFSpokes {
	float frost;
	// The numbers of the two that the point lies between, and how far it is from one to the other.
	vec2 sides;
	float between;
};

// Each runs over about the radii `cf_span`, and a few run on to the frame.
CFSpokes cf_spokes(float cf_count, float cf_angle, float cf_radius, vec2 cf_span, float cf_seed, float cf_pixel) {
	float cf_turn = cf_angle * cf_count;
	float cf_gap = cf_radius * TAU / cf_count;
	float cf_level = log(cf_radius + 0.03) * 4.0;
	CFSpokes cf_found = CFSpokes(0.0, vec2(0.0), 0.0);
	vec2 cf_offs = vec2(0.0);
	float cf_slot = floor(cf_turn);
	// The spoke of the point's own slot, and then its neighbour on the point's side.
	for (int cf_i = 0; cf_i < 2; cf_i++) {
		float cf_spoke = floor(mod(cf_slot + 0.5, cf_count));
		vec3 cf_own = cf_random(vec3(cf_spoke, 1.0, cf_seed)) * 0.5 + 0.5;
		float cf_off = cf_turn - cf_slot - 0.17 - cf_own.x * 0.66 - cf_kinked(cf_level + cf_own.y * 7.0, cf_spoke, cf_seed) * 0.15;
		float cf_left = 1.0 - cf_radius / (cf_span.y * (0.35 + cf_own.y * 0.65 + step(0.6, cf_own.z) * 1.8));
		// A crack's face twists as it runs, so it catches the light in stretches.
		float cf_glint = 0.8 + 0.55 * cf_kinked(cf_radius * 17.0, cf_spoke, cf_seed + 3.0);
		float cf_width = CF_CRACK_WIDTH * cf_glint * sqrt(max(cf_left, 0.0)) * step(cf_span.x * (0.4 + cf_own.z), cf_radius);
		cf_found.frost += cf_crack(cf_off * cf_gap, cf_width + 1e-7, cf_gap * 2.0, cf_pixel);
		cf_found.sides = vec2(cf_found.sides.y, cf_spoke);
		cf_offs = vec2(cf_offs.y, cf_off);
		cf_slot += cf_off < 0.0 ? -1.0 : 1.0;
	}
	cf_found.between = cf_offs.x / (cf_offs.x - cf_offs.y);
	if (cf_offs.x < 0.0) {
		cf_found.sides = cf_found.sides.yx;
		cf_found.between = 1.0 - cf_found.between;
	}
	return cf_found;
}

// The cracks that join those spokes, `cf_count` to each factor of e in the radius. They run nearly
// straight, and thin out towards `cf_reach`. Gives the tilt of the shard in XY, and the frost in Z.
vec3 cf_rings(CFSpokes cf_on, float cf_count, float cf_radius, float cf_reach, float cf_seed, float cf_pixel) {
	float cf_level = log(cf_radius + 0.03) * cf_count;
	float cf_ring = floor(cf_level);
	float cf_gap = (cf_radius + 0.03) / cf_count;
	vec3 cf_own = cf_random(vec3(cf_ring, cf_on.sides.x, cf_seed + 5.0));
	float cf_end = cf_random(vec3(cf_ring, cf_on.sides.y, cf_seed + 5.0)).y;
	float cf_off = cf_level - cf_ring - 0.5 - mix(cf_own.y, cf_end, cf_on.between) * 0.3 - cf_own.z * 0.12;
	float cf_chance = clamp(1.2 - 1.2 * exp((cf_ring + 0.5) / cf_count) / cf_reach, 0.0, 0.92);
	float cf_far = smoothstep(0.2, 0.55, cf_pixel / cf_gap);
	float cf_shown = mix(step(cf_own.x * 0.5 + 0.5, cf_chance), cf_chance, cf_far);
	float cf_width = CF_CRACK_WIDTH * (0.7 + 0.35 * mix(cf_own.z, cf_end, cf_on.between));
	vec3 cf_shard = cf_random(vec3(cf_ring + step(0.0, cf_off), cf_on.sides.x, cf_seed + 9.0));
	float cf_loose = (1.0 - smoothstep(0.3, 0.9, cf_radius / cf_reach)) * (1.0 - cf_far);
	return vec3(cf_shard.xy * cf_loose * 0.05, cf_shown * cf_crack(cf_off * cf_gap, cf_width, cf_gap, cf_pixel) + max(cf_shard.z, 0.0) * cf_loose * 0.02);
}

// A spider's web about the origin: long bold cracks, and a finer web that fills in as it worsens.
vec3 cf_web(vec2 cf_at, float cf_damage, float cf_width, float cf_seed, float cf_pixel) {
	float cf_angle = atan(cf_at.y, cf_at.x + 1e-7) / TAU + 0.5;
	float cf_radius = length(cf_at) + 1e-5;
	// No web is round.
	float cf_lobes = 1.0 + 0.2 * sin(cf_angle * TAU * 2.0 + cf_seed) + 0.12 * sin(cf_angle * TAU * 3.0 + cf_seed * 2.0);
	vec3 cf_sum = vec3(0.0);
	for (int cf_i = 0; cf_i < 2; cf_i++) {
		bool cf_is_fine = cf_i == 1;
		float cf_reach = cf_width * cf_lobes * (cf_is_fine ? 0.05 + 0.85 * cf_damage * cf_damage : 0.2 + 1.0 * cf_damage);
		float cf_own_seed = cf_seed + float(cf_i) * 20.0;
		CFSpokes cf_on = cf_spokes(cf_is_fine ? 41.0 : 17.0, cf_angle, cf_radius, vec2(cf_is_fine ? 0.07 : 0.0, cf_reach * (cf_is_fine ? 0.75 : 1.0)), cf_own_seed, cf_pixel);
		vec3 cf_one = cf_rings(cf_on, cf_is_fine ? 8.0 : 3.4, cf_radius, cf_reach * 0.9, cf_own_seed, cf_pixel);
		cf_one.z += cf_on.frost;
		cf_sum += cf_one * (cf_is_fine ? 0.6 : 1.0);
	}
	return cf_sum;
}

// How far inside a pane's outline a point is, in Z, and the way in from the nearest edge.
vec3 cf_inside(int cf_row, vec2 cf_flat) {
	vec3 cf_nearest = vec3(0.0, 0.0, 1e6);
	vec2 cf_from = cf_panes[cf_row + CF_PANE_ROWS - 1].zw;
	for (int cf_i = 0; cf_i < 12; cf_i++) {
		vec4 cf_pair = cf_panes[cf_row + 4 + (cf_i >> 1)];
		vec2 cf_to = (cf_i & 1) == 0 ? cf_pair.xy : cf_pair.zw;
		vec2 cf_in = vec2(cf_from.y - cf_to.y, cf_to.x - cf_from.x);
		float cf_length = length(cf_in);
		float cf_gap = dot(cf_flat - cf_from, cf_in) / max(cf_length, 1e-6);
		if (cf_length > 1e-6 && cf_gap < cf_nearest.z) {
			cf_nearest = vec3(cf_in / cf_length, cf_gap);
		}
		cf_from = cf_to;
	}
	return cf_nearest;
}

CFGlass cf_glass_fragment(CFSurface cf_s) {
	CFGlass cf_g = CFGlass(0.0, 0.0, cf_s.normal);
	// The point belongs to the pane whose slab it lies in, or to the flatter of two.
	int cf_row = -1;
	float cf_best = 0.06;
	vec2 cf_flat = vec2(0.0);
	vec3 cf_edge = vec3(0.0);
	CFSlot cf_slot = cf_slot_at(cf_s.slot);
	int cf_end = cf_s.slot < 0 ? 0 : (cf_slot.first_pane + cf_slot.pane_count) * CF_PANE_ROWS;
	for (int cf_i = cf_slot.first_pane * CF_PANE_ROWS; cf_i < cf_end; cf_i += CF_PANE_ROWS) {
		vec3 cf_offset = cf_s.rest - cf_panes[cf_i].xyz;
		vec3 cf_across = cf_panes[cf_i + 1].xyz;
		vec3 cf_up = cf_panes[cf_i + 2].xyz;
		float cf_above = max(abs(dot(cf_offset, cross(cf_across, cf_up))) - cf_panes[cf_i].w, 0.0);
		if (cf_above < cf_best) {
			vec2 cf_on = vec2(dot(cf_offset, cf_across), dot(cf_offset, cf_up));
			vec3 cf_in = cf_inside(cf_i, cf_on);
			float cf_off = max(cf_above, -cf_in.z) + min(cf_panes[cf_i].w, 0.4) * 0.05;
			if (cf_off < cf_best) {
				cf_best = cf_off;
				cf_row = cf_i;
				cf_flat = cf_on;
				cf_edge = cf_in;
			}
		}
	}
	float cf_damage = cf_row < 0 ? 0.0 : cf_panes[max(cf_row, 0) + 1].w;
	if (cf_damage <= 0.0) {
		return cf_g;
	}
	float cf_width = cf_panes[cf_row + 2].w;
	float cf_seed = cf_panes[cf_row + 3].z;
	vec2 cf_at = cf_flat - cf_panes[cf_row + 3].xy;
	float cf_pixel = cf_s.pixel;

	vec2 cf_middle;
	vec4 cf_bit = cf_crumb(cf_flat / CF_CRUMB, cf_seed, cf_middle);
	float cf_near = 1.0 - smoothstep(0.2, 0.55, cf_pixel / CF_CRUMB);
	// From here on, a crumb is judged by its middle, so that it stays or goes whole.
	vec2 cf_step = (cf_middle * CF_CRUMB - cf_flat) * cf_near;
	float cf_crazed;
	vec3 cf_cracks = vec3(0.0);
	if (cf_damage < 1.0) {
		cf_cracks = cf_web(cf_at, cf_damage, cf_width, cf_seed, cf_pixel);
		float cf_out = length(cf_at + cf_step) / cf_width;
		// Before it falls, toughened glass crazes from edge to edge, and laminated glass in patches.
		float cf_late = smoothstep(0.45, 0.9, cf_damage);
		float cf_patches = cf_facets(vec3((cf_flat + cf_step) * (7.0 / cf_width), cf_seed), 0.001).value.x;
		float cf_reach = (0.02 + 0.3 * cf_damage * cf_damage + cf_late * mix(1.8, 0.3, cf_panes[cf_row + 3].w)) * (1.0 + cf_patches * 0.9);
		cf_crazed = 1.0 - smoothstep(0.3, 1.0, cf_out / cf_reach + cf_bit.z * 0.3 * cf_near);
		// At the very middle some crumbs are crushed to powder, and others are chipped out.
		float cf_crushed = 1.0 - smoothstep(0.0, 0.02 + 0.11 * cf_damage, cf_out * (1.0 + cf_patches));
		cf_cracks.z = mix(cf_cracks.z, 0.4 + 0.45 * cf_bit.x * cf_near, cf_crushed);
	} else {
		// Teeth of crumbs stay in the frame.
		vec3 cf_teeth = cf_facets(vec3((cf_flat + cf_step) * (3.2 / cf_width), cf_seed), 0.001).value;
		float cf_rim = cf_width * (0.035 + 0.3 * max(cf_teeth.x, -0.1) * abs(cf_teeth.x) + 0.05 * cf_teeth.y);
		cf_g.gone = step(cf_rim, cf_edge.z + dot(cf_edge.xy, cf_step));
		cf_crazed = 1.0;
		cf_cracks.z = 0.34 + cf_bit.z * 0.18 * cf_near;
	}
	float cf_crumbs = cf_crack(cf_bit.w * CF_CRUMB, CF_CRACK_WIDTH * 0.4, CF_CRUMB * 0.5, cf_pixel * 0.8);
	cf_g.frost = min(cf_cracks.z + cf_crazed * (cf_crumbs + 0.04 + 0.04 * cf_bit.y * cf_near), 1.0);
	vec2 cf_tilt = cf_cracks.xy + cf_bit.xy * cf_crazed * cf_near * 0.1;
	cf_g.normal = cf_tilted(cf_s.normal, cf_s.to_view * (cf_panes[cf_row + 1].xyz * cf_tilt.x + cf_panes[cf_row + 2].xyz * cf_tilt.y));
	return cf_g;
}

#define CF_GLASS_FRAGMENT \
	CFGlass cf_glass = cf_glass_fragment(cf_surface); \
	cf_surface.normal = cf_glass.normal; \
	NORMAL = cf_glass.normal; \
	ALBEDO = mix(ALBEDO, CF_CRACK_COLOR, cf_glass.frost) * (1.0 - cf_glass.gone); \
	ROUGHNESS = max(mix(ROUGHNESS, 0.45, cf_glass.frost * cf_glass.frost), cf_glass.gone); \
	METALLIC *= (1.0 - cf_glass.frost) * (1.0 - cf_glass.gone); \
	SPECULAR *= 1.0 - cf_glass.gone; \
	cf_surface.dirt *= 1.0 - cf_glass.gone;

#define CF_GLASS_ALPHA \
	if (cf_glass.gone > 0.5) { \
		discard; \
	} \
	ALPHA = mix(ALPHA, 1.0, cf_glass.frost);

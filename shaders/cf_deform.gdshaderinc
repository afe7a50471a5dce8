// Crushform's Deform: bends a mesh by its body's lattice, and folds the metal that is squeezed.
//
//     void vertex() { ... CF_DEFORM_VERTEX }
//     void fragment() { ... CF_DEFORM_FRAGMENT }
//
// Put each line last in its function. With a normal map or anisotropy, use
// CF_DEFORM_VERTEX_WITH_TANGENTS. After CF_DEFORM_FRAGMENT, `cf_surface` is a CFSurface.
//
// For a skinned mesh whose bones move, `#define CF_SKINNED` above the include.
//
// The deformer sets every uniform here. Lengths are metres in the body's space.

// How many varyings Deform may take. With fewer than it could use, the fragment stage works out
// the rest. With none, the mesh dents, but shows no creases, chips, cracks or dirt.
#ifndef CF_VARYINGS
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
#define CF_VARYINGS 4
#else
#define CF_VARYINGS 1
#endif
#endif

group_uniforms cf_set_by_the_deformer;
// The lattice's three layers, side by side.
uniform sampler3D cf_lattice : hint_default_transparent, filter_linear, repeat_disable;
// From a node's texel to the same node's in the next layer.
uniform vec3 cf_layer_step = vec3(0.0);
uniform vec3 cf_lattice_origin = vec3(0.0);
uniform vec3 cf_lattice_cell = vec3(1.0);
uniform vec3 cf_lattice_nodes = vec3(1.0);
uniform vec3 cf_skin_center = vec3(0.0);
uniform vec3 cf_skin_size = vec3(1.0);
uniform float cf_fold_amplitude = 0.0;
// How strongly folds crease the shading: 1 for sheet metal, 0 for glass.
uniform float cf_crease = 1.0;
// Meshes that share a material each have a slot in it. These four are the CFSlot of slot 0.
uniform mat4 cf_mesh_to_body = mat4(1.0);
uniform bool cf_rigid = false;
uniform vec3 cf_rigid_offset = vec3(0.0);
uniform int cf_pane_count = 0;
// Four rows for each further slot: three of its pose, and then its offset and its packed numbers.
uniform vec4 cf_slots[508];
uniform int cf_last_slot = 0;
// Wheels that share a mesh follow the slots, with three rows each: their box and their offset.
uniform int cf_wheel_count = 0;
#ifdef CF_SKINNED
// Three texels for each bone: how it has moved since it rested, as a 3 x 4 matrix less the identity.
uniform sampler2D cf_bones : hint_default_transparent, filter_nearest, repeat_disable;
#ifdef CF_UNTAGGED
uniform int cf_first_bone = 0;
#endif
#endif
group_uniforms;

// From one fold to the next, as a share of the body's mean size.
const float CF_FOLD_LENGTH = 0.1;
// The fold_amplitude at which folds have their natural steepness.
const float CF_NATURAL_FOLD = 0.03;

// Displacement in RGB, wear in A.
const float CF_DENT_LAYER = 0.0;
// The scratch lines' axis in RGB, their cover in A.
const float CF_SCRATCH_LAYER = 1.0;
const float CF_DIRT_LAYER = 2.0;
// CUSTOM3.x holds a mesh's slot divided by this, so that other code still reads almost 0 there.
const float CF_SLOT_SCALE = 16777216.0;
const int CF_BONES_A_ROW = 64;

#if CF_VARYINGS >= 1
// Where the point lies on the undamaged body, and its mesh's slot, plus a quarter if bones have turned it.
varying vec4 cf_rest_and_slot;
#endif
#if CF_VARYINGS >= 2
varying vec4 cf_strain;
#endif
#ifdef CF_SKINNED
#if CF_VARYINGS >= 4
// Two of the body's axes at rest, as the bones have turned them in the mesh's space.
varying vec3 cf_turned_x;
varying vec3 cf_turned_y;
#define CF_PASS_TURN \
	mat3 cf_turned = inverse(mat3(cf_vertex.to_body)); \
	cf_turned_x = cf_turned[0]; \
	cf_turned_y = cf_turned[1];
#endif
#endif

// What sets one mesh apart from the others that share its material.
struct CFSlot {
	// From the mesh's space to the undamaged body's.
	mat4 to_body;
	// A rigid mesh (a wheel) keeps its shape, and only moves by its offset in world space.
	bool rigid;
	vec3 offset;
	// Its panes in Glass's list: none while they are all whole.
	int first_pane;
	int pane_count;
};

struct CFVertex {
	// These four are in the mesh's space.
	vec3 position;
	vec3 normal;
	vec3 tangent;
	vec3 binormal;
	// Where the vertex lies on the undamaged body.
	vec3 rest;
	// How folded the metal is, 0 to 1: across each of the body's axes, and in no direction.
	vec4 strain;
	// From the mesh's space to the undamaged body's.
	mat4 to_body;
	int slot;
};

struct CFSurface {
	// In view space, creased.
	vec3 normal;
	// Where the point lies on the undamaged body.
	vec3 rest;
	// The share of the paint lost.
	float wear;
	// How far the point has moved.
	float depth;
	// The share of the paint that scratch lines cover.
	float scratch;
	// Dust, mud, snow and wet, each 0 to 1.
	vec4 dirt;
	// The uncreased normal, in the body's space.
	vec3 facing;
	// From 0 at the bottom of the body to 1 at its top.
	float height;
	// Turns a direction from the body's space to view space.
	mat3 to_view;
	// How crumpled the metal is, 0 to 1.
	float crumple;
	// How near a crease the point is. Over a panel it is normally spread, with a deviation of 1.
	float crease;
	// 1 at the bottom of a deep fold.
	float hollow;
	// The width of a pixel on the undamaged body.
	float pixel;
	int slot;
};

// Three random fields, and the gradient of each.
struct CFFacets {
	vec3 value;
	mat3 slope;
};

struct CFFolds {
	// From -1 to 1.
	float height;
	vec3 slope;
	// Nearness to a crease, normally spread with this variance.
	float crease;
	float variance;
};

CFSlot cf_slot_at(int cf_index) {
	if (cf_index <= 0) {
		return CFSlot(cf_mesh_to_body, cf_rigid, cf_rigid_offset, 0, cf_pane_count);
	}
	int cf_row = cf_index * 4 - 4;
	mat4 cf_rows = mat4(cf_slots[cf_row], cf_slots[cf_row + 1], cf_slots[cf_row + 2], vec4(0.0, 0.0, 0.0, 1.0));
	int cf_packed = int(cf_slots[cf_row + 3].w);
	return CFSlot(transpose(cf_rows), (cf_packed & 1) == 1, cf_slots[cf_row + 3].xyz, (cf_packed >> 1) & 255, cf_packed >> 9);
}

// That of the nearest wheel that shares a mesh, if the point is on it.
vec3 cf_wheel_offset_at(vec3 cf_point) {
	vec3 cf_offset = vec3(0.0);
	float cf_nearest = 0.1;
	for (int cf_i = 0; cf_i < cf_wheel_count; cf_i++) {
		int cf_row = cf_last_slot * 4 + cf_i * 3;
		vec3 cf_low = cf_slots[cf_row].xyz;
		vec3 cf_high = cf_slots[cf_row + 1].xyz;
		float cf_gap = distance(clamp(cf_point, cf_low, cf_high), cf_point) / max(cf_high.y - cf_low.y, 1e-6);
		if (cf_gap < cf_nearest) {
			cf_nearest = cf_gap;
			cf_offset = cf_slots[cf_row + 2].xyz;
		}
	}
	return cf_offset;
}

// A point's place in the lattice, in nodes. It stops short of the faces, past which lies another layer.
vec3 cf_node_at(vec3 cf_point) {
	return clamp((cf_point - cf_lattice_origin) / cf_lattice_cell, vec3(0.004), max(cf_lattice_nodes - 1.004, 0.004));
}

vec4 cf_read(float cf_layer, vec3 cf_node) {
	return textureLod(cf_lattice, (cf_node + 0.5 + cf_layer * cf_layer_step) / (cf_lattice_nodes + 2.0 * cf_layer_step), 0.0);
}

vec4 cf_sample(vec3 cf_point) {
	return cf_read(CF_DENT_LAYER, cf_node_at(cf_point));
}

// The normal of a surface once bumps with this gradient are laid on it.
vec3 cf_tilted(vec3 cf_normal, vec3 cf_slope) {
	return normalize(cf_normal - cf_slope + cf_normal * dot(cf_slope, cf_normal));
}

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

float cf_fold_length() {
	return CF_FOLD_LENGTH * pow(cf_skin_size.x * cf_skin_size.y * cf_skin_size.z, 1.0 / 3.0);
}

// Turns values spread evenly from -1 to 1 into normally spread ones.
vec3 cf_to_normal(vec3 cf_even) {
	vec3 cf_share = clamp(cf_even * 0.5 + 0.5, 0.001, 0.999);
	return 4.91 * (pow(cf_share, vec3(0.14)) - pow(1.0 - cf_share, vec3(0.14)));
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

// How a small step on the undamaged body lies on the dented one.
mat3 cf_stretch_at(vec3 cf_point) {
	vec3 cf_half = cf_lattice_cell * 0.5;
	vec3 cf_x = vec3(cf_half.x, 0.0, 0.0);
	vec3 cf_y = vec3(0.0, cf_half.y, 0.0);
	vec3 cf_z = vec3(0.0, 0.0, cf_half.z);
	return mat3(1.0) + mat3(
			(cf_sample(cf_point + cf_x).xyz - cf_sample(cf_point - cf_x).xyz) / cf_lattice_cell.x,
			(cf_sample(cf_point + cf_y).xyz - cf_sample(cf_point - cf_y).xyz) / cf_lattice_cell.y,
			(cf_sample(cf_point + cf_z).xyz - cf_sample(cf_point - cf_z).xyz) / cf_lattice_cell.z);
}

vec4 cf_strain_of(mat3 cf_stretch, float cf_depth) {
	vec3 cf_squeeze = 1.0 - vec3(cf_stretch[0].x, cf_stretch[1].y, cf_stretch[2].z);
	mat3 cf_change = cf_stretch - mat3(1.0);
	float cf_bent = length(vec3(length(cf_change[0]), length(cf_change[1]), length(cf_change[2])));
	// Metal that moved as one piece was still pressed against what hit it.
	float cf_pressed = smoothstep(0.2, 1.2, cf_depth / cf_fold_length());
	return vec4(smoothstep(vec3(0.04), vec3(0.3), cf_squeeze), max(smoothstep(0.04, 0.6, cf_bent), cf_pressed));
}

// Use this, not CFVertex's own constructor, whose arguments change when a field is added.
// `cf_tag` is CUSTOM3.x. A mesh that has its own use for that has a material with one slot.
CFVertex cf_vertex_of(vec3 cf_position, vec3 cf_normal, vec3 cf_tangent, vec3 cf_binormal, float cf_tag) {
	int cf_index = clamp(int(cf_tag * CF_SLOT_SCALE + 0.5), 0, cf_last_slot);
	return CFVertex(cf_position, cf_normal, cf_tangent, cf_binormal, vec3(0.0), vec4(0.0), cf_slot_at(cf_index).to_body, cf_index);
}

#ifdef CF_SKINNED
// Undoes what the bones have done to a vertex. Each of the eight pulls is twice a bone's number,
// plus its weight. The deformer writes them into the mesh if there is room, because Godot fills
// BONE_INDICES wrongly for eight bones, and WebGL refuses it for a mesh that has none.
mat4 cf_unskinned(vec4 cf_first_pulls, vec4 cf_last_pulls) {
	mat4 cf_rows = mat4(1.0);
	ivec2 cf_last = textureSize(cf_bones, 0) - ivec2(3, 1);
	for (int cf_i = 0; cf_i < 8; cf_i++) {
		float cf_pull = cf_i < 4 ? cf_first_pulls[cf_i & 3] : cf_last_pulls[cf_i & 3];
		int cf_bone = int(cf_pull * 0.5);
		float cf_weight = cf_pull - float(cf_bone * 2);
		// An attribute that the mesh lacks may read 1 in its last place, so bone 0 is none.
		if (cf_bone > 0 && cf_weight > 0.0) {
			ivec2 cf_at = min(ivec2((cf_bone - 1) % CF_BONES_A_ROW * 3, (cf_bone - 1) / CF_BONES_A_ROW), cf_last);
			cf_rows += cf_weight * mat4(texelFetch(cf_bones, cf_at, 0), texelFetch(cf_bones, cf_at + ivec2(1, 0), 0),
					texelFetch(cf_bones, cf_at + ivec2(2, 0), 0), vec4(0.0));
		}
	}
	// A bone may hide its vertices by a scale of zero.
	return abs(determinant(cf_rows)) < 1e-9 ? mat4(1.0) : inverse(transpose(cf_rows));
}

#ifdef CF_UNTAGGED
#define CF_PULLS (vec4(BONE_INDICES) + float(cf_first_bone + 1)) * 2.0 + BONE_WEIGHTS, vec4(0.0)
#else
#define CF_PULLS CUSTOM2, CUSTOM1
#endif
#define CF_FOLLOW_BONES cf_vertex.to_body = cf_vertex.to_body * cf_unskinned(CF_PULLS);
#else
#define CF_FOLLOW_BONES
#endif

// Dents a vertex. The folds depend on its position alone, so meshes that meet stay joined.
CFVertex cf_deform_vertex(CFVertex cf_v, mat4 cf_model) {
	cf_v.rest = (cf_v.to_body * vec4(cf_v.position, 1.0)).xyz;
	cf_v.strain = vec4(0.0);
	CFSlot cf_slot = cf_slot_at(cf_v.slot);
	if (cf_slot.rigid) {
		vec3 cf_offset = cf_slot.offset == vec3(0.0) ? cf_wheel_offset_at(cf_v.rest) : cf_slot.offset;
		cf_v.position += inverse(mat3(cf_model)) * cf_offset;
		return cf_v;
	}
	vec3 cf_moved = cf_sample(cf_v.rest).xyz;
	if (cf_moved == vec3(0.0)) {
		return cf_v;
	}
	mat3 cf_stretch = cf_stretch_at(cf_v.rest);
	cf_v.strain = cf_strain_of(cf_stretch, length(cf_moved));

	float cf_length = cf_fold_length();
	vec3 cf_place = (cf_v.rest - cf_skin_center) / cf_skin_size * 2.0;
	vec3 cf_outward = cf_place * abs(cf_place) + vec3(0.0, 0.25, 0.0);
	cf_outward /= max(length(cf_outward), 0.3);
	float cf_height = cf_folds((cf_v.rest + cf_moved * 0.7) / cf_length, cf_v.strain, 0.0).height;
	cf_moved += cf_outward * cf_height * min(cf_fold_amplitude, cf_length * 0.2);

	mat3 cf_to_body = mat3(cf_v.to_body);
	mat3 cf_to_mesh = inverse(cf_to_body);
	mat3 cf_bend = cf_to_mesh * cf_stretch * cf_to_body;
	mat3 cf_tilt = mat3(cross(cf_bend[1], cf_bend[2]), cross(cf_bend[2], cf_bend[0]), cross(cf_bend[0], cf_bend[1]));
	cf_v.position += cf_to_mesh * cf_moved;
	cf_v.normal = normalize(cf_tilt * cf_v.normal);
	cf_v.tangent = normalize(cf_bend * cf_v.tangent);
	vec3 cf_binormal = cross(cf_v.normal, cf_v.tangent);
	cf_v.binormal = cf_binormal * sign(dot(cf_binormal, cf_bend * cf_v.binormal));
	return cf_v;
}

// Unit axes along, across and out of the plane of two steps.
mat3 cf_axes_of(vec3 cf_first, vec3 cf_second) {
	vec3 cf_along = cf_first / max(length(cf_first), 1e-12);
	vec3 cf_out = cross(cf_along, cf_second);
	cf_out /= max(length(cf_out), 1e-12);
	return mat3(cf_along, cross(cf_out, cf_along), cf_out);
}

// Reads the damage at a fragment, and creases its normal. The first two are in view space.
CFSurface cf_deform_fragment(vec3 cf_position, vec3 cf_normal, mat4 cf_view, mat4 cf_model) {
#if CF_VARYINGS == 0
	return CFSurface(cf_normal, vec3(0.0), 0.0, 0.0, 0.0, vec4(0.0), cf_normal, 0.5, mat3(1.0), 0.0, 0.0, 0.0, 1.0, -1);
#else
	vec3 cf_rest = cf_rest_and_slot.xyz;
	int cf_index = clamp(int(cf_rest_and_slot.w + 0.5), 0, cf_last_slot);
	CFSlot cf_slot = cf_slot_at(cf_index);
	float cf_pixel = sqrt(length(dFdx(cf_rest)) * length(dFdy(cf_rest)));
	vec3 cf_node = cf_node_at(cf_rest);
	vec4 cf_texel = cf_slot.rigid ? vec4(0.0) : cf_read(CF_DENT_LAYER, cf_node);
	mat3 cf_to_view = mat3(cf_view) * mat3(cf_model) * inverse(mat3(cf_slot.to_body));
#ifdef CF_SKINNED
	float cf_handedness = sign(determinant(cf_to_view));
#if CF_VARYINGS >= 4
	cf_to_view = mat3(cf_view) * mat3(cf_model) * mat3(cf_turned_x, cf_turned_y, vec3(0.0));
	cf_to_view[2] = cross(cf_to_view[0], cf_to_view[1]) * cf_handedness;
#else
	// The bones' turn is what takes this triangle from the dented body to the view.
	vec3 cf_dented = cf_rest + cf_texel.xyz;
	mat3 cf_dented_axes = cf_axes_of(dFdx(cf_dented), dFdy(cf_dented));
	mat3 cf_seen_axes = cf_axes_of(dFdx(cf_position), dFdy(cf_position));
	cf_seen_axes[2] *= cf_handedness;
	if (cf_rest_and_slot.w > float(cf_index) + 0.01) {
		cf_to_view = cf_seen_axes * transpose(cf_dented_axes);
	}
#endif
#endif
	vec3 cf_facing = cf_normal * cf_to_view;
	CFSurface cf_s = CFSurface(cf_normal, cf_rest, cf_texel.w, length(cf_texel.xyz),
			cf_read(CF_SCRATCH_LAYER, cf_node).w, cf_read(CF_DIRT_LAYER, cf_node),
			cf_facing / max(length(cf_facing), 1e-12), (cf_rest.y - cf_skin_center.y) / cf_skin_size.y + 0.5, cf_to_view,
			0.0, 0.0, 0.0, cf_pixel, cf_index);
	float cf_boldness = cf_crease * min(cf_fold_amplitude / CF_NATURAL_FOLD, 2.0);
	float cf_blur = cf_pixel / cf_fold_length();
	float cf_near = 1.0 - smoothstep(0.08, 0.25, cf_blur);
	float cf_seen = 1.0 - smoothstep(0.25, 0.7, cf_blur);
#if CF_VARYINGS >= 2
	vec4 cf_amount = clamp(cf_strain, 0.0, 1.0);
#else
	vec4 cf_amount = vec4(0.0);
	if (cf_boldness * cf_s.depth * cf_seen > 0.0) {
		cf_amount = cf_strain_of(cf_stretch_at(cf_rest), cf_s.depth);
	}
#endif
	if (cf_boldness * cf_amount.w * cf_seen <= 0.0) {
		return cf_s;
	}
	// A panel that faces the squeeze does not fold across it.
	cf_amount.xyz *= 1.0 - smoothstep(vec3(0.85), vec3(0.99), abs(cf_s.facing));
	vec3 cf_at = (cf_rest + cf_texel.xyz * 0.7) / cf_fold_length();
	CFFolds cf_large = cf_folds(cf_at, cf_amount, cf_blur);
	// Small folds gather where the metal is most crushed, and are too fine to move vertices.
	CFFolds cf_small = CFFolds(0.0, vec3(0.0), 0.0, 0.0);
	if (cf_near > 0.0) {
		cf_small = cf_folds(cf_at * 2.37 + cf_large.height * 0.25 + 7.3, cf_amount * cf_amount * vec4(1.0, 1.0, 1.0, 0.6), cf_blur * 2.37);
	}

	vec3 cf_slope = cf_to_view * (cf_large.slope * 0.27 * cf_seen + cf_small.slope * 0.11 * cf_near) * cf_boldness;
	cf_s.normal = cf_tilted(cf_normal, cf_slope);
	cf_s.crumple = cf_amount.w * min(cf_boldness, 1.0) * cf_near;
	cf_s.crease = (cf_large.crease + cf_small.crease) * inversesqrt(cf_large.variance + cf_small.variance + 1e-6);
	cf_s.hollow = smoothstep(0.05, 1.0, -cf_large.height - cf_small.height * 0.4 * cf_near) * min(cf_boldness, 1.0) * cf_seen;
	return cf_s;
#endif
}

vec4 cf_pack_rest(CFVertex cf_v) {
	float cf_code = float(cf_v.slot);
#ifdef CF_SKINNED
	mat3 cf_rested = mat3(cf_slot_at(cf_v.slot).to_body);
	mat3 cf_change = mat3(cf_v.to_body) - cf_rested;
	cf_code += 0.25 * step(0.01 * length(cf_rested[0]), length(cf_change[0]) + length(cf_change[1]));
#endif
	return vec4(cf_v.rest, cf_code);
}

#ifndef CF_PASS_TURN
#define CF_PASS_TURN
#endif
// Hands `cf_vertex` on to the fragment stage.
#if CF_VARYINGS >= 2
#define CF_PASS_VERTEX \
	cf_rest_and_slot = cf_pack_rest(cf_vertex); \
	cf_strain = cf_vertex.strain; \
	CF_PASS_TURN
#elif CF_VARYINGS == 1
#define CF_PASS_VERTEX cf_rest_and_slot = cf_pack_rest(cf_vertex);
#else
#define CF_PASS_VERTEX
#endif

#define CF_DEFORM_VERTEX \
	CFVertex cf_vertex = cf_vertex_of(VERTEX, NORMAL, vec3(1.0), vec3(1.0), CUSTOM3.x); \
	CF_FOLLOW_BONES \
	cf_vertex = cf_deform_vertex(cf_vertex, MODEL_MATRIX); \
	VERTEX = cf_vertex.position; \
	NORMAL = cf_vertex.normal; \
	CF_PASS_VERTEX

#define CF_DEFORM_VERTEX_WITH_TANGENTS \
	CFVertex cf_vertex = cf_vertex_of(VERTEX, NORMAL, TANGENT, BINORMAL, CUSTOM3.x); \
	CF_FOLLOW_BONES \
	cf_vertex = cf_deform_vertex(cf_vertex, MODEL_MATRIX); \
	VERTEX = cf_vertex.position; \
	NORMAL = cf_vertex.normal; \
	TANGENT = cf_vertex.tangent; \
	BINORMAL = cf_vertex.binormal; \
	CF_PASS_VERTEX

#define CF_DEFORM_FRAGMENT \
	CFSurface cf_surface = cf_deform_fragment(VERTEX, NORMAL, VIEW_MATRIX, MODEL_MATRIX); \
	NORMAL = cf_surface.normal;

// Reads the body's lattice.

// Displacement in RGB, wear in A.
const float CF_DENT_LAYER = 0.0;
// The scratch lines' axis in RGB, their cover in A.
const float CF_SCRATCH_LAYER = 1.0;
const float CF_DIRT_LAYER = 2.0;
// The blocks of `cf_smooth_blocks`, along X and along Z.
const ivec2 CF_BLOCKS = ivec2(8, 16);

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

bool cf_is_smooth(vec3 cf_node) {
	ivec2 cf_block = min(ivec2(cf_node.xz * vec2(CF_BLOCKS) / max(cf_lattice_nodes.xz - 1.0, 1.0)), CF_BLOCKS - 1);
	int cf_bit = cf_block.x + cf_block.y * CF_BLOCKS.x;
	ivec2 cf_words = cf_bit < 64 ? cf_smooth_blocks.xy : cf_smooth_blocks.zw;
	return ((((cf_bit & 32) == 0 ? cf_words.x : cf_words.y) >> (cf_bit & 31)) & 1) == 1;
}

// As `cf_stretch_at`, in half the reads, where the metal is smooth. It has moved by `cf_moved` at the point.
mat3 cf_smooth_stretch_at(vec3 cf_point, vec3 cf_moved) {
	// Towards the middle, so that no read passes a face of the lattice.
	vec3 cf_step = cf_lattice_cell * (0.5 - step(cf_skin_center, cf_point));
	return mat3(1.0) + mat3(
			(cf_sample(cf_point + vec3(cf_step.x, 0.0, 0.0)).xyz - cf_moved) / cf_step.x,
			(cf_sample(cf_point + vec3(0.0, cf_step.y, 0.0)).xyz - cf_moved) / cf_step.y,
			(cf_sample(cf_point + vec3(0.0, 0.0, cf_step.z)).xyz - cf_moved) / cf_step.z);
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

// Moves, turns and wobbles damaged wheels, and takes away those that have gone.

group_uniforms cf_set_by_the_deformer;
// Wheels follow the slots in `cf_slots`, with four rows each: the low corner of the box and the wobble,
// the high corner and whether it has gone, the offset, and the turn. This many of the first share a mesh.
uniform int cf_wheel_count = 0;
// On debris, where a wheel is drawn as it was made.
uniform bool cf_is_debris = false;
group_uniforms;

// The place of the nearest wheel that shares a mesh, if the point is on it, or else 0.
int cf_wheel_at(vec3 cf_point) {
	int cf_place = 0;
	float cf_nearest = 0.1;
	for (int cf_i = 0; cf_i < cf_wheel_count; cf_i++) {
		vec3 cf_low = cf_slots[(cf_last_slot + cf_i) * 4].xyz;
		vec3 cf_high = cf_slots[(cf_last_slot + cf_i) * 4 + 1].xyz;
		float cf_gap = distance(clamp(cf_point, cf_low, cf_high), cf_point) / max(cf_high.y - cf_low.y, 1e-6);
		if (cf_gap < cf_nearest) {
			cf_nearest = cf_gap;
			cf_place = cf_i + 1;
		}
	}
	return cf_place;
}

// About an axis that is as long as the angle.
mat3 cf_rotation(vec3 cf_turn) {
	float cf_angle = length(cf_turn);
	vec3 cf_axis = cf_turn / max(cf_angle, 1e-9);
	mat3 cf_cross = mat3(vec3(0.0, cf_axis.z, -cf_axis.y), vec3(-cf_axis.z, 0.0, cf_axis.x), vec3(cf_axis.y, -cf_axis.x, 0.0));
	return mat3(1.0) + cf_cross * sin(cf_angle) + cf_cross * cf_cross * (1.0 - cos(cf_angle));
}

// What happens to a vertex of a rigid mesh, in that mesh's space. It is zero for one that has gone.
mat4 cf_wheel_motion(CFSlot cf_slot, vec3 cf_rest, mat4 cf_to_body, mat3 cf_to_world) {
	if (cf_is_debris) {
		return mat4(1.0);
	}
	int cf_place = cf_slot.wheel == 0 && cf_slot.offset == vec3(0.0) ? cf_wheel_at(cf_rest) : cf_slot.wheel;
	mat3 cf_turn = mat3(1.0);
	vec3 cf_shift = inverse(cf_to_world) * cf_slot.offset;
	if (cf_place > 0) {
		int cf_row = (cf_last_slot + cf_place - 1) * 4;
		if (cf_slots[cf_row + 1].w > 0.0) {
			return mat4(0.0);
		}
		mat4 cf_to_mesh = inverse(cf_to_body);
		mat3 cf_from_world = inverse(cf_to_world);
		vec3 cf_hub = (cf_to_mesh * vec4((cf_slots[cf_row].xyz + cf_slots[cf_row + 1].xyz) * 0.5, 1.0)).xyz;
		// The wobble is fixed to the mesh, so it goes round as the wheel spins.
		mat3 cf_wobble = mat3(cf_to_mesh) * cf_rotation(vec3(0.0, cf_slots[cf_row].w, 0.0)) * mat3(cf_to_body);
		cf_turn = cf_from_world * cf_rotation(cf_slots[cf_row + 3].xyz) * cf_to_world * cf_wobble;
		cf_shift = cf_from_world * cf_slots[cf_row + 2].xyz + cf_hub - cf_turn * cf_hub;
	}
	return mat4(vec4(cf_turn[0], 0.0), vec4(cf_turn[1], 0.0), vec4(cf_turn[2], 0.0), vec4(cf_shift, 1.0));
}

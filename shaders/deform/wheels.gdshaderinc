// Moves, turns and wobbles damaged wheels, and takes away those that have gone.

group_uniforms cf_set_by_the_deformer;
// Wheels follow the slots in `cf_slots`, with four rows each: the low corner of the box and the sine of the
// wobble, the high corner and whether it has gone, the offset, and the turn. This many of the first share a mesh.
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

struct CFWheel {
	// In the body's space.
	vec3 hub;
	// The cosine and the sine of its wobble.
	vec2 wobble;
	// Takes a direction of the wheel at rest to where its node has turned it in the world.
	mat3 to_world;
	// In world space. The turn is a quaternion.
	vec4 turn;
	vec3 offset;
	bool is_gone;
};

CFWheel cf_wheel_in(int cf_place, mat3 cf_to_world) {
	int cf_row = (cf_last_slot + cf_place - 1) * 4;
	vec4 cf_low = cf_slots[cf_row];
	vec4 cf_high = cf_slots[cf_row + 1];
	return CFWheel((cf_low.xyz + cf_high.xyz) * 0.5, vec2(sqrt(1.0 - cf_low.w * cf_low.w), cf_low.w), cf_to_world,
			cf_slots[cf_row + 3], cf_slots[cf_row + 2].xyz, cf_high.w > 0.0);
}

// From a direction of the wheel at rest to the world. The wobble is fixed to the mesh, so it goes
// round as the wheel spins.
vec3 cf_carry(CFWheel cf_w, vec3 cf_way) {
	cf_way.xz = cf_way.xz * cf_w.wobble.x + vec2(cf_way.z, -cf_way.x) * cf_w.wobble.y;
	cf_way = cf_w.to_world * cf_way;
	return cf_way + 2.0 * cross(cf_w.turn.xyz, cross(cf_w.turn.xyz, cf_way) + cf_w.turn.w * cf_way);
}

// Tells apart the meshes that share a material.

// CUSTOM3.x holds a mesh's slot divided by this, so that other code still reads almost 0 there.
const float CF_SLOT_SCALE = 16777216.0;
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

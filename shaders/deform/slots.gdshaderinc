// Tells apart the meshes that share a material.

// CUSTOM3.x holds a mesh's slot divided by this, so that other code still reads almost 0 there.
const float CF_SLOT_SCALE = 16777216.0;
// What sets one mesh apart from the others that share its material.
struct CFSlot {
	// From the mesh's space to the undamaged body's.
	mat4 to_body;
	// A rigid mesh (a wheel) keeps its shape, and moves by its offset in world space.
	bool rigid;
	vec3 offset;
	// Its panes in Glass's list: none while they are all whole.
	int first_pane;
	int pane_count;
	// Its place among the damaged wheels, counted from 1.
	int wheel;
};

CFSlot cf_slot_at(int cf_index) {
	if (cf_index <= 0) {
		return CFSlot(cf_mesh_to_body, cf_rigid, cf_rigid_offset, 0, cf_pane_count, cf_wheel);
	}
	int cf_row = cf_index * 4 - 4;
	mat4 cf_rows = mat4(cf_slots[cf_row], cf_slots[cf_row + 1], cf_slots[cf_row + 2], vec4(0.0, 0.0, 0.0, 1.0));
	int cf_packed = int(cf_slots[cf_row + 3].w);
	return CFSlot(transpose(cf_rows), (cf_packed & 1) == 1, cf_slots[cf_row + 3].xyz, (cf_packed >> 1) & 255, (cf_packed >> 9) & 127, cf_packed >> 16);
}

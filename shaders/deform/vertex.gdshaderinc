// Deform's vertex stage.

struct CFVertex {
	// These four are in the mesh's space.
	vec3 position;
	vec3 normal;
	vec3 tangent;
	vec3 binormal;
	// Where the vertex lies on the undamaged body.
	vec3 rest;
	// How much the panel has grown along each of the body's axes, as a share of its length, which is
	// below 0 where it is squeezed. Then how crumpled it is, 0 to 1.
	vec4 strain;
	// From the mesh's space to the undamaged body's.
	mat4 to_body;
	int slot;
	// Its row in `cf_parts`.
	int part;
};

// Use this, not CFVertex's own constructor, whose arguments change when a field is added.
// `cf_tag` is CUSTOM3.x. A mesh that has its own use for that has a material with one slot.
CFVertex cf_vertex_of(vec3 cf_position, vec3 cf_normal, vec3 cf_tangent, vec3 cf_binormal, float cf_tag) {
	int cf_code = int(cf_tag * CF_SLOT_SCALE + 0.5);
	int cf_index = min(cf_code & 127, cf_last_slot);
	return CFVertex(cf_position, cf_normal, cf_tangent, cf_binormal, vec3(0.0), vec4(0.0), cf_slot_at(cf_index).to_body, cf_index, clamp(cf_code >> 7, 0, 47));
}

// Moves a vertex of a mesh that keeps its shape.
CFVertex cf_move_rigidly(CFVertex cf_v, CFSlot cf_slot, mat3 cf_to_mesh, mat3 cf_to_world) {
	if (cf_is_debris) {
		return cf_v;
	}
	mat3 cf_from_world = inverse(cf_to_world);
	int cf_place = cf_slot.wheel == 0 && cf_slot.offset == vec3(0.0) ? cf_wheel_at(cf_v.rest) : cf_slot.wheel;
	if (cf_place == 0) {
		cf_v.position += cf_from_world * cf_slot.offset;
		return cf_v;
	}
	CFWheel cf_w = cf_wheel_in(cf_place, cf_to_world * cf_to_mesh);
	mat3 cf_to_body = mat3(cf_v.to_body);
	vec3 cf_arm = cf_v.rest - cf_w.hub;
	cf_v.position += cf_from_world * (cf_carry(cf_w, cf_arm) + cf_w.offset) - cf_to_mesh * cf_arm;
	cf_v.normal = normalize(cf_carry(cf_w, cf_v.normal * cf_to_mesh) * cf_to_world);
	cf_v.tangent = cf_from_world * cf_carry(cf_w, cf_to_body * cf_v.tangent);
	cf_v.binormal = cf_from_world * cf_carry(cf_w, cf_to_body * cf_v.binormal);
	if (cf_w.is_gone) {
		// Every vertex is the same, so that its triangles have no size even once an outline grows them.
		cf_v.position = vec3(0.0);
		cf_v.normal = vec3(0.0, 1.0, 0.0);
	}
	return cf_v;
}

// Dents a vertex. The folds depend on its position alone, so meshes that meet stay joined.
CFVertex cf_dent_vertex(CFVertex cf_v, mat4 cf_model) {
	cf_v.rest = (cf_v.to_body * vec4(cf_v.position, 1.0)).xyz;
	cf_v.strain = vec4(0.0);
	CFSlot cf_slot = cf_slot_at(cf_v.slot);
	mat3 cf_to_body = mat3(cf_v.to_body);
	mat3 cf_to_mesh = inverse(cf_to_body);
	if (cf_slot.rigid) {
		return cf_move_rigidly(cf_v, cf_slot, cf_to_mesh, mat3(cf_model));
	}
	vec3 cf_node = cf_node_at(cf_v.rest);
	vec3 cf_moved = cf_read(CF_DENT_LAYER, cf_node).xyz;
	if (cf_moved == vec3(0.0)) {
		return cf_v;
	}
	mat3 cf_stretch;
	if (cf_is_smooth(cf_node)) {
		// Only the normal needs this, so a shadow pass makes one read in all.
		cf_stretch = cf_smooth_stretch_at(cf_v.rest, cf_moved);
	} else {
		cf_stretch = cf_stretch_at(cf_v.rest);
		vec3 cf_facing = cf_v.normal * cf_to_mesh;
		cf_v.strain = cf_strain_of(cf_stretch, cf_facing / max(length(cf_facing), 1e-12));
		vec4 cf_amount = cf_folding(vec4(cf_growth(cf_stretch), cf_v.strain.w));
		if (cf_amount != vec4(0.0)) {
			float cf_length = cf_fold_length();
			vec3 cf_place = (cf_v.rest - cf_skin_center) / cf_skin_size * 2.0;
			vec3 cf_outward = cf_place * abs(cf_place) + vec3(0.0, 0.25, 0.0);
			cf_outward /= max(length(cf_outward), 0.3);
			float cf_height = cf_folds(cf_v.rest / cf_length, cf_amount, 0.0).height;
			cf_moved += cf_outward * cf_height * min(cf_fold_amplitude, cf_length * 0.1);
		}
	}

	mat3 cf_bend = cf_to_mesh * cf_stretch * cf_to_body;
	mat3 cf_tilt = mat3(cross(cf_bend[1], cf_bend[2]), cross(cf_bend[2], cf_bend[0]), cross(cf_bend[0], cf_bend[1]));
	cf_v.position += cf_to_mesh * cf_moved;
	cf_v.normal = normalize(cf_tilt * cf_v.normal);
	cf_v.tangent = normalize(cf_bend * cf_v.tangent);
	vec3 cf_binormal = cross(cf_v.normal, cf_v.tangent);
	cf_v.binormal = cf_binormal * sign(dot(cf_binormal, cf_bend * cf_v.binormal));
	return cf_v;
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

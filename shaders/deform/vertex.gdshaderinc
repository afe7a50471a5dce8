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

// Dents a vertex. The folds depend on its position alone, so meshes that meet stay joined.
CFVertex cf_dent_vertex(CFVertex cf_v, mat4 cf_model) {
	cf_v.rest = (cf_v.to_body * vec4(cf_v.position, 1.0)).xyz;
	cf_v.strain = vec4(0.0);
	CFSlot cf_slot = cf_slot_at(cf_v.slot);
	if (cf_slot.rigid) {
		mat4 cf_motion = cf_wheel_motion(cf_slot, cf_v.rest, cf_v.to_body, mat3(cf_model));
		cf_v.position = (cf_motion * vec4(cf_v.position, 1.0)).xyz;
		// Every vertex of a wheel that has gone is the same, so that an outline cannot grow it.
		mat3 cf_turn = cf_motion[3].w > 0.0 ? mat3(cf_motion) : mat3(1.0);
		cf_v.normal = cf_motion[3].w > 0.0 ? normalize(cf_v.normal * inverse(cf_turn)) : vec3(0.0, 1.0, 0.0);
		cf_v.tangent = cf_turn * cf_v.tangent;
		cf_v.binormal = cf_turn * cf_v.binormal;
		return cf_v;
	}
	vec3 cf_moved = cf_sample(cf_v.rest).xyz;
	if (cf_moved == vec3(0.0)) {
		return cf_v;
	}
	mat3 cf_stretch = cf_stretch_at(cf_v.rest);
	mat3 cf_to_body = mat3(cf_v.to_body);
	mat3 cf_to_mesh = inverse(cf_to_body);
	vec3 cf_facing = cf_v.normal * cf_to_mesh;
	cf_v.strain = cf_strain_of(cf_stretch, cf_facing / max(length(cf_facing), 1e-12));

	float cf_length = cf_fold_length();
	vec3 cf_place = (cf_v.rest - cf_skin_center) / cf_skin_size * 2.0;
	vec3 cf_outward = cf_place * abs(cf_place) + vec3(0.0, 0.25, 0.0);
	cf_outward /= max(length(cf_outward), 0.3);
	float cf_height = cf_folds(cf_v.rest / cf_length, cf_folding(vec4(cf_growth(cf_stretch), cf_v.strain.w)), 0.0).height;
	cf_moved += cf_outward * cf_height * min(cf_fold_amplitude, cf_length * 0.1);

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

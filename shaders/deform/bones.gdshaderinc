// Finds where a skinned vertex rested.

const int CF_BONES_A_ROW = 64;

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
#endif

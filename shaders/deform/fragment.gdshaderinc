// Deform's fragment stage.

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
	// How much the panel has grown along each of the body's axes, as a share of its length.
	vec3 growth;
	// 1 where the metal is dented, and 0 where a bend or a fold has only carried it along.
	float dented;
};

// The normal of a surface once bumps with this gradient are laid on it.
vec3 cf_tilted(vec3 cf_normal, vec3 cf_slope) {
	return normalize(cf_normal - cf_slope + cf_normal * dot(cf_slope, cf_normal));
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
	return CFSurface(cf_normal, vec3(0.0), 0.0, 0.0, 0.0, vec4(0.0), cf_normal, 0.5, mat3(1.0), 0.0, 0.0, 0.0, 1.0, -1, vec3(0.0), 0.0);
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
			0.0, 0.0, 0.0, cf_pixel, cf_index, vec3(0.0), 0.0);
	float cf_boldness = cf_crease * min(cf_fold_amplitude / CF_NATURAL_FOLD, 2.0);
	float cf_blur = cf_pixel / cf_fold_length();
	float cf_near = 1.0 - smoothstep(0.04, 0.12, cf_blur);
	float cf_seen = 1.0 - smoothstep(0.12, 0.35, cf_blur);
#if CF_VARYINGS >= 2
	vec4 cf_strained = cf_strain;
#else
	vec4 cf_strained = vec4(0.0);
	if (cf_crease * cf_seen > 0.0 && !cf_slot.rigid && !cf_is_smooth(cf_node)) {
		mat3 cf_stretch = cf_stretch_at(cf_rest);
		vec3 cf_rested = cf_s.facing * cf_stretch;
		cf_strained = cf_strain_of(cf_stretch, cf_rested / max(length(cf_rested), 1e-12));
	}
#endif
	cf_s.growth = cf_strained.xyz * cf_seen;
	// From too far off to see any strain, the wear tells.
	cf_s.dented = mix(smoothstep(0.0, 0.01, cf_s.wear), smoothstep(0.15, 0.5, cf_strained.w), cf_seen);
	vec4 cf_amount = cf_folding(cf_strained);
	if (cf_boldness * cf_seen <= 0.0 || cf_amount == vec4(0.0)) {
		return cf_s;
	}
	// Faint folds cross the buckles, and break them into facets.
	cf_amount.xyz = max(cf_amount.xyz, cf_amount.w * 0.3 * (1.0 - smoothstep(vec3(0.3), vec3(0.8), abs(cf_s.facing))) * vec3(1.0, 0.0, 1.0));
	vec3 cf_at = cf_rest / cf_fold_length();
	CFFolds cf_large = cf_folds(cf_at, cf_amount, cf_blur);
	// Small folds gather in the hollows of the most crushed metal, and are too fine to move vertices.
	CFFolds cf_small = CFFolds(0.0, vec3(0.0), 0.0, 0.0, 0.0);
	vec4 cf_crushed = smoothstep(vec4(0.6), vec4(1.0), cf_amount) * cf_near * (0.5 - 0.5 * cf_large.height);
	if (cf_crushed != vec4(0.0)) {
		cf_small = cf_folds(cf_at * 2.37 + cf_large.height * 0.15 + 7.3, cf_crushed, cf_blur * 2.37);
	}

	vec3 cf_slope = cf_to_view * (cf_large.slope * 0.19 * cf_seen + cf_small.slope * 0.1) * cf_boldness;
	cf_s.normal = cf_tilted(cf_normal, cf_slope);
	cf_s.crumple = smoothstep(0.0, 0.25, dot(cf_amount, vec4(1.0))) * min(cf_boldness, 1.0) * cf_near;
	cf_s.crease = (cf_large.crease + cf_small.crease) * inversesqrt(cf_large.variance + cf_small.variance + 1e-20);
	cf_s.hollow = min(cf_large.hollow * 0.6 + cf_small.hollow * 0.3, 1.0) * min(cf_boldness, 1.0) * cf_seen;
	return cf_s;
#endif
}

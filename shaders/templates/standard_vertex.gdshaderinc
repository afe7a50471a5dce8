// See standard_common.gdshaderinc.

void vertex() {
#if CF_VERTEX_COLOR_IS_SRGB && CURRENT_RENDERER != RENDERER_COMPATIBILITY
	COLOR.rgb = cf_srgb_to_linear(COLOR.rgb);
#endif
#if CF_USE_POINT_SIZE
	POINT_SIZE = point_size;
#endif
#if CF_LIT_PER_VERTEX && !CF_ORM
	ROUGHNESS = roughness;
#endif

	// Textures are laid out before the dent, so that they stay on the metal as it moves.
#if CF_UV1_WORLD_TRIPLANAR
	vec3 cf_uv1_source = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	mat3 cf_uv1_turn = MODEL_NORMAL_MATRIX;
#else
	vec3 cf_uv1_source = VERTEX;
	mat3 cf_uv1_turn = mat3(1.0);
#endif
#if CF_UV1_TRIPLANAR
	cf_uv1_point = cf_uv1_source * uv1_scale + uv1_offset;
	cf_uv1_weights = cf_triplanar_weights(cf_uv1_turn * NORMAL, uv1_triplanar_sharpness);
#else
	UV = UV * uv1_scale.xy + uv1_offset.xy;
#endif

#if CF_UV2_TRIPLANAR && CF_UV2_WORLD_TRIPLANAR
	cf_uv2_point = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz * uv2_scale + uv2_offset;
	cf_uv2_weights = cf_triplanar_weights(mat3(MODEL_MATRIX) * NORMAL, uv2_triplanar_sharpness);
#elif CF_UV2_TRIPLANAR
	cf_uv2_point = VERTEX * uv2_scale + uv2_offset;
	cf_uv2_weights = cf_triplanar_weights(NORMAL, uv2_triplanar_sharpness);
#elif CF_DETAIL_UV_LAYER
	// Godot scales UV2 only when the detail layer is set to it, whatever else reads it.
	UV2 = UV2 * uv2_scale.xy + uv2_offset.xy;
#endif

#if CF_NEEDS_TANGENTS && (CF_UV1_TRIPLANAR || CF_UV2_TRIPLANAR)
	vec3 cf_lean = abs(cf_uv1_turn * NORMAL);
	mat3 cf_uv1_unturn = inverse(cf_uv1_turn);
	TANGENT = cf_uv1_unturn * normalize(vec3(cf_lean.y + cf_lean.z, 0.0, -cf_lean.x));
	BINORMAL = cf_uv1_unturn * normalize(vec3(0.0, cf_lean.x + cf_lean.z, -cf_lean.y));
#endif

#if CF_GROW
	VERTEX += NORMAL * grow_amount;
#endif

#if CF_BILLBOARD_MODE || CF_FIXED_SIZE
	// The camera places these vertices, so the mesh keeps its shape and its origin rides the dent.
	vec3 cf_kept_vertex = VERTEX;
	vec3 cf_kept_normal = NORMAL;
	VERTEX = vec3(0.0);
	CF_DEFORM_VERTEX
	mat4 cf_placed = MODEL_MATRIX;
	cf_placed[3] = MODEL_MATRIX * vec4(VERTEX, 1.0);
	VERTEX = cf_kept_vertex;
	NORMAL = cf_kept_normal;

#if CF_BILLBOARD_MODE
	mat3 cf_axes = mat3(MAIN_CAM_INV_VIEW_MATRIX);
#if CF_UPRIGHT_BILLBOARD
	vec3 cf_up = vec3(0.0, 1.0, 0.0);
	cf_axes = mat3(normalize(cross(cf_up, cf_axes[2])), cf_up, normalize(cross(cf_axes[0], cf_up)));
#endif
	for (int cf_axis = 0; cf_axis < 3; cf_axis++) {
		float cf_length = billboard_keep_scale ? length(cf_placed[cf_axis].xyz) : 1.0;
		cf_placed[cf_axis] = vec4(cf_axes[cf_axis] * cf_length, 0.0);
	}
	MODELVIEW_NORMAL_MATRIX = mat3(VIEW_MATRIX * cf_placed);
#endif
	MODELVIEW_MATRIX = VIEW_MATRIX * cf_placed;

#if CF_FIXED_SIZE
	bool cf_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
	float cf_zoom = cf_orthogonal ? 1.0 / abs(PROJECTION_MATRIX[1][1]) : -MODELVIEW_MATRIX[3].z;
	MODELVIEW_MATRIX = MODELVIEW_MATRIX * mat4(mat3(cf_zoom));
#endif
#elif CF_NEEDS_TANGENTS
	CF_DEFORM_VERTEX_WITH_TANGENTS
#else
	CF_DEFORM_VERTEX
#endif

#if CF_USE_Z_CLIP_SCALE
	Z_CLIP_SCALE = z_clip_scale;
#endif
#if CF_USE_FOV_OVERRIDE
	if (!IN_SHADOW_PASS) {
		float cf_narrowing = 1.0 / abs(PROJECTION_MATRIX[1][1] * tan(radians(fov_override) / 2.0));
		PROJECTION_MATRIX[0][0] *= cf_narrowing;
		PROJECTION_MATRIX[1][1] *= cf_narrowing;
	}
#endif
}

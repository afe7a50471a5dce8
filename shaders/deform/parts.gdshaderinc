// Swings the parts that were found in a model, and takes away those that have gone.

group_uniforms cf_set_by_the_deformer;
// A row for the body, and one for each part: its hinge's place, and then its angle plus 8, 16 or 24
// for a hinge along X, Y or Z. The last is 0 for what is in place, and -1 for what has gone.
uniform vec4 cf_parts[48];
group_uniforms;

CFVertex cf_move_part(CFVertex cf_v) {
	vec4 cf_row = cf_parts[cf_v.part];
	if (cf_row.w < 0.0) {
		// Every vertex is the same, so that its triangles have no size even once an outline grows them.
		cf_v.position = vec3(0.0);
		cf_v.normal = vec3(0.0, 1.0, 0.0);
	} else if (cf_row.w > 0.0) {
		float cf_code = round(cf_row.w / 8.0);
		float cf_angle = cf_row.w - cf_code * 8.0;
		vec3 cf_axis = vec3(equal(vec3(cf_code), vec3(1.0, 2.0, 3.0)));
		mat3 cf_cross = mat3(vec3(0.0, cf_axis.z, -cf_axis.y), vec3(-cf_axis.z, 0.0, cf_axis.x), vec3(cf_axis.y, -cf_axis.x, 0.0));
		mat3 cf_turn = mat3(1.0) + cf_cross * sin(cf_angle) + cf_cross * cf_cross * (1.0 - cos(cf_angle));
		mat3 cf_to_mesh = inverse(mat3(cf_v.to_body));
		vec3 cf_arm = (cf_v.to_body * vec4(cf_v.position, 1.0)).xyz - cf_row.xyz;
		cf_v.position += cf_to_mesh * (cf_turn * cf_arm - cf_arm);
		cf_turn = cf_to_mesh * cf_turn * mat3(cf_v.to_body);
		cf_v.normal = normalize(cf_v.normal * inverse(cf_turn));
		cf_v.tangent = normalize(cf_turn * cf_v.tangent);
		cf_v.binormal = normalize(cf_turn * cf_v.binormal);
	}
	return cf_v;
}

// Dents a vertex, and then moves it with its part.
CFVertex cf_deform_vertex(CFVertex cf_v, mat4 cf_model) {
	return cf_move_part(cf_dent_vertex(cf_v, cf_model));
}

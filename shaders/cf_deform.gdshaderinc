// Crushform's Deform: bends a mesh by its body's lattice.
//
//     void vertex() { ... CF_DEFORM_VERTEX }
//     void fragment() { ... CF_DEFORM_FRAGMENT }
//
// Put each line last in its function. With a normal map or anisotropy, use
// CF_DEFORM_VERTEX_WITH_TANGENTS.

// The deformer sets these.
uniform sampler3D cf_lattice : hint_default_transparent, filter_linear, repeat_disable;
uniform vec3 cf_lattice_origin = vec3(0.0);
uniform vec3 cf_lattice_cell = vec3(1.0);
uniform vec3 cf_lattice_nodes = vec3(1.0);
uniform float cf_fold_amplitude = 0.0;
uniform mat4 cf_mesh_to_body = mat4(1.0);
// How strongly folds crease the shading: 1 for sheet metal, 0 for glass.
uniform float cf_crease = 1.0;
// A rigid mesh (a wheel) keeps its shape, and only moves by this offset in world space.
uniform bool cf_rigid = false;
uniform vec3 cf_rigid_offset = vec3(0.0);

varying vec3 cf_rest;

struct CFVertex {
	vec3 position;
	vec3 normal;
	vec3 tangent;
	vec3 binormal;
	vec3 rest;
};

struct CFSurface {
	vec3 normal;
	vec3 rest;
	float wear;
	float depth;
};

vec4 cf_sample(vec3 cf_point) {
	vec3 cf_node = (cf_point - cf_lattice_origin) / cf_lattice_cell;
	return textureLod(cf_lattice, (cf_node + 0.5) / cf_lattice_nodes, 0.0);
}

CFVertex cf_deform_vertex(CFVertex cf_v, mat4 cf_model) {
	cf_v.rest = (cf_mesh_to_body * vec4(cf_v.position, 1.0)).xyz;
	if (cf_rigid) {
		cf_v.position += inverse(mat3(cf_model)) * cf_rigid_offset;
	} else {
		cf_v.position += inverse(mat3(cf_mesh_to_body)) * cf_sample(cf_v.rest).xyz;
	}
	return cf_v;
}

CFSurface cf_deform_fragment(vec3 cf_normal) {
	vec4 cf_texel = cf_rigid ? vec4(0.0) : cf_sample(cf_rest);
	return CFSurface(cf_normal, cf_rest, cf_texel.w, length(cf_texel.xyz));
}

#define CF_DEFORM_VERTEX CFVertex cf_vertex = cf_deform_vertex(CFVertex(VERTEX, NORMAL, vec3(1.0), vec3(1.0), vec3(0.0)), MODEL_MATRIX); VERTEX = cf_vertex.position; NORMAL = cf_vertex.normal; cf_rest = cf_vertex.rest;
#define CF_DEFORM_VERTEX_WITH_TANGENTS CFVertex cf_vertex = cf_deform_vertex(CFVertex(VERTEX, NORMAL, TANGENT, BINORMAL, vec3(0.0)), MODEL_MATRIX); VERTEX = cf_vertex.position; NORMAL = cf_vertex.normal; TANGENT = cf_vertex.tangent; BINORMAL = cf_vertex.binormal; cf_rest = cf_vertex.rest;
#define CF_DEFORM_FRAGMENT CFSurface cf_surface = cf_deform_fragment(NORMAL); NORMAL = cf_surface.normal;

// What the deformer tells the shader.

group_uniforms cf_set_by_the_deformer;
// The lattice's three layers, side by side.
uniform sampler3D cf_lattice : hint_default_transparent, filter_linear, repeat_disable;
// From a node's texel to the same node's in the next layer.
uniform vec3 cf_layer_step = vec3(0.0);
uniform vec3 cf_lattice_origin = vec3(0.0);
uniform vec3 cf_lattice_cell = vec3(1.0);
uniform vec3 cf_lattice_nodes = vec3(1.0);
uniform vec3 cf_skin_center = vec3(0.0);
uniform vec3 cf_skin_size = vec3(1.0);
uniform float cf_fold_amplitude = 0.0;
// A bit for each upright block of the lattice that is known to have no fold.
uniform ivec4 cf_smooth_blocks = ivec4(0);
// How strongly folds crease the shading: 1 for sheet metal, 0 for glass.
uniform float cf_crease = 1.0;
// Meshes that share a material each have a slot in it. These five are the CFSlot of slot 0.
uniform mat4 cf_mesh_to_body = mat4(1.0);
uniform bool cf_rigid = false;
uniform vec3 cf_rigid_offset = vec3(0.0);
uniform int cf_pane_count = 0;
uniform int cf_wheel = 0;
// Four rows for each further slot: three of its pose, and then its offset and its packed numbers.
#ifdef CF_SMALL
uniform vec4 cf_slots[48];
#else
uniform vec4 cf_slots[508];
#endif
uniform int cf_last_slot = 0;
#ifdef CF_SKINNED
// Three texels for each bone: how it has moved since it rested, as a 3 x 4 matrix less the identity.
uniform sampler2D cf_bones : hint_default_transparent, filter_nearest, repeat_disable;
#ifdef CF_UNTAGGED
uniform int cf_first_bone = 0;
#endif
#endif
group_uniforms;

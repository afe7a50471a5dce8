// Crushform's Deform: bends a mesh by its body's lattice, and folds the metal that is squeezed.
//
//     void vertex() { ... CF_DEFORM_VERTEX }
//     void fragment() { ... CF_DEFORM_FRAGMENT }
//
// Put each line last in its function. With a normal map or anisotropy, use
// CF_DEFORM_VERTEX_WITH_TANGENTS. After CF_DEFORM_FRAGMENT, `cf_surface` is a CFSurface.
//
// For a skinned mesh whose bones move, `#define CF_SKINNED` above the include.
//
// This file has the macros, and the folder `deform` has the rest. Lengths are metres in the body's space.

// How many varyings Deform may take. With fewer than it could use, the fragment stage works out
// the rest. With none, the mesh dents, but shows no creases, chips, cracks or dirt.
#ifndef CF_VARYINGS
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
#define CF_VARYINGS 4
#else
#define CF_VARYINGS 1
#endif
#endif

#if CF_VARYINGS >= 1
// Where the point lies on the undamaged body, and its mesh's slot, plus a quarter if bones have turned it.
varying vec4 cf_rest_and_slot;
#endif
#if CF_VARYINGS >= 2
varying vec4 cf_strain;
#endif
#ifdef CF_SKINNED
#if CF_VARYINGS >= 4
// Two of the body's axes at rest, as the bones have turned them in the mesh's space.
varying vec3 cf_turned_x;
varying vec3 cf_turned_y;
#define CF_PASS_TURN \
	mat3 cf_turned = inverse(mat3(cf_vertex.to_body)); \
	cf_turned_x = cf_turned[0]; \
	cf_turned_y = cf_turned[1];
#endif
#endif

#include "deform/uniforms.gdshaderinc"
#include "deform/lattice.gdshaderinc"
#include "deform/slots.gdshaderinc"
#include "deform/wheels.gdshaderinc"
#include "deform/bones.gdshaderinc"
#include "deform/noise.gdshaderinc"
#include "deform/folds.gdshaderinc"
#include "deform/vertex.gdshaderinc"
#include "deform/parts.gdshaderinc"
#include "deform/fragment.gdshaderinc"

#ifdef CF_SKINNED
#ifdef CF_UNTAGGED
#define CF_PULLS (vec4(BONE_INDICES) + float(cf_first_bone + 1)) * 2.0 + BONE_WEIGHTS, vec4(0.0)
#else
#define CF_PULLS CUSTOM2, CUSTOM1
#endif
#define CF_FOLLOW_BONES cf_vertex.to_body = cf_vertex.to_body * cf_unskinned(CF_PULLS);
#else
#define CF_FOLLOW_BONES
#endif

#ifndef CF_PASS_TURN
#define CF_PASS_TURN
#endif
// Hands `cf_vertex` on to the fragment stage.
#if CF_VARYINGS >= 2
#define CF_PASS_VERTEX \
	cf_rest_and_slot = cf_pack_rest(cf_vertex); \
	cf_strain = cf_vertex.strain; \
	CF_PASS_TURN
#elif CF_VARYINGS == 1
#define CF_PASS_VERTEX cf_rest_and_slot = cf_pack_rest(cf_vertex);
#else
#define CF_PASS_VERTEX
#endif

#define CF_DEFORM_VERTEX \
	CFVertex cf_vertex = cf_vertex_of(VERTEX, NORMAL, vec3(1.0), vec3(1.0), CUSTOM3.x); \
	CF_FOLLOW_BONES \
	cf_vertex = cf_deform_vertex(cf_vertex, MODEL_MATRIX); \
	VERTEX = cf_vertex.position; \
	NORMAL = cf_vertex.normal; \
	CF_PASS_VERTEX

#define CF_DEFORM_VERTEX_WITH_TANGENTS \
	CFVertex cf_vertex = cf_vertex_of(VERTEX, NORMAL, TANGENT, BINORMAL, CUSTOM3.x); \
	CF_FOLLOW_BONES \
	cf_vertex = cf_deform_vertex(cf_vertex, MODEL_MATRIX); \
	VERTEX = cf_vertex.position; \
	NORMAL = cf_vertex.normal; \
	TANGENT = cf_vertex.tangent; \
	BINORMAL = cf_vertex.binormal; \
	CF_PASS_VERTEX

#define CF_DEFORM_FRAGMENT \
	CFSurface cf_surface = cf_deform_fragment(VERTEX, NORMAL, VIEW_MATRIX, MODEL_MATRIX); \
	NORMAL = cf_surface.normal;

// Crushform's Paint: chips the paint to primer and metal. Include it after Deform.
//
//     void fragment() { ... CF_DEFORM_FRAGMENT CF_PAINT_FRAGMENT }
//
// A shader that sets CLEARCOAT adds CF_PAINT_CLEARCOAT after those.

uniform float cf_paint_wear : hint_range(0.0, 1.0) = 1.0;

struct CFPaint {
	vec3 color;
	float roughness;
	float metallic;
	float clearcoat;
};

CFPaint cf_paint(CFPaint cf_base, CFSurface cf_surface) {
	cf_base.color = mix(cf_base.color, vec3(0.1, 0.105, 0.095), cf_surface.wear * cf_paint_wear);
	return cf_base;
}

#define CF_PAINT_FRAGMENT CFPaint cf_painted = cf_paint(CFPaint(ALBEDO, ROUGHNESS, METALLIC, 1.0), cf_surface); ALBEDO = cf_painted.color; ROUGHNESS = cf_painted.roughness; METALLIC = cf_painted.metallic;
#define CF_PAINT_CLEARCOAT CLEARCOAT *= cf_painted.clearcoat;

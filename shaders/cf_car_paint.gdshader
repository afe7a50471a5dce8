// Car paint that dents, chips and gets dirty: metallic flakes in a colour, under a clearcoat.
shader_type spatial;
// A bent panel shows its back.
render_mode cull_disabled;

#include "cf_deform.gdshaderinc"
#include "cf_paint.gdshaderinc"

uniform vec3 color : source_color = vec3(0.62, 0.07, 0.06);
// Multiplies the colour.
uniform sampler2D livery : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform float metallic : hint_range(0.0, 1.0) = 0.6;
uniform float roughness : hint_range(0.0, 1.0) = 0.3;

group_uniforms flakes;
uniform float flake_strength : hint_range(0.0, 1.0) = 0.4;
// In metres.
uniform float flake_size : hint_range(0.0005, 0.01, 0.0001) = 0.0015;

group_uniforms clearcoat;
uniform float clearcoat : hint_range(0.0, 1.0) = 1.0;
uniform float clearcoat_roughness : hint_range(0.0, 1.0) = 0.08;

void vertex() {
	CF_DEFORM_VERTEX
}

void fragment() {
	ALBEDO = color * texture(livery, UV).rgb;
	METALLIC = metallic;
	ROUGHNESS = roughness;
	CLEARCOAT = clearcoat;
	CLEARCOAT_ROUGHNESS = clearcoat_roughness;
	CF_DEFORM_FRAGMENT
	CF_PAINT_FRAGMENT
	CF_PAINT_CLEARCOAT

	// Flakes go with the paint, and fade once they are smaller than a pixel, so that none shimmers.
	float size = max(flake_size, 0.0001);
	float shown = flake_strength * cf_painted.clearcoat * (1.0 - smoothstep(0.7, 2.0, cf_surface.pixel / size));
	vec3 flake = cf_random(floor(cf_surface.rest / size)) * shown;
	NORMAL = cf_tilted(NORMAL, cf_surface.to_view * flake * 0.15);
	ALBEDO *= 1.0 + flake.x * 0.3;
}

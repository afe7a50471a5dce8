// Dust, mud, snow or water lying on the road, with a ragged edge and ruts along Z.
shader_type spatial;

#include "car_shade.gdshaderinc"

uniform sampler2D noise : repeat_enable, filter_linear_mipmap_anisotropic;
uniform int kind : hint_enum("Dust", "Mud", "Snow", "Wet");
uniform vec2 half_size;
uniform vec3 dust : source_color = vec3(0.52, 0.465, 0.385);
uniform vec3 mud : source_color = vec3(0.3, 0.24, 0.18);
uniform vec3 snow : source_color = vec3(0.78, 0.8, 0.84);
uniform vec3 water : source_color = vec3(0.13, 0.14, 0.15);

varying vec2 spot;
varying vec2 local;

// 1 in a tyre's track.
float rut(vec2 at) {
	float wander = texture(noise, at * vec2(0.004, 0.006)).r * 2.4;
	float across = abs(mod(at.x + wander, 1.55) - 0.775);
	return (1.0 - smoothstep(0.08, 0.24, across)) * smoothstep(0.35, 0.55, texture(noise, at * vec2(0.05, 0.008)).r);
}

// In metres, for the normal alone.
float height(vec2 at) {
	float lumps = texture(noise, at * 0.11).r;
	if (kind == 1) {
		return max(lumps * 0.3 - rut(at) * 0.05, 0.095);
	} else if (kind == 2) {
		return texture(noise, at * 0.04).r * 0.4 - rut(at) * 0.035;
	} else if (kind == 3) {
		return texture(noise, at * 0.15 + TIME * 0.01).r * 0.006;
	}
	return lumps * 0.07 - rut(at) * 0.01;
}

void vertex() {
	spot = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
	local = VERTEX.xz;
}

void fragment() {
	float blotches = texture(noise, spot * 0.045).r;
	float grit = texture(noise, spot * 1.3).r * 0.4 + texture(noise, mat2(vec2(3.1, 4.3), vec2(-4.3, 3.1)) * spot).r * 0.6;
	vec2 corner = abs(local) - half_size + 2.5;
	float inside = 2.5 - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
	inside -= texture(noise, spot * 0.07).r * 2.0;

	float here = height(spot);
	vec2 slope = (vec2(height(spot + vec2(0.04, 0.0)), height(spot + vec2(0.0, 0.04))) - here) / 0.04;
	float shade = mix(0.7, 1.3, blotches);
	vec3 colour;
	if (kind == 0) {
		colour = dust;
		shade *= mix(0.65, 1.35, grit) * (1.0 - 0.15 * rut(spot));
		ROUGHNESS = 1.0;
		SPECULAR = 0.1;
		ALPHA = smoothstep(0.0, 0.7, inside * (0.5 + grit));
	} else if (kind == 1) {
		float pool = 1.0 - smoothstep(0.095, 0.105, here);
		colour = mud;
		shade *= mix(0.45, 1.2, smoothstep(0.09, 0.2, here)) * mix(mix(0.6, 1.4, grit), 1.3, pool);
		ROUGHNESS = mix(0.7, 0.15, pool);
		SPECULAR = mix(0.2, 0.4, pool);
		ALPHA = smoothstep(0.0, 0.1, inside - grit * 0.5);
	} else if (kind == 2) {
		colour = snow;
		shade = mix(0.9, 1.1, grit) * (1.0 - 0.3 * rut(spot));
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
		// This renderer adds the sun after tonemapping, which would burn the drifts out.
		shade *= 0.45;
#endif
		ROUGHNESS = 0.8;
		SPECULAR = 0.2;
		ALPHA = smoothstep(0.0, 0.25, inside - grit * 0.6);
	} else {
		float deep = smoothstep(0.3, 0.4, inside);
		colour = water;
		ROUGHNESS = mix(0.7, 0.04, deep);
		SPECULAR = mix(0.1, 0.8, deep);
		ALPHA = smoothstep(0.0, 0.2, inside) * mix(0.5, 0.85, deep);
	}
	float open = open_sky(spot);
	ALBEDO = colour * as_albedo(shade * open);
	SPECULAR *= open;
	NORMAL = normalize(mat3(VIEW_MATRIX) * vec3(-slope.x, 1.0, -slope.y));
}

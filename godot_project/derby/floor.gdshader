// Packed dirt, churned by curving tyre tracks, with one muddy patch.
shader_type spatial;

#include "../stage/car_shade.gdshaderinc"

uniform sampler2D noise : repeat_enable, filter_linear_mipmap;
uniform vec2 mud_middle;
uniform float mud_radius = 4.0;
uniform vec3 dry : source_color = vec3(0.41, 0.355, 0.29);
uniform vec3 damp : source_color = vec3(0.25, 0.2, 0.16);

varying vec2 spot;

// 1 in a tyre's track. Pairs of them circle each of a few points, and come and go.
float tracks(vec2 at) {
	float deepest = 0.0;
	for (float i = 0.0; i < 6.0; i++) {
		vec2 middle = vec2(cos(i * 2.4), sin(i * 2.4)) * (6.0 + i * 3.5);
		float across = abs(abs(mod(distance(at, middle), 5.0 + i * 0.7) - 2.5) - 0.78);
		float pressed = smoothstep(0.42, 0.62, 0.5 + 0.2 * sin(at.x * 0.13 + i * 2.0) * sin(at.y * 0.11 + i * 5.0));
		deepest = max(deepest, pressed * (1.0 - smoothstep(0.06, 0.17, across)));
	}
	return deepest;
}

float height(vec2 at) {
	return texture(noise, at * 0.13).r * 0.12 + texture(noise, at * 0.7, -1.0).r * 0.035;
}

void vertex() {
	spot = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	float blotches = texture(noise, spot * 0.03).r;
	float grit = texture(noise, mat2(vec2(1.1, 1.5), vec2(-1.5, 1.1)) * spot, -1.5).r;
	float mud = smoothstep(1.5, -0.5, distance(spot, mud_middle) - mud_radius + (blotches - 0.5) * 6.0);
	float wetness = max(mud, smoothstep(0.45, 0.8, blotches) * 0.5 + tracks(spot) * grit * 0.6);
	vec2 slope = (vec2(height(spot + vec2(0.03, 0.0)), height(spot + vec2(0.0, 0.03))) - height(spot)) / 0.03;
	float open = open_sky(spot);
	ALBEDO = mix(dry, damp, wetness) * as_albedo(mix(0.65, 1.35, grit) * open);
	ROUGHNESS = mix(1.0, 0.55, mud);
	SPECULAR = mix(0.05, 0.25, mud) * open;
	NORMAL = normalize(mat3(VIEW_MATRIX) * vec3(-slope.x, 1.0, -slope.y));
}

// A square of asphalt with lane markings, in a field.
shader_type spatial;

uniform sampler2D noise : repeat_enable, filter_linear_mipmap_anisotropic;
uniform float asphalt_half_size = 90.0;
uniform vec3 asphalt : source_color = vec3(0.335, 0.332, 0.328);
uniform vec3 marking : source_color = vec3(0.85, 0.85, 0.8);
uniform vec3 grass : source_color = vec3(0.33, 0.35, 0.22);

uniform int car_count = 0;
// The middle of each car and its heading, both as (x, z).
uniform vec4 car_poses[16];
// Half its width, half its length, and how close it is to the ground, from 0 to 1.
uniform vec3 car_sizes[16];

varying vec2 spot;

// How much of this pixel lies within half_width of zero.
float band(float offset, float half_width, float pixel) {
	return clamp((half_width - abs(offset)) / pixel + 0.5, 0.0, min(1.0, 2.0 * half_width / pixel));
}

float open_sky(vec2 at) {
	float open = 1.0;
	for (int i = 0; i < car_count; i++) {
		vec2 offset = at - car_poses[i].xy;
		vec2 ahead = car_poses[i].zw;
		vec2 local = abs(vec2(dot(offset, vec2(ahead.y, -ahead.x)), dot(offset, ahead)));
		float outside = length(max(local - car_sizes[i].xy + vec2(0.6, 0.85), 0.0));
		open *= 1.0 - 0.93 * car_sizes[i].z * (1.0 - smoothstep(0.25, 0.95, outside));
	}
	return open;
}

void vertex() {
	spot = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 pixel = fwidth(spot) + 1e-5;
	float stains = texture(noise, spot * 0.035).r;
	float grit = texture(noise, spot * 2.9).r * 0.5 + texture(noise, mat2(vec2(3.1, 4.3), vec2(-4.3, 3.1)) * spot).r * 0.5;

	// Lanes 6 m wide run along Z, with solid and dashed lines by turns.
	float solid = band(mod(spot.x + 9.0, 12.0) - 6.0, 0.07, pixel.x);
	float dashed = band(mod(spot.x + 3.0, 12.0) - 6.0, 0.07, pixel.x);
	dashed *= band(mod(spot.y, 5.0) - 2.5, 1.25, pixel.y);
	vec3 road = mix(asphalt, marking, (solid + dashed) * smoothstep(0.15, 0.5, grit) * 0.85);

	float outside = smoothstep(-0.2, 0.2, max(abs(spot.x), abs(spot.y)) - asphalt_half_size);
	float shade = mix(0.78, 1.2, stains) * mix(0.5, 1.5, grit) * open_sky(spot);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer takes the albedo in sRGB.
	shade = pow(shade, 1.0 / 2.2);
#endif
	ALBEDO = mix(road, grass, outside) * shade;
	ROUGHNESS = 0.9;
	SPECULAR = 0.1;
}

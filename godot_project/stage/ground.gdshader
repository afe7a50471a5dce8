// A square of asphalt with lane markings, in a field.
shader_type spatial;

#include "car_shade.gdshaderinc"

uniform sampler2D noise : repeat_enable, filter_linear_mipmap_anisotropic;
uniform float asphalt_half_size = 90.0;
uniform vec3 asphalt : source_color = vec3(0.335, 0.332, 0.328);
uniform vec3 marking : source_color = vec3(0.85, 0.85, 0.8);
uniform vec3 grass : source_color = vec3(0.33, 0.35, 0.22);

varying vec2 spot;

// How much of this pixel lies within half_width of zero.
float band(float offset, float half_width, float pixel) {
	return clamp((half_width - abs(offset)) / pixel + 0.5, 0.0, min(1.0, 2.0 * half_width / pixel));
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
	ALBEDO = mix(road, grass, outside) * as_albedo(shade);
	ROUGHNESS = 0.9;
	SPECULAR = 0.1;
}

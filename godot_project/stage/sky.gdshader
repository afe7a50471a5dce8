// A fair-weather sky. Its clouds, bright horizon and dark hills give paint something to reflect.
shader_type sky;

uniform sampler2D noise : repeat_enable, filter_linear;
uniform vec3 zenith : source_color = vec3(0.2, 0.4, 0.74);
uniform vec3 horizon : source_color = vec3(0.85, 0.89, 0.94);
uniform vec3 hills : source_color = vec3(0.36, 0.44, 0.47);
uniform vec3 ground : source_color = vec3(0.3, 0.3, 0.3);

void sky() {
	float up = max(EYEDIR.y, 0.0);
	vec3 colour = mix(zenith, horizon, exp(-up * 5.5));

	vec2 overhead = EYEDIR.xz / (up + 0.18) * 0.13;
	float density = texture(noise, overhead).r;
	float cloud = smoothstep(0.5, 0.62, density) * smoothstep(0.01, 0.12, up);
	colour = mix(colour, vec3(mix(1.25, 0.85, smoothstep(0.6, 0.85, density))), cloud);

	float ridge = 0.004 + 0.05 * texture(noise, normalize(EYEDIR.xz + 1e-6) * 0.22).r;
	colour = mix(mix(hills, horizon, 0.2), colour, smoothstep(ridge - 0.001, ridge + 0.001, EYEDIR.y));
	COLOR = mix(ground, colour, smoothstep(-0.02, 0.0, EYEDIR.y));
}

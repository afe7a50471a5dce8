// A fair-weather sky. Its clouds, bright horizon and dark hills give paint something to reflect.
shader_type sky;

uniform sampler2D noise : repeat_enable, filter_linear;
uniform vec3 zenith : source_color = vec3(0.17, 0.35, 0.66);
uniform vec3 horizon : source_color = vec3(0.85, 0.89, 0.94);
uniform vec3 hills : source_color = vec3(0.47, 0.56, 0.66);
uniform vec3 trees : source_color = vec3(0.27, 0.32, 0.29);
uniform vec3 ground : source_color = vec3(0.3, 0.29, 0.28);

void sky() {
	float up = max(EYEDIR.y, 0.0);
	vec3 colour = mix(zenith, horizon, exp(-up * 5.5));

	vec2 overhead = EYEDIR.xz / (up + 0.18) * 0.13;
	float density = texture(noise, overhead).r;
	float cloud = smoothstep(0.5, 0.62, density) * smoothstep(0.01, 0.12, up);
	colour = mix(colour, vec3(mix(1.5, 0.85, smoothstep(0.6, 0.85, density))), cloud);

	vec2 bearing = normalize(EYEDIR.xz + 1e-6);
	float ridge = 0.055 * texture(noise, bearing * 0.3).r;
	colour = mix(hills, colour, smoothstep(-0.001, 0.001, EYEDIR.y - ridge));
	float treetops = 0.022 * texture(noise, bearing * 0.5).r + 0.008 * texture(noise, bearing * 5.0).r;
	vec3 leaves = trees * (0.6 + 0.8 * texture(noise, bearing * (7.0 + EYEDIR.y * 12.0)).r);
	colour = mix(leaves, colour, smoothstep(-0.001, 0.001, EYEDIR.y - treetops));
	COLOR = mix(ground, colour, smoothstep(-0.02, 0.0, EYEDIR.y));
}

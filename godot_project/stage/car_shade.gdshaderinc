// Where cars hide the sky from the ground. stage.gd sets the uniforms.
uniform int car_count = 0;
// The middle of each car and its heading, both as (x, z).
uniform vec4 car_poses[16];
// Half its width, half its length, and how close it is to the ground, from 0 to 1.
uniform vec3 car_sizes[16];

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

// A share of the light, as a factor of the albedo.
float as_albedo(float shade) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer takes the albedo in sRGB.
	return pow(shade, 1.0 / 2.2);
#else
	return shade;
#endif
}

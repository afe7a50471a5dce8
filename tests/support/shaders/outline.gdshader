// An outline of a constant width on the screen, for a next pass.
shader_type spatial;
render_mode unshaded, cull_front;

uniform vec3 ink : source_color = vec3(0.0);
uniform float pixels = 2.0;

void vertex() {
	vec4 clip = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	vec2 outward = (mat3(PROJECTION_MATRIX) * mat3(MODELVIEW_MATRIX) * NORMAL).xy;
	clip.xy += outward / max(length(outward), 0.001) / VIEWPORT_SIZE * clip.w * pixels * 2.0;
	POSITION = clip;
}

void fragment() {
	ALBEDO = ink;
}

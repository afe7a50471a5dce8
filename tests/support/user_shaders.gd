extends RefCounted
## Shaders as users write them, none of which calls Deform in the right place.

const Samples = preload("res://tests/support/material_samples.gd")
const TOON = preload("res://tests/support/shaders/toon.gdshader")
const OUTLINE = preload("res://tests/support/shaders/outline.gdshader")

const DEFORM = '#include "res://addons/crushform/shaders/cf_deform.gdshaderinc"\n'
const CODES = {
	empty = "",
	comments =
	(
		"// void vertex() {\r\n/* void fragment() { } */\r\n"
		+ "void fragment()\r\n{\r\n\tALBEDO = vec3(1e-1, .5, 1.); // }\r\n} // The end"
	),
	unshaded = "render_mode unshaded; void fragment() { ALBEDO = NORMAL * 0.5 + 0.5; }",
	varyings =
	"""varying vec3 local; varying vec3 world_normal; varying float glow;
	void vertex() { local = VERTEX; world_normal = MODEL_NORMAL_MATRIX * NORMAL; }
	void fragment() { glow = local.y; ALBEDO = abs(local) * 0.5 + world_normal * 0.2; }
	void light() { DIFFUSE_LIGHT += vec3(abs(glow)); }""",
	vertex_read_early =
	"""void vertex() {
		vec3 kept = VERTEX;
		mat4 to_world = MODEL_MATRIX;
		VERTEX = (inverse(to_world) * to_world * vec4(kept, 1.0)).xyz;
	}""",
	own_projection =
	"""void vertex() {
		vec4 seen = MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
		POSITION = PROJECTION_MATRIX * seen;
	}""",
	world_coordinates =
	"""render_mode world_vertex_coords; varying vec3 world;
	void vertex() { world = VERTEX; }
	void fragment() { ALBEDO = abs(world) * 0.5; NORMAL_MAP = vec3(0.7, 0.4, 1.0); }""",
	own_transform =
	"""render_mode skip_vertex_transform;
	void vertex() {
		VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
		NORMAL = MODELVIEW_NORMAL_MATRIX * NORMAL;
	}""",
	branches =
	"""#define STAGE(name) void name()
	#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	STAGE(vertex) { COLOR = vec4(1.0, 0.0, 0.0, 1.0);
	#elif CURRENT_RENDERER > RENDERER_MOBILE
	STAGE(vertex) { COLOR = vec4(0.0, 1.0, 0.0, 1.0);
	#else
	STAGE(vertex) { COLOR = vec4(0.0, 0.0, 1.0, 1.0);
	#endif
	}
	STAGE(fragment) { ALBEDO = COLOR.rgb; }""",
	name_clashes =
	"""#define normal 0.25
	#define color 0.5
	struct CFVertex { float position; };
	uniform vec3 cf_lattice = vec3(0.0);
	float cf_sample(float x) { return CFVertex(x).position; }
	void fragment() {
		float cf_surface = cf_sample(normal);
		ALBEDO = cf_lattice * color + cf_surface;
	}""",
	instance_uniform =
	"""instance uniform vec3 team : source_color = vec3(0.1, 0.3, 0.9);
	void fragment() { ALBEDO = team; }""",
	default_textures =
	"""uniform sampler2D decal : source_color; uniform sampler2D layers[2];
	void fragment() { ALBEDO = texture(decal, UV).rgb * texture(layers[1], UV).rgb; }""",
	# As Convert to ShaderMaterial writes a triplanar material with a normal map and a clearcoat.
	converted =
	"""render_mode blend_mix, depth_draw_opaque, cull_back, diffuse_burley, specular_schlick_ggx;
	uniform vec4 albedo : source_color;
	uniform sampler2D texture_albedo : source_color, filter_linear_mipmap, repeat_enable;
	uniform sampler2D texture_normal : hint_roughness_normal, filter_linear_mipmap, repeat_enable;
	uniform sampler2D texture_emission : source_color, hint_default_black;
	uniform float roughness : hint_range(0.0, 1.0) = 0.4;
	varying vec3 uv1_triplanar_pos;
	varying vec3 uv1_power_normal;
	void vertex() {
		vec3 normal = NORMAL;
		TANGENT = normalize(vec3(abs(normal.y) + abs(normal.z), 0.0, -abs(normal.x)));
		BINORMAL = normalize(vec3(0.0, abs(normal.x) + abs(normal.z), -abs(normal.y)));
		uv1_power_normal = pow(abs(NORMAL), vec3(2.0));
		uv1_triplanar_pos = VERTEX * 0.5;
		uv1_power_normal /= dot(uv1_power_normal, vec3(1.0));
		uv1_triplanar_pos *= vec3(1.0, -1.0, 1.0);
	}
	vec4 triplanar_texture(sampler2D map, vec3 weights, vec3 at) {
		vec4 sides = texture(map, at.xy) * weights.z + texture(map, at.zy) * weights.x;
		return sides + texture(map, at.xz) * weights.y;
	}
	void fragment() {
		ALBEDO = albedo.rgb * triplanar_texture(texture_albedo, uv1_power_normal, uv1_triplanar_pos).rgb;
		NORMAL_MAP = triplanar_texture(texture_normal, uv1_power_normal, uv1_triplanar_pos).rgb;
		EMISSION = texture(texture_emission, UV).rgb;
		ROUGHNESS = roughness;
		CLEARCOAT = 1.0;
	}""",
	odds_and_ends =
	"""render_mode diffuse_toon, specular_toon, vertex_lighting, cull_disabled;
	stencil_mode write, compare_always, 1;
	group_uniforms look.colors;
	/** A doc comment; with { signs. */
	uniform int style : hint_enum("Plain; {", "Striped // }") = 1;
	group_uniforms;
	const float STEPS[3] = { 0.2, 0.5, 9e-1 };
	struct Coat { vec3 color; float shine[2]; };
	varying flat int side;
	void tint(inout vec3 color, float by) { color *= by; }
	void vertex() { side = NORMAL.z > 0.0 ? 1 : 0; }
	void fragment() {
		float mix = 0.5;
		for (int i = 0; i < 3; i++) tint(ALBEDO, STEPS[i] + mix);
		switch (style + side) { case 2: ALBEDO.r = 1.0; break; default: break; }
	}""",
	included_only = DEFORM + "void fragment() { ALBEDO = vec3(0.8, 0.2, 0.2); }",
	misplaced_macro =
	"render_mode world_vertex_coords;\n" + DEFORM + "void vertex() { CF_DEFORM_VERTEX }",
}


## A new material of each kind, by name.
static func all():
	var materials = {toon = with_shader(TOON), visual = _visual()}
	for kind in CODES:
		materials[kind] = with_code(CODES[kind])
	materials.name_clashes.set_shader_parameter("cf_lattice", Vector3(1.0, 0.0, 0.5))
	materials.converted.set_shader_parameter("albedo", Color.ORANGE)
	materials.converted.set_shader_parameter("texture_albedo", Samples.texture(1))
	materials.converted.set_shader_parameter("texture_normal", Samples.texture(2))
	var shader = materials.default_textures.shader
	shader.set_default_texture_parameter("decal", Samples.texture(3))
	shader.set_default_texture_parameter("layers", Samples.texture(4), 1)
	return materials


static func with_code(code):
	var shader = Shader.new()
	shader.code = "shader_type spatial;\n" + code
	return with_shader(shader)


static func with_shader(shader):
	var material = ShaderMaterial.new()
	material.shader = shader
	return material


static func _visual():
	var shader = VisualShader.new()
	var node = VisualShaderNodeTexture.new()
	node.texture = Samples.texture(5)
	shader.add_node(VisualShader.TYPE_FRAGMENT, node, Vector2.ZERO, 2)
	shader.connect_nodes(VisualShader.TYPE_FRAGMENT, 2, 0, 0, 0)
	return with_shader(shader)

extends RefCounted
## Builds VisualShaders from Crushform's nodes, as the editor would.

const OUTPUT = 0
const DEFORM = 2
const PAINT = 3
## The ports of a spatial shader's fragment output.
const ALBEDO = 0
const METALLIC = 2
const ROUGHNESS = 3
const NORMAL = 8


## Red paint, with every node and the damage connected.
static func material(with_tangents = false):
	var shader = VisualShader.new()
	var vertex = VisualShaderNodeCrushformDeformVertex.new()
	vertex.set("properties", "0,1;" if with_tangents else "")
	shader.add_node(VisualShader.TYPE_VERTEX, vertex, Vector2.ZERO, DEFORM)
	for port in 4 if with_tangents else 2:
		shader.connect_nodes(VisualShader.TYPE_VERTEX, DEFORM, port, OUTPUT, port)

	var stage = VisualShader.TYPE_FRAGMENT
	var paint = VisualShaderNodeCrushformPaint.new()
	paint.set_input_port_default_value(0, Vector3.RIGHT)
	shader.add_node(
		stage, VisualShaderNodeCrushformDeformFragment.new(), Vector2(-500, 200), DEFORM
	)
	shader.add_node(stage, paint, Vector2(-150, 80), PAINT)
	for port in 5:
		shader.connect_nodes(stage, DEFORM, port, PAINT, port + 3)
	for link in [[0, ALBEDO], [1, ROUGHNESS], [2, METALLIC], [4, NORMAL]]:
		shader.connect_nodes(stage, PAINT, link[0], OUTPUT, link[1])
	var result = ShaderMaterial.new()
	result.shader = shader
	return result

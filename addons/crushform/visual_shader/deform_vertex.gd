@tool
@icon("../icons/crushform.svg")
class_name VisualShaderNodeCrushformDeformVertex
extends "res://addons/crushform/visual_shader/node.gd"
## A VisualShader node that moves each vertex with the dents.


func _get_name() -> String:
	return "CrushformDeformVertex"


func _get_description() -> String:
	return (
		"Dents the mesh. Connect position and normal to the output's Vertex and Normal."
		+ " With a normal map or anisotropy, choose With Tangents and connect those too."
	)


func _is_available(mode: Shader.Mode, type: VisualShader.Type) -> bool:
	return mode == Shader.MODE_SPATIAL and type == VisualShader.TYPE_VERTEX


func _get_property_count() -> int:
	return 1


func _get_property_name(_index: int) -> String:
	return ""


func _get_property_options(_index: int) -> PackedStringArray:
	return ["Without Tangents", "With Tangents"]


func _inputs() -> Dictionary[String, PortType]:
	var ports: Dictionary[String, PortType] = {
		"position": PORT_TYPE_VECTOR_3D, "normal": PORT_TYPE_VECTOR_3D
	}
	if _has_tangents():
		ports["tangent"] = PORT_TYPE_VECTOR_3D
		ports["binormal"] = PORT_TYPE_VECTOR_3D
	return ports


func _outputs() -> Dictionary[String, PortType]:
	return _inputs()


func _get_code(
	input_vars: Array[String],
	output_vars: Array[String],
	_mode: Shader.Mode,
	_type: VisualShader.Type
) -> String:
	var names: Array[String] = []
	names.assign(_inputs().keys())
	# Godot complains of a mesh without tangents if its shader so much as names them.
	var tangents := "TANGENT, BINORMAL" if _has_tangents() else "vec3(1.0), vec3(1.0)"
	return (
		"CFVertex cf_vertex = cf_vertex_of(VERTEX, NORMAL, %s, CUSTOM3.x);\n" % tangents
		+ _read("cf_vertex", names, input_vars)
		+ "CF_FOLLOW_BONES\n"
		+ "cf_vertex = cf_deform_vertex(cf_vertex, MODEL_MATRIX);\n"
		+ "CF_PASS_VERTEX\n"
		+ _write("cf_vertex", output_vars)
	)


func _has_tangents() -> bool:
	return get_option_index(0) == 1

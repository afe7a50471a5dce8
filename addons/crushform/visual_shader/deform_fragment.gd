@tool
@icon("../icons/crushform.svg")
class_name VisualShaderNodeCrushformDeformFragment
extends "res://addons/crushform/visual_shader/node.gd"
## A VisualShader node that adds creases to the normal, and reads the damage.


func _get_name() -> String:
	return "CrushformDeformFragment"


func _get_description() -> String:
	return (
		"Adds creases to the normal, and reads the damage. The dirt port holds dust, mud, snow"
		+ " and water. This node needs CrushformDeformVertex in the vertex stage."
	)


func _is_available(mode: Shader.Mode, type: VisualShader.Type) -> bool:
	return mode == Shader.MODE_SPATIAL and type == VisualShader.TYPE_FRAGMENT


func _inputs() -> Dictionary[String, PortType]:
	return {"normal": PORT_TYPE_VECTOR_3D}


func _outputs() -> Dictionary[String, PortType]:
	return {
		"normal": PORT_TYPE_VECTOR_3D,
		"wear": PORT_TYPE_SCALAR,
		"depth": PORT_TYPE_SCALAR,
		"scratch": PORT_TYPE_SCALAR,
		"dirt": PORT_TYPE_VECTOR_4D,
	}


func _get_code(
	input_vars: Array[String],
	output_vars: Array[String],
	_mode: Shader.Mode,
	_type: VisualShader.Type
) -> String:
	var normal := input_vars[0] if input_vars[0] else "NORMAL"
	return (
		(
			"CFSurface cf_surface = cf_deform_fragment(VERTEX, %s, VIEW_MATRIX, MODEL_MATRIX);\n"
			% normal
		)
		+ _write("cf_surface", output_vars)
	)

@tool
@icon("../icons/crushform.svg")
class_name VisualShaderNodeCrushformPaint
extends "res://addons/crushform/visual_shader/node.gd"
## A VisualShader node that draws chipped paint, scratches and dirt.

const PAINT := preload("../shaders/cf_paint.gdshaderinc")

const MATERIAL: Array[String] = ["color", "roughness", "metallic"]
const DAMAGE: Array[String] = ["normal", "wear", "depth", "scratch", "dirt"]
const STYLE: Array[String] = [
	"primer_color",
	"metal_color",
	"chip_tiling",
	"scratch_tiling",
	"dust_color",
	"mud_color",
	"snow_color",
	"dirt_strength",
	"built_in_look",
]


func _get_name() -> String:
	return "CrushformPaint"


func _get_description() -> String:
	return (
		"Scratches and chips the paint, and draws dirt. An input that is not connected uses"
		+ " the car's damage or its paint style."
		+ " This node needs CrushformDeformVertex in the vertex stage."
	)


func _is_available(mode: Shader.Mode, type: VisualShader.Type) -> bool:
	return mode == Shader.MODE_SPATIAL and type == VisualShader.TYPE_FRAGMENT


func _inputs() -> Dictionary[String, PortType]:
	return {
		"color": PORT_TYPE_VECTOR_3D,
		"roughness": PORT_TYPE_SCALAR,
		"metallic": PORT_TYPE_SCALAR,
		"normal": PORT_TYPE_VECTOR_3D,
		"wear": PORT_TYPE_SCALAR,
		"depth": PORT_TYPE_SCALAR,
		"scratch": PORT_TYPE_SCALAR,
		"dirt": PORT_TYPE_VECTOR_4D,
		"primer_color": PORT_TYPE_VECTOR_3D,
		"metal_color": PORT_TYPE_VECTOR_3D,
		"chip_tiling": PORT_TYPE_SCALAR,
		"scratch_tiling": PORT_TYPE_SCALAR,
		"dust_color": PORT_TYPE_VECTOR_3D,
		"mud_color": PORT_TYPE_VECTOR_3D,
		"snow_color": PORT_TYPE_VECTOR_3D,
		"dirt_strength": PORT_TYPE_SCALAR,
		"built_in_look": PORT_TYPE_BOOLEAN,
	}


func _get_input_port_default_value(port: int) -> Variant:
	return [Vector3.ONE, 0.4, 0.0][port] if port < MATERIAL.size() else null


func _outputs() -> Dictionary[String, PortType]:
	return {
		"color": PORT_TYPE_VECTOR_3D,
		"roughness": PORT_TYPE_SCALAR,
		"metallic": PORT_TYPE_SCALAR,
		"clearcoat": PORT_TYPE_SCALAR,
		"normal": PORT_TYPE_VECTOR_3D,
		"dirt": PORT_TYPE_VECTOR_4D,
		"soiled": PORT_TYPE_SCALAR,
	}


func _get_global_code(_mode: Shader.Mode) -> String:
	return _include(DEFORM) + _include(PAINT)


func _get_code(
	input_vars: Array[String],
	output_vars: Array[String],
	_mode: Shader.Mode,
	_type: VisualShader.Type
) -> String:
	return (
		"CFSurface cf_surface = cf_deform_fragment(VERTEX, NORMAL, VIEW_MATRIX, MODEL_MATRIX);\n"
		+ _read("cf_surface", DAMAGE, input_vars)
		+ "CFStyle cf_chosen = cf_style();\n"
		+ _read("cf_chosen", STYLE, input_vars)
		+ "CFPaint cf_painted = cf_base(vec3(1.0), 0.4, 0.0, cf_surface);\n"
		+ _read("cf_painted", MATERIAL, input_vars)
		+ "cf_painted = cf_paint(cf_painted, cf_surface, cf_chosen);\n"
		+ _write("cf_painted", output_vars)
	)

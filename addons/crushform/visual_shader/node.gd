@tool
extends VisualShaderNodeCustom
## The base class of Crushform's VisualShader nodes. They must extend it by its full path, or the
## editor does not list them.

const DEFORM := preload("../shaders/cf_deform.gdshaderinc")


## Returns the name and type of each input.
func _inputs() -> Dictionary[String, PortType]:
	return {}


## Returns the name and type of each output.
func _outputs() -> Dictionary[String, PortType]:
	return {}


func _get_category() -> String:
	return "Crushform"


func _get_return_icon_type() -> PortType:
	return PORT_TYPE_VECTOR_3D


func _get_input_port_count() -> int:
	return _inputs().size()


func _get_input_port_name(port: int) -> String:
	return _inputs().keys()[port]


func _get_input_port_type(port: int) -> PortType:
	return _inputs().values()[port]


func _get_output_port_count() -> int:
	return _outputs().size()


func _get_output_port_name(port: int) -> String:
	return _outputs().keys()[port]


func _get_output_port_type(port: int) -> PortType:
	return _outputs().values()[port]


# Godot reads an include once, however many nodes ask for it.
func _get_global_code(_mode: Shader.Mode) -> String:
	return _include(DEFORM)


func _include(file: ShaderInclude) -> String:
	return '#include "%s"\n' % file.resource_path


## Copies those of the inputs in `names` that have a value to the fields of those names.
func _read(struct: String, names: Array[String], input_vars: Array[String]) -> String:
	var code := ""
	for field in names:
		var value := input_vars[_inputs().keys().find(field)]
		if value:
			code += "%s.%s = %s;\n" % [struct, field, value]
	return code


## Sets each output from the field of its name.
func _write(struct: String, output_vars: Array[String]) -> String:
	var code := ""
	for port in output_vars.size():
		code += "%s = %s.%s;\n" % [output_vars[port], struct, _get_output_port_name(port)]
	return code

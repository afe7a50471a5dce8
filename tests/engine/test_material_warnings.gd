extends GutTest
## What cannot be wired is named in a warning, with how to fix it.

const Samples = preload("res://tests/support/material_samples.gd")
const UserShaders = preload("res://tests/support/user_shaders.gd")
const VisualPaint = preload("res://tests/support/visual_paint.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")


func test_supported_features_raise_no_warning():
	var samples = Samples.all()
	for sample in samples:
		assert_eq(await _warnings(Samples.build(samples[sample])), "", sample)


func test_an_unsupported_feature_is_named_with_its_material():
	var features = {
		use_particle_trails = true,
		billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES,
	}
	for feature in features:
		var text = await _warnings(
			Samples.build({"resource_name": "Badge", feature: features[feature]})
		)
		assert_string_contains(text, 'Material "Badge" uses ' + feature)
		assert_string_contains(text, "convert the material to a ShaderMaterial")


func test_a_shader_that_is_rewritten_raises_no_warning():
	var materials = UserShaders.all()
	for kind in materials:
		assert_eq(await _warnings(materials[kind]), "", kind)


func test_a_shader_whose_text_cannot_be_followed_is_named():
	var material = _with_code('shader_type spatial;\n#include "res://gone.gdshaderinc"\n')
	var text = await _warnings(material)
	assert_string_contains(text, 'its include "res://gone.gdshaderinc" cannot be read')
	assert_engine_error("Unknown character")
	assert_engine_error("Shader compilation failed")


func test_a_shader_that_calls_deform_raises_no_warning():
	assert_eq(await _warnings(_with_code(OWN_PAINT.code)), "")


func test_a_render_mode_that_misplaces_the_nodes_dents_is_named():
	var material = VisualPaint.material()
	material.shader.set("flags/world_vertex_coords", true)
	assert_string_contains(await _warnings(material), "render mode world_vertex_coords")


func test_deform_is_found_through_the_users_own_includes():
	var code = 'shader_type spatial;\n#include "res://tests/support/own_library.gdshaderinc"\n'
	assert_eq(await _warnings(_with_code(code), "trim"), "")


func test_materials_that_are_not_for_3d_are_named():
	assert_string_contains(await _warnings(ShaderMaterial.new()), "has no shader")
	assert_string_contains(await _warnings(_with_code("shader_type canvas_item;")), "not for 3D")
	assert_string_contains(await _warnings(CanvasItemMaterial.new()), "is a CanvasItemMaterial")


func test_a_dedicated_servers_placeholder_raises_no_warning():
	assert_eq(await _warnings(PlaceholderMaterial.new()), "")


func test_a_faulty_pass_is_named_with_its_place_in_the_chain():
	var material = Samples.build({resource_name = "Paint"})
	material.next_pass = StandardMaterial3D.new()
	material.next_pass.next_pass = FogMaterial.new()
	assert_string_contains(await _warnings(material), '(next pass 2 of "Paint") is a FogMaterial')


func _with_code(code):
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	return material


## The warnings of a body with this material, which a running game also logs.
func _warnings(material, role = "paint"):
	var body = StaticBody3D.new()
	var box = MeshInstance3D.new()
	box.name = "Box"
	box.mesh = BoxMesh.new()
	box.material_override = material
	body.add_child(box)
	var painted = MeshInstance3D.new()
	painted.name = "Painted"
	painted.mesh = box.mesh
	body.add_child(painted)
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	body.add_child(shape)
	var deformer = CrushformDeformer.new()
	deformer.role_overrides = {"meshes/Box": role, "meshes/Painted": "paint"}
	body.add_child(deformer)
	add_child(body)
	await wait_process_frames(1)
	var warnings = deformer.get_warnings()
	body.free()
	for warning in warnings:
		assert_engine_error(warning)
	return "\n".join(warnings)

extends GutTest
## Why paint may not wear as expected. A hint that a game logged would fail these tests.

const Rig = preload("res://tests/support/rig.gd")
const VisualPaint = preload("res://tests/support/visual_paint.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")
const CAR_PAINT = preload("res://addons/crushform/shaders/cf_car_paint.gdshader")

var deformer
var mesh


func before_each():
	var body = add_child_autofree(Rig.make_car(StaticBody3D.new()))
	deformer = Rig.deformer_of(body)
	deformer.profile = CrushformProfile.new()
	mesh = body.get_child(1)
	mesh.name = "Mesh"


func test_the_shipped_shader_and_nodes_compile_and_raise_nothing():
	for material in [_own(CAR_PAINT), VisualPaint.material(), VisualPaint.material(true)]:
		mesh.material_override = material
		assert_eq(await _hints(), "")
		var uniforms = material.shader.get_shader_uniform_list().map(func(one): return one.name)
		assert_eq(uniforms.count("cf_paint_wear"), 1)


func test_the_editor_can_tell_that_the_nodes_are_for_visual_shaders():
	var nodes = ProjectSettings.get_global_class_list().filter(
		func(entry): return entry.base == &"VisualShaderNodeCustom"
	)
	assert_eq(nodes.size(), 3)


func test_a_profiles_hint_is_shown_unless_dents_are_off():
	deformer.profile.max_scratch = 0.0
	assert_string_contains(await _hints(), "max_scratch is 0")
	deformer.profile.dents = false
	assert_eq(await _hints(), "")


func test_a_body_with_no_paint_is_told_so():
	deformer.role_overrides = {"meshes/Mesh": "trim"}
	assert_string_contains(await _hints(), "No surface has the Paint role")


func test_paint_whose_shader_lacks_paint_is_named():
	var shader = Shader.new()
	shader.code = OWN_PAINT.code.replace("CF_PAINT_FRAGMENT", "CF_DIRT_FRAGMENT")
	mesh.material_override = _own(shader)
	assert_string_contains(
		await _hints(), '"Own" never wears, because its shader includes cf_deform but not cf_paint'
	)


func test_a_wear_of_zero_is_found_wherever_it_is_set():
	mesh.material_override = _own(OWN_PAINT)
	mesh.material_override.set_shader_parameter("cf_paint_wear", 0.0)
	assert_string_contains(await _hints(), "its cf_paint_wear is 0")
	mesh.material_override = StandardMaterial3D.new()
	mesh.material_override.set_meta("cf_paint_wear", 0)
	assert_string_contains(await _hints(), "its cf_paint_wear is 0")
	mesh.material_override = null
	deformer.paint_style = CrushformPaintStyle.new()
	deformer.paint_style.paint_wear = 0.0
	assert_string_contains(await _hints(), "style's paint_wear is 0")


func test_a_second_pass_of_paint_is_named_until_it_is_mended():
	mesh.material_override = StandardMaterial3D.new()
	mesh.material_override.next_pass = _own(OWN_PAINT)
	assert_string_contains(await _hints(), 'two sets of scratches, because its next pass "Own"')
	mesh.material_override.next_pass.set_shader_parameter("cf_paint_wear", 0.0)
	assert_eq(await _hints(), "")


func test_a_generated_pass_or_an_overlay_draws_no_second_set_of_lines():
	mesh.material_override = StandardMaterial3D.new()
	mesh.material_override.next_pass = StandardMaterial3D.new()
	mesh.material_overlay = _own(OWN_PAINT)
	assert_eq(await _hints(), "")


func _own(shader):
	var material = ShaderMaterial.new()
	material.resource_name = "Own"
	material.shader = shader
	return material


func _hints():
	deformer.sync_materials()
	await wait_process_frames(2)
	return "\n".join(deformer.get_warnings())

extends GutTest
## A shader that does not call Deform gets a rewritten copy, and is itself left alone.

const Samples = preload("res://tests/support/material_samples.gd")
const UserShaders = preload("res://tests/support/user_shaders.gd")

var deformer


func before_each():
	deformer = _add_deformer()


func test_every_kind_compiles_for_every_role_and_needs_no_file():
	var materials = UserShaders.all()
	for kind in materials:
		var source = materials[kind]
		var own = [source.shader, source.shader.code]
		var mesh = deformer.get_parent().get_child(0)
		mesh.material_override = source
		for role in ["paint", "glass", "trim", "interior"]:
			deformer.role_overrides = {"meshes/Mesh": role}
			deformer.sync_materials()
			var shader = deformer.get_wired_material(mesh, 0).shader
			assert_has(_uniforms(shader), "cf_lattice", kind)
			assert_false("\n#include" in shader.code, kind)
		assert_eq([source.shader, source.shader.code], own, kind)
		assert_null(source.get_shader_parameter("cf_skin_size"), kind)


func test_cars_share_the_rewritten_shader_even_of_a_duplicate():
	var material = UserShaders.with_code("uniform float a;")
	var ours = deformer.wire_material(material)
	assert_not_same(ours.shader, material.shader)
	assert_same(_add_deformer().wire_material(material).shader, ours.shader)
	var duplicate = UserShaders.with_shader(material.shader.duplicate())
	assert_same(_add_deformer().wire_material(duplicate).shader, ours.shader)


func test_an_edit_of_the_code_or_of_an_include_is_followed():
	var include = ShaderInclude.new()
	include.code = "uniform float first;"
	include.take_over_path("res://edited.gdshaderinc")
	var material = UserShaders.with_code('#include "res://edited.gdshaderinc"\n')
	var copy = deformer.wire_material(material)
	assert_has(_uniforms(copy.shader), "first")
	include.code = "uniform float second;"
	await wait_process_frames(1)
	assert_has(_uniforms(copy.shader), "second")
	material.shader.code += "uniform float third;"
	await wait_process_frames(1)
	assert_has(_uniforms(copy.shader), "third")


func test_a_default_texture_gives_way_to_the_materials_own():
	var material = UserShaders.all().default_textures
	var default = material.shader.get_default_texture_parameter("decal")
	var copy = deformer.wire_material(material)
	for texture in [null, Samples.texture(1, 4), null]:
		material.set_shader_parameter("decal", texture)
		await wait_process_frames(1)
		assert_same(copy.get_shader_parameter("decal"), texture if texture else default)


func test_a_uniform_with_one_of_crushforms_names_keeps_its_value():
	var copy = deformer.wire_material(UserShaders.all().name_clashes)
	assert_eq(copy.get_shader_parameter("own_cf_lattice"), Vector3(1.0, 0.0, 0.5))
	assert_is(copy.get_shader_parameter("cf_lattice"), Texture3D)


func test_metadata_and_the_style_set_its_wear():
	var material = UserShaders.with_shader(UserShaders.TOON)
	material.set_meta("cf_paint_wear", 0.5)
	deformer.paint_style = CrushformPaintStyle.new()
	deformer.paint_style.paint_wear = 0.5
	assert_eq(deformer.wire_material(material).get_shader_parameter("cf_paint_wear"), 0.25)


func test_a_copy_that_does_not_compile_gives_way_to_the_users_shader():
	# The uniform has a name of Crushform's, and cannot be renamed.
	var material = UserShaders.with_code("instance uniform float cf_lattice; uniform float a;")
	material.set_shader_parameter("a", 2.0)
	var copy = deformer.wire_material(material)
	assert_same(copy.shader, material.shader)
	assert_eq(copy.get_shader_parameter("a"), 2.0)
	_add_deformer().wire_material(material)
	for attempt in 2:
		assert_engine_error("Redefinition of 'cf_lattice'")
		assert_engine_error("Shader compilation failed")
	assert_engine_error("is drawn as it is, without dents")


func test_a_glow_is_ignored_as_a_standard_one_is():
	var mesh = deformer.get_parent().get_child(0)
	var flame = mesh.duplicate()
	flame.material_override = UserShaders.with_code("render_mode unshaded, blend_add;")
	mesh.add_sibling(flame)
	await wait_process_frames(1)
	assert_eq(deformer.get_role(flame, 0), "ignore")


func _add_deformer():
	var body = StaticBody3D.new()
	var box = MeshInstance3D.new()
	box.name = "Mesh"
	box.mesh = BoxMesh.new()
	body.add_child(box)
	body.add_child(CrushformDeformer.new())
	return add_child_autofree(body).get_child(1)


func _uniforms(shader):
	return shader.get_shader_uniform_list().map(func(uniform): return uniform.name)

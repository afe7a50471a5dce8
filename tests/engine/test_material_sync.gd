extends GutTest
## What a wired copy holds, and how edits of its source reach it.

const Samples = preload("res://tests/support/material_samples.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")

var deformer


func before_each():
	deformer = _add_deformer()


func test_every_sample_becomes_a_shader_that_takes_all_its_parameters():
	var samples = Samples.all()
	for sample in samples:
		for with_paint in [false, true]:
			var material = Samples.build(samples[sample])
			var copy = deformer.wire_material(material, with_paint)
			var uniforms = _uniforms(copy)
			assert_has(uniforms, "cf_lattice", sample)
			assert_eq("#define CF_WITH_PAINT 1" in copy.shader.code, with_paint, sample)
			for property in samples[sample]:
				if property in uniforms:
					assert_eq(copy.get_shader_parameter(property), material.get(property))


func test_bodies_share_a_shader_but_not_a_copy():
	var red = Samples.build({albedo_color = Color.RED})
	var ours = deformer.wire_material(red)
	var theirs = _add_deformer().wire_material(Samples.build({albedo_color = Color.BLUE}))
	assert_same(ours.shader, theirs.shader)
	assert_not_same(
		ours.get_shader_parameter("cf_lattice"), theirs.get_shader_parameter("cf_lattice")
	)
	assert_not_same(ours, _add_deformer().wire_material(red))


func test_only_filled_slots_of_features_that_are_on_take_a_sampler():
	var texture = Samples.texture(1, 4)
	var material = Samples.build(
		{albedo_texture = texture, rim_texture = texture, normal_enabled = true}
	)
	var textures = _uniforms(deformer.wire_material(material)).filter(
		func(uniform): return uniform.ends_with("_texture") and not uniform.begins_with("cf_")
	)
	assert_eq(textures, ["albedo_texture"])


func test_a_respray_arrives_at_sync_and_keeps_the_shader():
	var material = Samples.build({albedo_color = Color.RED})
	var copy = deformer.wire_material(material)
	var shader = copy.shader
	material.albedo_color = Color.GREEN
	material.render_priority = 3
	assert_eq(copy.get_shader_parameter("albedo_color"), Color.RED)
	deformer.sync_materials()
	assert_eq(copy.get_shader_parameter("albedo_color"), Color.GREEN)
	assert_eq(copy.render_priority, 3)
	assert_same(copy.shader, shader)


func test_bodies_that_share_a_material_each_take_its_edit_when_they_sync():
	var material = Samples.build({albedo_color = Color.RED})
	var bodies = [deformer, _add_deformer()]
	var copies = bodies.map(func(body): return body.wire_material(material))
	var colors = func():
		return copies.map(func(copy): return copy.get_shader_parameter("albedo_color"))
	material.albedo_color = Color.GREEN
	bodies[0].sync_materials()
	assert_eq(colors.call(), [Color.GREEN, Color.RED])
	material.albedo_color = Color.BLUE
	copies.append(_add_deformer().wire_material(material))
	assert_eq(colors.call(), [Color.GREEN, Color.RED, Color.BLUE])
	bodies[1].sync_materials()
	assert_eq(colors.call(), [Color.GREEN, Color.BLUE, Color.BLUE])


func test_a_feature_can_be_turned_on_and_off_without_losing_the_lattice():
	var material = Samples.build({emission = Color.RED, emission_texture = Samples.texture(1, 4)})
	var copy = deformer.wire_material(material)
	var shader = copy.shader
	var lattice = copy.get_shader_parameter("cf_lattice")
	assert_not_null(lattice)

	material.emission_enabled = true
	deformer.sync_materials()
	assert_has(_uniforms(copy), "emission_texture")
	assert_eq(copy.get_shader_parameter("emission"), Color.RED)

	material.emission_enabled = false
	deformer.sync_materials()
	assert_same(copy.shader, shader)
	assert_null(copy.get_shader_parameter("emission_texture"))
	assert_same(copy.get_shader_parameter("cf_lattice"), lattice)


func test_passes_can_be_added_reordered_and_removed():
	var material = StandardMaterial3D.new()
	var copy = deformer.wire_material(material)
	var red = Samples.build({albedo_color = Color.RED})
	var blue = Samples.build({albedo_color = Color.BLUE})

	material.next_pass = red
	red.next_pass = blue
	deformer.sync_materials()
	assert_eq(_pass_colors(copy), [Color.WHITE, Color.RED, Color.BLUE])
	assert_same(
		copy.next_pass.next_pass.get_shader_parameter("cf_lattice"),
		copy.get_shader_parameter("cf_lattice")
	)

	red.next_pass = null
	blue.next_pass = red
	material.next_pass = blue
	deformer.sync_materials()
	assert_eq(_pass_colors(copy), [Color.WHITE, Color.BLUE, Color.RED])

	material.next_pass = null
	deformer.sync_materials()
	assert_eq(_pass_colors(copy), [Color.WHITE])


func test_a_loop_of_passes_cannot_be_made():
	var material = StandardMaterial3D.new()
	material.next_pass = StandardMaterial3D.new()
	material.next_pass.next_pass = material
	assert_engine_error("recursive loop")
	assert_eq(_pass_colors(deformer.wire_material(material)).size(), 2)


func test_a_copy_hung_on_its_own_source_does_not_grow_the_chain():
	var material = StandardMaterial3D.new()
	var copy = deformer.wire_material(material)
	material.next_pass = copy
	deformer.sync_materials()
	deformer.sync_materials()
	assert_null(copy.next_pass)


func test_a_live_material_needs_no_call():
	var material = StandardMaterial3D.new()
	material.next_pass = StandardMaterial3D.new()
	var other = StandardMaterial3D.new()
	var copy = deformer.wire_material(material)
	var other_copy = deformer.wire_material(other)
	var live: Array[Material] = [material.next_pass]
	deformer.live_materials = live
	material.next_pass.albedo_color = Color.RED
	other.albedo_color = Color.RED
	await wait_process_frames(2)
	assert_eq(_pass_colors(copy), [Color.WHITE, Color.RED])
	assert_eq(_pass_colors(other_copy), [Color.RED], "a colour needs no list")
	# Each of these is edited for the first time, so only the list makes it show at once.
	for property in ["metallic", "roughness", "metallic_specular"]:
		await get_tree().process_frame
		material.next_pass.set(property, 0.25)
		await get_tree().process_frame
		assert_eq(copy.next_pass.get_shader_parameter(property), 0.25)


func test_an_own_shader_is_shared_and_its_parameters_are_kept():
	var material = _own_paint()
	var copy = deformer.wire_material(material)
	assert_not_same(copy, material)
	assert_same(copy.shader, OWN_PAINT)
	assert_eq(copy.get_shader_parameter("color"), Color.BLUE)
	assert_eq(copy.get_shader_parameter("cf_paint_wear"), 0.5)
	assert_null(material.get_shader_parameter("cf_lattice"), "the source is left alone")

	material.set_shader_parameter("color", null)
	material.set_shader_parameter("cf_lattice", ImageTexture3D.new())
	var lattice = copy.get_shader_parameter("cf_lattice")
	deformer.sync_materials()
	assert_null(copy.get_shader_parameter("color"))
	assert_same(copy.get_shader_parameter("cf_lattice"), lattice)


func test_an_own_shader_without_paint_never_wears():
	var material = _own_paint()
	var copy = deformer.wire_material(material, false)
	assert_eq(copy.get_shader_parameter("cf_paint_wear"), 0.0)
	material.set_shader_parameter("cf_paint_wear", 0.8)
	deformer.sync_materials()
	assert_eq(copy.get_shader_parameter("cf_paint_wear"), 0.0)


func test_a_uniform_added_to_an_own_shader_arrives_at_sync():
	var material = _own_paint()
	material.shader = OWN_PAINT.duplicate()
	var copy = deformer.wire_material(material)
	material.shader.code += "uniform float added;"
	material.set_shader_parameter("added", 2.0)
	deformer.sync_materials()
	assert_eq(copy.get_shader_parameter("added"), 2.0)


func test_a_copy_of_a_copy_belongs_to_the_second_body():
	var first = deformer.wire_material(Samples.build({albedo_color = Color.RED}))
	var second = _add_deformer().wire_material(first)
	assert_eq(second.get_shader_parameter("albedo_color"), Color.RED)
	assert_not_same(
		second.get_shader_parameter("cf_lattice"), first.get_shader_parameter("cf_lattice")
	)


func test_enums_out_of_range_still_give_a_working_shader():
	for number in [-1, 99]:
		var material = StandardMaterial3D.new()
		for property in ["cull_mode", "blend_mode", "transparency", "distance_fade_mode"]:
			material.set(property, number)
		assert_has(_uniforms(deformer.wire_material(material)), "cf_lattice")


func test_a_materials_name_stays_out_of_its_shader():
	var material = Samples.build({resource_name = "*/ evil\n#error"})
	assert_false("evil" in deformer.wire_material(material).shader.code)


func _add_deformer():
	var body = StaticBody3D.new()
	var box = MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	body.add_child(box)
	body.add_child(CrushformDeformer.new())
	return add_child_autofree(body).get_child(1)


func _own_paint():
	var material = ShaderMaterial.new()
	material.shader = OWN_PAINT
	material.set_shader_parameter("color", Color.BLUE)
	material.set_shader_parameter("cf_paint_wear", 0.5)
	return material


func _uniforms(material):
	return material.shader.get_shader_uniform_list().map(func(uniform): return uniform.name)


func _pass_colors(material):
	if material == null:
		return []
	return [material.get_shader_parameter("albedo_color")] + _pass_colors(material.next_pass)

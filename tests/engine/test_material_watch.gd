extends GutTest
## Edits and swaps of materials reach the copies with no call and no list.

const Samples = preload("res://tests/support/material_samples.gd")
const UserShaders = preload("res://tests/support/user_shaders.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")

## The promise holds for this many damaged cars, and within this many frames for any edit.
const CARS = 25
const QUARTER_SECOND = 15


func after_each():
	Engine.time_scale = 1.0
	get_tree().paused = false


func test_colours_and_emission_show_by_the_next_frame_on_every_car():
	var materials = range(CARS).map(func(_car): return StandardMaterial3D.new())
	var copies = (await _add_wrecks(materials)).map(_copy_of)
	var edits = [
		[{albedo_color = Color.RED}, "albedo_color"],
		[{emission_enabled = true, emission = Color.BLUE}, "emission"],
		[{emission_energy_multiplier = 4.0}, "emission_energy_multiplier"],
		[{emission = Color.GREEN}, "emission"],
	]
	for edit in edits:
		for material in materials:
			for property in edit[0]:
				material.set(property, edit[0][property])
		await _frames(1)
		assert_eq(_count(copies, edit[1], edit[0][edit[1]]), CARS, edit[1])


func test_shader_parameters_show_by_the_next_frame():
	var material = UserShaders.with_code("uniform float glow; uniform float lamps[2];")
	var lamps = [0.0, 0.0]
	material.set_shader_parameter("lamps", lamps)
	var copy = _copy_of((await _add_wrecks([material]))[0])
	lamps[1] = 1.0
	material.set_shader_parameter("lamps", lamps)
	material.set_shader_parameter("glow", 2.0)
	await _frames(1)
	assert_eq(copy.get_shader_parameter("lamps"), [0.0, 1.0])
	assert_eq(copy.get_shader_parameter("glow"), 2.0)
	material.set_shader_parameter("glow", null)
	await _frames(1)
	assert_null(copy.get_shader_parameter("glow"))


func test_a_parameter_follows_between_its_default_and_false_or_zero():
	var material = UserShaders.with_code("uniform bool lit = true; uniform int gear = 1;")
	var copy = _copy_of((await _add_wrecks([material]))[0])
	for values in [[false, 0], [null, null]]:
		material.set_shader_parameter("lit", values[0])
		material.set_shader_parameter("gear", values[1])
		await _frames(1)
		assert_eq(["lit", "gear"].map(copy.get_shader_parameter), values)


func test_a_copy_that_was_wired_by_hand_follows_on_an_undamaged_car():
	var car = _add_car(null)
	await _frames(90)
	var material = UserShaders.with_shader(OWN_PAINT)
	var others = range(10).map(func(_car): return _add_car(null))
	await _frames(90)
	var copy = car.get_child(-1).wire_material(material)
	for color in [Color.RED, Color.BLUE]:
		material.set_shader_parameter("color", color)
		await _frames(1)
		assert_eq(copy.get_shader_parameter("color"), color, "among %d cars" % others.size())


func test_any_other_edit_shows_within_a_quarter_of_a_second():
	var materials = range(CARS).map(func(_car): return StandardMaterial3D.new())
	var copies = (await _add_wrecks(materials)).map(_copy_of)
	var livery = Samples.texture(1, 4)
	Engine.time_scale = 0.1
	for material in materials:
		material.roughness = 0.25
		material.albedo_texture = livery
		material.render_priority = 2
		material.next_pass = StandardMaterial3D.new()
	await _frames(QUARTER_SECOND)
	assert_eq(_count(copies, "roughness", 0.25), CARS)
	assert_eq(_count(copies, "albedo_texture", livery), CARS)
	assert_true(copies.all(func(copy): return copy.render_priority == 2 and copy.next_pass))


func test_a_property_that_has_changed_before_shows_by_the_next_frame():
	var material = StandardMaterial3D.new()
	var copy = _copy_of((await _add_wrecks([material]))[0])
	material.uv1_offset.x = 0.5
	await _frames(QUARTER_SECOND)
	material.emission_enabled = true
	for frame in 5:
		material.uv1_offset.x = frame
		await _frames(1)
		assert_eq(copy.get_shader_parameter("uv1_offset").x, float(frame))


func test_a_swap_on_any_mesh_of_any_car_shows_within_a_quarter_of_a_second():
	var cars = await _add_wrecks(range(CARS).map(func(_car): return null), 40)
	var swapped = Samples.build({albedo_color = Color.RED})
	for index in CARS:
		cars[index].get_child(index + 10).material_override = swapped
	await _frames(QUARTER_SECOND)
	var copies = range(CARS).map(func(index): return _copy_of(cars[index], index + 10))
	assert_eq(_count(copies, "albedo_color", Color.RED), CARS)


func test_an_edit_shows_while_the_game_is_paused():
	var material = StandardMaterial3D.new()
	var copy = _copy_of((await _add_wrecks([material]))[0])
	get_tree().paused = true
	await _frames(3)
	material.albedo_color = Color.RED
	await _frames(1)
	assert_eq(copy.get_shader_parameter("albedo_color"), Color.RED)


func test_among_many_cars_those_in_view_come_first_and_the_rest_follow():
	var materials = range(100).map(func(_car): return StandardMaterial3D.new())
	var cars = await _add_wrecks(materials)
	var copies = cars.map(_copy_of)
	var watched = [7, 60]
	for index in watched:
		var screen = add_child_autofree(SubViewport.new())
		screen.add_child(Camera3D.new())
		screen.get_child(0).position = cars[index].position + Vector3.BACK * 6.0
	for color in [Color.RED, Color.GREEN, Color.BLUE]:
		materials.map(func(material): material.albedo_color = color)
		await _frames(1)
		assert_eq(_count(watched.map(func(index): return copies[index]), "albedo_color", color), 2)
		assert_lt(_count(copies, "albedo_color", color), 10, "the others are not all visited")
	await _frames(3 * cars.size())
	assert_eq(_count(copies, "albedo_color", Color.BLUE), 100)


func test_a_camera_is_found_in_a_viewport_that_takes_the_place_of_another():
	var materials = range(100).map(func(_car): return StandardMaterial3D.new())
	var cars = await _add_wrecks(materials)
	var copies = cars.map(_copy_of)
	for index in [7, 30, 60, 90]:
		var screen = add_child_autofree(SubViewport.new())
		screen.add_child(Camera3D.new())
		screen.get_child(0).position = cars[index].position + Vector3.BACK * 6.0
		materials[index].albedo_color = Color.RED
		await _frames(1)
		assert_eq(copies[index].get_shader_parameter("albedo_color"), Color.RED)
		if index == 30:
			screen.free()
		else:
			remove_child(screen)


func test_a_value_that_is_not_a_number_is_no_endless_edit():
	var material = UserShaders.with_code("uniform float glow;")
	material.set_shader_parameter("glow", NAN)
	var copy = _copy_of((await _add_wrecks([material]))[0])
	copy.set_shader_parameter("glow", 1.0)
	await _frames(QUARTER_SECOND)
	assert_eq(copy.get_shader_parameter("glow"), 1.0)


## Each call lets the world run exactly one more frame.
func _frames(count):
	for frame in count:
		await get_tree().process_frame


func _add_car(material, meshes = 1):
	var body = StaticBody3D.new()
	var box = BoxMesh.new()
	box.material = material
	for index in meshes:
		body.add_child(MeshInstance3D.new())
		body.get_child(index).mesh = box
	body.add_child(CrushformDeformer.new())
	body.position.x = get_child_count() * 30.0
	return add_child_autofree(body)


## They are asleep when this returns.
func _add_wrecks(materials, meshes = 1):
	var cars = materials.map(_add_car.bind(meshes))
	await _frames(2)
	for car in cars:
		car.get_child(-1).apply_impact(car.position + Vector3.RIGHT * 0.5, Vector3.LEFT, 8.0)
	await _frames(90)
	return cars


func _copy_of(car, mesh = 0):
	return car.get_child(-1).get_wired_material(car.get_child(mesh), 0)


func _count(copies, parameter, value):
	return copies.filter(func(copy): return copy.get_shader_parameter(parameter) == value).size()

extends GutTest

const Rig = preload("res://tests/support/rig.gd")
const Meshes = preload("res://tests/support/mesh_rig.gd")
const Model = preload("res://tests/support/panel_car.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")

var studio
var car


func before_each():
	studio = add_child_autofree(Studio.new())
	studio.gauge.hide()
	studio.camera.environment.background_color = Color.MAGENTA


func after_each():
	get_tree().call_group("crushform_debris", "free")


func _start(is_merged = false, extras = []):
	if is_instance_valid(car):
		car.free()
	car = Model.build(is_merged)
	car.freeze = true
	for node in extras:
		car.add_child(node)
	studio.add_child(car)
	Rig.deformer_of(car).part_changed.connect(_freeze)
	await studio.picture()


func _freeze(_part, debris):
	if debris:
		debris.freeze = true


func _look_from(eye, target = Vector3.ZERO, up = Vector3.UP):
	studio.camera.look_at_from_position(target + eye * 10.0, target, up)


func _count(color):
	return (await studio.pixels_of(color)).size()


func _middle(color):
	return Vector2(Studio.box_of(await studio.pixels_of(color)).get_center())


func test_one_lamp_cracks_goes_dark_and_is_repaired(is_merged = use_parameters([false, true])):
	await _start(is_merged)
	var lenses = await studio.pixels_of(Color.YELLOW)
	var both = lenses.size()
	Model.hit(car, Model.LAMP, Vector3.FORWARD, 4.5, 0.2)
	assert_between(await _count(Color.YELLOW), both * 0.6, both * 0.97, "cracked")
	Model.hit(car, Model.LAMP, Vector3.FORWARD, 8.0, 0.2)
	assert_almost_eq(await _count(Color.YELLOW), both / 2, 8, "broken")
	var bared = (await studio.pixels_of(Color.RED)).keys().filter(func(at): return at in lenses)
	assert_lt(bared.size(), both * 0.1, "its socket hides the paint behind it")
	Rig.deformer_of(car).repair()
	assert_eq([await _count(Color.YELLOW), await _count(Color.BLACK)], [both, 0])


func test_debris_is_the_part_and_nothing_else(is_merged = use_parameters([false, true])):
	await _start(is_merged)
	# Chips would tint its colour.
	Rig.deformer_of(car).role_overrides = {"meshes/.": "trim"}
	Model.wreck_nose(car)
	var bumper = await _count(Color.BLUE)
	assert_gt(bumper, 100)
	car.hide()
	assert_eq(await _count(Color.RED), 0)
	assert_gte(await _count(Color.BLUE), bumper)
	get_tree().call_group("crushform_debris", "free")
	assert_eq(await _count(Color.MAGENTA), 120 * 120, "a hidden car has no backing")
	car.show()
	assert_eq(await _count(Color.BLUE), 0)


func test_a_loose_bumper_drops_by_one_end():
	await _start()
	var shut = Studio.box_of(await studio.pixels_of(Color.BLUE))
	Model.hit(car, Vector3(0.7, -0.45, 2.2), Vector3.FORWARD, 11.0)
	await wait_seconds(0.5)
	var hanging = Studio.box_of(await studio.pixels_of(Color.BLUE))
	assert_gt(hanging.end.y, shut.end.y + 4)
	assert_almost_eq(hanging.position.y, shut.position.y, 3)


func test_a_lost_door_leaves_no_see_through_hole_wherever_the_car_goes():
	await _start()
	# Only the door stands between the camera and the background.
	car.get_node("Hull").mesh.size.y = 0.1
	car.get_node("Hull").position.y = -0.5
	_look_from(Vector3.RIGHT, Model.DOOR)
	studio.camera.size = 0.3
	Model.hit(car, Model.DOOR, Vector3.LEFT, 30.0, 1.0)
	await studio.picture()
	get_tree().call_group("crushform_debris", "free")
	assert_eq(Model.stages(Rig.deformer_of(car)).Door_L, Model.DETACHED)
	assert_eq([await _count(Color.CYAN), await _count(Color.MAGENTA)], [0, 0])
	car.position.y += 5.0
	studio.camera.position.y += 5.0
	assert_eq(await _count(Color.MAGENTA), 0)
	studio.remove_child(car)
	assert_eq(await _count(Color.MAGENTA), 120 * 120, "nothing is left behind")
	studio.add_child(car)
	assert_eq(await _count(Color.MAGENTA), 0)


func test_a_door_that_the_game_moves_goes_on_moving():
	await _start()
	_look_from(Vector3.RIGHT)
	Model.hit(car, Model.DOOR, Vector3.LEFT, 3.5)
	var shut = await _middle(Color.CYAN)
	car.get_node("Door_L").position += Vector3(0.1, 0.0, -0.5)
	assert_almost_eq(await _middle(Color.CYAN), shut + Vector2(25, 0), Vector2.ONE * 2)


func test_a_light_goes_out_with_its_lamp_even_if_the_game_switches_it():
	var light = OmniLight3D.new()
	light.position = Model.LAMP + Vector3.BACK * 0.1
	light.light_energy = 16.0
	await _start(false, [light])
	var sheet = Meshes.box(
		"Sheet", Vector3(3, 3, 0.1), Vector3.BACK * 3.0, StandardMaterial3D.new()
	)
	studio.add_child(sheet)
	studio.camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	studio.camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	studio.camera.look_at_from_position(Vector3.BACK * 2.6, sheet.position)
	assert_eq(await _count(Color.BLACK), 0)
	Model.hit(car, Model.LAMP, Vector3.FORWARD, 8.0, 0.2)
	await studio.picture()
	light.hide()
	light.show()
	assert_eq(await _count(Color.BLACK), 120 * 120)
	assert_eq([light.visible, light.light_energy], [true, 16.0])
	Rig.deformer_of(car).repair()
	assert_eq(await _count(Color.BLACK), 0)


func _riding(kind):
	var white = Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	white.fill(Color.WHITE)
	var node = ClassDB.instantiate(kind)
	node.position = Vector3(0.0, 0.0, 2.15)
	if node is Sprite3D:
		node.texture = ImageTexture.create_from_image(white)
		node.pixel_size = 0.03
	elif node is Label3D:
		node.text = "I"
		node.font_size = 90
	else:
		node.mesh = BoxMesh.new()
		node.mesh.size = Vector3.ONE * 0.15
		node.mesh.material = Meshes.material("", Color.WHITE)
		node.gravity = Vector3.ZERO
		node.preprocess = 1.0
	return node


func test_it_stays_on_its_panel(kind = use_parameters(["Sprite3D", "Label3D", "CPUParticles3D"])):
	var node = _riding(kind)
	await _start(false, [node])
	var eye = Vector3(1.0, 0.0, 1.0).normalized()
	_look_from(eye, node.position)
	var before = await _middle(Color.WHITE)
	Model.hit(car, node.position, Vector3.FORWARD, 8.0, 1.0)
	var moved = Rig.deformer_of(car).get_displacement_at(node.position)
	var expected = before + Vector2(moved.dot(studio.camera.basis.x) * 50.0, 0.0)
	assert_gt(expected.distance_to(before), 5.0)
	assert_almost_eq(await _middle(Color.WHITE), expected, Vector2.ONE * 2.5)
	assert_eq(node.position, Vector3(0.0, 0.0, 2.15))
	if node is not CPUParticles3D:
		car.position.y += 0.4
		assert_almost_eq(await _middle(Color.WHITE), expected + Vector2(0, -20), Vector2.ONE * 2.5)
		car.position.y -= 0.4
	Rig.deformer_of(car).repair()
	assert_almost_eq(await _middle(Color.WHITE), before, Vector2.ONE * 1.5)


func test_a_livery_is_still_there_after_a_side_hit():
	var white = Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	white.fill(Color.WHITE)
	var decal = Decal.new()
	decal.texture_emission = ImageTexture.create_from_image(white)
	decal.emission_energy = 4.0
	decal.size = Vector3(0.4, 0.12, 1.0)
	decal.position = Vector3(-0.85, -0.2, 0.0)
	decal.rotation.z = PI / 2.0
	await _start(false, [decal])
	car.get_node("Hull").mesh.material = StandardMaterial3D.new()
	car.get_node("Hull").mesh.material.albedo_color = Color.BLACK
	_look_from(Vector3.LEFT)
	var whole = await _count(Color.WHITE)
	# Compatibility draws no decals.
	assert_eq(whole > 800, RenderingServer.get_current_rendering_method() != "gl_compatibility")
	Model.hit(car, decal.position, Vector3.RIGHT, 12.0, 0.3)
	assert_gte(await _count(Color.WHITE), int(whole * 0.85))

extends GutTest

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")

const CAR = "res://cars/car_concept/car_concept.gltf"
const COUNT = 24


func test_twenty_four_cars_each_show_only_their_own_dents():
	# With few cores, Mobile can deadlock if a model loads while another shader is compiling.
	await RenderingServer.frame_post_draw
	var model = load(CAR)
	var studio = add_child_autofree(Studio.new())
	studio.gauge.hide()
	studio.camera.environment.background_color = Color.GREEN
	studio.camera.size = 6.0
	studio.size = Vector2i(60, 60)
	# Compatibility is the renderer with tight limits. The others take long to compile shaders.
	var is_plain = RenderingServer.get_current_rendering_method() != "gl_compatibility"
	var finish = Rig.material() if is_plain else null
	var cars = []
	for index in COUNT:
		var car = Rig.body([model.instantiate()])
		car.propagate_call("set_material_override", [finish])
		# A lid that swings open would stand out past the dent.
		Rig.deformer(car).breakable_panels = false
		car.position.x = 10.0 * index
		studio.add_child(car)
		cars.append(car)
	await wait_process_frames(2)
	# Seen from above, a car loses one end, nothing, or the other end, in turn.
	for index in COUNT:
		var end = index % 3 - 1
		if end != 0:
			var deformer = Rig.deformer(cars[index])
			var bounds = deformer.get_lattice_bounds()
			var tip = bounds.get_center() + Vector3.BACK * end * (bounds.size.z / 2 - 0.1)
			deformer.apply_impact(cars[index].position + tip, Vector3.FORWARD * end, 18.0, 2.0)

	var outlines = []
	for car in cars:
		studio.camera.look_at_from_position(
			car.position + Vector3.UP * 10, car.position, Vector3.FORWARD
		)
		outlines.append(_outline(await studio.picture(1)))
	var whole = outlines[1]
	for index in COUNT:
		var end = index % 3 - 1
		var lost = [
			outlines[index].position.y - whole.position.y, whole.end.y - outlines[index].end.y
		]
		assert_eq(lost.map(func(pixels): return pixels >= 3), [end < 0, end > 0], "car %d" % index)


func _outline(image):
	var background = image.get_pixel(0, 0)
	var pixels = {}
	for y in image.get_height():
		for x in image.get_width():
			if image.get_pixel(x, y) != background:
				pixels[Vector2i(x, y)] = true
	return Studio.box_of(pixels)

extends GutTest
## How a damaged wheel is drawn. It stands beside the hull, and is seen along its tread.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")
const HUB := Vector3(1.1, -0.9, 0.5)

var studio


func before_each():
	studio = add_child_autofree(Studio.new())
	studio.camera.position = Vector3(HUB.x, HUB.y, 10.0)
	studio.camera.size = 1.2


func after_each():
	for debris in get_tree().get_nodes_in_group("crushform_debris"):
		debris.free()


func test_a_bent_wheel_leans_in_and_wobbles_as_it_spins():
	var wheel = Rig.wheel("Wheel", HUB)
	var body = await studio.stage([Rig.box(), wheel])
	_hide_the_hull(body)
	assert_almost_eq(await _lean(), 0.0, 0.02)
	Rig.hit(body, Vector3(0.9, -0.8, 1))
	var leans = []
	for quarter in 2:
		wheel.rotate_x(PI / 2.0 + quarter * PI / 2.0)
		leans.append(await _lean())
	assert_between((leans[0] + leans[1]) / 2.0, 0.06, 0.3)
	assert_between(absf(leans[0] - leans[1]), 0.05, 0.25)


func test_a_wheel_that_is_torn_off_is_drawn_on_its_debris_alone_until_a_repair():
	var body = await studio.stage([Rig.box(), Rig.wheel("Wheel", HUB)])
	var deformer = Rig.deformer(body)
	_hide_the_hull(body)
	var whole = await studio.pixels_of(Color.BLUE)
	var pieces = []
	deformer.breakable_wheels = true
	deformer.part_changed.connect(
		func(_part, debris):
			if debris:
				debris.freeze = true
				debris.global_position = HUB
				pieces.append(debris)
	)
	deformer.apply_impact(Vector3(0.9, -0.8, 1), Vector3.FORWARD, 30.0, 0.5)
	assert_gt(Studio.overlap(whole, await studio.pixels_of(Color.BLUE)), 0.95)
	pieces[0].free()
	assert_eq((await studio.pixels_of(Color.BLUE)).size(), 0)
	deformer.repair()
	assert_eq(Studio.overlap(whole, await studio.pixels_of(Color.BLUE)), 1.0)


func test_among_many_wrecks_a_wheel_is_in_place_after_its_car_has_turned_unseen():
	for index in 30:
		var other = Rig.body([Rig.box()])
		other.position.x = 100.0 + 5.0 * index
		studio.add_child(other)
		Rig.deformer(other).add_dirt(CrushformDeformer.DIRT_DUST, 0.5)
	var body = await studio.stage([Rig.box(), Rig.wheel("Wheel", HUB)])
	_hide_the_hull(body)
	Rig.hit(body, Vector3(0.9, -0.8, 1))
	var bent = await studio.pixels_of(Color.BLUE)
	for frames_unseen in [2, 60]:
		body.rotation.y = PI / 2.0
		await studio.picture(3)
		studio.camera.position.y += 50.0
		await studio.picture(3)
		body.rotation.y = 0.0
		await studio.picture(frames_unseen)
		studio.camera.position.y -= 50.0
		var first = await studio.picture(1)
		var missing = bent.keys().filter(func(pixel): return first.get_pixelv(pixel).b < 0.9)
		assert_lt(missing.size(), bent.size() / 50, "after %d frames" % frames_unseen)


func _hide_the_hull(body):
	body.get_node("Hull").layers = 2
	studio.gauge.layers = 2
	studio.camera.cull_mask = 1


## How far the wheel's middle line runs towards the hull for each metre up.
func _lean():
	var pixels = await studio.pixels_of(Color.BLUE)
	var box = Studio.box_of(pixels)
	var middles = [-20, 20].map(
		func(down):
			var row = pixels.keys().filter(func(pixel): return pixel.y == box.get_center().y + down)
			return (row[0].x + row[-1].x) / 2.0
	)
	return (middles[1] - middles[0]) / 40.0

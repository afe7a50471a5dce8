extends GutTest
## The profiles that ship with the addon, and ones with finer cells.

const Rig = preload("res://tests/support/rig.gd")
const FOLDER = "res://addons/crushform/profiles/"
const DRUM_RADIUS = 0.29
const DRUM_HEIGHT = 0.88

var rig


func before_each():
	rig = add_child_autofree(Rig.new())


func test_each_loads_with_no_warning():
	for title in ["sedan", "derby", "barrel"]:
		var car = rig.car(Vector3.RIGHT * 5.0 * rig.get_child_count())
		Rig.deformer_of(car).profile = load(FOLDER + title + ".tres")
		await rig.run(0.05)
		assert_is(Rig.deformer_of(car).profile, CrushformProfile)
		assert_eq(Rig.deformer_of(car).get_warnings(), PackedStringArray(), title)


func test_the_sedan_is_the_defaults():
	var sedan = load(FOLDER + "sedan.tres")
	var defaults = CrushformProfile.new()
	for property in ClassDB.class_get_property_list("CrushformProfile", true):
		if property.type != TYPE_NIL:
			assert_eq(sedan.get(property.name), defaults.get(property.name), property.name)


func test_a_wall_dents_as_deeply_with_fine_cells(cell_size = use_parameters([0.07, 0.05, 0.04])):
	var car = rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	Rig.deformer_of(car).profile = CrushformProfile.new()
	Rig.deformer_of(car).profile.cell_size = cell_size
	rig.wall(Rig.NOSE.z + 1.0)
	await rig.run(0.4)
	for x in [-0.7, 0.0, 0.7]:
		assert_almost_eq(Rig.nose_depth(car, x), 0.44, 0.44 * 0.15, "x %s" % x)


func test_ten_metres_of_grinding_wear_a_derby_car_right_through_and_not_a_sedan():
	for case in [["derby", 1.0], ["sedan", 0.2]]:
		var car = rig.car(Vector3.RIGHT * 5.0 * rig.get_child_count())
		var deformer = Rig.deformer_of(car)
		deformer.profile = load(FOLDER + case[0] + ".tres")
		for report in 10:
			deformer.apply_scrape(car.to_global(Rig.DOOR), Vector3.BACK * 10.0, 0.1)
		assert_almost_eq(deformer.get_wear_at(Rig.DOOR), case[1], 0.01, case[0])


func test_a_barrel_hit_by_a_car_caves_in_and_keeps_its_far_side():
	var drum = _drum(Vector3(0.0, 0.0, 4.0))
	var car = rig.car(Vector3.ZERO, Vector3.BACK * 14.0)
	await rig.run(0.4)
	assert_between(Rig.depth(drum, Vector3.FORWARD * DRUM_RADIUS, Vector3.BACK), 0.12, 0.21)
	assert_lt(Rig.deformer_of(drum).get_displacement_at(Vector3.BACK * DRUM_RADIUS).length(), 0.03)
	assert_lt(Rig.worst(car), 0.03)


func test_a_barrel_is_dinged_by_a_fall_of_two_metres_and_not_by_being_put_down():
	rig.ground()
	var dropped = _drum(Vector3(0.0, DRUM_RADIUS + 2.0, 0.0))
	dropped.rotation.x = PI / 2.0
	var placed = _drum(Vector3(3.0, DRUM_HEIGHT / 2.0 + 0.1, 0.0))
	dropped.gravity_scale = 1.0
	placed.gravity_scale = 1.0
	await rig.run(1.0)
	assert_between(Rig.depth(dropped, Vector3.BACK * DRUM_RADIUS, Vector3.FORWARD), 0.03, 0.08)
	assert_eq(Rig.dents(placed).size(), 0)


func _drum(at):
	var body = Rig.floating(20.0)
	var shape = CylinderShape3D.new()
	shape.radius = DRUM_RADIUS
	shape.height = DRUM_HEIGHT
	Rig.add_shape(body, shape)
	var mesh = MeshInstance3D.new()
	mesh.mesh = CylinderMesh.new()
	mesh.mesh.top_radius = DRUM_RADIUS
	mesh.mesh.bottom_radius = DRUM_RADIUS
	mesh.mesh.height = DRUM_HEIGHT
	body.add_child(mesh)
	Rig.add_deformer(body).profile = load(FOLDER + "barrel.tres")
	return rig.put(body, at)

extends "res://tests/support/dirt_test.gd"
## Dirt that wheels throw.

const START := Vector3(0.0, 0.95, -10.0)
const AHEAD := Vector3(0.0, 0.0, 12.0)


func after_each():
	Engine.physics_ticks_per_second = 60


func muddy_ground() -> StaticBody3D:
	var ground := rig.ground()
	ground.add_to_group("crushform_mud")
	return ground


## A car that has driven about 15 m.
func driven(velocity := AHEAD) -> VehicleBody3D:
	var car := rig.vehicle(START, velocity)
	await rig.run(1.3)
	car.freeze = true
	car.collision_layer = 0
	car.collision_mask = 0
	await rig.run(0.45)
	return car


func test_fifteen_metres_of_mud_coat_the_sills_and_the_tail_and_spare_the_roof():
	muddy_ground()
	var car := await driven()
	assert_gt(dirt(car, SILL, MUD), 0.6)
	assert_gt(dirt(car, Rig.TAIL + Vector3.DOWN * 0.5, MUD), 0.3)
	assert_eq(dirt(car, Rig.NOSE + Vector3.DOWN * 0.5, MUD), 0.0)
	assert_eq(dirt(car, ROOF, MUD), 0.0)
	assert_between(dirt(car, SILL, WET), 0.1, 0.4)
	assert_eq(dirt(car, SILL, DUST), 0.0)


func test_reversing_throws_it_forward():
	muddy_ground()
	var car := await driven(-AHEAD)
	assert_gt(dirt(car, Rig.NOSE + Vector3.DOWN * 0.5, MUD), 0.3)
	assert_eq(dirt(car, Rig.TAIL + Vector3.DOWN * 0.5, MUD), 0.0)


func test_the_total_is_the_same_at_any_tick_rate_and_anywhere():
	muddy_ground()
	var usual := dirt(await driven(), SILL, MUD)
	rig.free()
	rig = Rig.new()
	rig.transform = Transform3D(Basis(Vector3.UP, 2.2), Vector3(1500.0, 80.0, -2200.0))
	add_child_autofree(rig)
	muddy_ground()
	Engine.physics_ticks_per_second = 120
	await wait_physics_frames(1)
	assert_almost_eq(dirt(await driven(), SILL, MUD), usual, usual * 0.05)


func test_each_group_and_word_gives_its_kind():
	var ground := rig.ground()
	var words := {"dust": DUST, "mud": MUD, "snow": SNOW, "wet": WET}
	for word in words:
		ground.add_to_group("crushform_" + word)
		var by_group := dirt(await driven(), SILL, words[word])
		ground.remove_from_group("crushform_" + word)
		ground.set_meta("crushform_ground", word)
		assert_gt(by_group, 0.1, word)
		assert_almost_eq(dirt(await driven(), SILL, words[word]), by_group, 0.02, word)
		ground.remove_meta("crushform_ground")


func test_the_nearest_mark_wins_and_a_dictionary_mixes():
	rig.add_to_group("crushform_mud")
	var ground := rig.ground()
	var whole := dirt(await driven(), SILL, MUD)
	assert_gt(whole, 0.6)
	ground.set_meta("crushform_ground", {mud = 0.5, snow = 1})
	var car := await driven()
	assert_almost_eq(dirt(car, SILL, MUD), whole / 2.0, 0.03)
	assert_gt(dirt(car, SILL, SNOW), 0.3)
	ground.set_meta("crushform_ground", {})
	assert_eq(dirt(await driven(), SILL, MUD), 0.0)


func test_a_bad_mark_warns_once():
	for mark in ["sand", 3, {mud = -1.0}, {mud = NAN}, {mud = "deep"}, {clay = 1.0}]:
		var ground := rig.ground()
		ground.set_meta("crushform_ground", mark)
		var cars := [rig.vehicle(START, AHEAD), rig.vehicle(START + Vector3.LEFT * 4.0, AHEAD)]
		var clean := state(cars[0])
		await rig.run(0.5)
		assert_engine_error("crushform_ground")
		assert_eq(state(cars[0]), clean)
		for node in cars + [ground]:
			node.free()


func test_csg_and_grid_maps_are_ground():
	var csg := CSGBox3D.new()
	csg.size = Vector3(8.0, 2.0, 40.0)
	csg.use_collision = true
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, BoxMesh.new())
	grid.mesh_library.set_item_shapes(0, [Rig.box_shape(Vector3.ONE * 2.0), Transform3D()])
	for x in [-1, 0]:
		for z in range(-8, 8):
			grid.set_cell_item(Vector3i(x, 0, z), 0)
	for ground in [[csg, -1.0], [grid, -2.0]]:
		ground[0].add_to_group("crushform_mud")
		rig.put(ground[0], Vector3.UP * ground[1])
		await rig.run(0.05)
		assert_gt(dirt(await driven(), SILL, MUD), 0.6, ground[0].get_class())
		ground[0].free()


func test_a_parked_or_crawling_car_stays_clean_and_so_does_one_with_dirt_off():
	muddy_ground()
	var cars := []
	for speed in [0.0, 1.0, 12.0]:
		cars.append(rig.vehicle(START + Vector3.LEFT * 4.0 * cars.size(), Vector3.BACK * speed))
	Rig.deformer_of(cars[2]).profile = CrushformProfile.new()
	Rig.deformer_of(cars[2]).profile.dirt = false
	var clean := state(cars[0])
	await rig.run(2.0)
	assert_eq(cars.map(state), [clean, clean, clean])


func test_a_car_carried_on_muddy_ground_stays_clean():
	var ferry := rig.loose(Rig.box_shape(Vector3(8.0, 2.0, 60.0)), 1e7, Vector3.DOWN, AHEAD)
	ferry.add_to_group("crushform_mud")
	var car := rig.vehicle(START, AHEAD)
	await rig.run(1.0)
	assert_gt(car.linear_velocity.z, 11.0)
	assert_eq(dirt(car, SILL, MUD), 0.0)


func test_spinning_wheels_throw_from_a_standstill():
	muddy_ground()
	var car := rig.vehicle(START)
	car.axis_lock_linear_z = true
	car.can_sleep = false
	for wheel in car.get_children().filter(func(child): return child is VehicleWheel3D):
		wheel.wheel_friction_slip = 0.2
		wheel.engine_force = 8000.0
	await rig.run(1.5)
	assert_almost_eq(car.position.z, START.z, 0.1)
	assert_gt(dirt(car, Rig.TAIL + Vector3.DOWN * 0.5, MUD), 0.1)
	assert_eq(dirt(car, Rig.NOSE + Vector3.DOWN * 0.5, MUD), 0.0)


func test_a_raycast_vehicle_gets_as_dirty_by_reporting_its_wheels():
	var ground := muddy_ground()
	var usual := dirt(await driven(), SILL, MUD)
	var car := rig.car(START, AHEAD)
	for tick in 78:
		await get_tree().physics_frame
		for z in [-1.35, 1.35]:
			var contact := car.to_global(Vector3(0.8, -0.95, z))
			Rig.deformer_of(car).report_wheel_contact(contact, ground)
			Rig.deformer_of(car).report_wheel_contact(contact + Vector3.LEFT * 1.6, null)
	await rig.run(0.45)
	assert_almost_eq(dirt(car, SILL, MUD), usual, usual * 0.1)
	assert_eq(dirt(car, SILL * Vector3(-1.0, 1.0, 1.0), MUD), 0.0)


func test_ground_may_be_freed_under_the_wheels():
	var ground := muddy_ground()
	var car := rig.vehicle(START, AHEAD)
	await rig.run(0.5)
	await get_tree().physics_frame
	Rig.deformer_of(car).report_wheel_contact(car.global_position, ground)
	ground.free()
	await rig.run(0.5)
	assert_gt(dirt(car, SILL, MUD), 0.1)


func test_a_wash_takes_the_dirt_that_was_still_in_the_air():
	var ground := muddy_ground()
	var car := rig.vehicle(START, AHEAD)
	var clean := state(car)
	await rig.run(0.55)
	ground.remove_from_group("crushform_mud")
	Rig.deformer_of(car).wash()
	await rig.run(0.5)
	assert_eq(state(car), clean)

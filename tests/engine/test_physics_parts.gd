extends "res://tests/support/part_test.gd"

const NEAR := Vector3.ONE * 0.02


func test_deeper_dents_loosen_a_part_and_then_tear_it_off():
	watch_signals(door)
	hit_door(5.0)
	assert_eq(door.get_stage(), ATTACHED)
	hit_door(HARD)
	assert_eq(door.get_stage(), LOOSE, "at once")
	await rig.run(0.05)
	assert_signal_emit_count(door, "loosened", 1)
	assert_eq(debris().size(), 0)
	hit_door(HARDER)
	assert_eq(door.get_stage(), DETACHED)
	await rig.run(0.05)
	assert_eq(debris().size(), 1)
	assert_signal_emitted_with_parameters(door, "detached", [debris()[0]])
	assert_signal_emit_count(door, "stage_changed", 2)
	assert_false(door_mesh.is_visible_in_tree())
	assert_eq([bonnet.get_stage(), bumper.get_stage()], [ATTACHED, ATTACHED])


func test_a_crash_tears_the_bumper_off_and_leaves_the_door():
	var twin = rig.put(build(), Vector3.ZERO, Vector3.BACK * 19.0)
	rig.wall(Rig.NOSE.z + 1.0)
	await rig.run(0.3)
	assert_eq(twin.get_node("Bumper").get_stage(), DETACHED)
	assert_eq(twin.get_node("Door").get_stage(), ATTACHED)
	assert_false(twin.get_node("Model/Bar").visible)


func test_a_door_opens_outward_about_its_front_edge():
	assert_eq(door.loosen(), OK)
	await rig.run(0.3)
	var edge = Vector3.BACK * DOOR_SIZE.z / 2.0
	assert_almost_eq(place_of(door_mesh, edge), Rig.DOOR + edge, NEAR)
	assert_gt(place_of(door_mesh, -edge).x, Rig.DOOR.x + 0.3)
	assert_almost_eq(place_of(door_mesh, -edge).x - Rig.DOOR.x, sin(door.get_swing_angle()), 0.01)


func test_a_bonnet_lifts_at_the_nose_and_a_bumper_drops_its_damaged_end():
	bonnet.loosen()
	deformer.apply_impact(car.to_global(Vector3(-0.7, -0.4, 2.2)), -car.global_basis.z, HARD)
	await rig.run(1.0)
	var lid = car.get_node("Lid")
	assert_almost_eq(place_of(lid, Vector3.FORWARD * 0.55).y, 0.6, 0.02)
	assert_gt(place_of(lid, Vector3.BACK * 0.55).y, 0.68)
	var bar = car.get_node("Model/Bar")
	assert_almost_eq(place_of(bar, Vector3.RIGHT * 85.0).y, -0.4, 0.02)
	assert_lt(place_of(bar, Vector3.LEFT * 85.0).y, -0.55)


func test_a_custom_hinge_is_the_parts_own_y_axis():
	var gull = part(car, "Gull")
	gull.transform = Transform3D(Basis(Vector3.RIGHT, -PI / 2.0), Vector3(-0.9, 0.5, 0.0))
	gull.hinge = CrushformPart.HINGE_CUSTOM
	var wing = panel(gull, "Wing", Vector3(0.05, 1.0, 0.8), Vector3.FORWARD * 0.4)
	gull.loosen()
	await rig.run(0.2)
	assert_almost_eq(place_of(wing, Vector3.BACK * 0.4), Vector3(-0.9, 0.5, 0.0), NEAR)
	assert_lt(place_of(wing, Vector3.FORWARD * 0.4).x, -1.0)


func test_a_door_flies_open_as_the_car_stops_and_blows_shut_as_it_speeds_up():
	door.swing_limit = 40.0
	door.loosen()
	for tick in 90:
		car.linear_velocity = car.global_basis.z * tick * 0.2
		await get_tree().physics_frame
	assert_lt(door.get_swing_angle(), deg_to_rad(6.0))
	var widest = 0.0
	for tick in 60:
		car.linear_velocity = car.linear_velocity.move_toward(Vector3.ZERO, 1.0)
		await get_tree().physics_frame
		widest = maxf(widest, door.get_swing_angle())
	assert_almost_eq(widest, deg_to_rad(40.0), 1e-4)


func test_a_door_hangs_down_on_a_frozen_car_that_stands_on_its_nose():
	car.freeze = true
	car.rotation = Vector3(PI / 2.0, 0.0, 0.0)
	door.loosen()
	await rig.run(4.0)
	assert_almost_eq(door.get_swing_angle(), deg_to_rad(65.0), 0.01)
	assert_false(door.is_physics_processing_internal(), "at rest it costs nothing")
	car.rotation = Vector3(-PI / 2.0, 0.0, 0.0)
	await rig.run(3.0)
	assert_lt(door.get_swing_angle(), deg_to_rad(8.0), "it wakes when the car moves")


func test_debris_leaves_with_the_cars_speed_and_comes_to_rest_on_the_ground():
	rig.ground(-0.3)
	car.linear_velocity = Vector3(-6.0, 0.0, 0.0)
	await rig.run(0.05)
	door.mass = 17.0
	door.detach()
	await door.detached
	var piece = debris()[0]
	assert_almost_eq(piece.global_position, door_mesh.global_position, NEAR)
	assert_lt(piece.linear_velocity.distance_to(car.linear_velocity), 3.0)
	assert_eq(piece.mass, 17.0)
	await rig.run(4.0)
	assert_lt(piece.linear_velocity.length(), 0.05)
	assert_between(piece.global_position.y, -0.3, -0.2, "it lies flat")


func test_debris_neither_moves_nor_dents_a_car():
	var other = rig.car(car.position + car.basis.x * 2.6, Vector3.ZERO, 0.8)
	var before = [car.transform, other.transform]
	for each in [door, bonnet, bumper]:
		each.mass = 500.0
		each.detach()
	await rig.run(0.02)
	var thrown = debris()[0]
	thrown.linear_velocity = car.basis.x * 12.0
	debris()[1].linear_velocity = Vector3.DOWN * 20.0
	await rig.run(0.4)
	assert_lt(other.to_local(thrown.global_position).x, 0.0, "it bounced off the other car")
	for i in 2:
		var body = [car, other][i]
		assert_true(body.transform.is_equal_approx(before[i]))
		assert_eq(Rig.worst(body), 0.0)


func test_debris_is_bounded_in_number_and_in_life():
	ProjectSettings.set_setting(MAX_DEBRIS, 2)
	ProjectSettings.set_setting(LIFETIME, 1.0)
	for each in [door, bonnet, bumper]:
		each.detach()
		await rig.run(0.05)
	assert_eq(debris().map(func(piece): return piece.name), [&"BonnetDebris", &"BumperDebris"])
	await rig.run(0.75)
	assert_eq(debris().size(), 2)
	await rig.run(0.3)
	assert_eq(debris().size(), 0)


func test_a_handler_may_free_the_car_and_the_debris_stays():
	bumper.detach()
	door.detached.connect(func(_piece): car.queue_free())
	bonnet.loosen()
	hit_door(HARDER)
	await rig.run(0.2)
	assert_false(is_instance_valid(car))
	assert_eq(debris().size(), 2)

extends "res://tests/support/wreck_test.gd"
## Real crashes bend a box and a car on wheels alike. A car's nose is +Z.

const KMH := 1.0 / 3.6


func test_a_side_pole_at_32_shortens_that_wheelbase(wheeled = use_parameters([false, true])):
	var car = await at_side_pole(wheeled, 32.1)
	var line = (metal(car, Rig.DOOR + Vector3.BACK * 1.35) + metal(car, Vector3(0.9, 0, -1.35))) / 2
	assert_almost_eq(line.x - metal(car, Rig.DOOR).x, 0.394, 0.059)
	assert_between(wheelbase_lost(car, 0.9), 0.06, 0.18)
	assert_between(wheelbase_lost(car, -0.9), -0.04, 0.04)


func test_a_side_pole_at_70_bends_the_car_round_it(wheeled = use_parameters([false, true])):
	var car = await at_side_pole(wheeled, 70.0)
	assert_between(degrees_bent(car), 12.0, 45.0)
	assert_gt(metal(car, Rig.NOSE).x, 0.1)
	assert_eq(Rig.deformer_of(car).get_wear_at(Vector3(-0.5, 0.0, 2.2)), 0.0)


func test_an_offset_crash_shortens_the_struck_side(wheeled = use_parameters([false, true])):
	var car = await send(wheeled, Vector3.BACK, 64.0)
	rig.fixed(Rig.box_shape(Vector3(4.0, 8.0, 2.0)), Vector3(2.18, 0.0, Rig.NOSE.z + 1.6))
	await rig.run(0.5)
	assert_between(wheelbase_lost(car, 0.9), 0.1, 0.45)
	assert_between(wheelbase_lost(car, -0.9), 0.0, wheelbase_lost(car, 0.9) / 2.0)
	assert_gt(metal(car, Vector3(-0.6, 0.0, 2.2)).x, -0.56, "the nose is swept aside")


func test_a_fall_on_the_roofs_edge_crushes_and_leans_the_roof_and_spares_the_floor():
	rig.ground()
	var car := rig.car(Vector3.UP * 3.9)
	car.rotation.z = PI - 0.4
	car.gravity_scale = 1.0
	await rig.run(2.0)
	var deformer := Rig.deformer_of(car)
	var edges = [-0.8, 0.8].map(func(x): return deformer.get_displacement_at(Vector3(x, 0.6, 0.3)))
	assert_between(edges[0].length(), 0.15, 0.5)
	assert_gt(edges[1].x, 0.04, "the far edge leans")
	assert_lt(deformer.get_displacement_at(Vector3.DOWN * 0.6).length(), 0.02)


func test_a_drop_of_two_metres_on_the_wheels_moves_nothing_above_the_sills():
	rig.ground()
	var car := rig.vehicle(Vector3.UP * 2.95)
	await rig.run(2.0)
	assert_lt(most_above_the_sills(car), 0.02)


func test_a_ramp_and_its_landing_move_nothing_above_the_sills():
	rig.fixed(Rig.box_shape(Vector3(20.0, 2.0, 200.0)), Vector3.DOWN)
	rig.fixed(Rig.box_shape(Vector3(8.0, 1.0, 10.0)), Vector3.BACK * 12.0).rotation.x = -PI / 12.0
	var car := rig.vehicle(Vector3.UP * 0.95)
	await rig.run(0.5)
	car.linear_velocity = rig.basis * Vector3.BACK * 60.0 * KMH
	await rig.run(3.0)
	assert_gt(car.position.z, 25.0)
	assert_lt(most_above_the_sills(car), 0.02)


func test_apply_crash_bends_and_signals_and_apply_impact_only_dents():
	var cars := [rig.car(), rig.car(Vector3.UP * 5.0)]
	var deformer := Rig.deformer_of(cars[0])
	watch_signals(deformer)
	var depth := crash(cars[0], Rig.DOOR, Vector3.LEFT, 15.0)
	dent(cars[1], Rig.DOOR, Vector3.LEFT, 15.0)
	await settle()
	assert_almost_eq(depth, 0.44, 0.02)
	assert_almost_eq(Rig.depth(cars[0], Rig.DOOR, Vector3.LEFT), depth, 0.002)
	assert_gt(degrees_bent(cars[0]), 10.0)
	assert_lt(degrees_bent(cars[1]), 1.0)
	assert_signal_emit_count(deformer, "crashed", 1)
	assert_signal_emit_count(deformer, "dented", 1)
	assert_eq(get_signal_parameters(deformer, "crashed")[2], 15.0)
	assert_eq(cars[0].linear_velocity, Vector3.ZERO)


func test_apply_crash_refuses_bad_arguments():
	var deformer := Rig.deformer_of(rig.car())
	assert_eq(deformer.apply_crash(Vector3.ZERO, Vector3.ZERO, 10.0), 0.0)
	assert_engine_error("apply_crash: global_direction")
	assert_eq(deformer.apply_crash(Vector3.ZERO, Vector3.UP, NAN), 0.0)
	assert_engine_error("apply_crash: speed")


func test_collision_and_attachments_follow_a_bend_until_a_repair():
	var car := rig.car()
	var deformer := Rig.deformer_of(car)
	deformer.deform_collision = true
	var lamp := attach(car, Vector3(-0.6, 0.0, 2.2))
	crash(car, Rig.DOOR, Vector3.LEFT, 20.0)
	await settle()
	for x in [-0.9, 0.9]:
		for z in [-1.9, -1.3, 1.3, 1.9]:
			var skin := metal(car, Vector3(x, 0.0, z))
			assert_almost_eq(solid(car, skin, Vector3.LEFT * signf(x)).x, skin.x, 0.06)
	assert_almost_eq(lamp.position, metal(car, Vector3(-0.6, 0.0, 2.2)), NEAR * 3.0)
	assert_almost_eq(rad_to_deg(lamp.rotation.y), degrees_bent(car) / 2.0, 2.0)
	deformer.repair()
	await settle()
	assert_eq(Rig.worst(car), 0.0)
	assert_almost_eq(solid(car, -Rig.DOOR, Vector3.RIGHT), -Rig.DOOR, NEAR * 5.0)


func test_a_bend_is_saved_and_its_events_replay():
	var cars := [0.0, 5.0, 10.0].map(func(y): return rig.car(Vector3.UP * y))
	var deformers := cars.map(Rig.deformer_of)
	await settle()
	deformers[2].events_only = true
	deformers[2].load_state(deformers[0].save_state())
	deformers[0].event_applied.connect(deformers[2].apply_event)
	crash(cars[0], Rig.DOOR, Vector3.LEFT, 20.0)
	assert_eq(deformers[1].load_state(deformers[0].save_state()), OK)
	await settle()
	for copy in [1, 2]:
		assert_eq(deformers[copy].get_state_hash(), deformers[0].get_state_hash())
		assert_gt(degrees_bent(cars[copy]), 12.0)


## A car at the rig's origin that has just been given its speed.
func send(wheeled: bool, way: Vector3, kmh: float) -> RigidBody3D:
	var car: RigidBody3D = rig.vehicle(Vector3.ZERO) if wheeled else rig.car()
	if wheeled:
		rig.ground(-0.95)
		# It slides sideways as it would on a test's sled.
		for wheel in car.find_children("", "VehicleWheel3D", false, false):
			wheel.wheel_friction_slip = 0.05
	await rig.run(0.5)
	car.linear_velocity = rig.basis * way * kmh * KMH
	return car


func at_side_pole(wheeled: bool, kmh: float) -> RigidBody3D:
	var car := await send(wheeled, Vector3.RIGHT, kmh)
	rig.pole(-0.15, Rig.DOOR.x + 0.75)
	await rig.run(0.5)
	return car


func wheelbase_lost(car: Node3D, x: float) -> float:
	return 2.7 - metal(car, Vector3(x, -0.3, 1.35)).distance_to(metal(car, Vector3(x, -0.3, -1.35)))


## Between the two ends of the -X side.
func degrees_bent(car: Node3D) -> float:
	var side := [2.1, 1.4, -1.4, -2.1].map(func(z): return metal(car, Vector3(-0.9, 0.0, z)))
	return rad_to_deg((side[0] - side[1]).angle_to(side[2] - side[3]))


func most_above_the_sills(car: Node3D) -> float:
	var most := 0.0
	for z in [-2.2, -1.0, 0.0, 1.0, 2.2]:
		for x in [-0.9, 0.9]:
			for y in [-0.35, 0.6]:
				most = maxf(most, metal(car, Vector3(x, y, z)).distance_to(Vector3(x, y, z)))
	return most
